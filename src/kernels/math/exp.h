/* Template: the exponential, and the parts of it that other functions build on.
 *
 * With x = n ln 2 + r and |r| <= ln 2 / 2, exp(x) is 2^n exp(r), and
 *
 *   exp(r) = (2 + even + r) / (2 + even - r) = 1 + 2r / (2 + even - r)
 *
 * where even = r coth(r/2) - 2 is a short polynomial in r^2. Without FMA, the division is cheaper
 * than the terms that it saves. */

typedef struct N(exp_argument) {
  BITS exponent; /* n plus the rounder's offset, in the low bits. */
  V r;
} N(exp_argument);

INLINE N(exp_argument) N(split_exp)(V x, T rounder) {
  const V rounded = x * CONSTANT.log2_e + rounder;
  const V n = rounded - rounder;
  const V exact = N(minus_exact)(x, n, CONSTANT.ln2_parts[0]);
  return (N(exp_argument)){(BITS)rounded, exact - n * CONSTANT.ln2_parts[1]};
}

/* Here r is off by as much as a rounding of x. That suits a function that flattens as |x| grows. */
INLINE N(exp_argument) N(split_exp_roughly)(V x, T rounder) {
  const V rounded = x * CONSTANT.log2_e + rounder;
  return (N(exp_argument)){(BITS)rounded, x - (rounded - rounder) * CONSTANT.ln2};
}

typedef struct N(exp_parts) {
  BITS exponent;
  V r, even;
  V denominator; /* 2 + even - r */
} N(exp_parts);

INLINE N(exp_parts) N(expand_exp)(N(exp_argument) argument) {
  const V r = argument.r;
  const V square = r * r;
  const V even = square * POLYNOMIAL(square, CONSTANT.exp);
  return (N(exp_parts)){argument.exponent, r, even, (even - r) + CONSTANT.two};
}

/* Scales by a power of two that may be out of range, in two steps of which only the second rounds.
 * `exponent` has one bias, as for power_of_two. */
INLINE V N(scale_widely)(V x, BITS exponent) {
  const BITS both = exponent + EXPONENT_BIAS;
  const BITS first = both >> 1;
  return x * N(power_of_two)(first) * N(power_of_two)(both - first);
}

INLINE N(exp_argument) N(start_exp)(V x) { return N(split_exp)(x, CONSTANT.exp_rounder); }

/* exp(r) / 2 */
INLINE V N(half_exp)(N(exp_argument) argument) {
  const N(exp_parts) parts = N(expand_exp)(argument);
  return parts.r / parts.denominator + CONSTANT.half;
}

INLINE V N(finish_exp)(N(exp_argument) argument, V x) {
  const V half = N(half_exp)(argument);
  if (RARELY(N(magnitude)(x) > CONSTANT.exp_limit)) {
    /* Lanes that vanish are zeroed first, because x86 is slow to underflow. */
    const MASK shows = ~(x < BY_TYPE(-104.0F, -746.0));
    const V scaled = N(scale_widely)(N(zero_unless)(shows, half), argument.exponent);
    return N(select)(x > BY_TYPE(89.0F, 710.0), N(splat)(HIGHEST), N(zero_unless)(shows, scaled));
  }
  return half * N(power_of_two)(argument.exponent);
}

/* Worst error: 1.20 ULP in float32, 1.20 in float64. */
static inline V N(exp)(V x) { return N(finish_exp)(N(start_exp)(x), x); }

INLINE N(exp_argument) N(start_sub_exp)(V a, V b) { return N(start_exp)(a - b); }

INLINE V N(finish_sub_exp)(N(exp_argument) argument, V a, V b) {
  return N(finish_exp)(argument, a - b);
}

static inline V N(sub_exp)(V a, V b) { return N(exp)(a - b); }

/* exp(x) - 1, for x from -exp_limit to 0, which was split with the plain rounder. */
INLINE V N(expm1_roughly)(N(exp_argument) argument) {
  const N(exp_parts) parts = N(expand_exp)(argument);
  const V scale = N(power_of_two)(parts.exponent);
  return scale * ((parts.r + parts.r) / parts.denominator) + (scale - CONSTANT.one);
}

/* exp(x) - 1 = (2^n - 1) + 2^n (r + tail), where tail = r (r - even) / denominator. The first terms
 * may cancel, so the exact part of r joins them before anything is rounded. Near overflow 2^n is
 * out of range, and half the result is computed. The result has the sign of x, even at -0.
 *
 * Worst error: 1.26 ULP in float32, 1.25 in float64. */
static inline V N(expm1)(V x) {
  const V bounded = N(at_most)(N(at_least)(x, -CONSTANT.saturation), CONSTANT.exp_overflow);
  const V rounded = bounded * CONSTANT.log2_e + CONSTANT.rounder;
  const V n = rounded - CONSTANT.rounder;
  const V exact = N(minus_exact)(bounded, n, CONSTANT.ln2_parts[0]);
  const V excess = n * CONSTANT.ln2_parts[1];
  const N(exp_parts) parts = N(expand_exp)((N(exp_argument)){(BITS)rounded, exact - excess});
  const V tail = parts.r * (parts.r - parts.even) / parts.denominator;
  const MASK halved = x > CONSTANT.exp_limit;
  const V scale = N(power_of_two)(parts.exponent + (BITS)halved); /* A set mask is -1. */
  const V sum = N(plus_exact)(scale - CONSTANT.one, scale, exact) + scale * (tail - excess);
  return N(signed_like)(sum + N(zero_unless)(halved, sum), x);
}
