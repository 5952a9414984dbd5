/* Template: the least and greatest finite elements. */

static void N(widen_range)(f64 range[2], const void *x, size_t count) {
  V low = N(splat)(HIGHEST);
  V high = N(splat)(LOWEST);
  for (size_t at = 0; at < count; at += LANES) {
    const V value = N(load)((const T *)x + at);
    /* An infinity becomes NaN, which pmin and pmax pass over as their second operand. */
    const V finite = value + value * 0;
    low = N(pmin)(low, finite);
    high = N(pmax)(high, finite);
  }
  for (size_t lane = 0; lane < LANES; lane++) {
    range[0] = MIN(range[0], low[lane]);
    range[1] = MAX(range[1], high[lane]);
  }
}
