#include "primitives/soft_fma.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* (high * 2^64 + low) * 2^exponent */
typedef struct wide_float {
  uint64_t high, low;
  int exponent;
  bool negative;
} wide_float;

enum { FRACTION_BITS = 52, LEAST_EXPONENT = -1074, INFINITE_EXPONENT = 2047 };

/* For a finite, non-zero x. Its leading bit lands on bit 62 of `low`. */
static wide_float unpack(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  const int biased = (int)(bits >> FRACTION_BITS) & INFINITE_EXPONENT;
  const uint64_t leading = UINT64_C(1) << FRACTION_BITS;
  const uint64_t significand = (bits & (leading - 1)) | (biased ? leading : 0);
  const int shift = __builtin_clzll(significand) - 1;
  return (wide_float){.low = significand << shift,
                      .exponent = LEAST_EXPONENT + (biased ? biased - 1 : 0) - shift,
                      .negative = bits >> 63};
}

static wide_float multiply(wide_float a, wide_float b) {
  const uint64_t a_low = (uint32_t)a.low;
  const uint64_t b_low = (uint32_t)b.low;
  const uint64_t middle = (a.low >> 32) * b_low + a_low * (b.low >> 32);
  const uint64_t low = a_low * b_low + (middle << 32);
  const uint64_t high = (a.low >> 32) * (b.low >> 32) + (middle >> 32) + (low < middle << 32);
  return (wide_float){high, low, a.exponent + b.exponent, a.negative != b.negative};
}

/* Raises the exponent. Bits that fall off are remembered in the lowest bit. */
static wide_float rescale(wide_float x, int exponent) {
  int shift = exponent - x.exponent;
  for (; shift >= 64 && (x.high || x.low > 1); shift -= 64) {
    x.low = x.high | (x.low != 0);
    x.high = 0;
  }
  if (shift > 0 && shift < 64) {
    x.low = (x.high << (64 - shift)) | (x.low >> shift) | (x.low << (64 - shift) != 0);
    x.high >>= shift;
  }
  x.exponent = exponent;
  return x;
}

static wide_float add(wide_float a, wide_float b) {
  const int exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
  a = rescale(a, exponent);
  b = rescale(b, exponent);
  if (a.negative == b.negative) {
    const uint64_t low = a.low + b.low;
    return (wide_float){a.high + b.high + (low < a.low), low, exponent, a.negative};
  }
  if (a.high < b.high || (a.high == b.high && a.low < b.low)) {
    const wide_float larger = b;
    b = a;
    a = larger;
  }
  return (wide_float){a.high - b.high - (a.low < b.low), a.low - b.low, exponent, a.negative};
}

static double round_to_double(wide_float x) {
  if (!x.high && !x.low) {
    return 0;
  }
  /* Keep the 53 bits of the result, or fewer for a subnormal, and two more to round by. */
  const int length = x.high ? 128 - __builtin_clzll(x.high) : 64 - __builtin_clzll(x.low);
  int last_place = x.exponent + length - (FRACTION_BITS + 1);
  last_place = last_place < LEAST_EXPONENT ? LEAST_EXPONENT : last_place;
  const int shift = last_place - 2 - x.exponent;
  const uint64_t kept = shift < 0 ? x.low << -shift : rescale(x, last_place - 2).low;
  const uint64_t significand = (kept + 1 + ((kept >> 2) & 1)) >> 2;

  /* The significand's leading bit adds the last one to the exponent field. */
  const int biased = last_place - LEAST_EXPONENT;
  uint64_t bits = (uint64_t)INFINITE_EXPONENT << FRACTION_BITS;
  if (biased < INFINITE_EXPONENT - 1) {
    bits = ((uint64_t)biased << FRACTION_BITS) + significand;
  }
  bits |= (uint64_t)x.negative << 63;
  double result;
  memcpy(&result, &bits, sizeof result);
  return result;
}

double lw__soft_fma(double a, double b, double c) {
  if (a == 0 || b == 0 || !__builtin_isfinite(a) || !__builtin_isfinite(b)) {
    return a * b + c; /* The product is exact. */
  }
  if (!__builtin_isfinite(c)) {
    return c;
  }
  if (c == 0) {
    return a * b;
  }
  /* Both terms get their leading bit at 124 or 125, which leaves room for a carry. */
  wide_float addend = unpack(c);
  addend = (wide_float){addend.low >> 1, 0, addend.exponent - 63, addend.negative};
  return round_to_double(add(multiply(unpack(a), unpack(b)), addend));
}
