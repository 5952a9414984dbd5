/* The functions that promise an error bound, against the C library in long double. */
#include "reference/reference.h"

#include <float.h>
#include <math.h>

/* Where libm computes some long double functions in double, its own error must be allowed for. */
#if defined(__wasm__) || LDBL_MANT_DIG == DBL_MANT_DIG
#define LIBM_ULPS 3
#else
#define LIBM_ULPS 0.01
#endif

typedef struct bounded {
  long double exact;
  double ulps; /* 0 for an op that isn't here. */
  bool or_absolute;
} bounded;

static long double sigmoid(long double x) {
  return x < 0 ? expl(x) / (1 + expl(x)) : 1 / (1 + expl(-x));
}

static long double silu(long double x) { return isinf(x) && x < 0 ? -0.0L : x * sigmoid(x); }

static long double gelu(long double x) { return x < -1000 ? 0 : x * (erfcl(-x / sqrtl(2)) / 2); }

static long double hardswish(long double x) { return x * (fminl(fmaxl(x + 3, 0), 6) / 6); }

/* glibc's x87 powl gives infinity for -infinity to the power of -2^63. */
static long double power(long double a, long double b) {
  return isinf(a) ? pow((double)a, (double)b) : powl(a, b);
}

static bounded bounded_result(lw_op op, long double a, long double b) {
  // clang-format off
  switch (op) {
  case LW_RSQRT:     return (bounded){1 / sqrtl(a), 2, false};
  case LW_EXP:       return (bounded){expl(a), 2, false};
  case LW_LOG:       return (bounded){logl(a), 2, false};
  case LW_LOG2:      return (bounded){log2l(a), 2, false};
  case LW_LOG10:     return (bounded){log10l(a), 2, false};
  case LW_LOG1P:     return (bounded){log1pl(a), 2, false};
  case LW_EXPM1:     return (bounded){expm1l(a), 2, false};
  case LW_ATAN2:     return (bounded){atan2l(a, b), 4, false};
  case LW_SIN:       return (bounded){reference_sine((double)a), 4, false};
  case LW_COS:       return (bounded){reference_cosine((double)a), 4, false};
  case LW_TANH:      return (bounded){tanhl(a), 4, false};
  case LW_ERF:       return (bounded){erfl(a), 4, false};
  case LW_SIGMOID:   return (bounded){sigmoid(a), 4, false};
  case LW_POW:       return (bounded){power(a, b), 4, false};
  case LW_ELU:       return (bounded){a < 0 ? b * expm1l(a) : a, 4, false};
  case LW_GELU:      return (bounded){gelu(a), 4, true};
  case LW_SILU:      return (bounded){silu(a), 4, true};
  case LW_HARDSWISH: return (bounded){hardswish(a), 4, true};
  default:           return (bounded){0, 0, false};
  }
  // clang-format on
}

/* Annex F treats every NaN as a quiet one. */
static double quiet(double x) { return isnan(x) ? NAN : x; }

bool approximate_result(lw_op op, const lw_tensor *out, double a, double b, expectation *result) {
  const bounded bound = bounded_result(op, quiet(a), quiet(b));
  if (bound.ulps == 0) {
    return false;
  }
  const lw_dtype dtype = counted_dtype(out);
  /* Rounding the ends of the interval widens it by the other half unit. */
  const double ulps = bound.ulps - 0.5 + (dtype == LW_F64 ? LIBM_ULPS : 0);
  long double error = bound.exact == 0 ? 0 : ulps * unit_in_last_place(dtype, bound.exact);
  if (bound.or_absolute) {
    error = fmaxl(error, bound.ulps * epsilon_of(dtype));
  }
  *result = stored_near(out, bound.exact, error);
  return true;
}
