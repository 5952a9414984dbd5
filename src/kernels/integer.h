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
/* No ISA divides 64-bit lanes. */
static inline V N(div_by_lane)(V a, V b) {
  T quotient[LANES];
  UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
    const bool negates = IS_SIGNED && b[lane] == (T)-1; /* LOWEST / -1 would trap. */
    quotient[lane] = negates ? (T)(0 - (u64)a[lane]) : b[lane] ? a[lane] / b[lane] : 0;
  }
  return N(load)(quotient);
}

/* Those that fit in the fraction of a float64 divide exactly as such. */
static inline V N(div)(V a, V b) {
  if (LANES == 1) {
    return N(div_by_lane)(a, b);
  }
  const vf64 offset = LITERAL(f64, IS_SIGNED ? 0x1.8p52 : 0x1p52);
  const vu64 zero = (vu64)offset;
  const vu64 x = (vu64)a + zero;
  const vu64 y = (vu64)b + zero;
  if (any_i64(((x ^ zero) | (y ^ zero)) >> 52 != 0)) {
    return N(div_by_lane)(a, b);
  }
  const vf64 quotient = trunc_f64(((vf64)x - offset) / ((vf64)y - offset));
  return (V)((vu64)(quotient + offset) - zero) & (V)(b != 0);
}

static inline V N(floor_div)(V a, V b) {
  const V quotient = N(div_by_lane)(a, b);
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
