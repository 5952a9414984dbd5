/* Dot products of int16 with int16 or with int8, which wrap in 32 bits. */
#ifndef LW_MATMUL_PAIR_DOTS_H
#define LW_MATMUL_PAIR_DOTS_H

#if VECTOR_BYTES
/* Adds the terms `vectors` at a time while that many are left, and returns where it stopped. */
INLINE size_t add_vectors(vi32 *sums, const i16 *a, const void *b, size_t at, size_t depth,
                          size_t vectors, bool has_bytes) {
  for (; at + vectors * LANES_OF(i16) <= depth; at += vectors * LANES_OF(i16)) {
    const i16 *const terms = a + at;
    const i8 *const bytes = (const i8 *)b + at;
    const i16 *const shorts = (const i16 *)b + (has_bytes ? 0 : at);
    UNROLLED for (size_t next = 0; next < vectors * LANES_OF(i16); next += LANES_OF(i16)) {
      *sums += sum_pair_products(load_i16(terms + next), has_bytes ? load_i8_as_i16(bytes + next)
                                                                   : load_i16(shorts + next));
    }
  }
  return at;
}
#endif

INLINE void dot_in_pairs(u32 *total, const i16 *a, const void *b, size_t depth, bool adds,
                         bool has_bytes) {
  u32 sum = adds ? *total : 0;
  size_t at = 0;
#if VECTOR_BYTES
  vi32 sums = {0};
  at = add_vectors(&sums, a, b, at, depth, 4, has_bytes);
  at = add_vectors(&sums, a, b, at, depth, 1, has_bytes);
  UNROLLED for (size_t half = LANES_OF(i32) / 2; half; half /= 2) {
    sums += exchange_i32(sums, half);
  }
  sum += (u32)sums[0];
#endif
  for (; at < depth; at++) {
    sum += (u32)(a[at] * (has_bytes ? ((const i8 *)b)[at] : ((const i16 *)b)[at]));
  }
  *total = sum;
}

INLINE void dot_i16(void *total, const void *a, const void *b, size_t depth, bool adds) {
  dot_in_pairs(total, a, b, depth, adds, false);
}

INLINE void dot_i8(void *total, const void *a, const void *b, size_t depth, bool adds) {
  dot_in_pairs(total, a, b, depth, adds, true);
}

static void pair_dots(const block_product *p) { each_dot(p, dot_i16); }
static void byte_pair_dots(const block_product *p) { each_dot(p, dot_i8); }

#endif
