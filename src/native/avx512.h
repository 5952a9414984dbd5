/* AVX-512 F, BW, DQ and VL. Without those compiler flags this is the same 64-byte table on portable
 * primitives, which lets any CPU test it. */
#ifndef LW_NATIVE_AVX512_H
#define LW_NATIVE_AVX512_H

#define ISA avx512
#define VECTOR_BYTES 64
#include "primitives/types.h"

#define SHIFTS_BY_LANE (2 | 4 | 8)

#ifdef __AVX512F__
#include <immintrin.h>

typedef __m512i x86_int;
#define X86(name) _mm512_##name
#define X86_ROUND(suffix) _mm512_roundscale_##suffix
#define X86_HALF(at) _mm256_loadu_si256(at)
#define X86_HALF_FLOATS(at) _mm256_loadu_ps(at)
#define X86_QUARTER(at) _mm_loadu_si128(at)
#define X86_EIGHTH(at) _mm_loadu_si64(at)
#include "native/x86.h"
#include "native/x86_integer.h"

#define OWN_ANY 1
INLINE bool any_bit(vu8 mask) { return _mm512_test_epi32_mask((x86_int)mask, (x86_int)mask) != 0; }

#define OWN_HALF 1
INLINE vf32 load_f16_as_f32(const void *at) { return _mm512_cvtph_ps(X86_HALF(at)); }

INLINE void store_f32_as_f16(void *at, vf32 x) {
  _mm256_storeu_si256(at, _mm512_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

#define OWN_NARROWING 1
#define NARROWING(name, t, store, convert, operand)                                                \
  INLINE void name(void *at, v##t x) { store(at, convert((x86_int)(operand))); }
NARROWING(pack_i16_as_u8, i16, _mm256_storeu_si256, _mm512_cvtusepi16_epi8, pmax_i16(x, (vi16){0}))
NARROWING(pack_i32_as_i16, i32, _mm256_storeu_si256, _mm512_cvtsepi32_epi16, x)
NARROWING(pack_i32_as_u16, i32, _mm256_storeu_si256, _mm512_cvtusepi32_epi16,
          pmax_i32(x, (vi32){0}))
NARROWING(pack_i32_as_i8, i32, _mm_storeu_si128, _mm512_cvtsepi32_epi8, x)
NARROWING(pack_i32_as_u8, i32, _mm_storeu_si128, _mm512_cvtusepi32_epi8, pmax_i32(x, (vi32){0}))
NARROWING(store_u64_as_u32, u64, _mm256_storeu_si256, _mm512_cvtepi64_epi32, x)
NARROWING(store_mask_64, i64, _mm_storeu_si64, _mm512_cvtepi64_epi8, x & 1)

INLINE void store_f64_as_f32(void *at, vf64 x) { _mm256_storeu_ps(at, _mm512_cvtpd_ps(x)); }
#else
/* The loops that x86.h would choose. */
#define WORKS_IN_STAGES 1
#define SHARES_ROOTS 1
#endif

#endif
