/* SSE4.1. */
#ifndef LW_NATIVE_SSE41_H
#define LW_NATIVE_SSE41_H

#define ISA sse41
#define VECTOR_BYTES 16
#include "primitives/types.h"

#include <immintrin.h>

typedef __m128i x86_int;
#define X86(name) _mm_##name
#define X86_ROUND(suffix) _mm_round_##suffix
#define X86_HALF(at) _mm_loadu_si64(at)
#define X86_HALF_FLOATS(at) _mm_castsi128_ps(X86_HALF(at))
#define X86_QUARTER(at) _mm_loadu_si32(at)
#define X86_EIGHTH(at) _mm_loadu_si16(at)
#include "native/x86.h"
#include "native/x86_integer.h"

#define OWN_ANY 1
INLINE bool any_bit(vu8 mask) { return _mm_movemask_epi8((x86_int)mask) != 0; }

#define SHIFTS_BY_LANE 8

#define OWN_NARROWING 1
#define NARROWING(name, t, bits, expression)                                                       \
  INLINE void name(void *at, v##t wide) {                                                          \
    const x86_int x = (x86_int)wide;                                                               \
    _mm_storeu_si##bits(at, expression);                                                           \
  }
NARROWING(pack_i16_as_u8, i16, 64, _mm_packus_epi16(x, x))
NARROWING(pack_i32_as_i16, i32, 64, _mm_packs_epi32(x, x))
NARROWING(pack_i32_as_u16, i32, 64, _mm_packus_epi32(x, x))
NARROWING(pack_i32_as_i8, i32, 32, _mm_packs_epi16(_mm_packs_epi32(x, x), x))
NARROWING(pack_i32_as_u8, i32, 32, _mm_packus_epi16(_mm_packs_epi32(x, x), x))
NARROWING(store_u64_as_u32, u64, 64, _mm_shuffle_epi32(x, _MM_SHUFFLE(2, 0, 2, 0)))
NARROWING(store_f64_as_f32, f64, 64, (x86_int)_mm_cvtpd_ps((vf64)x))

INLINE void store_mask_64(void *at, vi64 mask) {
  const u16 bytes = (u16)((_mm_movemask_pd((vf64)mask) * 0x81) & 0x0101);
  memcpy(at, &bytes, sizeof bytes);
}

#endif
