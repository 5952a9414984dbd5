/* Primitives for a * b + c with one rounding, and for Arm's fmulx. */
#ifndef LW_PRIMITIVES_FMA_H
#define LW_PRIMITIVES_FMA_H

#if !OWN_FMA
#include "primitives/soft_fma.h"

/* The product is exact in float64. Rounding the sum to odd keeps enough of it for the rounding to
 * float32 to be the only one that counts. */
INLINE void fma_through_f64(f32 *out, const f32 *a, const f32 *b, const f32 *c) {
  const vf64 product = load_f32_as_f64(a) * load_f32_as_f64(b);
  const vf64 addend = load_f32_as_f64(c);
  const vf64 sum = product + addend;
  const vf64 addend_part = sum - product;
  const vf64 error = (product - (sum - addend_part)) + (addend - addend_part);
  const vu64 inexact = (vu64)(abs_f64(error) > 0) & 1;
  const vu64 overshot = (((vu64)error ^ (vu64)sum) >> 63) & inexact;
  store_f64_as_f32(out, (vf64)(((vu64)sum - overshot) | inexact));
}

INLINE vf32 fma_f32(vf32 a, vf32 b, vf32 c) {
  f32 lanes[4][LANES_OF(f32)];
  store_f32(lanes[0], a);
  store_f32(lanes[1], b);
  store_f32(lanes[2], c);
  for (size_t at = 0; at < LANES_OF(f32); at += LANES_OF(f64)) {
    fma_through_f64(lanes[3] + at, lanes[0] + at, lanes[1] + at, lanes[2] + at);
  }
  return load_f32(lanes[3]);
}

INLINE vf64 fma_f64(vf64 a, vf64 b, vf64 c) {
  for (size_t lane = 0; lane < LANES_OF(f64); lane++) {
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
    const v##t two = with_sign_of_##t(splat_##t(2), (v##t)((bits_##t)a ^ (bits_##t)b));            \
    return select_##t((product != product) & (a == a) & (b == b), two, product);                   \
  }
DEFINE_MULX(f32)
DEFINE_MULX(f64)
#endif

#endif
