/* Template: the passes of one RADIX, with a butterfly's points in registers. */

#define R(name) OF_RADIX(name, RADIX)

/* The span of an even radix is a power of 4. So no vector need overlap, and a turn can take two
 * short ones, which halves the work of addressing them. */
#if RADIX % 2 == 0
#define TURN_BYTES ((POINT_COUNT == 2 ? 2 : 1) * sizeof(POINTS))
#define EACH_TURN(at, bytes) for (size_t at = 0; (at) < (bytes); (at) += TURN_BYTES)
#else
#define TURN_BYTES sizeof(POINTS)
#define EACH_TURN EACH_VECTOR
#endif

/* Transforms RADIX points in each lane. */
INLINE void R(butterfly)(POINTS x[RADIX], const sweep *s, POINTS signs) {
#if RADIX == 2
  (void)s;
  (void)signs;
  const POINTS difference = x[0] - x[1];
  x[0] += x[1];
  x[1] = difference;
#elif RADIX == 4
  (void)s;
  const POINTS even_sum = x[0] + x[2];
  const POINTS even_difference = x[0] - x[2];
  const POINTS odd_sum = x[1] + x[3];
  const POINTS odd_difference = W(quarter_turn)(x[1] - x[3], signs);
  x[0] = even_sum + odd_sum;
  x[1] = even_difference + odd_difference;
  x[2] = even_sum - odd_sum;
  x[3] = even_difference - odd_difference;
#else
  /* Points k and RADIX - k meet the same cosines, and opposite sines. */
  POINTS sums[RADIX];
  POINTS differences[RADIX];
  const POINTS first = x[0];
  UNROLLED for (size_t k = 1; k <= RADIX / 2; k++) {
    sums[k] = x[k] + x[RADIX - k];
    differences[k] = x[k] - x[RADIX - k];
    x[0] += sums[k];
  }
  UNROLLED for (size_t j = 1; j <= RADIX / 2; j++) {
    POINTS even = first;
    POINTS odd = W(splat)((T)-0.0);
    UNROLLED for (size_t k = 1; k <= RADIX / 2; k++) {
      const char *root = s->factors + j * k % RADIX * POINT_BYTES;
      even += sums[k] * W(splat_part)(root, 0);
      odd += differences[k] * W(splat_part)(root, 1);
    }
    odd = W(quarter_turn)(odd, signs);
    x[j] = even + odd;
    x[RADIX - j] = even - odd;
  }
#endif
}

/* The lanes are neighbours among the interleaved transforms, so they share their factors. */
INLINE void R(butterflies)(const sweep *given, bool is_last) {
  const sweep s = *given;
  const size_t run = s.span * POINT_BYTES;
  const size_t apart = run * s.count;
  const POINTS signs = W(signs_of)(&s);
  const POINTS scale = W(splat)((T)s.scale);
  EACH_ROW(s) {
    for (size_t p = 0; p < s.count; p++) {
      POINTS cosines[RADIX];
      POINTS sines[RADIX];
      UNROLLED for (size_t j = 1; j < RADIX; j++) {
        const char *factor = s.factors + (RADIX + (j - 1) * s.count + p) * POINT_BYTES;
        cosines[j] = W(splat_part)(factor, 0);
        sines[j] = W(splat_part)(factor, 1) * signs;
      }
      const char *in = from + p * run;
      char *out = to + p * run * RADIX;
      EACH_TURN(turn, run) {
        UNROLLED for (size_t within = 0; within < TURN_BYTES; within += sizeof(POINTS)) {
          POINTS x[RADIX];
          UNROLLED for (size_t j = 0; j < RADIX; j++) {
            x[j] = W(load)(in + turn + j * apart + within);
          }
          R(butterfly)(x, &s, signs);
          if (is_last) {
            UNROLLED for (size_t j = 0; j < RADIX; j++) { x[j] *= scale; }
          } else {
            UNROLLED for (size_t j = 1; j < RADIX; j++) {
              x[j] = W(rotate)(x[j], cosines[j], sines[j]);
            }
          }
          UNROLLED for (size_t j = 0; j < RADIX; j++) {
            W(store)(out + turn + j * run + within, x[j]);
          }
        }
      }
    }
  }
}

/* An even radix does so little in a turn that a test for the last pass would show. */
static NOINLINE void R(pass)(const sweep *s) {
  if (RADIX % 2) {
    R(butterflies)(s, s->count == 1);
  } else if (s->count == 1) {
    R(butterflies)(s, true);
  } else {
    R(butterflies)(s, false);
  }
}

#if RADIX % 2 == 0
/* A first pass has only one transform, so its lanes are neighbouring butterflies of that. */
static NOINLINE void R(first_pass)(const sweep *given) {
  const sweep s = *given;
  const size_t apart = s.count * POINT_BYTES;
  const POINTS signs = W(signs_of)(&s);
  EACH_ROW(s) {
    EACH_VECTOR(at, apart) {
      POINTS x[RADIX];
      UNROLLED for (size_t j = 0; j < RADIX; j++) { x[j] = W(load)(from + at + j * apart); }
      R(butterfly)(x, &s, signs);
      UNROLLED for (size_t j = 1; j < RADIX; j++) {
        x[j] = W(times)(x[j], s.factors + RADIX * POINT_BYTES + at + (j - 1) * apart, signs);
      }
      R(store_in_turn)(to + RADIX * at, x);
    }
  }
}
#endif

#undef EACH_TURN
#undef TURN_BYTES
#undef R
#undef RADIX
