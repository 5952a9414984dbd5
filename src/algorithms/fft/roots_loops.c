/* Roots of unity, in float64. Integers reduce the angle to the nearest quarter turn exactly, and
 * Taylor's series take it from there, to within 1 ULP. */
#include "algorithms/fft/roots.h"

/* pi / 2 is the sum of these. */
#define QUARTER_TURN 0x1.921fb54442d18p0
#define QUARTER_TURN_REST 0x1.1a62633145c07p-54

/* Up to pi / 4, the first term that is left out is under 2^-58. */
enum { TERMS = 8 };

char *lw__fft_roots(char *to, size_t point_bytes, uint32_t count, uint32_t order, uint32_t step,
                    uint32_t growth) {
  /* The coefficients of x^2, x^3, x^4 and so on. Every factorial here is exact. */
  double series[2 * TERMS];
  double factorial = 1;
  for (int power = 2; power < 2 + 2 * TERMS; power++) {
    factorial *= power % 2 ? power : -power;
    series[power - 2] = 1 / factorial;
  }
  /* A quarter turn over `order`. The high word is short enough for its products to be exact. */
  const double unit_high = (float)(QUARTER_TURN / order);
  const double unit_low = (QUARTER_TURN - unit_high * order + QUARTER_TURN_REST) / order;

  for (uint32_t k = 0; count; count--, to += point_bytes) {
    const uint32_t quarters = (4 * k + order / 2) / order;
    const double units = (int32_t)(4 * k) - (int32_t)(quarters * order);
    const double high = units * unit_high;
    const double low = units * unit_low;
    const double x = high + low;
    const double square = high * high + low * (high + x);
    double even = 0;
    double odd = 0;
    for (size_t term = TERMS; term--;) {
      even = (even + series[2 * term]) * square;
      odd = (odd + series[2 * term + 1]) * square;
    }
    const double cosine = 1 + even;
    const double sine = high + (low + x * odd);
    const double sign = quarters & 2 ? -1 : 1;
    const double real = sign * (quarters & 1 ? -sine : cosine);
    const double imaginary = sign * (quarters & 1 ? cosine : sine);
    if (point_bytes == 2 * sizeof(float)) {
      memcpy(to, (float[]){(float)real, (float)imaginary}, 2 * sizeof(float));
    } else {
      memcpy(to, (double[]){real, imaginary}, 2 * sizeof(double));
    }
    k += k + step < order ? step : step - order;
    step += growth;
  }
  return to;
}
