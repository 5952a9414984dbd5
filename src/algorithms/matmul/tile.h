/* Template: the micro-kernel. It keeps a tile of sums in registers, and for each term adds a column
 * of a times a row of b. With T as i32 the terms are int16, and go in pairs. */

#if IS_SIGNED
INLINE void N(add_pairs)(V sums[][TILE_VECTORS], const strip *s, const char *b, size_t at,
                         bool is_pair) {
  UNROLLED for (size_t row = 0; row < TILE_ROWS; row++) {
    add_pair_row(sums[row], (const i16 *)s->a[row] + at, (const void *)b,
                 (const void *)(is_pair ? b + s->b_row : b), is_pair);
  }
}

INLINE void N(sum_leaf)(V sums[][TILE_VECTORS], const strip *s, const char *b, bool fuses) {
  (void)fuses;
  size_t at = 0;
  for (; at + 2 <= s->depth; at += 2) {
    N(add_pairs)(sums, s, b + (ptrdiff_t)at * s->b_row, at, true);
  }
  if (at < s->depth) {
    N(add_pairs)(sums, s, b + (ptrdiff_t)at * s->b_row, at, false);
  }
}
#else
INLINE V N(add_product)(V sum, V a, V b, bool fuses) {
#if IS_FLOAT
  return fuses ? N(fma)(a, b, sum) : sum + a * b;
#else
  (void)fuses;
  return sum + a * b;
#endif
}

INLINE void N(add_terms)(V sums[][TILE_VECTORS], const strip *s, const char *b, size_t offset,
                         bool fuses) {
  UNROLLED for (size_t row = 0; row < TILE_ROWS; row++) {
    const V a = N(splat)(*(const T *)(s->a[row] + offset));
    UNROLLED for (size_t part = 0; part < TILE_VECTORS; part++) {
      sums[row][part] = N(add_product)(sums[row][part], a, N(load)(b + part * sizeof(V)), fuses);
    }
  }
}

INLINE void N(sum_leaf)(V sums[][TILE_VECTORS], const strip *s, const char *b, bool fuses) {
  for (size_t offset = 0; offset != s->depth * SIZE; offset += SIZE, b += s->b_row) {
    N(add_terms)(sums, s, b, offset, fuses);
  }
}
#endif

INLINE void N(run_strip)(const strip *s, bool fuses) {
  for (size_t panel = 0; panel < s->panels; panel++) {
    const size_t offset = panel * TILE_VECTORS * sizeof(V);
    V sums[TILE_ROWS][TILE_VECTORS] = {0};
    N(sum_leaf)(sums, s, s->b + (ptrdiff_t)panel * s->b_panel, fuses);
    if (s->adds) {
      UNROLLED for (size_t row = 0; row < TILE_ROWS; row++) {
        UNROLLED for (size_t part = 0; part < TILE_VECTORS; part++) {
          sums[row][part] += N(load)(s->totals[row] + offset + part * sizeof(V));
        }
      }
    }
    UNROLLED for (size_t row = 0; row < TILE_ROWS; row++) {
      char *totals = s->totals[row] + offset;
      UNROLLED for (size_t part = 0; part < TILE_VECTORS; part++) {
        N(store)(totals + part * sizeof(V), sums[row][part]);
      }
    }
  }
}

static void N(tile)(const strip *s) { N(run_strip)(s, false); }

#if IS_FLOAT
static void N(fused_tile)(const strip *s) { N(run_strip)(s, true); }
#endif
