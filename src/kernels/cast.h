/* Conversions. The engine chains these to join any two dtypes. */
#ifndef LW_KERNELS_CAST_H
#define LW_KERNELS_CAST_H

/* Integers up to 16 bits pass through int32 on their way to and from float32. */
static inline vi32 load_small_i8(const void *at) { return load_i8_as_i32(at); }
static inline vi32 load_small_u8(const void *at) { return (vi32)load_u8_as_u32(at); }
static inline vi32 load_small_i16(const void *at) { return load_i16_as_i32(at); }
static inline vi32 load_small_u16(const void *at) { return (vi32)load_u16_as_u32(at); }

static inline vf32 i32_to_f32(vi32 x) { return __builtin_convertvector(x, vf32); }

/* Both halves convert exactly, so only the sum rounds. */
static inline vf32 u32_to_f32(vu32 x) {
  return i32_to_f32((vi32)(x >> 16)) * 0x1p16F + i32_to_f32((vi32)(x & 0xffff));
}

/* For x below 2^52, which fits in the fraction of 2^52. */
static inline vf64 short_u64_to_f64(vu64 x) { return (vf64)(x | (vu64)splat_f64(0x1p52)) - 0x1p52; }

static inline vf64 u64_to_f64(vu64 x) {
  return short_u64_to_f64(x >> 32) * 0x1p32 + short_u64_to_f64(x & UINT32_MAX);
}

static inline vf64 i64_to_f64(vi64 x) {
  const vf64 high = short_u64_to_f64(((vu64)x >> 32) ^ 0x80000000) - 0x1p31;
  return high * 0x1p32 + short_u64_to_f64((vu64)x & UINT32_MAX);
}

static inline vu32 f32_to_u32(vf32 x) {
  const vi32 large = x >= 0x1p31F;
  const vf32 rest = pmax_f32(x, splat_f32(0)) - (vf32)(large & (vi32)splat_f32(0x1p31F));
  return (vu32)(saturate_f32_to_i32(rest) | (large & LOWEST_i32));
}

/* The truncated value is in the result's low 32 bits. */
static inline vu64 f64_to_32_bits(vf64 x, f64 low, f64 high) {
  const vf64 clamped = pmin_f64(pmax_f64(x, splat_f64(low)), splat_f64(high));
  return (vu64)((vi64)(trunc_f64(clamped) + 0x1.8p52) & (x == x));
}

static inline vi64 f64_to_i64(vf64 x) {
  const vf64 safe = (vf64)((vi64)pmax_f64(x, splat_f64(-0x1p63)) & (x < 0x1p63));
  return __builtin_convertvector(safe, vi64) | ((x >= 0x1p63) & HIGHEST_i64);
}

static inline vu64 f64_to_u64(vf64 x) {
  const vf64 safe = (vf64)((vi64)x & (x > 0) & (x < 0x1p64));
  return __builtin_convertvector(safe, vu64) | (vu64)(x >= 0x1p64);
}

/* Cuts the fraction to float32's length, and sets its last bit if that lost anything. Values that
 * are still inexact as float32 are far outside float16's range. */
static inline vf64 round_to_odd_f32(vf64 x) {
  const u64 lost = (UINT64_C(1) << 29) - 1;
  return (vf64)(((vu64)x | (((vu64)x & lost) + lost)) & ~lost);
}

