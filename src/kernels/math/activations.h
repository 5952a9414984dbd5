/* Template: tanh and the other smooth activations. exp.h explains the parts of exp. */

/* tanh(a) = expm1(2a) / (expm1(2a) + 2). Multiplying through by half of exp's denominator leaves
 * one division.
 *
 * Worst error: 2.09 ULP in float32, 2.35 in float64. */
static inline V N(tanh)(V x) {
  const V a = N(magnitude)(x);
  const V doubled = N(at_most)(a + a, CONSTANT.saturation);
  const N(exp_parts) parts = N(split_exp_roughly)(doubled, CONSTANT.rounder);
  const V scale = N(power_of_two)(parts.exponent);
  const V numerator = scale * parts.r + (scale * CONSTANT.half - CONSTANT.half) * parts.denominator;
  return N(signed_like)(numerator / (numerator + parts.denominator), x);
}

/* sigmoid(x) = exp(x) / (exp(x) + 1). Multiplying through by exp's denominator leaves one division,
 * and by 2^64 keeps its operands normal where the result is subnormal.
 *
 * Worst error: 2.88 ULP in float32, 2.82 in float64. */
static inline V N(sigmoid)(V x) {
  const V bounded = N(at_most)(N(at_least)(x, CONSTANT.sigmoid_floor), CONSTANT.saturation);
  const N(exp_parts) parts = N(split_exp)(bounded, CONSTANT.sigmoid_rounder);
  const V numerator = ((parts.even + parts.r) + CONSTANT.two) * N(power_of_two)(parts.exponent);
  return numerator / (numerator + parts.denominator * CONSTANT.sigmoid_scale);
}

/* The sigmoid is 0 from its floor down, where an infinite factor would make NaN.
 *
 * Worst error, in the lesser of ULP and absolute epsilons: 1.92 in float32, 1.95 in float64. */
static inline V N(silu)(V x) { return N(at_least)(x, CONSTANT.sigmoid_floor) * N(sigmoid)(x); }

/* Worst error: 2.36 ULP in float32, 2.52 in float64. */
static inline V N(elu)(V x, V alpha) {
  const MASK negative = x < 0;
  const V bounded = N(at_least)(N(zero_unless)(negative, x), -CONSTANT.saturation);
  return N(select)(negative, alpha * N(expm1_roughly)(bounded), x);
}

/* The gate is at most 1, so the product can't overflow.
 *
 * Worst error, in the lesser of ULP and absolute epsilons: 1.64 in float32, 1.64 in float64. */
static inline V N(hardswish)(V x) {
  return x * (N(at_most)(N(at_least)(x + CONSTANT.three, 0), CONSTANT.six) / CONSTANT.six);
}
