/* Reductions of one slice. */
#include "reference/reference.h"

#include "support/check.h"
#include "support/memory.h"

#include <float.h>
#include <math.h>

enum { LANES = 16, LEAF_TERMS = 256 };

typedef struct folding {
  lw_dtype dtype;
  bool multiplies;
} folding;

static double identity_of(folding how) { return how.multiplies ? 1 : -0.0; }

static double combine(folding how, double a, double b) {
  return rounded(how.dtype, how.multiplies ? a * b : a + b);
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

static double folded(const api_call *call, const number *a, const number *b, size_t count) {
  const folding how = {call_dtype(call), call->code == LW_PROD};
  double terms_on_stack[LEAF_TERMS];
  double *terms = count > LEAF_TERMS ? scratch(count * sizeof *terms) : terms_on_stack;
  size_t kept = 0;
  for (size_t at = 0; at < count; at++) {
    const double factor = multiplies_terms(call->code) ? b[at].real : 1;
    const double term = rounded(how.dtype, a[at].real * factor);
    const bool skipped = call->options.skip_nan && isnan(term);
    terms[at] = skipped ? how.multiplies : term;
    kept += !skipped;
  }
  double total = count ? fold(how, terms, count) : how.multiplies;
  if (!is_float(how.dtype) && (total == 0 || isnan(total))) {
    total = 0; /* An integer's zero has no sign, and zero times any integer is zero. */
  }
  if (call->code == LW_MEAN) {
    return rounded(how.dtype, total / (double)kept);
  }
  return call->code == LW_NORM ? rounded(how.dtype, sqrt(total)) : total;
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
    if (!call->options.skip_nan || !isnan(x[at].real)) {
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
  return x[at].integer || x[0].integer ? (long double)(x[at].integer - x[0].integer) : x[at].real;
}

static expectation variance(const api_call *call, const number *x, size_t count) {
  const lw_dtype dtype = call_dtype(call);
  long double sum = 0;
  long double kept = 0;
  double largest = 0;
  for (size_t at = 0; at < count; at++) {
    if (!call->options.skip_nan || !isnan(x[at].real)) {
      sum += shifted(x, at);
      largest = fmax(largest, fabs((double)shifted(x, at)));
      kept++;
    }
  }
  if (kept <= call->options.ddof || isnan(sum) || isinf(largest)) {
    return stored(&call->outputs[0], NAN);
  }
  if (isinf(rounded(dtype, 8 * largest * largest * (double)count))) {
    return (expectation){.anything = true}; /* The contract lets it overflow on the way. */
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
  return stored_near(&call->outputs[0], squares / divisor, error / divisor);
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
    return variance(call, a, count);
  case LW_SUM:
  case LW_MEAN:
  case LW_PROD:
  case LW_SUM_SQUARES:
  case LW_NORM:
  case LW_DOT:
    return is_float(counted_dtype(&call->outputs[0]))
               ? stored(&call->outputs[0], folded(call, a, b, count))
               : exactly(wrapping_total(call->code, a, b, count));
  default:
    fail("reduction %d has no reference", call->code);
  }
}
