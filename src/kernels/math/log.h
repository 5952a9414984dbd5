/* Template: the logarithms. */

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

/* log(significand) = f + rest, where f is exact and the rest is at most a fifth of the sum. */
typedef struct N(log_pieces) {
  V exponent, f, rest;
} N(log_pieces);

/* With s = f / (2 + f), log(1 + f) = 2 atanh(s) = 2s + s * series. Since 2s = f - s f, the leading
 * term can be f. */
INLINE N(log_pieces) N(expand_log)(V x) {
  const N(log_parts) parts = N(split_log)(x);
  const V f = parts.significand - CONSTANT.one;
  const V s = f / (parts.significand + CONSTANT.one);
  const V square = s * s;
  const V series = square * POLYNOMIAL(square, FIT.log);
  return (N(log_pieces)){parts.exponent, f, s * (series - f)};
}

INLINE V N(natural_log)(N(log_pieces) pieces) {
  const V small = pieces.rest + pieces.exponent * CONSTANT.ln2_parts[1];
  return N(plus_exact)(small + pieces.f, pieces.exponent, N(splat)(CONSTANT.ln2_parts[0]));
}

/* Worst error: 0.96 ULP in float32, 0.95 in float64. */
static inline V N(log)(V x) { return N(natural_log)(N(expand_log)(x)); }

/* If rounding 1 + x to `sum` loses d, the logarithm loses d / sum. That quotient is NaN where the
 * logarithm is infinite. The result has the sign of x, even at -0.
 *
 * Worst error: 0.98 ULP in float32, 0.97 in float64. */
static inline V N(log1p)(V x) {
  const V sum = x + CONSTANT.one;
  const V lost = (x - (sum - CONSTANT.one)) / sum;
  N(log_pieces) pieces = N(expand_log)(sum);
  pieces.rest += N(zero_unless)(lost == lost, lost);
  return N(signed_like)(N(natural_log)(pieces), x);
}

/* (f + rest) * factor, as an exact product and a small remainder. */
INLINE N(log_pieces) N(change_base)(N(log_pieces) pieces, T factor, const T factor_parts[2]) {
  const V upper = (V)((BITS)pieces.f & CONSTANT.upper_half_bits);
  const V rest = ((pieces.f - upper) + pieces.rest) * factor + upper * factor_parts[1];
  return (N(log_pieces)){pieces.exponent, upper * factor_parts[0], rest};
}

/* Worst error: 1.26 ULP in float32, 1.21 in float64. */
static inline V N(log2)(V x) {
  const N(log_pieces) pieces =
      N(change_base)(N(expand_log)(x), CONSTANT.log2_e, CONSTANT.log2_e_parts);
  return (pieces.rest + pieces.f) + pieces.exponent;
}

/* From 10 up, all but the last rounding are too small to move a whole result.
 *
 * Worst error: 1.20 ULP in float32, 1.13 in float64. */
static inline V N(log10)(V x) {
  const N(log_pieces) pieces =
      N(change_base)(N(expand_log)(x), CONSTANT.log10_e, CONSTANT.log10_e_parts);
  const V small = pieces.rest + pieces.exponent * CONSTANT.log10_2_parts[1];
  return (small + pieces.f) + pieces.exponent * CONSTANT.log10_2_parts[0];
}
