/* Template: the loop of a STAGED op.
 *
 * Such an op is one long chain of operations, each waiting for the last, and the CPU can't look far
 * enough ahead to fill the waits with later vectors. It can for half the chain. */

typedef N(exp_argument) N(first_stage)(V a, V b);
typedef V N(second_stage)(N(exp_argument) argument, V a, V b);

/* With `is_exp`, one test of a whole run of vectors spares the second stage its test of each. */
INLINE void N(map_in_stages)(N(first_stage) * first, N(second_stage) * second, bool is_exp,
                             size_t count, T *out, const T *a, const T *b, unsigned uniform) {
  N(exp_argument) arguments[STAGED_VECTORS];
  const size_t a_advance = uniform & 1 ? 0 : LANES;
  const size_t b_advance = uniform & 2 ? 0 : LANES;
  for (size_t left = (count + LANES - 1) / LANES; left;) {
    const size_t vectors = MIN(left, STAGED_VECTORS);
    const N(exp_argument) *const end = arguments + vectors;
    const T *next_a = a;
    const T *next_b = b;
    V largest = {0}; /* Of the powers of two, which are farther from 0 than those of e. */
    NOT_UNROLLED for (N(exp_argument) *at = arguments; at < end; at++) {
      *at = first(N(load)(next_a), N(load)(next_b));
      largest = N(pmax)(largest, N(magnitude)((V)at->exponent - N(lw__math).exp_rounder));
      next_a += a_advance, next_b += b_advance;
    }
    if (is_exp && !N(any)(largest > N(lw__math).exp_limit)) {
      NOT_UNROLLED for (const N(exp_argument) *at = arguments; at < end; at++, out += LANES) {
        N(store)(out, N(half_exp)(*at) * N(power_of_two)(at->exponent));
      }
    } else {
      NOT_UNROLLED for (const N(exp_argument) *at = arguments; at < end; at++, out += LANES) {
        N(store)(out, second(*at, N(load)(a), N(load)(b)));
        a += a_advance, b += b_advance;
      }
    }
    a = next_a, b = next_b;
    left -= vectors;
  }
}
