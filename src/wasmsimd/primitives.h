/* The WebAssembly SIMD primitives that both variants share. */
#ifndef LW_WASMSIMD_PRIMITIVES_H
#define LW_WASMSIMD_PRIMITIVES_H

#define ISA wasm
#define VECTOR_BYTES 16
#include "primitives/types.h"

#include <wasm_simd128.h>

/* The other maths functions would gain too little by stages for their bytes. */
#define EXP_WORKS_IN_STAGES 1

#define OWN_ANY 1
INLINE bool any_bit(vu8 x) { return wasm_v128_any_true((v128_t)x); }

/* The intrinsic keeps Clang from rewriting a select into an operation that WebAssembly lacks. */
#define OWN_SELECT (1 | 2)
#define SELECT(t)                                                                                  \
  INLINE v##t select_##t(mask_##t mask, v##t a, v##t b) {                                          \
    return (v##t)wasm_v128_bitselect((v128_t)a, (v128_t)b, (v128_t)mask);                          \
  }
SELECT(i8)
SELECT(u8)
SELECT(i16)
SELECT(u16)

/* An irregular shuffle of narrow lanes takes V8 a vector literal for each source. */
#define SHUFFLES_BY_TABLE (1 | 2)
#define ORDER_OF(order, k) ((GROUP){PASTE(LANE_LIST_, GROUP_LANES)(order, GROUP_LANES, k)})
#define BLEND_BY_TABLE(a, b, order, k)                                                             \
  N(select)(STORED(MASK, ORDER_OF(order, k) < GROUP_LANES), a, b)
#define PERMUTE_BY_TABLE(x, order, k)                                                              \
  (GROUP) wasm_i8x16_swizzle(                                                                      \
      (v128_t)(x),                                                                                 \
      (v128_t)STORED(GROUP, ORDER_OF(order, k) * (T)(SIZE == 1 ? 1 : 0x202) + (T)0x100))

/* Lanes of 64 bits compare only as signed. */
#define LACKS_UNSIGNED_64 1

