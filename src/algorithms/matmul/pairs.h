/* A few vectors of int16 by a large matrix of int16 or int8. The sums wrap in 32 bits. */
#ifndef LW_MATMUL_PAIRS_H
#define LW_MATMUL_PAIRS_H

#if VECTOR_BYTES
INLINE vi32 pair_products(const i16 *a, const char *b, ptrdiff_t step, size_t vector) {
  const size_t at = vector * LANES_OF(i16);
  return sum_pair_products(load_i16(a + at),
                           step == 1 ? load_i8_as_i16(b + at) : load_i16(b + at * sizeof(i16)));
}
#endif

/* Only int8 terms are one byte apart. */
INLINE void pair_dot(void *total, const void *a, const void *b, ptrdiff_t step, size_t depth,
                     bool adds) {
  const i16 *x = a;
  const char *y = b;
  u32 sum = adds ? *(u32 *)total : 0;
#if VECTOR_BYTES
  vu32 sums = {0};
  UNROLLED for (size_t vectors = 4; vectors; vectors /= 4) {
    const size_t turn = vectors * LANES_OF(i16);
    for (; depth >= turn; depth -= turn, x += turn, y += turn * (size_t)step) {
      UNROLLED for (size_t at = 0; at < vectors; at++) {
        sums += (vu32)pair_products(x, y, step, at);
      }
    }
  }
  UNROLLED for (size_t half = LANES_OF(u32) / 2; half; half /= 2) {
    sums += exchange_u32(sums, half);
  }
  sum += sums[0];
#endif
  for (; depth; depth--, y += step) {
    sum += (u32)(*x++ * (step == 1 ? *(const i8 *)y : *(const i16 *)y));
  }
  *(u32 *)total = sum;
}

static void pair_dots(const block_product *p) { each_dot(p, pair_dot, p->b.row, sizeof(i16)); }
static void byte_pair_dots(const block_product *p) { each_dot(p, pair_dot, p->b.row, sizeof(i8)); }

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
    const char *b = p.b.data + (ptrdiff_t)at * p.b.row;
    for (size_t row = 0; row < p.rows; row++) {
      const i16 *a = (const i16 *)(p.a.data + (ptrdiff_t)row * p.a.row) + at;
      add_weighted_pair((u32 *)p.totals + row * p.columns, (const i16[]){a[0], is_pair ? a[1] : 0},
                        (const i16 *)b, (const i16 *)(is_pair ? b + p.b.row : b), p.columns);
    }
  }
}
#else
static void weighted_pairs(const block_product *p) { each_dot(p, pair_dot, sizeof(i16), p->b.row); }
#endif

#endif
