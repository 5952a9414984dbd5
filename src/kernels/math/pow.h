/* Template: powers. */

/* Worst error: 1.50 ULP in float32, 1.50 in float64. */
static inline V N(rsqrt)(V x) { return CONSTANT.one / N(sqrt)(x); }

/* From this |y| up, every base but 1 and -1 overflows or vanishes. */
#define HUGE_POWER ((T)0x1p64)

/* Turns positive_pow(|x|, y) into pow(x, y), by the rules of C's Annex F. */
INLINE V N(with_pow_rules)(V power, V x, V y) {
  const V base = N(abs)(x);
  const V one = N(splat)(1);
  const MASK extreme = (base == 0) | (base == HIGHEST) | (N(abs)(y) >= HUGE_POWER);
  const MASK grows = ~((base > one) ^ (y > 0));
  power = N(select)(extreme, N(zero_unless)(grows, N(splat)(HIGHEST)), power);
  power = N(select)((base == one) | (y == 0), one, power);

  const MASK whole = N(round_even)(y) == y;
  const V half = y * (T)0.5;
  const MASK odd = whole & (N(round_even)(half) != half);
  power = N(with_sign_of)(power, N(zero_unless)(odd, x));

  const MASK no_real_root = (x < 0) & (x > LOWEST) & ~whole;
  const MASK unknown = ((x != x) & (y != 0)) | ((y != y) & (x != one));
  return (V)((MASK)power | no_real_root | unknown); /* All ones is a NaN. */
}

/* Worst error: 0.52 ULP in float32, 1.08 in float64. */
static inline V N(pow)(V x, V y) {
  const V power = N(positive_pow)(N(magnitude)(x), y);
  const MASK ordinary = (x > 0) & (x <= CONSTANT.greatest) & (N(magnitude)(y) < HUGE_POWER);
  return N(any)(~ordinary) ? N(with_pow_rules)(power, x, y) : power;
}

#undef HUGE_POWER
