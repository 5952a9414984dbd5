/* Template: the angle of a point.
 *
 * The lesser magnitude over the greater is a tangent t from 0 to 1, whose angle is t + t^3 P(t^2).
 * Reflections in the diagonal and the two axes then take that to the point's own octant. */

/* Worst error: @atan2@. */
static inline V N(atan2)(V y, V x) {
  const V rise = N(magnitude)(y);
  const V run = N(magnitude)(x);
  const V one = N(splat)(CONSTANT.one);
  /* Each gives its first operand on NaN, so a NaN in either reaches the quotient. */
  const V quotient = N(pmin)(rise, run) / N(pmax)(run, rise);
  /* Two infinities lie on the diagonal, and two zeros on the x axis. */
  const V t = N(select)(rise == run, N(zero_unless)(rise > 0, one), quotient);
  const V square = t * t;
  const V octant = t * square * POLYNOMIAL(square, CONSTANT.atan) + t;
  const V quadrant = N(select)(rise > run, CONSTANT.half_pi - octant, octant);
  const MASK leftward = N(signed_like)(one, x) < 0; /* Also for -0. */
  return N(signed_like)(N(select)(leftward, CONSTANT.pi - quadrant, quadrant), y);
}
