/* Template: the angle of a point.
 *
 * The lesser magnitude over the greater is a tangent t from 0 to 1, whose angle is t + t^3 P(t^2).
 * Reflections in the diagonal and the two axes then take that to the point's own octant. */

/* P's terms alternate in sign and shrink slowly, so its odd and even halves would cancel near 1.
 * Pairs of neighbours don't, and they shorten the chain as much. */
INLINE V N(atan_series)(V x) {
  const T *const c = FIT.atan;
  const size_t pairs = LENGTH_OF(FIT.atan) / 2;
  const V square = x * x;
  V total = x * c[2 * pairs - 1] + c[2 * pairs - 2];
  UNROLLED for (size_t done = 1; done < pairs; done++) {
    const size_t even = 2 * (pairs - 1 - done);
    total = total * square + (x * c[even + 1] + c[even]);
  }
  return total;
}

/* Worst error: 2.20 ULP in float32, 1.96 in float64. */
static inline V N(atan2)(V y, V x) {
  const V rise = N(magnitude)(y);
  const V run = N(magnitude)(x);
  const V one = N(splat)(CONSTANT.one);
  /* Each gives its first operand on NaN, so a NaN in either reaches the quotient. */
  const V quotient = N(pmin)(rise, run) / N(pmax)(run, rise);
  /* Two infinities lie on the diagonal, and two zeros on the x axis. */
  const V t = N(select)(rise == run, N(zero_unless)(rise > 0, one), quotient);
  const V square = t * t;
  const V octant = t * square * N(atan_series)(square) + t;
  const V quadrant = N(select)(rise > run, CONSTANT.half_pi - octant, octant);
  const MASK leftward = N(signed_like)(one, x) < 0; /* Also for -0. */
  return N(signed_like)(N(select)(leftward, CONSTANT.pi - quadrant, quadrant), y);
}
