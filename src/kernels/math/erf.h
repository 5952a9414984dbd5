/* Template: the error function, and GELU. */

/* The logarithm of erfc is nearly a parabola, so one formula serves the whole range:
 * erf(a) = -expm1(log erfc(a)), with log erfc(a) = -(a + a * polynomial(a)). */
INLINE N(exp_argument) N(start_erf)(V x) {
  const V a = N(at_most)(N(magnitude)(x), CONSTANT.erf_limit);
  return N(split_exp_roughly)(-a - a * POLYNOMIAL(a, FIT.erf), CONSTANT.rounder);
}

INLINE V N(finish_erf)(N(exp_argument) argument, V x) {
  return N(signed_like)(N(magnitude)(N(expm1_roughly)(argument)), x);
}

/* Worst error: 3.19 ULP in float32, 2.65 in float64. */
static inline V N(erf)(V x) { return N(finish_erf)(N(start_erf)(x), x); }

/* (1 + x)^2 - 1, which keeps the low bits of a small x. */
INLINE V N(compounded)(V x) { return x * (x + CONSTANT.two); }

/* gelu(x) = max(x, 0) - a * tail(a), with a = |x|. The bound is absolute, so the normal
 * distribution's tail needs no exponential: it is (1 + a * polynomial(a))^-16 / 2. Past the limit,
 * a = 0 drops the second term.
 *
 * Worst error, in the lesser of ULP and absolute epsilons: 2.14 in float32, 1.25 in float64. */
static inline V N(gelu)(V x) {
  const V magnitude = N(magnitude)(x);
  const V a = N(zero_unless)(magnitude < CONSTANT.gelu_limit, magnitude);
  const V fourth = N(compounded)(N(compounded)(a * POLYNOMIAL(a, FIT.gelu))) + CONSTANT.one;
  const V eighth = fourth * fourth;
  return N(signed_like)(N(at_least)(x, 0) - a * CONSTANT.half / (eighth * eighth), x);
}
