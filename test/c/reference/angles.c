/* Sines and cosines of any angle. MinGW's C library reduces by the x87's 66 bits of pi, which gives
 * nonsense for a large one, so it is asked only about angles within an eighth of a turn. */
#include "reference/reference.h"

#include <math.h>

/* The bits of 2 / pi, with a word of them before the point. */
static const uint64_t TWO_OVER_PI[] = {0,
                                       0xa2f9836e4e441529,
                                       0xfc2757d1f534ddc0,
                                       0xdb6295993c439041,
                                       0xfe5163abdebbc561,
                                       0xb7246e3a424dd2e0,
                                       0x06492eea09d1921c,
                                       0xfe1deb1cb129a73e,
                                       0xe88235f52ebb4484,
                                       0xe99c7026b45f7e41,
                                       0x3991d639835339f4,
                                       0x9c845f8bbdf9283b,
                                       0x1ff897ffde05980f,
                                       0xef2f118b5a0a6d1f,
                                       0x6d367ecf27cb09b7,
                                       0x4f463f669e5fea2d,
                                       0x7527bac7ebe5f17b,
                                       0x3d0739f78a5292ea,
                                       0x6bfb5fb11f8d5d08,
                                       0x56033046fc7b6bab};

static uint64_t word_from(int bit) {
  uint64_t word = 0;
  for (int at = bit; at < bit + 64; at++) {
    word = word << 1 | (TWO_OVER_PI[at / 64] >> (63 - at % 64) & 1);
  }
  return word;
}

/* The angle less the nearest number of quarter turns, which are counted modulo 4. */
static long double reduced(double angle, int *quarters) {
  int exponent;
  const whole digits = (uint64_t)ldexp(frexp(angle, &exponent), 53);
  /* Earlier bits add only whole turns. The product has two bits before its point. */
  const int first = exponent + 9;
  const whole low = digits * word_from(first + 128);
  const whole middle = digits * word_from(first + 64) + (low >> 64);
  const uint64_t high = (uint64_t)(digits * word_from(first) + (middle >> 64));
  const uint64_t nearest_quarter = (high + (UINT64_C(1) << 61)) >> 62;
  *quarters = (int)nearest_quarter;
  const whole rest =
      (int64_t)(high - (nearest_quarter << 62)) * ((whole)1 << 64) + (uint64_t)middle;
  return as_real(rest) * 0x1p-126L * 1.570796326794896619231321691639751442L;
}

/* Of an angle that is not negative, plus some quarter turns. */
static long double turned_sine(double angle, int added) {
  int quarters = 0;
  const long double rest = angle > 0.75 && isfinite(angle) ? reduced(angle, &quarters) : angle;
  quarters += added;
  const long double size = quarters % 2 ? cosl(rest) : sinl(rest);
  return quarters % 4 < 2 ? size : -size;
}

long double reference_sine(double angle) {
  return signbit(angle) ? -turned_sine(-angle, 0) : turned_sine(angle, 0);
}

long double reference_cosine(double angle) { return turned_sine(fabs(angle), 1); }
