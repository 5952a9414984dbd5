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

#if SIZE == 1 && VECTOR_BYTES && !MULTIPLIES_BYTES
/* The low byte of a 16-bit product depends on the low bytes alone. So the even and the odd lanes
 * each take one multiply, and no shuffle. */
INLINE V N(mul)(V a, V b) {
  const vu16 even = (vu16)a * (vu16)b;
  const vu16 odd = ((vu16)a >> 8) * ((vu16)b & 0xff00);
  return (V)((even & 0x00ff) | odd);
}
#else
INLINE V N(mul)(V a, V b) { return a * b; }
#endif

#if LACKS_UNSIGNED_64 && SIZE == 8 && !IS_FLOAT && !IS_SIGNED
INLINE MASK N(less)(V a, V b) {
  const V top_bit = LITERAL(u64, UINT64_C(1) << 63);
  return (MASK)(a ^ top_bit) < (MASK)(b ^ top_bit);
}
#else
INLINE MASK N(less)(V a, V b) { return a < b; }
#endif

/* Pseudo-minimum and maximum: they return `a` when the operands are equal or either is NaN. */
#if IS_FLOAT ? !OWN_FLOAT_PMIN : !(OWN_INTEGER_PMIN & SIZE)
INLINE V N(pmin)(V a, V b) { return N(select)(N(less)(b, a), b, a); }
INLINE V N(pmax)(V a, V b) { return N(select)(N(less)(a, b), b, a); }
#endif

#define EIGHT_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7

/* Lane i takes lane i ^ distance, for a constant power of two. */
INLINE V N(exchange)(V x, size_t distance) {
#ifdef __clang__
  V result = x;
  UNROLLED for (size_t lane = 0; lane < LANES; lane++) { result[lane] = x[lane ^ distance]; }
  return result;
#else
  /* GCC would build the order at run time if a loop set its lanes. */
  static const union {
    UNSIGNED numbers[64];
    BITS vector;
  } lanes = {{EIGHT_FROM(0), EIGHT_FROM(8), EIGHT_FROM(16), EIGHT_FROM(24), EIGHT_FROM(32),
              EIGHT_FROM(40), EIGHT_FROM(48), EIGHT_FROM(56)}};
  return __builtin_shuffle(x, lanes.vector ^ (UNSIGNED)distance);
#endif
}
