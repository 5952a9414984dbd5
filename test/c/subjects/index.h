/* What the subjects of look-ups, counts and scans share. */
#ifndef TEST_SUBJECTS_INDEX_H
#define TEST_SUBJECTS_INDEX_H

#include "reference/expectation.h"
#include "support/check.h"
#include "support/generate.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/subject.h"
#include "support/view.h"

enum { AXIS, MOST_ELEMENTS = 9000 };

static inline lw_dtype any_dtype(void) { return (lw_dtype)(LW_F16 + choose(LW_U64)); }
static inline lw_dtype any_integer(void) { return (lw_dtype)(LW_I8 + choose(LW_U64 - LW_F64)); }

static inline lw_tensor any_tensor(lw_tensor shape) {
  lw_tensor tensor = dense(any_dtype(), shape);
  if (one_in(6)) {
    quantise(&tensor);
  }
  return tensor;
}

static inline int draw_axis(job_case *c, int rank) {
  const int axis = choose(rank);
  c->arguments[AXIS] = axis - rank * choose(2);
  return axis;
}

static inline int axis_of(const job_case *c, const lw_tensor *x) {
  return (int)(c->arguments[AXIS] + x->rank) % x->rank;
}

static inline size_t count_before(const lw_tensor *x, int axis) {
  return slice_length(x, LW_AXIS(axis) - 1);
}

static inline size_t count_after(const lw_tensor *x, int axis) {
  return slice_length(x, LW_AXIS(x->rank) - LW_AXIS(axis + 1));
}

/* From `low` to below `limit`, as far as the dtype goes. */
static inline void fill_integers(const lw_tensor *tensor, int64_t low, int64_t limit) {
  uint64_t *elements = scratch(count_of(tensor) * sizeof *elements);
  for (size_t at = 0; at < count_of(tensor); at++) {
    const whole value = low + (whole)random_below((uint64_t)(limit - low));
    elements[at] = wrapped(tensor->dtype, saturated(tensor->dtype, value));
  }
  scatter(tensor, elements);
}

#endif
