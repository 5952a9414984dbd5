/* Primitives on 16 bytes, whatever the width of a register. */
#ifndef LW_INDEX_PRIMITIVES_H
#define LW_INDEX_PRIMITIVES_H

typedef u8 u8x16 __attribute__((vector_size(16), aligned(1), may_alias));
typedef u32 u32x4 __attribute__((vector_size(16), aligned(1), may_alias));
typedef f32 f32x4 __attribute__((vector_size(16), aligned(1), may_alias));
typedef f64 f64x2 __attribute__((vector_size(16), aligned(1), may_alias));

/* Four words of a and b, laid end to end. The intrinsic keeps Clang from merging the shuffle with a
 * conversion beside it, which it would then do lane by lane. */
#ifdef __wasm_simd128__
#define MIX(a, b, i, j, k, l)                                                                      \
  ((__typeof__(a))wasm_i32x4_shuffle((v128_t)(a), (v128_t)(b), i, j, k, l))
#else
#define MIX(a, b, ...) ((__typeof__(a))PICK_LANES((f32x4)(a), (f32x4)(b), __VA_ARGS__))
#endif

#define LOW_HALVES(a, b) MIX(a, b, 0, 1, 4, 5)
#define HIGH_HALVES(a, b) MIX(a, b, 2, 3, 6, 7)

/* The bits that are set in a byte whose low four are not. Some ISAs have no instruction for it. */
INLINE size_t count_high_nibble(u32 byte) {
#if defined(__wasm__) || defined(__POPCNT__)
  return (size_t)__builtin_popcount(byte);
#else
  return (UINT64_C(0x4332322132212110) >> byte / 4) & 7;
#endif
}

/* Bit i of `zero_bits` says whether byte i is 0. Byte i of `swizzle` is byte `order[i]` of x.
 * `load_pair` widens two float32s, and `narrow` converts into the first two lanes. */
#if defined(__wasm_simd128__)
INLINE u32 zero_bits(u8x16 x) { return wasm_i8x16_bitmask((v128_t)(x == 0)); }

INLINE u8x16 swizzle(u8x16 x, u8x16 order) {
  return (u8x16)wasm_i8x16_swizzle((v128_t)x, (v128_t)order);
}

INLINE f64x2 load_pair(const void *from) { return (f64x2)load_f32_as_f64(from); }
INLINE f32x4 narrow(f64x2 x) { return (f32x4)wasm_f32x4_demote_f64x2_zero((v128_t)x); }
#elif defined(__SSE4_1__)
INLINE u32 zero_bits(u8x16 x) { return (u32)_mm_movemask_epi8((__m128i)(x == 0)); }

INLINE u8x16 swizzle(u8x16 x, u8x16 order) {
  return (u8x16)_mm_shuffle_epi8((__m128i)x, (__m128i)order);
}

INLINE f64x2 load_pair(const void *from) {
  return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadu_si64(from)));
}
INLINE f32x4 narrow(f64x2 x) { return _mm_cvtpd_ps(x); }
#elif defined(__AARCH64EL__)
INLINE u32 zero_bits(u8x16 x) {
  const u8x16 weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  const uint8x16_t bits = (uint8x16_t)((u8x16)(x == 0) & weights);
  return vaddv_u8(vget_low_u8(bits)) | (u32)vaddv_u8(vget_high_u8(bits)) << 8;
}

INLINE u8x16 swizzle(u8x16 x, u8x16 order) {
  return (u8x16)vqtbl1q_u8((uint8x16_t)x, (uint8x16_t)order);
}

INLINE f64x2 load_pair(const void *from) { return (f64x2)load_f32_as_f64(from); }

INLINE f32x4 narrow(f64x2 x) {
  return (f32x4)vcombine_f32(vcvt_f32_f64((float64x2_t)x), vdup_n_f32(0));
}
#else
INLINE u32 zero_bits(u8x16 x) {
  u32 bits = 0;
  for (int lane = 0; lane < 16; lane++) {
    bits |= (u32)(x[lane] == 0) << lane;
  }
  return bits;
}

INLINE u8x16 swizzle(u8x16 x, u8x16 order) {
  for (int lane = 0; lane < 16; lane++) {
    order[lane] = x[order[lane]];
  }
  return order;
}

INLINE f64x2 load_pair(const void *from) {
  return (f64x2){((const f32 *)from)[0], ((const f32 *)from)[1]};
}
INLINE f32x4 narrow(f64x2 x) { return (f32x4){(f32)x[0], (f32)x[1]}; }
#endif

#endif
