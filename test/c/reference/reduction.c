/* Reductions of one slice. */
#include "reference/reference.h"

#include "support/check.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { LANES = 16, LEAF_TERMS = 256 };

typedef struct folding {
  lw_dtype dtype;
  bool multiplies;
  bool *left_range; /* Set if a partial result is not a normal number. */
} folding;

static double least_normal(lw_dtype dtype) {
  return computes_in_float32(dtype) ? FLT_MIN : DBL_MIN;
}

static double identity_of(folding how) { return how.multiplies ? 1 : -0.0; }

static double combine(folding how, double a, double b) {
  const double result = rounded(how.dtype, how.multiplies ? a * b : a + b);
  *how.left_range |= !isfinite(result) || fabs(result) < least_normal(how.dtype);
  return result;
}

static double fold_leaf(folding how, const double *terms, size_t count) {
  double lanes[LANES];
  for (size_t lane = 0; lane < LANES; lane++) {
    lanes[lane] = identity_of(how);
  }
  for (size_t at = 0; at < count; at++) {
    lanes[at % LANES] = combine(how, lanes[at % LANES], terms[at]);
  }
  for (size_t half = LANES / 2; half > 0; half /= 2) {
    for (size_t lane = 0; lane < half; lane++) {
      lanes[lane] = combine(how, lanes[lane], lanes[lane + half]);
    }
  }
  return lanes[0];
}

/* Leaves merge like a binary counter, and the leftovers from the smallest up. That is the tree
 * whose left side is always the largest power of two leaves that leaves something over. */
static double fold(folding how, const double *terms, size_t count) {
  if (count <= LEAF_TERMS) {
    return fold_leaf(how, terms, count);
  }
  size_t left = LEAF_TERMS;
  while (2 * left < count) {
    left *= 2;
  }
  return combine(how, fold(how, terms, left), fold(how, terms + left, count - left));
}

static bool multiplies_terms(lw_op op) {
  return op == LW_DOT || op == LW_SUM_SQUARES || op == LW_NORM;
}

/* A chosen dtype acts as a cast of the operands, which changes no value. */
static lw_dtype arithmetic_dtype(const api_call *call) {
  const lw_dtype result = counted_dtype(&call->outputs[0]);
  return result == result_dtype(call->op, call_dtype(call)) ? call_dtype(call) : result;
}

static bool is_kept(const api_call *call, double term) {
  return !call->options.skip_nan || !isnan(term);
}

/* A long double holds the square of any float64. */
static expectation true_norm(const api_call *call, const number *x, size_t count) {
  const lw_dtype dtype = call_dtype(call);
  long double squares = 0;
  for (size_t at = 0; at < count; at++) {
    squares += is_kept(call, x[at].real) ? (long double)x[at].real * x[at].real : 0;
  }
  const long double exact = sqrtl(squares);
  return stored_near(&call->outputs[0], exact, exact ? 8 * unit_in_last_place(dtype, exact) : 0);
}

static expectation true_product(const api_call *call, const number *x, size_t count) {
  enum { FAR_OUT_OF_RANGE = 4000 };
  const lw_dtype dtype = call_dtype(call);
  long double fraction = 1;
  double exponent = 0;
  for (size_t at = 0; at < count; at++) {
    int carried = 0;
    fraction = frexpl(is_kept(call, x[at].real) ? fraction * x[at].real : fraction, &carried);
    exponent += isfinite(fraction) ? carried : 0;
  }
  const long double exact =
      ldexpl(fraction, (int)fmax(fmin(exponent, FAR_OUT_OF_RANGE), -FAR_OUT_OF_RANGE));
  const long double least = unit_in_last_place(dtype, 0);
  if (fabsl(exact) < least / 4) {
    return stored(&call->outputs[0], is_float(dtype) && signbit(exact) ? -0.0 : 0.0);
  }
  /* Each multiplication may round by half an epsilon. */
  return stored_near(&call->outputs[0], exact, fabsl(exact) * epsilon_of(dtype) * count + least);
}

/* The fixed order gives the exact bits, unless a norm or a product leaves the range on the way. */
static expectation folded(const api_call *call, const number *a, const number *b, size_t count) {
  bool left_range = false;
  const folding how = {arithmetic_dtype(call), call->code == LW_PROD, &left_range};
  double *terms = malloc((count + 1) * sizeof *terms);
  CHECK(terms);
  size_t kept = 0;
  for (size_t at = 0; at < count; at++) {
    const double factor = multiplies_terms(call->code) ? b[at].real : 1;
    const double term = rounded(how.dtype, a[at].real * factor);
    const bool skipped = !is_kept(call, term);
    terms[at] = skipped ? how.multiplies : term;
    kept += !skipped;
  }
  double total = count ? fold(how, terms, count) : how.multiplies;
  free(terms);
  if (call->code == LW_PROD && left_range) {
    return if_wide_enough(how.dtype, true_product(call, a, count));
  }
  if (!is_float(how.dtype) && total == 0) {
    total = 0; /* An integer's zero has no sign. */
  }
  if (call->code == LW_NORM) {
    if (isinf(total) || total < 4 * least_normal(how.dtype) * (double)count) {
      return if_wide_enough(how.dtype, true_norm(call, a, count));
    }
    total = sqrt(total);
  }
  total = call->code == LW_MEAN ? total / (double)kept : total;
  return stored(&call->outputs[0], rounded(how.dtype, total));
}

