/* Template: complex arithmetic on a vector of points. */

typedef T POINTS __attribute__((vector_size(PARTS * SIZE)));
typedef POINTS W(unaligned_points) __attribute__((aligned(1), may_alias));

INLINE POINTS W(load)(const char *from) { return *(const W(unaligned_points) *)from; }
INLINE void W(store)(char *to, POINTS x) { *(W(unaligned_points) *)to = x; }
INLINE POINTS W(splat)(T x) { return x - (POINTS){0}; }

/* One part of the point at `from`, in every lane. */
INLINE POINTS W(splat_part)(const char *from, size_t part) {
  T x;
  memcpy(&x, from + part * sizeof x, sizeof x);
  return W(splat)(x);
}

/* `sign` for each real part, and its opposite for each imaginary one. */
INLINE POINTS W(alternate)(T sign) {
  return SHUFFLE(PARTS, W(splat)(sign), W(splat)(-sign), FIRST_POINTS, 0);
}

/* These signs are all that tells an inverse transform from a forward one. */
INLINE POINTS W(signs_of)(const sweep *s) { return W(alternate)(s->is_inverse ? -1 : 1); }

INLINE POINTS W(swap_parts)(POINTS x) { return SHUFFLE(PARTS, x, x, OTHER_PART, 0); }
INLINE POINTS W(reverse)(POINTS x) { return SHUFFLE(PARTS, x, x, REVERSE_POINTS, 0); }

/* Times -i going forward, and times i going back. */
INLINE POINTS W(quarter_turn)(POINTS x, POINTS signs) { return W(swap_parts)(x) * signs; }

INLINE POINTS W(rotate)(POINTS x, POINTS cosine, POINTS signed_sine) {
  return x * cosine + W(swap_parts)(x) * signed_sine;
}

/* Each point times a factor of its own. */
INLINE POINTS W(times)(POINTS x, const char *factors, POINTS signs) {
  const POINTS w = W(load)(factors);
  return W(rotate)(x, SHUFFLE(PARTS, w, w, ONE_PART, 0), SHUFFLE(PARTS, w, w, ONE_PART, 1) * signs);
}

/* The same after a quarter turn, at no more cost. */
INLINE POINTS W(turned_times)(POINTS x, const char *factors, POINTS signs) {
  const POINTS w = W(load)(factors);
  return W(swap_parts)(x) * (SHUFFLE(PARTS, w, w, ONE_PART, 0) * signs) -
         x * SHUFFLE(PARTS, w, w, ONE_PART, 1);
}

/* These store the first point of each vector, then the second of each, and so on. */
INLINE void OF_RADIX(store_in_turn, 2)(char *to, const POINTS x[2]) {
  W(store)(to, SHUFFLE(PARTS, x[0], x[1], ZIP_POINTS, 0));
  W(store)(to + sizeof *x, SHUFFLE(PARTS, x[0], x[1], ZIP_POINTS, 1));
}

INLINE void OF_RADIX(store_in_turn, 4)(char *to, const POINTS x[4]) {
  const POINTS front[] = {SHUFFLE(PARTS, x[0], x[1], ZIP_POINTS, 0),
                          SHUFFLE(PARTS, x[0], x[1], ZIP_POINTS, 1)};
  const POINTS back[] = {SHUFFLE(PARTS, x[2], x[3], ZIP_POINTS, 0),
                         SHUFFLE(PARTS, x[2], x[3], ZIP_POINTS, 1)};
  UNROLLED for (size_t half = 0; half < 2; half++, to += 2 * sizeof *x) {
    W(store)(to, SHUFFLE(PARTS, front[half], back[half], ZIP_PAIRS, 0));
    W(store)(to + sizeof *x, SHUFFLE(PARTS, front[half], back[half], ZIP_PAIRS, 1));
  }
}
