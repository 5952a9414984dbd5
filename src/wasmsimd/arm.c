/* The complete WebAssembly SIMD table. On Arm, f32x4.min and max are one instruction each. */
#include "wasmsimd/primitives.h"

#define OWN_MINIMUM 1
#define MINIMUM_IS_CHEAP 1
INTRINSIC_2(minimum, f32, v128_t, wasm_f32x4_min)
INTRINSIC_2(maximum, f32, v128_t, wasm_f32x4_max)
INTRINSIC_2(minimum, f64, v128_t, wasm_f64x2_min)
INTRINSIC_2(maximum, f64, v128_t, wasm_f64x2_max)

#include "kernels/table.h"

const backend lw__wasmsimd_arm = {BACKEND("wasmsimd-arm", &lw__wasmsimd_arm, shuffles),
                                  ALL_KERNELS};