static uint64_t wrapping_total(lw_op op, const number *a, const number *b, size_t count) {
  uint64_t total = op == LW_PROD;
  for (size_t at = 0; at < count; at++) {
    const uint64_t factor = multiplies_terms(op) ? (uint64_t)b[at].integer : 1;
    const uint64_t term = (uint64_t)a[at].integer * factor;
    total = op == LW_PROD ? total * term : total + term;
  }
  return total;
}

static expectation extreme(const api_call *call, const number *x, size_t count) {
  const lw_dtype dtype = call_dtype(call);
  const lw_op op = call->code == LW_MIN ? LW_MINIMUM : LW_MAXIMUM;
  if (!is_float(dtype)) {
    whole best = op == LW_MINIMUM ? highest(dtype) : lowest(dtype);
    for (size_t at = 0; at < count; at++) {
      best = integer_result(op, dtype, best, x[at].integer, 0);
    }
    return exactly(wrapped(dtype, best));
  }
  double best = op == LW_MINIMUM ? INFINITY : -INFINITY;
  size_t kept = 0;
  for (size_t at = 0; at < count; at++) {
    if (is_kept(call, x[at].real)) {
      best = float_result(op, dtype, best, x[at].real, 0);
      kept++;
    }
  }
  return stored(&call->outputs[0], count && !kept ? NAN : best);
}

static size_t best_index(const api_call *call, const number *x, size_t count) {
  size_t best = count;
  for (size_t at = 0; at < count; at++) {
    const bool skipped = call->options.skip_nan && isnan(x[at].real);
    if (!skipped && (best == count || ranks_before(x[at], x[best], call->code == LW_ARGMIN))) {
      best = at;
    }
  }
  return best == count ? 0 : best;
}

/* Float64 can't hold 64-bit integers, and moving them all by one amount changes no variance. */
static long double shifted(const number *x, size_t at) {
  return x[at].integer || x[0].integer ? as_real(x[at].integer - x[0].integer) : x[at].real;
}

/* What `out` holds for this variance, or for its square root. */
static uint64_t stored_spread(const api_call *call, long double variance) {
  const lw_dtype dtype = call_dtype(call);
  const double value = rounded(dtype, (double)fmaxl(variance, 0));
  return stored(&call->outputs[0], call->code == LW_STD ? rounded(dtype, sqrt(value)) : value).low;
}

static expectation variance(const api_call *call, const number *x, size_t count) {
  const lw_dtype dtype = call_dtype(call);
  long double sum = 0;
  long double kept = 0;
  double low = INFINITY;
  double high = -INFINITY;
  for (size_t at = 0; at < count; at++) {
    if (is_kept(call, x[at].real)) {
      sum += shifted(x, at);
      low = fmin(low, (double)shifted(x, at));
      high = fmax(high, (double)shifted(x, at));
      kept++;
    }
  }
  const long double largest = fmax(-low, high);
  if (kept <= call->options.ddof || isnan(sum) || isinf(largest)) {
    return stored(&call->outputs[0], NAN);
  }
  if (low == high) {
    return stored(&call->outputs[0], 0);
  }
  long double squares = 0;
  for (size_t at = 0; at < count; at++) {
    const long double deviation = isnan(x[at].real) ? 0 : shifted(x, at) - sum / kept;
    squares += deviation * deviation;
  }
  /* An error in the mean adds only its square, where one pass would lose epsilon * largest^2. */
  const long double mean_error = 8 * epsilon_of(dtype) * largest;
  const long double floor_error = mean_error * mean_error + 2 * unit_in_last_place(dtype, 0);
  const long double error = 16 * epsilon_of(dtype) * squares + kept * floor_error;
  const long double divisor = kept - call->options.ddof;
  return (expectation){stored_spread(call, (squares - error) / divisor),
                       stored_spread(call, (squares + error) / divisor)};
}

expectation reduction_result(const api_call *call, const number *a, const number *b, size_t count) {
  switch (call->code) {
  case LW_MIN:
  case LW_MAX:
    return extreme(call, a, count);
  case LW_ARGMIN:
  case LW_ARGMAX:
    return exactly(best_index(call, a, count));
  case LW_VARIANCE:
  case LW_STD:
    return if_wide_enough(call_dtype(call), variance(call, a, count));
  case LW_SUM:
  case LW_MEAN:
  case LW_PROD:
  case LW_SUM_SQUARES:
  case LW_NORM:
  case LW_DOT:
    return is_float(counted_dtype(&call->outputs[0]))
               ? folded(call, a, b, count)
               : exactly(wrapped(call->outputs[0].dtype, wrapping_total(call->code, a, b, count)));
  default:
    fail("reduction %d has no reference", call->code);
  }
}
