/* Single elements. One travels as its bits, zero-extended to a uint64_t. */
#ifndef TEST_ELEMENT_H
#define TEST_ELEMENT_H

#include "lanewise.h"

/* Holds any integer element, and the exact sum of two. */
#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 whole;
#else
__extension__ typedef _BitInt(128) whole;
#endif

#define FOR_EACH_DTYPE(dtype) for (lw_dtype dtype = LW_F16; (dtype) <= LW_U64; (dtype)++)

static inline bool is_float(lw_dtype dtype) { return dtype <= LW_F64; }

static inline bool is_signed(lw_dtype dtype) {
  return dtype == LW_I8 || dtype == LW_I16 || dtype == LW_I32 || dtype == LW_I64;
}

static inline int size_of(lw_dtype dtype) {
  static const int sizes[] = {0, 2, 4, 8, 1, 1, 2, 2, 4, 4, 8, 8};
  return sizes[dtype];
}

static inline int width_of(lw_dtype dtype) { return 8 * size_of(dtype); }

const char *dtype_name(lw_dtype dtype);

whole lowest(lw_dtype dtype);
whole highest(lw_dtype dtype);
whole whole_of(lw_dtype dtype, uint64_t bits);
uint64_t wrapped(lw_dtype dtype, whole value);
whole saturated(lw_dtype dtype, whole value);

/* In place of casts, which a 32-bit target can't link. The first stops at +-2^64. */
whole truncated(double value);
long double as_real(whole value);

/* Exact, except that a 64-bit integer rounds. */
double real_of(lw_dtype dtype, uint64_t bits);
/* The nearest element of a float dtype, ties to even. */
uint64_t nearest(lw_dtype dtype, double value);

/* Makes all NaNs one, since the library doesn't promise which it gives. */
uint64_t canonical(lw_dtype dtype, uint64_t bits);

/* Adds an element, or another hash, to a hash. */
static inline uint64_t mixed(uint64_t hash, uint64_t bits) {
  hash = (hash ^ bits) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 32);
}

typedef struct element_text {
  char text[64];
} element_text;

element_text show(lw_dtype dtype, uint64_t bits);

#endif
