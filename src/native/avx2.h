/* AVX2, with the FMA and F16C that every such CPU has. */
#ifndef LW_NATIVE_AVX2_H
#define LW_NATIVE_AVX2_H

#define ISA avx2
#include "native/avx.h"

#define X86_HALF(at) _mm_loadu_si128(at)
#define X86_HALF_FLOATS(at) _mm_loadu_ps(at)
#define X86_QUARTER(at) _mm_loadu_si64(at)
#define X86_EIGHTH(at) _mm_loadu_si32(at)
#include "native/x86_integer.h"

#define SHIFTS_BY_LANE (4 | 8)

#define OWN_HALF 1
INLINE vf32 load_f16_as_f32(const void *at) { return _mm256_cvtph_ps(X86_HALF(at)); }

INLINE void store_f32_as_f16(void *at, vf32 x) {
  _mm_storeu_si128(at, _mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

/* The 256-bit packs work within each half, so these pack one half with the other. */
#define OWN_NARROWING 1
#define NARROWING(name, t, bits, expression)                                                       \
  INLINE void name(void *at, v##t x) {                                                             \
    const __m128i low = _mm256_castsi256_si128((x86_int)x);                                        \
    const __m128i high = _mm256_extracti128_si256((x86_int)x, 1);                                  \
    _mm_storeu_si##bits(at, expression);                                                           \
  }
NARROWING(pack_i16_as_u8, i16, 128, _mm_packus_epi16(low, high))
NARROWING(pack_i32_as_i16, i32, 128, _mm_packs_epi32(low, high))
NARROWING(pack_i32_as_u16, i32, 128, _mm_packus_epi32(low, high))
NARROWING(pack_i32_as_i8, i32, 64, _mm_packs_epi16(_mm_packs_epi32(low, high), low))
NARROWING(pack_i32_as_u8, i32, 64, _mm_packus_epi16(_mm_packs_epi32(low, high), low))
NARROWING(store_u64_as_u32, u64, 128,
          (__m128i)_mm_shuffle_ps((__m128)low, (__m128)high, _MM_SHUFFLE(2, 0, 2, 0)))

#define OWN_QUARTERS 1
#define QUARTERS(t, pack)                                                                          \
  INLINE void pack_quarters_as_##t(void *at, const vi32 x[4]) {                                    \
    const x86_int by_halves = pack(_mm256_packs_epi32((x86_int)x[0], (x86_int)x[1]),               \
                                   _mm256_packs_epi32((x86_int)x[2], (x86_int)x[3]));              \
    const vi32 order = {0, 4, 1, 5, 2, 6, 3, 7};                                                   \
    store_i32(at, (vi32)_mm256_permutevar8x32_epi32(by_halves, (x86_int)order));                   \
  }
QUARTERS(i8, _mm256_packs_epi16)
QUARTERS(u8, _mm256_packus_epi16)

INLINE void store_f64_as_f32(void *at, vf64 x) { _mm_storeu_ps(at, _mm256_cvtpd_ps(x)); }

INLINE void store_mask_64(void *at, vi64 mask) {
  const u32 bytes = ((u32)_mm256_movemask_pd((vf64)mask) * 0x204081) & 0x01010101;
  memcpy(at, &bytes, sizeof bytes);
}

/* GCC would take two slow permutes and a blend. */
#define OWN_UNZIP 4
INLINE vu32 unzip_u32(vu32 a, vu32 b, bool odd) {
  const vf32 by_halves = odd ? _mm256_shuffle_ps((vf32)a, (vf32)b, _MM_SHUFFLE(3, 1, 3, 1))
                             : _mm256_shuffle_ps((vf32)a, (vf32)b, _MM_SHUFFLE(2, 0, 2, 0));
  return (vu32)_mm256_permute4x64_pd((vf64)by_halves, _MM_SHUFFLE(3, 1, 2, 0));
}

#endif
