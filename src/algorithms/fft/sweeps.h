/* Template: the sweeps, on vectors of PARTS lanes of T. */
#include "algorithms/fft/points.h"

#include "algorithms/fft/any_pass.h"
#define RADIX 2
#include "algorithms/fft/pass.h"
#define RADIX 3
#include "algorithms/fft/pass.h"
#define RADIX 4
#include "algorithms/fft/pass.h"
#define RADIX 5
#include "algorithms/fft/pass.h"
#define RADIX 7
#include "algorithms/fft/pass.h"

static void W(pass)(const sweep *s) {
  if (POINT_COUNT > 1 && s->span < POINT_COUNT) {
    if (s->span > 1 || s->radix % 2 || s->count < POINT_COUNT) {
      NARROWER(pass)(s);
    } else {
      (s->radix == 4 ? OF_RADIX(first_pass, 4) : OF_RADIX(first_pass, 2))(s);
    }
  } else if (UNROLLS(4) && s->radix == 4) {
    OF_RADIX(pass, 4)(s);
  } else if (UNROLLS(2) && s->radix == 2) {
    OF_RADIX(pass, 2)(s);
  } else if (UNROLLS(3) && s->radix == 3) {
    OF_RADIX(pass, 3)(s);
  } else if (UNROLLS(5) && s->radix == 5) {
    OF_RADIX(pass, 5)(s);
  } else if (UNROLLS(7) && s->radix == 7) {
    OF_RADIX(pass, 7)(s);
  } else {
    W(any_pass)(s);
  }
}

/* The first and last points of a real signal's transform are real, and come from one point. */
INLINE void W(untangle_ends)(char *to, const char *from, size_t last, bool is_inverse) {
  T a;
  T b;
  memcpy(&a, from, sizeof a);
  memcpy(&b, from + (is_inverse ? last : sizeof b), sizeof b);
  if (is_inverse) {
    memcpy(to, (T[]){a + b, a - b}, POINT_BYTES);
  } else {
    memcpy(to, (T[]){2 * (a + b), 0}, POINT_BYTES);
    memcpy(to + last, (T[]){2 * (a - b), 0}, POINT_BYTES);
  }
}

/* Point k and the conjugate of point count - k add up to the even samples' transform, and differ by
 * the odd ones'. The middle point is its own partner, and at any width the second store decides. */
static void W(untangle)(const sweep *given) {
  const sweep s = *given;
  if (POINT_COUNT > 1 && s.count / 2 < POINT_COUNT) {
    NARROWER(untangle)(given);
    return;
  }
  const POINTS signs = W(signs_of)(&s);
  const POINTS conjugate = s.is_inverse ? -signs : signs;
  const size_t last = s.count * POINT_BYTES;
  EACH_ROW(s) {
    W(untangle_ends)(to, from, last, s.is_inverse);
    EACH_VECTOR(at, s.count / 2 * POINT_BYTES) {
      const size_t low = POINT_BYTES + at;
      const size_t high = last - sizeof(POINTS) - at;
      const POINTS a = W(load)(from + low);
      const POINTS b = W(reverse)(W(load)(from + high)) * conjugate;
      const POINTS even = a + b;
      const POINTS odd = W(turned_times)(a - b, s.factors + low, signs);
      W(store)(to + low, even + odd);
      W(store)(to + high, W(reverse)((even - odd) * conjugate));
    }
  }
}

static void W(multiply)(const sweep *given) {
  const sweep s = *given;
  if (POINT_COUNT > 1 && s.count < POINT_COUNT) {
    NARROWER(multiply)(given);
    return;
  }
  const POINTS signs = W(signs_of)(&s);
  EACH_ROW(s) {
    EACH_VECTOR(at, s.count * POINT_BYTES) {
      const POINTS x = W(load)(from + at);
      W(store)(to + at,
               s.has_weights ? x * W(load)(s.factors + at) : W(times)(x, s.factors + at, signs));
    }
  }
}

#undef PARTS
