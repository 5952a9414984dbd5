/* One lane of any type. The portable primitives serve, except where the ISA rounds by itself. */
#ifndef LW_SCALAR_PRIMITIVES_H
#define LW_SCALAR_PRIMITIVES_H

#ifdef __wasm__
#define ISA wasm
#else
#define ISA scalar
#endif
#define VECTOR_BYTES 0
#include "primitives/types.h"

#if defined(__wasm__) || defined(__aarch64__)
#define OWN_ROUNDING 1
#define ROUNDING(name, builtin)                                                                    \
  INLINE vf32 name##_f32(vf32 x) { return (vf32){builtin##f(x[0])}; }                              \
  INLINE vf64 name##_f64(vf64 x) { return (vf64){builtin(x[0])}; }
ROUNDING(floor, __builtin_floor)
ROUNDING(ceil, __builtin_ceil)
ROUNDING(trunc, __builtin_trunc)
ROUNDING(round_even, __builtin_rint)
#endif

#endif
