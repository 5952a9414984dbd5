/* Template: tanh and the other smooth activations. exp.h explains the parts of exp. */

INLINE N(exp_argument) N(start_tanh)(V x) {
  const V a = N(magnitude)(x);
  return N(split_exp_roughly)(N(at_most)(a + a, CONSTANT.saturation), CONSTANT.rounder);
}

/* tanh(a) = expm1(2a) / (expm1(2a) + 2). Multiplying through by half of exp's denominator leaves
 * one division. */
INLINE V N(finish_tanh)(N(exp_argument) argument, V x) {
  const N(exp_parts) parts = N(expand_exp)(argument);
  const V scale = N(power_of_two)(parts.exponent);
  const V half_step = N(plus_exact)(N(splat)(-CONSTANT.half), scale, N(splat)(CONSTANT.half));
  const V numerator = N(plus_exact)(half_step * parts.denominator, scale, parts.r);
  return N(signed_like)(numerator / (numerator + parts.denominator), x);
}

/* Worst error: 2.09 ULP in float32, 2.35 in float64. */
static inline V N(tanh)(V x) { return N(finish_tanh)(N(start_tanh)(x), x); }

INLINE N(exp_argument) N(start_sigmoid)(V x) {
  const V bounded = N(at_most)(N(at_least)(x, CONSTANT.sigmoid_floor), CONSTANT.saturation);
  return N(split_exp)(bounded, CONSTANT.sigmoid_rounder);
}

/* sigmoid(x) = exp(x) / (exp(x) + 1). Multiplying through by exp's denominator leaves one division,
 * and by 2^64 keeps its operands normal where the result is subnormal. */
INLINE V N(finish_sigmoid)(N(exp_argument) argument, V x) {
  (void)x;
  const N(exp_parts) parts = N(expand_exp)(argument);
  const V numerator = ((parts.even + parts.r) + CONSTANT.two) * N(power_of_two)(parts.exponent);
  return numerator / N(plus_exact)(numerator, parts.denominator, N(splat)(CONSTANT.sigmoid_scale));
}

/* Worst error: 2.88 ULP in float32, 2.82 in float64. */
static inline V N(sigmoid)(V x) { return N(finish_sigmoid)(N(start_sigmoid)(x), x); }

INLINE N(exp_argument) N(start_silu)(V x) { return N(start_sigmoid)(x); }

/* The sigmoid is 0 from its floor down, where an infinite factor would make NaN. */
INLINE V N(gated)(V x, V sigmoid) { return N(at_least)(x, CONSTANT.sigmoid_floor) * sigmoid; }

INLINE V N(finish_silu)(N(exp_argument) argument, V x) {
  return N(gated)(x, N(finish_sigmoid)(argument, x));
}

/* Worst error, in the lesser of ULP and absolute epsilons: 1.92 in float32, 1.95 in float64. */
static inline V N(silu)(V x) { return N(gated)(x, N(sigmoid)(x)); }

/* Worst error: 2.36 ULP in float32, 2.52 in float64. */
static inline V N(elu)(V x, V alpha) {
  const MASK negative = x < 0;
  const V bounded = N(at_least)(N(zero_unless)(negative, x), -CONSTANT.saturation);
  const V curve = N(expm1_roughly)(N(split_exp_roughly)(bounded, CONSTANT.rounder));
  return N(select)(negative, alpha * curve, x);
}

/* The gate is at most 1, so the product can't overflow.
 *
 * Worst error, in the lesser of ULP and absolute epsilons: 1.64 in float32, 1.64 in float64. */
static inline V N(hardswish)(V x) {
  return x * (N(at_most)(N(at_least)(x + CONSTANT.three, 0), CONSTANT.six) / CONSTANT.six);
}
