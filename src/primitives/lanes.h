/* Template: primitives for every element type. */

/* `mask ? a : b` in each lane. */
#if !(OWN_SELECT & SIZE)
INLINE V N(select)(MASK mask, V a, V b) {
  if (LANES == 1) {
    return mask[0] ? a : b;
  }
  return (V)((mask & (MASK)a) | (~mask & (MASK)b));
}
#endif

/* Whether any lane is set. */
INLINE bool N(any)(MASK mask) {
#if OWN_ANY
  return any_bit((vu8)mask);
#else
  bool found = false;
  for (size_t lane = 0; lane < LANES; lane++) {
    found |= mask[lane] != 0;
  }
  return found;
#endif
}

/* Pseudo-minimum and maximum: they return `a` when the operands are equal or either is NaN. */
#if IS_FLOAT ? !OWN_FLOAT_PMIN : !(OWN_INTEGER_PMIN & SIZE)
INLINE V N(pmin)(V a, V b) { return N(select)(b < a, b, a); }
INLINE V N(pmax)(V a, V b) { return N(select)(a < b, b, a); }
#endif

/* Lane i takes lane i ^ distance, for a constant power of two. */
INLINE V N(exchange)(V x, size_t distance) {
#ifdef __clang__
  V result = x;
  UNROLLED for (size_t lane = 0; lane < LANES; lane++) { result[lane] = x[lane ^ distance]; }
  return result;
#else
  BITS order = {0};
  UNROLLED for (size_t lane = 0; lane < LANES; lane++) { order[lane] = lane ^ distance; }
  return __builtin_shuffle(x, order);
#endif
}
