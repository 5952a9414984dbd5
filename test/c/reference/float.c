/* The float ops that have one right answer. Float64 has over twice the precision of float32, so
 * rounding its sum, product, quotient or root again is the same as rounding once. */
#include "reference/reference.h"

#include "support/check.h"

#include <math.h>

static double minimum(double a, double b) {
  if (isnan(a) || isnan(b)) {
    return NAN;
  }
  return a < b || (a == b && signbit(a)) ? a : b;
}

static double maximum(double a, double b) { return -minimum(-a, -b); }

/* MinGW's fma rounds more than once, so there the reference is the CPU's instruction. */
#if defined(__MINGW32__) && defined(__x86_64__)
#include <immintrin.h>

__attribute__((target("fma"))) static double rounded_once(double a, double b, double c) {
  return _mm_cvtsd_f64(_mm_fmadd_sd(_mm_set_sd(a), _mm_set_sd(b), _mm_set_sd(c)));
}
#else
static double rounded_once(double a, double b, double c) { return fma(a, b, c); }
#endif

/* Some C libraries' fmaf rounds twice for a subnormal result. A float64 sum that is rounded to odd
 * doesn't. */
static double fused(lw_dtype dtype, double a, double b, double c) {
  if (dtype == LW_F64) {
    /* Adding 0 to a product that has underflowed loses its sign in musl. */
    return c == 0 && a != 0 && b != 0 ? a * b : rounded_once(a, b, c);
  }
  const double product = a * b;
  const double sum = product + c;
  const double part = sum - product;
  const double lost = (product - (sum - part)) + (c - part);
  const bool is_settled = !isfinite(sum) || lost == 0 || nearest(LW_F64, sum) % 2 == 1;
  return is_settled ? sum : nextafter(sum, lost * INFINITY);
}

static double extended_product(double a, double b) {
  const bool is_special = (a == 0 && isinf(b)) || (isinf(a) && b == 0);
  return is_special ? copysign(2, a) * copysign(1, b) : a * b;
}

static double before_rounding(lw_op op, lw_dtype dtype, double a, double b, double c) {
  // clang-format off
  switch (op) {
  case LW_ABS:                return fabs(a);
  case LW_NEG:                return -a;
  case LW_SIGN:               return a == 0 || isnan(a) ? a : copysign(1, a);
  case LW_SQUARE:             return a * a;
  case LW_RELU:               return maximum(a, 0);
  case LW_IS_NAN:             return isnan(a) != 0;
  case LW_IS_FINITE:          return isfinite(a) != 0;
  case LW_SQRT:               return sqrt(a);
  case LW_RECIPROCAL:         return 1 / a;
  case LW_FLOOR:              return floor(a);
  case LW_CEIL:               return ceil(a);
  case LW_TRUNC:              return trunc(a);
  case LW_ROUND_EVEN:         return rint(a);
  case LW_ADD:                return a + b;
  case LW_SUB:                return a - b;
  case LW_MUL:                return a * b;
  case LW_DIV:                return a / b;
  case LW_MINIMUM:            return minimum(a, b);
  case LW_MAXIMUM:            return maximum(a, b);
  case LW_SQUARED_DIFFERENCE: return rounded(dtype, a - b) * rounded(dtype, a - b);
  case LW_EQUAL:              return a == b;
  case LW_NOT_EQUAL:          return a != b;
  case LW_LESS:               return a < b;
  case LW_LESS_EQUAL:         return a <= b;
  case LW_GREATER:            return a > b;
  case LW_GREATER_EQUAL:      return a >= b;
  case LW_COPYSIGN:           return copysign(a, isnan(b) ? 1 : b);
  case LW_PRELU:
  case LW_LEAKY_RELU:         return a < 0 ? a * b : a;
  case LW_MULX:               return extended_product(a, b);
  case LW_WHERE:              return a != 0 ? b : c;
  case LW_CLAMP:              return minimum(maximum(a, b), c);
  case LW_MUL_ADD:            return rounded(dtype, a * b) + c;
  case LW_FMA:                return fused(dtype, a, b, c);
  case LW_FNMA:               return fused(dtype, -a, b, c);
  default:                    fail("op %d has no float reference", op);
  }
  // clang-format on
}

double float_result(lw_op op, lw_dtype dtype, double a, double b, double c) {
  return rounded(dtype, before_rounding(op, dtype, a, b, c));
}
