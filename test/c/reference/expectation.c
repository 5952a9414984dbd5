#include "reference/expectation.h"

#include "support/memory.h"
#include "support/operations.h"
#include "support/view.h"

#include <float.h>
#include <math.h>

const number *numbers_of(const lw_tensor *tensor) {
  const size_t count = count_of(tensor);
  const uint64_t *elements = gather(tensor);
  number *numbers = scratch(count * sizeof *numbers);
  for (size_t at = 0; at < count; at++) {
    numbers[at] = (number){0, real_of(tensor->dtype, elements[at])};
    if (tensor->scale > 0) {
      numbers[at].real = (float)(numbers[at].real - tensor->zero_point) * tensor->scale;
    } else if (!is_float(tensor->dtype)) {
      numbers[at].integer = whole_of(tensor->dtype, elements[at]);
    }
  }
  return numbers;
}

static uint64_t encoded(const lw_tensor *out, double value) {
  if (out->scale == 0) {
    return nearest(out->dtype, value);
  }
  const double steps = isnan(value) ? 0 : rintf((float)value / out->scale);
  const int level = (int)fmin(fmax(steps, -1000), 1000) + out->zero_point;
  return wrapped(out->dtype, saturated(out->dtype, level));
}

expectation stored(const lw_tensor *out, double value) { return exactly(encoded(out, value)); }

expectation stored_near(const lw_tensor *out, long double exact, long double error) {
  const lw_dtype dtype = counted_dtype(out);
  if (!isfinite(exact) || error == 0) {
    return stored(out, rounded(dtype, (double)exact));
  }
  return (expectation){encoded(out, rounded(dtype, (double)(exact - error))),
                       encoded(out, rounded(dtype, (double)(exact + error)))};
}

expectation if_wide_enough(lw_dtype dtype, expectation expected) {
  expected.is_unknown = LDBL_MAX_EXP == DBL_MAX_EXP && !computes_in_float32(dtype);
  return expected;
}

bool meets(expectation expected, lw_dtype dtype, uint64_t bits) {
  if (bits == expected.low || expected.is_unknown) {
    return true;
  }
  if (expected.low == expected.high) {
    return canonical(dtype, bits) == canonical(dtype, expected.low);
  }
  const double value = real_of(dtype, bits);
  return real_of(dtype, expected.low) <= value && value <= real_of(dtype, expected.high);
}

bool computes_in_float32(lw_dtype dtype) { return dtype == LW_F16 || dtype == LW_F32; }

double rounded(lw_dtype dtype, double value) {
  return computes_in_float32(dtype) ? (float)value : value;
}

double epsilon_of(lw_dtype dtype) { return computes_in_float32(dtype) ? FLT_EPSILON : DBL_EPSILON; }

long double unit_in_last_place(lw_dtype dtype, long double value) {
  const long double least_normal = computes_in_float32(dtype) ? FLT_MIN : DBL_MIN;
  const bool is_normal = isfinite(value) && fabsl(value) >= least_normal;
  return ldexpl(epsilon_of(dtype), ilogbl(is_normal ? value : least_normal));
}
