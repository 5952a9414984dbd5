/* The primitives that are the same at every x86 width. The includer defines X86(name), which adds
 * the intrinsics' prefix, X86_ROUND(suffix), and the integer register type x86_int. */
#ifndef LW_NATIVE_X86_H
#define LW_NATIVE_X86_H

#include "native/old_gcc.h"

/* These CPUs hold too few waiting operations for a maths function in one piece. */
#define WORKS_IN_STAGES 1

/* minps returns its second operand on NaN, and pmin its first. */
#define OWN_FLOAT_PMIN 1
#define OWN_SQRT 1
#define OWN_ROUNDING 1
#define ROUNDING(name, t, suffix, mode)                                                            \
  INLINE v##t name##_##t(v##t x) { return X86_ROUND(suffix)(x, (mode) | _MM_FROUND_NO_EXC); }
#define FLOAT_PRIMITIVES(t, suffix)                                                                \
  INLINE v##t pmin_##t(v##t a, v##t b) { return X86(min_##suffix)(b, a); }                         \
  INLINE v##t pmax_##t(v##t a, v##t b) { return X86(max_##suffix)(b, a); }                         \
  INTRINSIC_1(sqrt, t, v##t, X86(sqrt_##suffix))                                                   \
  ROUNDING(floor, t, suffix, _MM_FROUND_TO_NEG_INF)                                                \
  ROUNDING(ceil, t, suffix, _MM_FROUND_TO_POS_INF)                                                 \
  ROUNDING(trunc, t, suffix, _MM_FROUND_TO_ZERO)                                                   \
  ROUNDING(round_even, t, suffix, _MM_FROUND_TO_NEAREST_INT)
FLOAT_PRIMITIVES(f32, ps)
FLOAT_PRIMITIVES(f64, pd)

/* Out of range, cvttps gives the lowest int32. */
#define OWN_SATURATE_TO_I32 1
INLINE vi32 saturate_f32_to_i32(vf32 x) {
  return ((vi32)X86(cvttps_epi32)(x) ^ (x >= 0x1p31F)) & (x == x);
}

#ifdef __FMA__
#define OWN_FMA 1
#define SHARES_ROOTS 1
INLINE vf32 fma_f32(vf32 a, vf32 b, vf32 c) { return X86(fmadd_ps)(a, b, c); }
INLINE vf64 fma_f64(vf64 a, vf64 b, vf64 c) { return X86(fmadd_pd)(a, b, c); }
#endif

#endif
