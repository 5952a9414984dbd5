/* Template: a pass of any radix, in little code. It gives the bits of those in pass.h, and unlike
 * them it reads a butterfly's points again after it has written some. */

/* Stores output j of butterfly p. */
INLINE void W(finish)(const sweep *s, char *out, size_t j, size_t p, POINTS x, POINTS signs) {
  if (s->count == 1) {
    x *= (T)s->scale;
  } else if (j > 0) {
    const char *factor = s->factors + (s->radix + (j - 1) * s->count + p) * POINT_BYTES;
    x = W(rotate)(x, W(splat_part)(factor, 0), W(splat_part)(factor, 1) * signs);
  }
  W(store)(out + j * s->span * POINT_BYTES, x);
}

static NOINLINE void W(any_pass)(const sweep *given) {
  const sweep s = *given;
  const size_t radix = s.radix;
  const size_t run = s.span * POINT_BYTES;
  const size_t apart = run * s.count;
  const POINTS signs = W(signs_of)(&s);
  EACH_ROW(s) {
    for (size_t p = 0; p < s.count; p++) {
      for (size_t j = 0; j <= radix / 2; j++) {
        const bool is_paired = j > 0 && 2 * j < radix;
        const bool has_cosines = radix != 4 || j != 1;
        EACH_VECTOR(at, run) {
          const char *in = from + p * run + at;
          POINTS even = W(load)(in);
          POINTS odd = W(splat)((T)-0.0);
          if (radix % 2 == 0) {
            even += W(load)(in + radix / 2 * apart) * (T)(j % 2 ? -1 : 1);
          }
          for (size_t k = 1, root = j; 2 * k < radix; k++) {
            const POINTS a = W(load)(in + k * apart);
            const POINTS b = W(load)(in + (radix - k) * apart);
            if (has_cosines) {
              even += (a + b) * W(splat_part)(s.factors + root * POINT_BYTES, 0);
            }
            odd += (a - b) * W(splat_part)(s.factors + root * POINT_BYTES, 1);
            root += root + j < radix ? j : j - radix;
          }
          char *out = to + p * run * radix + at;
          if (is_paired) {
            odd = W(quarter_turn)(odd, signs);
            W(finish)(&s, out, radix - j, p, even - odd, signs);
            even += odd;
          }
          W(finish)(&s, out, j, p, even, signs);
        }
      }
    }
  }
}
