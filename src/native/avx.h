/* What AVX and AVX2 share. */
#ifndef LW_NATIVE_AVX_H
#define LW_NATIVE_AVX_H

#define VECTOR_BYTES 32
#include "primitives/types.h"

#include <immintrin.h>

typedef __m256i x86_int;
#define X86(name) _mm256_##name
#define X86_ROUND(suffix) _mm256_round_##suffix
#include "native/x86.h"

#define OWN_ANY 1
INLINE bool any_bit(vu8 mask) { return !_mm256_testz_si256((x86_int)mask, (x86_int)mask); }

#endif
