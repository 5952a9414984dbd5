/* Template: the micro-kernel. It keeps a tile of sums in registers, and for each term adds a column
 * of a times a row of b. With T as i32 the terms are int16, and vectors take them in pairs. */

#if IS_SIGNED && VECTOR_BYTES
INLINE void N(add_pairs)(V sums[][TILE_VECTORS], const char *const a[], size_t offset,
                         const char *b, ptrdiff_t b_row, bool is_pair) {
  UNROLLED for (size_t row = 0; row < TILE_ROWS; row++) {
    add_pair_row(sums[row], (const i16 *)(a[row] + offset), (const i16 *)b,
                 (const i16 *)(is_pair ? b + b_row : b), is_pair);
  }
}

INLINE void N(sum_leaf)(V sums[][TILE_VECTORS], const char *const a[], const char *b,
                        const block_product *p, bool fuses) {
  (void)fuses;
  const ptrdiff_t b_row = p->b.row;
  const size_t end = p->depth / 2 * SIZE;
  size_t offset = 0;
#ifdef ZIPS_PAIRS
  for (; p->is_zipped && offset != end; offset += SIZE, b += 2 * VECTOR_BYTES) {
    UNROLLED for (size_t row = 0; row < TILE_ROWS; row++) {
      add_zipped_row(sums[row], splat_pair(a[row] + offset), load_i16(b),
                     load_i16(b + VECTOR_BYTES));
    }
  }
#endif
  for (; offset != end; offset += SIZE, b += 2 * b_row) {
    N(add_pairs)(sums, a, offset, b, b_row, true);
  }
  if (p->depth % 2) {
    N(add_pairs)(sums, a, end, b, b_row, false);
  }
}
#else
#if IS_SIGNED
#define TERM i16
INLINE V N(load_terms)(const TERM *terms) { return (V){*terms}; }
#else
#define TERM T
INLINE V N(load_terms)(const TERM *terms) { return N(load)(terms); }
#endif

INLINE V N(add_product)(V sum, V a, V b, bool fuses) {
#if IS_FLOAT
  return fuses ? N(fma)(a, b, sum) : sum + a * b;
#else
  (void)fuses;
  return (V)((BITS)sum + (BITS)(a * b));
#endif
}

INLINE void N(sum_leaf)(V sums[][TILE_VECTORS], const char *const a[], const char *b,
                        const block_product *p, bool fuses) {
  size_t offset = 0;
  do {
    UNROLLED for (size_t row = 0; row < TILE_ROWS; row++) {
      const V x = N(splat)(*(const TERM *)(a[row] + offset));
      UNROLLED for (size_t part = 0; part < TILE_VECTORS; part++) {
        sums[row][part] = N(add_product)(sums[row][part], x,
                                         N(load_terms)((const TERM *)b + part * LANES), fuses);
      }
    }
    b += p->b.row;
    offset += sizeof(TERM);
  } while (offset != p->depth * sizeof(TERM));
}
#undef TERM
#endif

/* The tiles across some rows. A strip with too few rows repeats its last. The panels go from last
 * to first and the rows in order, so what a ragged panel writes past a row's end lands on totals
 * that are still to come. */
INLINE void N(run_strip)(const block_product *p, size_t layer, size_t first, bool fuses) {
  const char *a[TILE_ROWS];
  T *totals[TILE_ROWS];
  UNROLLED for (size_t at = 0; at < TILE_ROWS; at++) {
    const size_t row = MIN(first + at, p->rows - 1);
    a[at] = row_of(p->a, layer, row);
    totals[at] = (T *)p->totals + (layer * p->rows + row) * p->columns;
  }
  size_t panel = p->panels;
  do {
    panel--;
    V sums[TILE_ROWS][TILE_VECTORS] = {0};
    N(sum_leaf)(sums, a, row_of(p->b, layer, 0) + (ptrdiff_t)panel * p->panel, p, fuses);
    UNROLLED for (size_t row = 0; row < TILE_ROWS; row++) {
      T *tile_row = totals[row] + panel * TILE_VECTORS * LANES;
      UNROLLED for (size_t part = 0; part < TILE_VECTORS; part++) {
        N(store)(tile_row + part * LANES, sums[row][part]);
      }
    }
  } while (panel);
}

INLINE void N(run_tiles)(const block_product *p, bool fuses) {
  for (size_t layer = 0; layer < p->layers; layer++) {
    for (size_t first = 0; first < p->rows; first += TILE_ROWS) {
      N(run_strip)(p, layer, first, fuses);
    }
  }
}

static void N(tiles)(const block_product *p) { N(run_tiles)(p, false); }

#if IS_FLOAT
static void N(fused_tiles)(const block_product *p) { N(run_tiles)(p, true); }
#endif
