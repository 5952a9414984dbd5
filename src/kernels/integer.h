/* Template: the ops of integers. */

static inline V N(copy)(V x) { return x; }
static inline V N(bitwise_and)(V a, V b) { return a & b; }
static inline V N(bitwise_or)(V a, V b) { return a | b; }
static inline V N(bitwise_xor)(V a, V b) { return a ^ b; }

/* For a count that is the same in every lane. */
static inline V N(shift_left_by)(V x, V count) { return x << (int)(count[0] & (WIDTH - 1)); }
static inline V N(shift_right_by)(V x, V count) { return x >> (int)(count[0] & (WIDTH - 1)); }

#if IS_SIGNED
static inline V N(abs)(V x) {
  const V negative = (V)(x < 0);
  return (x ^ negative) - negative;
}

static inline V N(sign)(V x) { return (V)(x < 0) - (V)(x > 0); }
#else
static inline V N(abs)(V x) { return x; }
static inline V N(sign)(V x) { return (V)(x == 0) + 1; }
#endif

#if SIZE < 8
static inline WIDE N(mul_wide_add)(const void *a, const void *b, WIDE total) {
  return total + N(mul_wide)(a, b);
}

static inline WIDE N(mul_wide_sub)(const void *a, const void *b, WIDE total) {
  return total - N(mul_wide)(a, b);
}
#else
/* No ISA divides 64-bit lanes, and no float holds them. */
static inline V N(div)(V a, V b) {
  for (size_t lane = 0; lane < LANES; lane++) {
    const bool negates = IS_SIGNED && b[lane] == (T)-1; /* LOWEST / -1 would trap. */
    a[lane] = negates ? (T)(0 - (u64)a[lane]) : b[lane] ? a[lane] / b[lane] : 0;
  }
  return a;
}

static inline V N(floor_div)(V a, V b) {
  const V quotient = N(div)(a, b);
#if IS_SIGNED
  /* Sign bits stand in for comparisons: on AArch64, GCC 12 makes the AND of one-lane masks +1. */
  const V rest = a - quotient * b;
  return quotient + (((rest ^ b) & (rest | -rest) & (b | -b)) >> (WIDTH - 1));
#else
  return quotient;
#endif
}

static inline V N(floor_mod)(V a, V b) { return (a - N(floor_div)(a, b) * b) & (V)(b != 0); }
#endif
