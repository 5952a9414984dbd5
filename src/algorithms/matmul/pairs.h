/* A few vectors of int16 by a large matrix of int16 or bytes. The sums wrap in 32 bits. */
#ifndef LW_MATMUL_PAIRS_H
#define LW_MATMUL_PAIRS_H

INLINE i32 term_at(const char *b, lw_dtype dtype) {
  return dtype == LW_I8 ? *(const i8 *)b : dtype == LW_U8 ? *(const u8 *)b : *(const i16 *)b;
}

#if VECTOR_BYTES
INLINE vi16 terms_at(const char *b, lw_dtype dtype) {
  return dtype == LW_I8   ? load_i8_as_i16(b)
         : dtype == LW_U8 ? (vi16)load_u8_as_u16(b)
                          : load_i16(b);
}
#endif

INLINE void pair_dot(u32 *total, const i16 *a, const char *b, ptrdiff_t step, size_t depth,
                     bool adds, lw_dtype dtype) {
  u32 sum = adds ? *total : 0;
#if VECTOR_BYTES
  vu32 sums = {0};
  UNROLLED for (size_t vectors = 4; vectors; vectors /= 4) {
    const size_t turn = vectors * LANES_OF(i16);
    for (; depth >= turn; depth -= turn, a += turn, b += turn * (size_t)step) {
      UNROLLED for (size_t at = 0; at < turn; at += LANES_OF(i16)) {
        sums += (vu32)sum_pair_products(load_i16(a + at), terms_at(b + at * (size_t)step, dtype));
      }
    }
  }
  UNROLLED for (size_t half = LANES_OF(u32) / 2; half; half /= 2) {
    sums += exchange_u32(sums, half);
  }
  sum += sums[0];
#endif
  for (; depth; depth--, b += step) {
    sum += (u32)(*a++ * term_at(b, dtype));
  }
  *total = sum;
}

#define DEFINE_PAIR_DOTS(t, dtype)                                                                 \
  INLINE void dot_##t(void *total, const void *a, const void *b, ptrdiff_t step, size_t depth,     \
                      bool adds) {                                                                 \
    pair_dot(total, a, b, step, depth, adds, dtype);                                               \
  }                                                                                                \
  static void dots_##t(const block_product *p) { each_dot(p, dot_##t, p->b.row, sizeof(t)); }
DEFINE_PAIR_DOTS(i8, LW_I8)
DEFINE_PAIR_DOTS(u8, LW_U8)
DEFINE_PAIR_DOTS(i16, LW_I16)

#if VECTOR_BYTES
/* Adds two rows of b, with their weights, to a row of totals. */
INLINE void add_weighted_pair(u32 *totals, const i16 weights[2], const i16 *first,
                              const i16 *second, size_t columns) {
  size_t at = 0;
  for (; at + LANES_OF(i16) <= columns; at += LANES_OF(i16)) {
    u32 *low = totals + at;
    vi32 sums[] = {load_i32(low), load_i32(low + LANES_OF(u32))};
    add_pair_row(sums, weights, first + at, second + at, true);
    store_i32(low, sums[0]);
    store_i32(low + LANES_OF(u32), sums[1]);
  }
  for (; at < columns; at++) {
    totals[at] += (u32)(weights[0] * first[at]) + (u32)(weights[1] * second[at]);
  }
}

static void weighted_pairs(const block_product *given) {
  const block_product p = *given;
  if (!p.adds) {
    clear(p.totals, p.rows * p.columns * sizeof(u32));
  }
  for (size_t at = 0; at < p.depth; at += 2) {
    const bool is_pair = at + 1 < p.depth;
    const char *b = row_of(p.b, 0, at);
    for (size_t row = 0; row < p.rows; row++) {
      const i16 *a = (const i16 *)row_of(p.a, 0, row) + at;
      add_weighted_pair((u32 *)p.totals + row * p.columns, (const i16[]){a[0], is_pair ? a[1] : 0},
                        (const i16 *)b, (const i16 *)(is_pair ? b + p.b.row : b), p.columns);
    }
  }
}
#else
static void weighted_pairs(const block_product *p) { each_dot(p, dot_i16, sizeof(i16), p->b.row); }
#endif

#endif
