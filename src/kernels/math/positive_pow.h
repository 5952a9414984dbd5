/* pow(x, y) = exp(y log x), for finite x > 0 and |y| < 2^64. Other lanes hold anything.
 *
 * The exponential turns an absolute error in y log x into a relative one, so the logarithm needs
 * about ten more bits than the result has. */
#ifndef LW_KERNELS_MATH_POSITIVE_POW_H
#define LW_KERNELS_MATH_POSITIVE_POW_H

/* Both types compute in float64. */
#define T f64

/* The formulas of log.h and exp.h, with polynomials just long enough for a float32 result. */
INLINE V short_pow(V exponent, V significand, V y) {
  const V s = (significand - CONSTANT.one) / (significand + CONSTANT.one);
  const V s_square = s * s;
  const V series = s_square * POLYNOMIAL(s_square, FIT.short_log);
  const V logarithm = s * series + (exponent * CONSTANT.ln2 + (s + s));
  const V product = at_most_f64(at_least_f64(y * logarithm, -CONSTANT.exp_limit), 100);

  const V rounded = product * CONSTANT.log2_e + CONSTANT.exp_rounder;
  const V r = product - (rounded - CONSTANT.exp_rounder) * CONSTANT.ln2;
  const V square = r * r;
  const V denominator = square * POLYNOMIAL(square, FIT.short_exp) + (CONSTANT.two - r);
  return (r / denominator + CONSTANT.half) * power_of_two_f64((BITS)rounded);
}

INLINE vf32 positive_pow_f32(vf32 x, vf32 y) {
  const log_parts_f32 parts = split_log_f32(x);
  f32 exponents[LANES_OF(f32)];
  f32 significands[LANES_OF(f32)];
  f32 powers[LANES_OF(f32)];
  store_f32(exponents, parts.exponent);
  store_f32(significands, parts.significand);
  store_f32(powers, y);
  UNROLLED for (size_t at = 0; at < LANES_OF(f32); at += LANES) {
    const V power = short_pow(load_f32_as_f64(exponents + at), load_f32_as_f64(significands + at),
                              load_f32_as_f64(powers + at));
    store_f64_as_f32(powers + at, power);
  }
  return load_f32(powers);
}

/* A number held as a sum, for more precision than one float64 has. */
typedef struct long_number {
  V high, low;
} long_number;

/* Exact if a is 0 or |a| >= |b|; otherwise off by at most a rounding of b. */
INLINE long_number long_sum(V a, V b) {
  const V high = a + b;
  return (long_number){high, (a - high) + b};
}

/* Truncates to `count` significant bits. A product is exact if its factors' counts total 53. */
INLINE V leading_bits(V x, int count) { return (V)((BITS)x & (UINT64_MAX << (53 - count))); }

/* log x to about 64 bits, as exponent * ln 2 + 2 (s + s^3/3 + s^5 * polynomial(s^2)). The high part
 * has 26 bits. */
INLINE long_number long_log(V x) {
  const log_parts_f64 parts = split_log_f64(x);
  const V f = parts.significand - CONSTANT.one;
  const V inverse = CONSTANT.one / (parts.significand + CONSTANT.one);
  const V s_high = leading_bits(f * inverse, 17);
  const V f_high = leading_bits(f, 26);
  const V s_low = (((f - (s_high + s_high)) - s_high * f_high) - s_high * (f - f_high)) * inverse;
  const V s = s_high + s_low;
  const V square = s * s;

  const V cube_high = s_high * s_high * s_high;
  const V cube_low = s_low * (square + s_high * (s + s_high));
  const V third_high = leading_bits(cube_high * (1.0 / 3), 26);
  const V third_low = ((cube_high - third_high * CONSTANT.three) + cube_low) * (1.0 / 3);
  const V series = square * square * s * POLYNOMIAL(square, FIT.long_log);

  const long_number head = long_sum(s_high, third_high);
  const V tail = series + (s_low + (third_low + head.low));
  const long_number sum = long_sum(parts.exponent * CONSTANT.ln2_parts[0], head.high + head.high);
  const V low = (tail + tail) + (sum.low + parts.exponent * CONSTANT.ln2_parts[1]);
  const V high = leading_bits(sum.high + low, 26);
  return (long_number){high, (sum.high - high) + low};
}

/* exp(x), for a low part that is tiny beside the high one. Before its last rounding the result is
 * within half an ULP, so a power that float64 can hold comes out exact. */
INLINE V long_exp(long_number x) {
  const MASK shows = x.high > -746;
  const V high = at_most_f64(zero_unless_f64(shows, x.high), 710);
  const V low = zero_unless_f64(high == x.high, x.low);
  const V rounded = (high + low) * CONSTANT.log2_e + CONSTANT.rounder;
  const V n = rounded - CONSTANT.rounder;
  const long_number r = long_sum(high - n * CONSTANT.ln2_parts[0], low - n * CONSTANT.ln2_parts[1]);

  /* 2r / denominator = r + r (r - even) / denominator */
  const exp_parts_f64 parts = expand_exp_f64((exp_argument_f64){(vu64)rounded, r.high});
  const V curve = r.high * (r.high - parts.even) / parts.denominator;
  const long_number line = long_sum(splat_f64(CONSTANT.one), r.high);
  const V value = line.high + (curve + (line.low + r.low * line.high));
  return scale_widely_f64(zero_unless_f64(shows, value), parts.exponent);
}

INLINE V positive_pow_f64(V x, V y) {
  const long_number logarithm = long_log(x);
  const V y_high = leading_bits(y, 26);
  const V low = (y - y_high) * logarithm.high + y * logarithm.low;
  return long_exp((long_number){y_high * logarithm.high, low});
}

#undef T

#endif