#define OWN_FLOAT_PMIN 1
#define OWN_SQRT 1
#define OWN_ROUNDING 1
#define FLOAT_PRIMITIVES(t, shape)                                                                 \
  INTRINSIC_2(pmin, t, v128_t, wasm_##shape##_pmin)                                                \
  INTRINSIC_2(pmax, t, v128_t, wasm_##shape##_pmax)                                                \
  INTRINSIC_1(sqrt, t, v128_t, wasm_##shape##_sqrt)                                                \
  INTRINSIC_1(floor, t, v128_t, wasm_##shape##_floor)                                              \
  INTRINSIC_1(ceil, t, v128_t, wasm_##shape##_ceil)                                                \
  INTRINSIC_1(trunc, t, v128_t, wasm_##shape##_trunc)                                              \
  INTRINSIC_1(round_even, t, v128_t, wasm_##shape##_nearest)
FLOAT_PRIMITIVES(f32, f32x4)
FLOAT_PRIMITIVES(f64, f64x2)

#define OWN_INTEGER_PMIN (1 | 2 | 4)
#define INTEGER_PMIN(t, shape)                                                                     \
  INTRINSIC_2(pmin, t, v128_t, wasm_##shape##_min)                                                 \
  INTRINSIC_2(pmax, t, v128_t, wasm_##shape##_max)
INTEGER_PMIN(i8, i8x16)
INTEGER_PMIN(u8, u8x16)
INTEGER_PMIN(i16, i16x8)
INTEGER_PMIN(u16, u16x8)
INTEGER_PMIN(i32, i32x4)
INTEGER_PMIN(u32, u32x4)

#define OWN_SATURATING (1 | 2)
#define SATURATING(t, shape)                                                                       \
  INTRINSIC_2(add_sat, t, v128_t, wasm_##shape##_add_sat)                                          \
  INTRINSIC_2(sub_sat, t, v128_t, wasm_##shape##_sub_sat)
SATURATING(i8, i8x16)
SATURATING(u8, u8x16)
SATURATING(i16, i16x8)
SATURATING(u16, u16x8)

#define OWN_POPCOUNT 1
INTRINSIC_1(popcount, u8, v128_t, wasm_i8x16_popcnt)
INLINE vu16 popcount_u16(vu16 x) {
  return (vu16)wasm_u16x8_extadd_pairwise_u8x16((v128_t)popcount_u8((vu8)x));
}
INLINE vu32 popcount_u32(vu32 x) {
  return (vu32)wasm_u32x4_extadd_pairwise_u16x8((v128_t)popcount_u16((vu16)x));
}

INLINE vu64 popcount_u64(vu64 x) {
  const vu64 halves = (vu64)popcount_u32((vu32)x);
  return (halves + (halves << 32)) >> 32;
}

/* For wide lanes, a scalar shift each beats a vector step for each bit of the count. */
#define SHIFTS_BY_LANE (4 | 8)

#define OWN_WIDENING 1
#define WIDENING(from, to, expression)                                                             \
  INLINE v##to load_##from##_as_##to(const void *at) { return (v##to)(expression); }
WIDENING(i8, i16, wasm_i16x8_load8x8(at))
WIDENING(u8, u16, wasm_u16x8_load8x8(at))
WIDENING(i16, i32, wasm_i32x4_load16x4(at))
WIDENING(u16, u32, wasm_u32x4_load16x4(at))
WIDENING(i32, i64, wasm_i64x2_load32x2(at))
WIDENING(u32, u64, wasm_u64x2_load32x2(at))
WIDENING(i8, i32,
         wasm_i32x4_extend_low_i16x8(wasm_i16x8_extend_low_i8x16(wasm_v128_load32_zero(at))))
WIDENING(u8, u32,
         wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(at))))
WIDENING(u8, u64, wasm_u64x2_make(((const u8 *)at)[0], ((const u8 *)at)[1]))
WIDENING(i32, f64, wasm_f64x2_convert_low_i32x4(wasm_v128_load64_zero(at)))
WIDENING(f32, f64, wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(at)))

#define OWN_NARROWING 1
#define NARROWING(name, t, bits, expression)                                                       \
  INLINE void name(void *at, v##t wide) {                                                          \
    const v128_t x = (v128_t)wide;                                                                 \
    wasm_v128_store##bits##_lane(at, expression, 0);                                               \
  }
NARROWING(pack_i16_as_u8, i16, 64, wasm_u8x16_narrow_i16x8(x, x))
NARROWING(pack_i32_as_i16, i32, 64, wasm_i16x8_narrow_i32x4(x, x))
NARROWING(pack_i32_as_u16, i32, 64, wasm_u16x8_narrow_i32x4(x, x))
NARROWING(pack_i32_as_i8, i32, 32, wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(x, x), x))
NARROWING(pack_i32_as_u8, i32, 32, wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(x, x), x))
NARROWING(store_u64_as_u32, u64, 64, wasm_i32x4_shuffle(x, x, 0, 2, 0, 2))
/* The shuffle moves nothing, and engines drop it. Without it Clang would convert lane by lane. */
NARROWING(store_f64_as_f32, f64, 64, wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(x), x, 0, 1))

INLINE void store_mask_64(void *at, vi64 mask) {
  const u16 bytes = (u16)((wasm_i64x2_bitmask((v128_t)mask) * 0x81) & 0x0101);
  memcpy(at, &bytes, sizeof bytes);
}

#define OWN_SATURATE_TO_I32 1
INLINE vi32 saturate_f32_to_i32(vf32 x) { return (vi32)wasm_i32x4_trunc_sat_f32x4((v128_t)x); }

/* For narrower lanes, extending loads and a plain multiply are as fast as extmul. */
#define OWN_MUL_WIDE 4
INLINE vi64 mul_wide_i32(const void *a, const void *b) {
  return (vi64)wasm_i64x2_extmul_low_i32x4(wasm_v128_load64_zero(a), wasm_v128_load64_zero(b));
}

INLINE vu64 mul_wide_u32(const void *a, const void *b) {
  return (vu64)wasm_u64x2_extmul_low_u32x4(wasm_v128_load64_zero(a), wasm_v128_load64_zero(b));
}

#define OWN_PAIR_PRODUCTS 1
INLINE vi32 sum_pair_products(vi16 a, vi16 b) {
  return (vi32)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
}

#define OWN_QMUL (2 | 4)
INTRINSIC_2(qmul, i16, v128_t, wasm_i16x8_q15mulr_sat)

INLINE vi16 qmul_floor_i16(vi16 a, vi16 b) {
  const vi32 low = (vi32)wasm_i32x4_extmul_low_i16x8((v128_t)a, (v128_t)b);
  const vi32 high = (vi32)wasm_i32x4_extmul_high_i16x8((v128_t)a, (v128_t)b);
  return (vi16)wasm_i16x8_narrow_i32x4((v128_t)(low >> 15), (v128_t)(high >> 15));
}

INLINE vi32 doubled_high_half(vi32 a, vi32 b, i64 rounding) {
  const vi64 low = (vi64)wasm_i64x2_extmul_low_i32x4((v128_t)a, (v128_t)b) + rounding;
  const vi64 high = (vi64)wasm_i64x2_extmul_high_i32x4((v128_t)a, (v128_t)b) + rounding;
  const vi32 result = (vi32)wasm_i32x4_shuffle((v128_t)(low << 1), (v128_t)(high << 1), 1, 3, 5, 7);
  return result ^ (result == LOWEST_i32);
}

INLINE vi32 qmul_i32(vi32 a, vi32 b) { return doubled_high_half(a, b, 1 << 30); }
INLINE vi32 qmul_floor_i32(vi32 a, vi32 b) { return doubled_high_half(a, b, 0); }

#endif
