/* Template: the exactly rounded ops of floats. */

static inline V N(div)(V a, V b) { return a / b; }
static inline V N(reciprocal)(V x) { return 1 / x; }
static inline V N(fnma)(V a, V b, V c) { return N(fma)(-a, b, c); }
static inline V N(add_relu)(V a, V b) { return N(relu)(a + b); }
static inline V N(sub_relu)(V a, V b) { return N(relu)(a - b); }
static inline V N(mul_relu)(V a, V b) { return N(relu)(a * b); }
static inline V N(div_relu)(V a, V b) { return N(relu)(a / b); }
static inline V N(mul_add_relu)(V a, V b, V c) { return N(relu)(a * b + c); }
static inline V N(prelu)(V x, V slope) { return N(select)(x < 0, x * slope, x); }
static inline V N(leaky_relu)(V x, V alpha) { return N(prelu)(x, alpha); }
static inline V N(replace_nan)(V x, V other) { return N(select)(x == x, x, other); }
static inline V N(is_number)(V x) { return (V)((x == x) & (MASK)N(splat)(1)); }

/* Whether x is under `least`, or is not finite: x - x is then NaN. */
static inline MASK N(is_outside)(V x, V least) { return ~((x - x) + x >= least); }

static inline V N(sign)(V x) {
  return N(select)(N(abs)(x) > 0, N(with_sign_of)(N(splat)(1), x), x);
}

/* A NaN's sign differs between CPUs, so it must not show in a number. */
static inline V N(copysign)(V magnitude, V x) {
  return N(with_sign_of)(N(abs)(magnitude), (V)((MASK)x & (x == x)));
}

/* Division of integers that were converted to a float with bits to spare, where a rounded quotient
 * never reaches the next whole number. The result's low bits are the wrapped integer. */
static inline V N(as_wrapped_integer)(V whole, V divisor) {
  return (V)((MASK)(whole + (T)1.5 * FIRST_WHOLE) & (divisor != 0));
}

static inline V N(whole_div)(V a, V b) { return N(as_wrapped_integer)(N(trunc)(a / b), b); }
static inline V N(whole_floor_div)(V a, V b) { return N(as_wrapped_integer)(N(floor)(a / b), b); }

static inline V N(whole_floor_mod)(V a, V b) {
  return N(as_wrapped_integer)(a - N(floor)(a / b) * b, b);
}
