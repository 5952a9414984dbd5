/* The integer primitives that are the same at every x86 width. The includer also defines X86_HALF,
 * X86_HALF_FLOATS, X86_QUARTER and X86_EIGHTH, which load that much of a register. */
#ifndef LW_NATIVE_X86_INTEGER_H
#define LW_NATIVE_X86_INTEGER_H

#define OWN_INTEGER_PMIN (1 | 2 | 4)
#define INTEGER_PMIN(t)                                                                            \
  INTRINSIC_2(pmin, t, x86_int, X86(min_ep##t))                                                    \
  INTRINSIC_2(pmax, t, x86_int, X86(max_ep##t))
INTEGER_PMIN(i8)
INTEGER_PMIN(u8)
INTEGER_PMIN(i16)
INTEGER_PMIN(u16)
INTEGER_PMIN(i32)
INTEGER_PMIN(u32)

#define OWN_SATURATING (1 | 2)
#define SATURATING(t)                                                                              \
  INTRINSIC_2(add_sat, t, x86_int, X86(adds_ep##t))                                                \
  INTRINSIC_2(sub_sat, t, x86_int, X86(subs_ep##t))
SATURATING(i8)
SATURATING(u8)
SATURATING(i16)
SATURATING(u16)

#define OWN_WIDENING 1
#define WIDENING(from, to, convert, load)                                                          \
  INLINE v##to load_##from##_as_##to(const void *at) { return (v##to)X86(convert)(load(at)); }
WIDENING(i8, i16, cvtepi8_epi16, X86_HALF)
WIDENING(u8, u16, cvtepu8_epi16, X86_HALF)
WIDENING(i8, i32, cvtepi8_epi32, X86_QUARTER)
WIDENING(u8, u32, cvtepu8_epi32, X86_QUARTER)
WIDENING(u8, u64, cvtepu8_epi64, X86_EIGHTH)
WIDENING(i16, i32, cvtepi16_epi32, X86_HALF)
WIDENING(u16, u32, cvtepu16_epi32, X86_HALF)
WIDENING(i32, i64, cvtepi32_epi64, X86_HALF)
WIDENING(u32, u64, cvtepu32_epi64, X86_HALF)
WIDENING(i32, f64, cvtepi32_pd, X86_HALF)
WIDENING(f32, f64, cvtps_pd, X86_HALF_FLOATS)

#define OWN_MUL_WIDE 4
INLINE vi64 mul_wide_i32(const void *a, const void *b) {
  return (vi64)X86(mul_epi32)((x86_int)load_u32_as_u64(a), (x86_int)load_u32_as_u64(b));
}

INLINE vu64 mul_wide_u32(const void *a, const void *b) {
  return (vu64)X86(mul_epu32)((x86_int)load_u32_as_u64(a), (x86_int)load_u32_as_u64(b));
}

#define OWN_PAIR_PRODUCTS 1
INLINE vi32 sum_pair_products(vi16 a, vi16 b) {
  return (vi32)X86(madd_epi16)((x86_int)a, (x86_int)b);
}

/* Each of these wraps to the lowest value for LOWEST * LOWEST alone, and the xor mends that. */
#define OWN_QMUL (2 | 4)
INLINE vi16 qmul_i16(vi16 a, vi16 b) {
  const vi16 result = (vi16)X86(mulhrs_epi16)((x86_int)a, (x86_int)b);
  return result ^ (result == LOWEST_i16);
}

INLINE vi16 qmul_floor_i16(vi16 a, vi16 b) {
  const vi16 high = (vi16)X86(mulhi_epi16)((x86_int)a, (x86_int)b);
  const vi16 result = (high + high) | (vi16)((vu16)(a * b) >> 15);
  return result ^ (result == LOWEST_i16);
}

INLINE vi32 doubled_high_half(vi32 a, vi32 b, u64 rounding) {
  const vu64 even = (vu64)X86(mul_epi32)((x86_int)a, (x86_int)b) + rounding;
  const vu64 odd =
      (vu64)X86(mul_epi32)((x86_int)((vu64)a >> 32), (x86_int)((vu64)b >> 32)) + rounding;
  const vi32 result = (vi32)(((even >> 31) & UINT32_MAX) | ((odd >> 31) << 32));
  return result ^ (result == LOWEST_i32);
}

INLINE vi32 qmul_i32(vi32 a, vi32 b) { return doubled_high_half(a, b, 1 << 30); }
INLINE vi32 qmul_floor_i32(vi32 a, vi32 b) { return doubled_high_half(a, b, 0); }

#endif
