#include "kernels/product.h"

/* A fraction stays within a factor of 2^STEP of 1, so the product of two is always normal. */
enum { STEP = 500 };
static const double LARGE = 0x1p500, SMALL = 0x1p-500;

/* Zero, the infinities and NaN stay as they are, and then settle the product as IEEE 754 says. */
static wide_product balanced(wide_product x) {
  while (__builtin_fabs(x.fraction) > LARGE && __builtin_isfinite(x.fraction)) {
    x = (wide_product){x.fraction * SMALL, x.exponent + STEP};
  }
  while (__builtin_fabs(x.fraction) < SMALL && x.fraction != 0) {
    x = (wide_product){x.fraction * LARGE, x.exponent - STEP};
  }
  return x;
}

static double whole_value(wide_product x) {
  enum { STEPS_PAST_RANGE = 4 };
  const int64_t steps = x.exponent / STEP;
  for (int done = 0; done < STEPS_PAST_RANGE && (done < steps || done < -steps); done++) {
    x.fraction *= steps > 0 ? LARGE : SMALL;
  }
  return x.fraction;
}

void lw__wide_product(const routine_piece *piece) {
  const terms *matrix = &piece->matrix;
  for (ptrdiff_t row = 0; row < (ptrdiff_t)matrix->rows; row++) {
    const void *x = matrix->a + row * matrix->a_stride;
    wide_product *state = (wide_product *)(piece->state + row * piece->state_stride);
    wide_product total = piece->first_index ? *state : (wide_product){1, 0};
    for (size_t at = 0; at < matrix->count; at++) {
      const double term = piece->dtype == LW_F32 ? ((const float *)x)[at] : ((const double *)x)[at];
      const wide_product factor = balanced((wide_product){term, total.exponent});
      total = balanced((wide_product){total.fraction * factor.fraction, factor.exponent});
    }
    *state = piece->is_last ? (wide_product){whole_value(total), 0} : total;
  }
}
