/* Facts about dtypes. All but is_dtype take a valid one. */
#ifndef LW_DTYPE_H
#define LW_DTYPE_H

#include "bytes.h"
#include "lanewise.h"
#include "ops.h"

#define NO_DTYPE ((lw_dtype)0)

typedef struct dtype_facts {
  uint8_t size;
  uint8_t digits; /* The significant bits, less any sign. */
  bool is_float, is_signed_integer;
  uint8_t unsigned_twin, twice_as_wide; /* Dtypes. */
} dtype_facts;

// clang-format off
static const dtype_facts DTYPE_FACTS[DTYPE_LIMIT] = {
    [LW_F16] = {2, 11, true,  false, LW_F16, LW_F32},
    [LW_F32] = {4, 24, true,  false, LW_F32, LW_F64},
    [LW_F64] = {8, 53, true,  false, LW_F64, NO_DTYPE},
    [LW_I8]  = {1,  7, false, true,  LW_U8,  LW_I16},
    [LW_U8]  = {1,  8, false, false, LW_U8,  LW_U16},
    [LW_I16] = {2, 15, false, true,  LW_U16, LW_I32},
    [LW_U16] = {2, 16, false, false, LW_U16, LW_U32},
    [LW_I32] = {4, 31, false, true,  LW_U32, LW_I64},
    [LW_U32] = {4, 32, false, false, LW_U32, LW_U64},
    [LW_I64] = {8, 63, false, true,  LW_U64, NO_DTYPE},
    [LW_U64] = {8, 64, false, false, LW_U64, NO_DTYPE},
};
// clang-format on

INLINE bool is_dtype(lw_dtype dtype) { return dtype != NO_DTYPE && (unsigned)dtype < DTYPE_LIMIT; }
INLINE size_t size_of(lw_dtype dtype) { return DTYPE_FACTS[dtype].size; }
/* 32-bit x86 puts an element of 8 bytes at any multiple of 4. */
INLINE size_t alignment_of(lw_dtype dtype) {
  return _Alignof(double) < 8 ? MIN(size_of(dtype), _Alignof(double)) : size_of(dtype);
}
INLINE bool is_float(lw_dtype dtype) { return DTYPE_FACTS[dtype].is_float; }
INLINE bool is_signed(lw_dtype dtype) { return DTYPE_FACTS[dtype].is_signed_integer; }
INLINE lw_dtype unsigned_twin(lw_dtype dtype) { return (lw_dtype)DTYPE_FACTS[dtype].unsigned_twin; }
INLINE lw_dtype twice_as_wide(lw_dtype dtype) { return (lw_dtype)DTYPE_FACTS[dtype].twice_as_wide; }

INLINE lw_dtype integer_dtype(size_t size, bool has_sign) {
  static const uint8_t signed_of_size[] = {[1] = LW_I8, [2] = LW_I16, [4] = LW_I32, [8] = LW_I64};
  return has_sign ? (lw_dtype)signed_of_size[size] : unsigned_twin((lw_dtype)signed_of_size[size]);
}

INLINE uint64_t highest_of(lw_dtype integer) {
  return UINT64_MAX >> (64 - DTYPE_FACTS[integer].digits);
}

INLINE int64_t lowest_of(lw_dtype integer) {
  return is_signed(integer) ? -(int64_t)highest_of(integer) - 1 : 0;
}

INLINE bool holds_every_value(lw_dtype wide, lw_dtype narrow) {
  const bool covers_kind =
      is_float(wide) || (!is_float(narrow) && (is_signed(wide) || !is_signed(narrow)));
  return covers_kind && DTYPE_FACTS[wide].digits >= DTYPE_FACTS[narrow].digits;
}

#endif
