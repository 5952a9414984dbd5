/* Template: the natural logarithm. */

/* x = 2^exponent * significand, with the significand between sqrt(1/2) and sqrt(2). */
typedef struct N(log_parts) {
  V exponent, significand;
} N(log_parts);

/* Where the logarithm is infinite or NaN, so is the exponent; the significand is always a number.
 */
INLINE N(log_parts) N(split_log)(V x) {
  V offset = N(splat)(CONSTANT.biased_first_whole);
  if (RARELY(N(at_most)(N(at_least)(x, CONSTANT.least_normal), CONSTANT.greatest) != x)) {
    const MASK tiny = x < CONSTANT.least_normal;
    offset += N(zero_unless)(tiny, N(splat)(64));
    offset = N(select)(x == 0, N(splat)(HIGHEST), offset);
    offset = N(select)(x == HIGHEST, N(splat)(LOWEST), offset);
    offset = (V)((MASK)offset | ~(x >= 0)); /* All ones is a NaN. */
    x = N(select)(tiny, x * (T)0x1p64, x);
  }
  const BITS shifted = (BITS)x + CONSTANT.root_half_to_one;
  const BITS exponent = (shifted >> FRACTION_WIDTH) | (BITS)N(splat)(CONSTANT.first_whole);
  const BITS significand = (shifted & CONSTANT.fraction_bits) + CONSTANT.root_half_bits;
  return (N(log_parts)){(V)exponent - offset, (V)significand};
}

/* With s = f / (2 + f), log(1 + f) = 2 atanh(s) = 2s + s * series. Since 2s = f - s f, the leading
 * term can be f, which is exact.
 *
 * Worst error: 0.96 ULP in float32, 0.95 in float64. */
static inline V N(log)(V x) {
  const N(log_parts) parts = N(split_log)(x);
  const V f = parts.significand - CONSTANT.one;
  const V s = f / (parts.significand + CONSTANT.one);
  const V square = s * s;
  const V series = square * POLYNOMIAL(square, CONSTANT.log);
  const V small = s * (series - f) + parts.exponent * CONSTANT.ln2_parts[1];
  return (small + f) + parts.exponent * CONSTANT.ln2_parts[0];
}
