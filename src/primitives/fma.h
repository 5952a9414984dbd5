/* Primitives for a * b + c with one rounding, and for Arm's fmulx. */
#ifndef LW_PRIMITIVES_FMA_H
#define LW_PRIMITIVES_FMA_H

#if !OWN_FMA
#include "primitives/soft_fma.h"

/* Rounding the sum to odd keeps enough of it for a rounding to float32 to be the only one that
 * counts. */
INLINE vf64 sum_to_odd(vf64 product, vf64 addend) {
  const vf64 sum = product + addend;
  const vf64 addend_part = sum - product;
  const vf64 error = (product - (sum - addend_part)) + (addend - addend_part);
  const vu64 inexact = (vu64)(abs_f64(error) > 0) & 1;
  const vu64 overshot = (((vu64)error ^ (vu64)sum) >> 63) & inexact;
  return (vf64)(((vu64)sum - overshot) | inexact);
}

/* The product is exact in float64. Rounding the sum twice goes wrong only if the first time leaves
 * it halfway between two float32s. Its low bits show that, unless those are subnormal. */
INLINE vf32 fma_f32(vf32 a, vf32 b, vf32 c) {
  enum { PARTS = LANES_OF(f32) / LANES_OF(f64), KEPT_LOW_BITS = 32 - (52 - 23) };
  f32 lanes[5][PARTS][LANES_OF(f64)];
  store_f32(lanes[0], a);
  store_f32(lanes[1], b);
  store_f32(lanes[2], c);
  vf64 products[PARTS];
  vf64 addends[PARTS];
  UNROLLED for (size_t at = 0; at < PARTS; at++) {
    products[at] = load_f32_as_f64(lanes[0][at]) * load_f32_as_f64(lanes[1][at]);
    addends[at] = load_f32_as_f64(lanes[2][at]);
    store_f64_as_f32(lanes[3][at], products[at] + addends[at]);
    store_u64_as_u32(lanes[4][at], (vu64)(products[at] + addends[at]));
  }
  const vf32 quick = load_f32(lanes[3]);
  const vi32 is_tie = load_u32(lanes[4]) << KEPT_LOW_BITS == LITERAL(u32, 1U << 31);
  const vi32 is_tiny = (abs_f32(quick) <= LITERAL(f32, 0x1p-126F)) & (quick != 0);
  if (__builtin_expect(!any_i32(is_tie | is_tiny), 1)) {
    return quick;
  }
  UNROLLED for (size_t at = 0; at < PARTS; at++) {
    store_f64_as_f32(lanes[3][at], sum_to_odd(products[at], addends[at]));
  }
  return load_f32(lanes[3]);
}

INLINE vf64 fma_f64(vf64 a, vf64 b, vf64 c) {
  UNROLLED for (size_t lane = 0; lane < LANES_OF(f64); lane++) {
    c[lane] = lw__soft_fma(a[lane], b[lane], c[lane]);
  }
  return c;
}
#endif

#if !OWN_MULX
/* Of operands that are numbers, only zero and infinity have a NaN product. */
#define DEFINE_MULX(t)                                                                             \
  INLINE v##t mulx_##t(v##t a, v##t b) {                                                           \
    const v##t product = a * b;                                                                    \
    if (!any_##t(product != product)) {                                                            \
      return product;                                                                              \
    }                                                                                              \
    const v##t two = with_sign_of_##t(splat_##t(2), (v##t)((bits_##t)a ^ (bits_##t)b));            \
    return select_##t((product != product) & (a == a) & (b == b), two, product);                   \
  }
DEFINE_MULX(f32)
DEFINE_MULX(f64)
#endif

#endif
