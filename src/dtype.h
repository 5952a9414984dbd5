/* Facts about dtypes. All but is_dtype take a valid one. */
#ifndef LW_DTYPE_H
#define LW_DTYPE_H

#include "bytes.h"
#include "lanewise.h"

#define NO_DTYPE ((lw_dtype)0)

INLINE bool is_dtype(lw_dtype dtype) { return dtype >= LW_F16 && dtype <= LW_U64; }
INLINE bool is_float(lw_dtype dtype) { return dtype <= LW_F64; }

/* The integers come in order of size, each signed one before its unsigned twin. */
INLINE bool is_signed(lw_dtype dtype) { return !is_float(dtype) && (dtype - LW_I8) % 2 == 0; }
INLINE lw_dtype unsigned_twin(lw_dtype dtype) { return (lw_dtype)(dtype + is_signed(dtype)); }
INLINE lw_dtype twice_as_wide(lw_dtype integer) { return (lw_dtype)(integer + 2); }

INLINE size_t size_of(lw_dtype dtype) {
  return is_float(dtype) ? (size_t)2 << (dtype - LW_F16) : (size_t)1 << ((dtype - LW_I8) / 2);
}

INLINE lw_dtype integer_dtype(size_t size, bool has_sign) {
  return (lw_dtype)(LW_I8 + 2 * __builtin_ctz((unsigned)size) + !has_sign);
}

INLINE uint64_t highest_of(lw_dtype integer) {
  return UINT64_MAX >> (64 - 8 * size_of(integer) + is_signed(integer));
}

INLINE int64_t lowest_of(lw_dtype integer) {
  return is_signed(integer) ? -(int64_t)highest_of(integer) - 1 : 0;
}

#endif
