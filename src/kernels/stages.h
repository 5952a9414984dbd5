/* Template: the loop of a STAGED op.
 *
 * Such an op is one long chain of operations, each waiting for the last, and the CPU can't look far
 * enough ahead to fill the waits with later vectors. It can for half the chain. */

typedef N(exp_argument) N(first_stage)(V a, V b);
typedef V N(second_stage)(N(exp_argument) argument, V a, V b);

INLINE void N(map_in_stages)(N(first_stage) * first, N(second_stage) * second, size_t count, T *out,
                             const T *a, const T *b, unsigned uniform) {
  N(exp_argument) arguments[STAGED_VECTORS];
  const size_t a_advance = uniform & 1 ? 0 : LANES;
  const size_t b_advance = uniform & 2 ? 0 : LANES;
  for (size_t left = (count + LANES - 1) / LANES; left;) {
    const size_t vectors = MIN(left, STAGED_VECTORS);
    NOT_UNROLLED for (size_t at = 0; at < vectors; at++) {
      arguments[at] = first(N(load)(a + at * a_advance), N(load)(b + at * b_advance));
    }
    NOT_UNROLLED for (size_t at = 0; at < vectors; at++) {
      N(store)(out, second(arguments[at], N(load)(a), N(load)(b)));
      out += LANES, a += a_advance, b += b_advance;
    }
    left -= vectors;
  }
}
