/* Template: primitives for floats. */

#define SIGN_BIT ((BITS)N(splat)((T) - 0.0))

INLINE V N(abs)(V x) { return (V)((BITS)x & ~SIGN_BIT); }

/* `magnitude`, which is not negative, with the sign bit of `x`. */
INLINE V N(with_sign_of)(V magnitude, V x) { return (V)((BITS)magnitude | ((BITS)x & SIGN_BIT)); }

/* NaN if either operand is; -0 is below +0. The two orders of pmin or pmax differ only for a NaN or
 * for zeros of opposite sign, and a NaN stays one whatever bits are set in it. */
#if !OWN_MINIMUM
INLINE V N(minimum)(V a, V b) { return (V)((BITS)N(pmin)(a, b) | (BITS)N(pmin)(b, a)); }

INLINE V N(maximum)(V a, V b) {
  const BITS first = (BITS)N(pmax)(a, b);
  const BITS difference = first ^ (BITS)N(pmax)(b, a);
  return (V)(first | difference) - (V)difference; /* For opposite zeros, -0 - -0 is +0. */
}
#endif

#if !OWN_SQRT
INLINE V N(sqrt)(V x) {
  for (size_t lane = 0; lane < LANES; lane++) {
    x[lane] = _Generic((T)0, f32: __builtin_sqrtf(x[lane]), f64: __builtin_sqrt(x[lane]));
  }
  return x;
}
#endif

#if !OWN_ROUNDING
INLINE V N(round_even)(V x) {
  const V magnitude = N(abs)(x);
  const V rounded = N(with_sign_of)((magnitude + FIRST_WHOLE) - FIRST_WHOLE, x);
  return N(select)(magnitude < FIRST_WHOLE, rounded, x);
}

INLINE V N(floor)(V x) {
  const V nearest = N(round_even)(x);
  return N(select)(nearest > x, nearest - 1, nearest);
}

INLINE V N(ceil)(V x) { return -N(floor)(-x); }
INLINE V N(trunc)(V x) { return N(with_sign_of)(N(floor)(N(abs)(x)), x); }
#endif
