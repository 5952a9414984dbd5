/* Template: the error function, and GELU. The logarithm of a Gaussian tail is nearly a parabola, so
 * one polynomial and one exponential serve the whole range. */

/* erf(a) = -expm1(log erfc(a)), with log erfc(a) = -(a + a * polynomial(a)).
 *
 * Worst error: 2.98 ULP in float32, 2.37 in float64. */
static inline V N(erf)(V x) {
  const V a = N(at_most)(N(magnitude)(x), CONSTANT.erf_limit);
  const V log_tail = -a - a * POLYNOMIAL(a, CONSTANT.erf);
  return N(signed_like)(N(magnitude)(N(expm1)(log_tail)), x);
}

/* gelu(x) = max(x, 0) - a * tail(a), with a = |x| and the normal distribution's
 * tail(a) = exp(a * polynomial(a)) / 2. Past the limit, a = 0 drops the second term.
 *
 * Worst error, in the lesser of ULP and absolute epsilons: 1.80 in float32, 1.07 in float64. */
static inline V N(gelu)(V x) {
  const V magnitude = N(magnitude)(x);
  const V a = N(zero_unless)(magnitude < CONSTANT.gelu_limit, magnitude);
  const V log_tail = a * POLYNOMIAL(a, CONSTANT.gelu);
  const N(exp_parts) parts = N(split_exp_roughly)(log_tail, CONSTANT.rounder);
  const V excess = a * N(power_of_two)(parts.exponent) * N(half_exp)(parts);
  return N(signed_like)(N(at_least)(x, 0) - excess, x);
}
