/* What a matrix product needs of an ISA beyond the common primitives. */
#ifndef LW_MATMUL_PRIMITIVES_H
#define LW_MATMUL_PRIMITIVES_H

#include "algorithms/job/kernels.h"

#include "algorithms/matmul/kernels.h"

/* A tile's sums, a row of b, an element of a and a product must all fit in registers. */
#if defined(__aarch64__) && VECTOR_BYTES || defined(__AVX512F__)
enum { TILE_ROWS = 8 };
#elif VECTOR_BYTES > 16
enum { TILE_ROWS = 6 };
#elif VECTOR_BYTES
enum { TILE_ROWS = 4 };
#else
enum { TILE_ROWS = 2 };
#endif

#if OWN_FMA
#define IF_FMA(kernel) kernel
#else
#define IF_FMA(kernel) NULL
#endif

/* Adds a[0] * first[i] + a[1] * second[i] to lane i of a tile's row. Without `is_pair`, it reads
 * and adds only the first of those. */
#if VECTOR_BYTES && defined(__ARM_NEON)
INLINE void add_pair_row(vi32 sums[], const i16 *a, const void *first, const void *second,
                         bool is_pair) {
  UNROLLED for (int at = 0; at < 2; at++) {
    if (at == 0 || is_pair) {
      const int16x8_t b = vld1q_s16(at ? second : first);
      sums[0] = (vi32)vmlal_n_s16((int32x4_t)sums[0], vget_low_s16(b), a[at]);
      sums[1] = (vi32)vmlal_high_n_s16((int32x4_t)sums[1], b, a[at]);
    }
  }
}
#elif VECTOR_BYTES
#if VECTOR_BYTES == 64
#define LANE_LIST_32(f, ...)                                                                       \
  LANE_LIST_16(f, __VA_ARGS__), FOUR_LANES(f, 16, __VA_ARGS__), FOUR_LANES(f, 20, __VA_ARGS__),    \
      FOUR_LANES(f, 24, __VA_ARGS__), FOUR_LANES(f, 28, __VA_ARGS__)
#define LANES_I16 32
#elif VECTOR_BYTES == 32
#define LANES_I16 16
#else
#define LANES_I16 8
#endif

#define ZIPS_PAIRS 1

INLINE void add_zipped_row(vi32 sums[], vi16 pair, vi16 low, vi16 high) {
  sums[0] += sum_pair_products(pair, low);
  sums[1] += sum_pair_products(pair, high);
}

INLINE vi16 splat_pair(const void *a) { return (vi16)splat_u32(*(const unaligned_word *)a); }

INLINE void add_pair_row(vi32 sums[], const i16 *a, const void *first, const void *second,
                         bool is_pair) {
  const vi16 x = load_i16(first);
  const vi16 y = is_pair ? load_i16(second) : (vi16){0};
  add_zipped_row(sums, is_pair ? splat_pair(a) : splat_i16(*a), SHUFFLE(LANES_I16, x, y, ZIP, 0),
                 SHUFFLE(LANES_I16, x, y, ZIP, 1));
}

/* Zips each pair of a packed panel's rows in place, once for all the tiles that will read them. */
static void zip_pairs(char *panel, size_t depth) {
  for (; depth >= 2; depth -= 2, panel += 2 * VECTOR_BYTES) {
    const vi16 x = load_i16(panel);
    const vi16 y = load_i16(panel + VECTOR_BYTES);
    store_i16(panel, SHUFFLE(LANES_I16, x, y, ZIP, 0));
    store_i16(panel + VECTOR_BYTES, SHUFFLE(LANES_I16, x, y, ZIP, 1));
  }
}
#endif

#endif
