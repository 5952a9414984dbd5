/* Template: what the maths functions share. */

/* c[0] + c[1] x + ..., for two or more coefficients. A long one runs its odd and even terms as two
 * chains, which halves the latency. */
INLINE V N(polynomial)(V x, const T *c, size_t count) {
  V leading = N(splat)(c[count - 1]);
  if (count <= 5) {
    UNROLLED for (size_t done = 1; done < count; done++) {
      leading = leading * x + c[count - 1 - done];
    }
    return leading;
  }
  const V square = x * x;
  V trailing = N(splat)(c[count - 2]);
  UNROLLED for (size_t done = 2; done < count - 1; done++) {
    const V next = leading * square + c[count - 1 - done];
    leading = trailing;
    trailing = next;
  }
  return (leading * x + trailing) * x + c[0];
}

/* x + a * b and x - a * b, for a product that is exact. An FMA then gives the same bits. */
#if OWN_FMA
INLINE V N(plus_exact)(V x, V a, V b) { return N(fma)(a, b, x); }
INLINE V N(minus_exact)(V x, V a, T b) { return N(fma)(-a, N(splat)(b), x); }
#else
INLINE V N(plus_exact)(V x, V a, V b) { return x + a * b; }
INLINE V N(minus_exact)(V x, V a, T b) { return x - a * b; }
#endif

/* These three do the work of abs and with_sign_of without a vector literal. */
INLINE V N(magnitude)(V x) { return (V)((BITS)x & CONSTANT.magnitude_bits); }
INLINE BITS N(sign_bit)(V x) { return (BITS)x & CONSTANT.sign_bit; }
INLINE V N(signed_like)(V magnitude, V x) { return (V)((BITS)magnitude | N(sign_bit)(x)); }

/* Both keep NaN. */
INLINE V N(at_most)(V x, T limit) { return N(pmin)(x, N(splat)(limit)); }
INLINE V N(at_least)(V x, T limit) { return N(pmax)(x, N(splat)(limit)); }

INLINE V N(zero_unless)(MASK mask, V x) { return (V)(mask & (MASK)x); }

/* The power of two whose biased exponent is in the low bits. An exponent of 0 gives 0. */
INLINE V N(power_of_two)(BITS exponent) { return (V)(exponent << FRACTION_WIDTH); }
