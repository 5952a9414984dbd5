#include "support/element.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef union float_bits {
  float value;
  uint32_t bits;
} float_bits;

typedef union double_bits {
  double value;
  uint64_t bits;
} double_bits;

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00 };

const char *dtype_name(lw_dtype dtype) {
  static const char *const names[] = {"f16", "f32", "f64", "i8",  "u8", "i16",
                                      "u16", "i32", "u32", "i64", "u64"};
  return dtype >= LW_F16 && dtype <= LW_U64 ? names[dtype - LW_F16] : "unknown";
}

whole highest(lw_dtype dtype) { return UINT64_MAX >> (64 - width_of(dtype) + is_signed(dtype)); }

whole lowest(lw_dtype dtype) { return is_signed(dtype) ? -highest(dtype) - 1 : 0; }

whole whole_of(lw_dtype dtype, uint64_t bits) {
  return bits > highest(dtype) ? bits + 2 * lowest(dtype) : bits;
}

uint64_t wrapped(lw_dtype dtype, whole value) {
  return (uint64_t)value & (UINT64_MAX >> (64 - width_of(dtype)));
}

whole saturated(lw_dtype dtype, whole value) {
  if (value < lowest(dtype)) {
    return lowest(dtype);
  }
  return value > highest(dtype) ? highest(dtype) : value;
}

whole truncated(double value) {
  const whole magnitude = fabs(value) < 0x1p64 ? (uint64_t)fabs(value) : (whole)1 << 64;
  return value < 0 ? -magnitude : magnitude;
}

long double as_real(whole value) {
  const whole magnitude = value < 0 ? -value : value;
  const long double real = (uint64_t)(magnitude >> 64) * 0x1p64L + (uint64_t)magnitude;
  return value < 0 ? -real : real;
}

static double real_of_half(uint64_t bits) {
  const int exponent = (int)(bits >> 10) & 31;
  const int fraction = (int)bits & 1023;
  double magnitude = fraction * 0x1p-24;
  if (exponent == 31) {
    magnitude = fraction ? NAN : INFINITY;
  } else if (exponent > 0) {
    magnitude = (1024 + fraction) * 0x1p-25 * (1 << exponent);
  }
  return bits & HALF_SIGN ? -magnitude : magnitude;
}

static uint64_t nearest_half(double value) {
  const uint64_t sign = signbit(value) ? HALF_SIGN : 0;
  const double magnitude = fabs(value);
  if (isnan(value)) {
    return sign | HALF_NAN;
  }
  if (magnitude >= 0x1p16) {
    return sign | HALF_INFINITY;
  }
  /* A count of 2048 units carries into the exponent, which is right, up to infinity. */
  const int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
  const double units = rint(ldexp(magnitude, 10 - exponent));
  return sign | (uint64_t)((exponent + 14) * 1024 + units);
}

double real_of(lw_dtype dtype, uint64_t bits) {
  switch (dtype) {
  case LW_F16:
    return real_of_half(bits);
  case LW_F32:
    return (float_bits){.bits = (uint32_t)bits}.value;
  case LW_F64:
    return (double_bits){.bits = bits}.value;
  default:
    return is_signed(dtype) ? (double)(int64_t)whole_of(dtype, bits) : (double)bits;
  }
}

uint64_t nearest(lw_dtype dtype, double value) {
  if (dtype == LW_F16) {
    return nearest_half(value);
  }
  return dtype == LW_F32 ? (float_bits){(float)value}.bits : (double_bits){value}.bits;
}

uint64_t canonical(lw_dtype dtype, uint64_t bits) {
  return is_float(dtype) && isnan(real_of(dtype, bits)) ? wrapped(dtype, -1) : bits;
}

element_text show(lw_dtype dtype, uint64_t bits) {
  element_text shown;
  snprintf(shown.text, sizeof shown.text, "%.17g (0x%" PRIx64 ")", real_of(dtype, bits), bits);
  return shown;
}