/* CAST(source dtype, its type, target dtype, its type, the wider type, one vector's conversion) */
// clang-format off
#define CASTS(CAST)                                                                                \
  CAST(I8,  i8,  I16, i16, i16, store_i16(out, load_i8_as_i16(a)))                                 \
  CAST(U8,  u8,  U16, u16, u16, store_u16(out, load_u8_as_u16(a)))                                 \
  CAST(I8,  i8,  I32, i32, i32, store_i32(out, load_i8_as_i32(a)))                                 \
  CAST(U8,  u8,  U32, u32, u32, store_u32(out, load_u8_as_u32(a)))                                 \
  CAST(I16, i16, I32, i32, i32, store_i32(out, load_i16_as_i32(a)))                                \
  CAST(U16, u16, U32, u32, u32, store_u32(out, load_u16_as_u32(a)))                                \
  CAST(I32, i32, I64, i64, i64, store_i64(out, load_i32_as_i64(a)))                                \
  CAST(U32, u32, U64, u64, u64, store_u64(out, load_u32_as_u64(a)))                                \
  CAST(U16, u16, U8,  u8,  u16, pack_i16_as_u8(out, load_i16(a) & 0xff))                           \
  CAST(U32, u32, U8,  u8,  u32, pack_i32_as_u8(out, load_i32(a) & 0xff))                           \
  CAST(U32, u32, U16, u16, u32, pack_i32_as_u16(out, load_i32(a) & 0xffff))                        \
  CAST(U64, u64, U32, u32, u64, store_u64_as_u32(out, load_u64(a)))                                \
  CAST(I8,  i8,  F32, f32, f32, store_f32(out, i32_to_f32(load_small_i8(a))))                      \
  CAST(U8,  u8,  F32, f32, f32, store_f32(out, i32_to_f32(load_small_u8(a))))                      \
  CAST(I16, i16, F32, f32, f32, store_f32(out, i32_to_f32(load_small_i16(a))))                     \
  CAST(U16, u16, F32, f32, f32, store_f32(out, i32_to_f32(load_small_u16(a))))                     \
  CAST(I32, i32, F32, f32, f32, store_f32(out, i32_to_f32(load_i32(a))))                           \
  CAST(U32, u32, F32, f32, f32, store_f32(out, u32_to_f32(load_u32(a))))                           \
  CAST(I64, i64, F32, f32, i64, store_i64_as_f32(out, load_i64(a)))                                \
  CAST(U64, u64, F32, f32, u64, store_u64_as_f32(out, load_u64(a)))                                \
  CAST(I32, i32, F64, f64, f64, store_f64(out, load_i32_as_f64(a)))                                \
  CAST(U32, u32, F64, f64, f64, store_f64(out, short_u64_to_f64(load_u32_as_u64(a))))              \
  CAST(I64, i64, F64, f64, f64, store_f64(out, i64_to_f64(load_i64(a))))                           \
  CAST(U64, u64, F64, f64, f64, store_f64(out, u64_to_f64(load_u64(a))))                           \
  CAST(F32, f32, I8,  i8,  f32, pack_i32_as_i8(out, saturate_f32_to_i32(load_f32(a))))             \
  CAST(F32, f32, U8,  u8,  f32, pack_i32_as_u8(out, saturate_f32_to_i32(load_f32(a))))             \
  CAST(F32, f32, I16, i16, f32, pack_i32_as_i16(out, saturate_f32_to_i32(load_f32(a))))            \
  CAST(F32, f32, U16, u16, f32, pack_i32_as_u16(out, saturate_f32_to_i32(load_f32(a))))            \
  CAST(F32, f32, I32, i32, f32, store_i32(out, saturate_f32_to_i32(load_f32(a))))                  \
  CAST(F32, f32, U32, u32, f32, store_u32(out, f32_to_u32(load_f32(a))))                           \
  CAST(F64, f64, I32, i32, f64, store_u64_as_u32(out, f64_to_32_bits(load_f64(a), INT32_MIN, INT32_MAX))) \
  CAST(F64, f64, U32, u32, f64, store_u64_as_u32(out, f64_to_32_bits(load_f64(a), 0, UINT32_MAX))) \
  CAST(F64, f64, I64, i64, f64, store_i64(out, f64_to_i64(load_f64(a))))                           \
  CAST(F64, f64, U64, u64, f64, store_u64(out, f64_to_u64(load_f64(a))))                           \
  CAST(F16, f16, F32, f32, f32, store_f32(out, load_f16_as_f32(a)))                                \
  CAST(F32, f32, F16, f16, f32, store_f32_as_f16(out, load_f32(a)))                                \
  CAST(F32, f32, F64, f64, f64, store_f64(out, load_f32_as_f64(a)))                                \
  CAST(F64, f64, F32, f32, f64, store_f64_as_f32(out, load_f64(a)))
// clang-format on

/* These take the integers as int32 and give them back so. */
static inline vf32 cast_mul_add(vi32 x, vf32 b, vf32 c) { return i32_to_f32(x) * b + c; }

static inline vf32 dequantize(vi32 x, vf32 scale, vf32 zero_point) {
  return (i32_to_f32(x) - zero_point) * scale;
}

/* Adding 1.5 * 2^23 rounds to even and leaves the integer in the low bits. The store saturates, so
 * the bounds here only keep the sum in that range. */
static inline vi32 quantize(vf32 x, vf32 scale, vf32 zero_point) {
  const vf32 rounder = splat_f32(0x1.8p23F);
  const vf32 steps = (vf32)((vi32)(x / scale) & (x == x));
  const vf32 bounded = pmin_f32(splat_f32(512), pmax_f32(splat_f32(-512), steps));
  return (vi32)((bounded + rounder) + zero_point) - (vi32)rounder;
}

/* pmax gives its first operand, 0, for NaN. */
static inline vi32 round_to_byte(vf32 x) {
  const vf32 rounder = splat_f32(0x1.8p23F);
  return (vi32)(pmin_f32(splat_f32(255), pmax_f32(splat_f32(0), x)) + rounder) - (vi32)rounder;
}

#endif
