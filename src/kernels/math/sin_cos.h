/* Template: sine and cosine. */

/* sin(angle + quarter_turns * pi/2), for an angle whose sign bit is clear. */
INLINE V N(turned_sin)(V angle, unsigned quarter_turns) {
  const V rounded = angle * CONSTANT.two_over_pi + CONSTANT.angle_rounder;
  const V n = rounded - CONSTANT.angle_rounder;
  BITS quadrant = (BITS)rounded;
  V r = angle;
  UNROLLED for (size_t part = 0; part < 3; part++) {
    r = N(minus_exact)(r, n, CONSTANT.half_pi_parts[part]);
  }
  r -= n * CONSTANT.half_pi_parts[3];
  if (RARELY(angle > CONSTANT.angle_limit)) {
    for (size_t lane = 0; lane < LANES; lane++) {
      if (angle[lane] > CONSTANT.angle_limit) {
        const reduced_angle reduced = lw__reduce_angle(angle[lane]);
        r[lane] = (T)reduced.rest;
        quadrant[lane] = reduced.quadrant;
      }
    }
  }
  quadrant += quarter_turns;

  const V square = r * r;
  const V sine = r * square * POLYNOMIAL(square, FIT.sin) + r;
  const V cosine = square * POLYNOMIAL(square, FIT.cos) + CONSTANT.one;
  const V value = N(select)((MASK)(-(quadrant & 1)), cosine, sine);
  return (V)((BITS)value ^ N(sign_bit)((V)(quadrant << (WIDTH - 2))));
}

/* Worst error: 2.34 ULP in float32, 2.41 in float64. */
static inline V N(sin)(V x) {
  return (V)((BITS)N(turned_sin)(N(magnitude)(x), 0) ^ N(sign_bit)(x));
}

/* Worst error: 2.33 ULP in float32, 2.29 in float64. */
static inline V N(cos)(V x) { return N(turned_sin)(N(magnitude)(x), 1); }
