/* AArch64 NEON. */
#ifndef LW_NATIVE_NEON_H
#define LW_NATIVE_NEON_H

#define ISA neon
#define VECTOR_BYTES 16
#include "primitives/types.h"

#include <arm_neon.h>

#define OWN_ANY 1
INLINE bool any_bit(vu8 mask) { return vmaxvq_u32((uint32x4_t)mask) != 0; }

#define OWN_MINIMUM 1
#define MINIMUM_IS_CHEAP 1
#define OWN_SQRT 1
#define OWN_ROUNDING 1
#define OWN_FMA 1
#define OWN_MULX 1
#define FLOAT_PRIMITIVES(t, native)                                                                \
  INTRINSIC_2(minimum, t, native, vminq_##t)                                                       \
  INTRINSIC_2(maximum, t, native, vmaxq_##t)                                                       \
  INTRINSIC_2(mulx, t, native, vmulxq_##t)                                                         \
  INTRINSIC_1(sqrt, t, native, vsqrtq_##t)                                                         \
  INTRINSIC_1(floor, t, native, vrndmq_##t)                                                        \
  INTRINSIC_1(ceil, t, native, vrndpq_##t)                                                         \
  INTRINSIC_1(trunc, t, native, vrndq_##t)                                                         \
  INTRINSIC_1(round_even, t, native, vrndnq_##t)                                                   \
  INLINE v##t fma_##t(v##t a, v##t b, v##t c) {                                                    \
    return (v##t)vfmaq_##t((native)c, (native)a, (native)b);                                       \
  }
FLOAT_PRIMITIVES(f32, float32x4_t)
FLOAT_PRIMITIVES(f64, float64x2_t)

#define OWN_SATURATING (1 | 2 | 4 | 8)
#define SATURATING(t, suffix, native)                                                              \
  INTRINSIC_2(add_sat, t, native, vqaddq_##suffix)                                                 \
  INTRINSIC_2(sub_sat, t, native, vqsubq_##suffix)
SATURATING(i64, s64, int64x2_t)
SATURATING(u64, u64, uint64x2_t)

#define SHIFTS_BY_LANE (1 | 2 | 4 | 8)
#define MULTIPLIES_BYTES 1
#define OWN_INTEGER_PMIN (1 | 2 | 4)
#define OWN_MUL_WIDE (1 | 2 | 4)
#define OWN_WIDENING 1
#define NARROW_PRIMITIVES(t, wide, suffix, native)                                                 \
  SATURATING(t, suffix, native)                                                                    \
  INTRINSIC_2(pmin, t, native, vminq_##suffix)                                                     \
  INTRINSIC_2(pmax, t, native, vmaxq_##suffix)                                                     \
  INLINE v##wide load_##t##_as_##wide(const void *at) {                                            \
    return (v##wide)vmovl_##suffix(vld1_##suffix(at));                                             \
  }                                                                                                \
  INLINE v##wide mul_wide_##t(const void *a, const void *b) {                                      \
    return (v##wide)vmull_##suffix(vld1_##suffix(a), vld1_##suffix(b));                            \
  }
NARROW_PRIMITIVES(i8, i16, s8, int8x16_t)
NARROW_PRIMITIVES(u8, u16, u8, uint8x16_t)
NARROW_PRIMITIVES(i16, i32, s16, int16x8_t)
NARROW_PRIMITIVES(u16, u32, u16, uint16x8_t)
NARROW_PRIMITIVES(i32, i64, s32, int32x4_t)
NARROW_PRIMITIVES(u32, u64, u32, uint32x4_t)

INLINE uint32x2_t load_four_bytes(const void *at) {
  u32 bytes;
  memcpy(&bytes, at, sizeof bytes);
  return vdup_n_u32(bytes);
}

INLINE void store_four_bytes(void *at, uint32x2_t x) {
  const u32 bytes = vget_lane_u32(x, 0);
  memcpy(at, &bytes, sizeof bytes);
}

#define WIDENING(from, to, expression)                                                             \
  INLINE v##to load_##from##_as_##to(const void *at) { return (v##to)(expression); }
WIDENING(i8, i32, vmovl_s16(vget_low_s16(vmovl_s8((int8x8_t)load_four_bytes(at)))))
WIDENING(u8, u32, vmovl_u16(vget_low_u16(vmovl_u8((uint8x8_t)load_four_bytes(at)))))
WIDENING(u8, u64, ((vu64){((const u8 *)at)[0], ((const u8 *)at)[1]}))
WIDENING(i32, f64, vcvtq_f64_s64(vmovl_s32(vld1_s32(at))))
WIDENING(f32, f64, vcvt_f64_f32(vld1_f32(at)))

#define OWN_NARROWING 1
INLINE void pack_i16_as_u8(void *at, vi16 x) { vst1_u8(at, vqmovun_s16((int16x8_t)x)); }
INLINE void pack_i32_as_i16(void *at, vi32 x) { vst1_s16(at, vqmovn_s32((int32x4_t)x)); }
INLINE void pack_i32_as_u16(void *at, vi32 x) { vst1_u16(at, vqmovun_s32((int32x4_t)x)); }
INLINE void store_u64_as_u32(void *at, vu64 x) { vst1_u32(at, vmovn_u64((uint64x2_t)x)); }
INLINE void store_f64_as_f32(void *at, vf64 x) { vst1_f32(at, vcvt_f32_f64((float64x2_t)x)); }

INLINE void pack_i32_as_i8(void *at, vi32 x) {
  const int16x4_t half = vqmovn_s32((int32x4_t)x);
  store_four_bytes(at, (uint32x2_t)vqmovn_s16(vcombine_s16(half, half)));
}

INLINE void pack_i32_as_u8(void *at, vi32 x) {
  const int16x4_t half = vqmovn_s32((int32x4_t)x);
  store_four_bytes(at, (uint32x2_t)vqmovun_s16(vcombine_s16(half, half)));
}

INLINE void store_mask_64(void *at, vi64 mask) {
  const u8 bytes[] = {mask[0] & 1, mask[1] & 1};
  memcpy(at, bytes, sizeof bytes);
}

#define OWN_SATURATE_TO_I32 1
INLINE vi32 saturate_f32_to_i32(vf32 x) { return (vi32)vcvtq_s32_f32((float32x4_t)x); }

#define OWN_HALF 1
WIDENING(f16, f32, vcvt_f32_f16((float16x4_t)vld1_u16(at)))

INLINE void store_f32_as_f16(void *at, vf32 x) {
  vst1_u16(at, (uint16x4_t)vcvt_f16_f32((float32x4_t)x));
}

#define OWN_QMUL (2 | 4)
#define OWN_PAIR_PRODUCTS 1
INLINE vi32 sum_pair_products(vi16 a, vi16 b) {
  return (vi32)vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                          vmull_high_s16((int16x8_t)a, (int16x8_t)b));
}

#define OWN_QMUL_WIDE 1
#define FIXED_POINT(t, wide, suffix, native, native_wide)                                          \
  INTRINSIC_2(qmul, t, native, vqrdmulhq_##suffix)                                                 \
  INTRINSIC_2(qmul_floor, t, native, vqdmulhq_##suffix)                                            \
  INLINE v##wide qmul_wide_##t(const void *a, const void *b) {                                     \
    return (v##wide)vqdmull_##suffix(vld1_##suffix(a), vld1_##suffix(b));                          \
  }                                                                                                \
  INLINE v##wide qmul_wide_add_##t(const void *a, const void *b, v##wide total) {                  \
    return (v##wide)vqdmlal_##suffix((native_wide)total, vld1_##suffix(a), vld1_##suffix(b));      \
  }                                                                                                \
  INLINE v##wide qmul_wide_sub_##t(const void *a, const void *b, v##wide total) {                  \
    return (v##wide)vqdmlsl_##suffix((native_wide)total, vld1_##suffix(a), vld1_##suffix(b));      \
  }
FIXED_POINT(i16, i32, s16, int16x8_t, int32x4_t)
FIXED_POINT(i32, i64, s32, int32x4_t, int64x2_t)

/* GCC doesn't find ld2 to ld4, or st2 to st4, in shuffles. */
#define OWN_RECORDS 1
#define RECORDS_OF(t, shape, width)                                                                \
  INLINE void load_records_##width##_##t(v##t planes[], const char *from) {                        \
    const shape##x##width##_t loaded = vld##width##q_##t((const t *)from);                         \
    UNROLLED for (size_t at = 0; at < (width); at++) { planes[at] = (v##t)loaded.val[at]; }        \
  }                                                                                                \
  INLINE void store_records_##width##_##t(char *to, const v##t planes[]) {                         \
    shape##x##width##_t stored;                                                                    \
    UNROLLED for (size_t at = 0; at < (width); at++) { stored.val[at] = (shape##_t)planes[at]; }   \
    vst##width##q_##t((t *)to, stored);                                                            \
  }
#define RECORDS(t, shape) RECORDS_OF(t, shape, 2) RECORDS_OF(t, shape, 3) RECORDS_OF(t, shape, 4)
RECORDS(u8, uint8x16)
RECORDS(u16, uint16x8)
RECORDS(u32, uint32x4)
RECORDS(u64, uint64x2)

#endif
