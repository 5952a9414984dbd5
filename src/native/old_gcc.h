/* GCC has the loads and stores of 16 and 32 bits only from version 11, and until 11.3 those loads
 * fill the wrong lane. */
#ifndef LW_NATIVE_OLD_GCC_H
#define LW_NATIVE_OLD_GCC_H

#if !defined(__clang__) && __GNUC__ < 12
#include "bytes.h"

#include <immintrin.h>

typedef uint16_t unaligned_half_word __attribute__((aligned(1), may_alias));

#define _mm_loadu_si16(at) _mm_cvtsi32_si128(*(const unaligned_half_word *)(at))
#define _mm_loadu_si32(at) _mm_cvtsi32_si128((int)*(const unaligned_word *)(at))
#define _mm_storeu_si16(at, x) (*(unaligned_half_word *)(at) = (uint16_t)_mm_cvtsi128_si32(x))
#define _mm_storeu_si32(at, x) (*(unaligned_word *)(at) = (uint32_t)_mm_cvtsi128_si32(x))
#endif

#endif
