/* Softmax, its logarithm and topk of one slice. */
#include "reference/reference.h"

#include "support/check.h"
#include "support/view.h"

#include <math.h>
#include <stdlib.h>

static expectation probability(const api_call *call, long double argument, long double total) {
  const lw_dtype dtype = call_dtype(call);
  const long double exact = expl(argument) / total;
  /* The exponential magnifies the rounding of its argument by the argument's size. */
  const long double error =
      exact * epsilon_of(dtype) * (16 - argument) + 4 * unit_in_last_place(dtype, 0);
  return stored_near(&call->outputs[0], exact, isinf(argument) ? 0 : error);
}

static expectation log_probability(const api_call *call, long double argument, long double total) {
  const long double exact = argument - logl(total);
  /* The relative error of the total is an absolute one in its logarithm. */
  return stored_near(&call->outputs[0], exact, epsilon_of(call_dtype(call)) * (16 - 4 * exact));
}

void softmax_results(const api_call *call, const number *x, size_t count, expectation *results) {
  const lw_dtype dtype = call_dtype(call);
  double largest = -INFINITY;
  for (size_t at = 0; at < count; at++) {
    largest = float_result(LW_MAXIMUM, dtype, largest, x[at].real, 0);
  }
  long double total = 0;
  for (size_t at = 0; at < count; at++) {
    total += expl((long double)x[at].real - largest);
  }
  for (size_t at = 0; at < count; at++) {
    const long double argument = (long double)x[at].real - largest;
    results[at] = if_wide_enough(
        dtype, (call->code == LW_SOFTMAX ? probability : log_probability)(call, argument, total));
  }
}

bool ranks_before(number a, number b, bool smallest) {
  if (isnan(a.real) || isnan(b.real)) {
    return !isnan(b.real);
  }
  if (a.integer != b.integer) {
    return (a.integer < b.integer) == smallest;
  }
  return smallest ? a.real < b.real : a.real > b.real;
}

typedef struct candidate {
  number value;
  size_t index;
  bool smallest, goes_last;
} candidate;

static int compare_candidates(const void *first, const void *second) {
  const candidate *a = first;
  const candidate *b = second;
  if (a->goes_last != b->goes_last) {
    return a->goes_last - b->goes_last;
  }
  const int order =
      ranks_before(b->value, a->value, a->smallest) - ranks_before(a->value, b->value, a->smallest);
  return order ? order : (a->index > b->index) - (a->index < b->index);
}

void topk_results(const api_call *call, size_t output, const number *x, size_t count,
                  expectation *results) {
  const lw_tensor *out = &call->outputs[output];
  candidate *sorted = malloc(count * sizeof *sorted);
  CHECK(sorted);
  for (size_t at = 0; at < count; at++) {
    sorted[at] =
        (candidate){x[at], at, call->options.smallest, call->options.skip_nan && isnan(x[at].real)};
  }
  qsort(sorted, count, sizeof *sorted, compare_candidates);
  for (size_t at = 0, k = slice_length(out, call_axes(call)); at < k && at < count; at++) {
    if (output == 1) {
      results[at] = exactly(sorted[at].index);
    } else if (is_float(counted_dtype(out))) {
      results[at] = stored(out, sorted[at].value.real);
    } else {
      results[at] = exactly(wrapped(out->dtype, sorted[at].value.integer));
    }
  }
  free(sorted);
}
