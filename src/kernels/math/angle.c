/* Payne and Hanek's reduction. An angle is a whole number times a power of two, so of the bits of
 * 2/pi, the early ones add only whole turns and the late ones nothing that shows. */
#include "kernels/math/angle.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* 64 zero bits, then the bits after the point, from tools/fit/fit.py. */
static const uint64_t two_over_pi[] = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
    0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
    0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
    0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};

static const uint64_t half_pi = 0xc90fdaa22168c235; /* Times 2^63. */

static uint64_t high_product(uint64_t a, uint64_t b) {
  const uint64_t a_low = (uint32_t)a;
  const uint64_t b_low = (uint32_t)b;
  const uint64_t first = (a >> 32) * b_low + (a_low * b_low >> 32);
  const uint64_t second = a_low * (b >> 32) + (uint32_t)first;
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

/* The 64 bits that start `skipped` bits into `high`, for 0 to 63. */
static uint64_t window(uint64_t high, uint64_t low, unsigned skipped) {
  return high << skipped | low >> 1 >> (63 - skipped);
}

reduced_angle lw__reduce_angle(double angle) {
  uint64_t bits;
  memcpy(&bits, &angle, sizeof bits);
  const unsigned exponent = (unsigned)(bits >> 52);
  if (exponent == 0x7ff) {
    return (reduced_angle){angle - angle, 0};
  }
  const uint64_t significand = (bits & 0x000fffffffffffff) | 0x0010000000000000;

  /* The window's first bit is worth two quadrants for each unit of the significand. */
  const unsigned start = exponent - (1023 + 52) + 62;
  uint64_t factor[3];
  for (unsigned word = 0; word < 3; word++) {
    const uint64_t *from = two_over_pi + start / 64 + word;
    factor[word] = window(from[0], from[1], start % 64);
  }
  const uint64_t carried = high_product(significand, factor[2]);
  const uint64_t middle = significand * factor[1] + carried;
  const uint64_t top =
      significand * factor[0] + high_product(significand, factor[1]) + (middle < carried);

  /* The signed fraction of a quadrant. No float64 is within 2^-62 of a whole quadrant, so `high` is
   * never zero. */
  uint64_t high = window(top, middle, 2);
  uint64_t low = window(middle, significand * factor[2], 2);
  const bool negative = high >> 63;
  if (negative) {
    high = ~high;
    low = ~low;
  }
  const unsigned zeros = (unsigned)__builtin_clzll(high);
  const double scaled = (double)high_product(window(high, low, zeros), half_pi);
  const double rest = scaled * 0x1p-63 / (double)(UINT64_C(1) << zeros);
  return (reduced_angle){negative ? -rest : rest, (unsigned)(top >> 62) + negative};
}
