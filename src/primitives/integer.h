/* Template: primitives for integers. The library is built with -fwrapv, so signed lanes wrap. */

#if !(OWN_SATURATING & SIZE)
#if IS_SIGNED
/* The sign bit of `overflow` marks lanes that passed the limit on the side of `a`. */
INLINE V N(limit_overflow)(V overflow, V a, V wrapped) {
  return N(select)(overflow < 0, (V)(a < 0) ^ HIGHEST, wrapped);
}

INLINE V N(add_sat)(V a, V b) {
  const V sum = a + b;
  return N(limit_overflow)((a ^ sum) & (b ^ sum), a, sum);
}

INLINE V N(sub_sat)(V a, V b) {
  const V difference = a - b;
  return N(limit_overflow)((a ^ b) & (a ^ difference), a, difference);
}
#else
INLINE V N(add_sat)(V a, V b) { return a + N(pmin)(b, ~a); }
INLINE V N(sub_sat)(V a, V b) { return a - N(pmin)(b, a); }
#endif
#endif

/* A count for each lane, modulo the width. SHIFTS_BY_LANE lists the sizes that the ISA can shift
 * so; the others take one bit of the count at a time. */
#if (SHIFTS_BY_LANE & SIZE) || !VECTOR_BYTES
INLINE V N(shift_left)(V x, V count) { return x << (count & (WIDTH - 1)); }
INLINE V N(shift_right)(V x, V count) { return x >> (count & (WIDTH - 1)); }
#else
INLINE V N(shift_left)(V x, V count) {
  UNROLLED for (int bit = 1; bit < WIDTH; bit *= 2) {
    x = N(select)((count & (T)bit) == 0, x, x << bit);
  }
  return x;
}

INLINE V N(shift_right)(V x, V count) {
  UNROLLED for (int bit = 1; bit < WIDTH; bit *= 2) {
    x = N(select)((count & (T)bit) == 0, x, x >> bit);
  }
  return x;
}
#endif

#if !IS_SIGNED && !OWN_POPCOUNT
/* Counts each pair of bits, then each four and each byte, and adds the bytes into the top one. */
INLINE V N(popcount)(V x) {
#if defined(__wasm__) && !VECTOR_BYTES
  return (V){(T)__builtin_popcountll(x[0])}; /* One instruction here, and a call elsewhere. */
#else
  x -= (x >> 1) & (T)0x5555555555555555;
  x = (x & (T)0x3333333333333333) + ((x >> 2) & (T)0x3333333333333333);
  x = (x + (x >> 4)) & (T)0x0f0f0f0f0f0f0f0f;
  UNROLLED for (int bits = 8; bits < WIDTH; bits *= 2) { x += x << bits; }
  return x >> (WIDTH - 8);
#endif
}
#endif

/* The full products of half a vector from each address. */
#if SIZE < 8 && !(OWN_MUL_WIDE & SIZE)
INLINE WIDE N(mul_wide)(const void *a, const void *b) {
  return LOAD_AS(T, WIDE_T)(a) * LOAD_AS(T, WIDE_T)(b);
}
#endif

#if IS_SIGNED && (SIZE == 2 || SIZE == 4)
/* A doubled product reaches the lowest value only by wrapping, from LOWEST * LOWEST. */
#if !(OWN_QMUL & SIZE)
INLINE V N(doubled_high_half)(V a, V b, WIDE_T rounding) {
  typedef VECTOR_LIKE(WIDE_T, T) doubled;
  const doubled product = __builtin_convertvector(a, doubled) * __builtin_convertvector(b, doubled);
  const V high = __builtin_convertvector((product + rounding) >> (WIDTH - 1), V);
  return high ^ (V)(high == LOWEST);
}

INLINE V N(qmul)(V a, V b) { return N(doubled_high_half)(a, b, (WIDE_T)1 << (WIDTH - 2)); }
INLINE V N(qmul_floor)(V a, V b) { return N(doubled_high_half)(a, b, 0); }
#endif

#if !OWN_QMUL_WIDE
INLINE WIDE N(qmul_wide)(const void *a, const void *b) {
  const WIDE product = N(mul_wide)(a, b);
  const WIDE doubled = product + product;
  return doubled ^ (WIDE)(doubled == WIDE_N(LOWEST));
}

INLINE WIDE N(qmul_wide_add)(const void *a, const void *b, WIDE total) {
  return WIDE_N(add_sat)(total, N(qmul_wide)(a, b));
}

INLINE WIDE N(qmul_wide_sub)(const void *a, const void *b, WIDE total) {
  return WIDE_N(sub_sat)(total, N(qmul_wide)(a, b));
}
#endif
#endif
