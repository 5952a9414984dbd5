#include "support/check.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/subject.h"
#include "support/view.h"

#include <math.h>
#include <stdlib.h>

enum { AXIS, AXES = AXIS };

typedef struct ranked {
  bool is_nan;
  whole order;
  uint64_t bits;
  size_t index;
} ranked;

static int compare(const void *first, const void *second) {
  const ranked *a = first;
  const ranked *b = second;
  if (a->is_nan != b->is_nan) {
    return a->is_nan ? 1 : -1;
  }
  return (a->order != b->order ? a->order < b->order : a->index < b->index) ? -1 : 1;
}

/* Floats of one sign are in the order of their magnitudes' bits. */
static whole order_of(lw_dtype dtype, uint64_t bits) {
  const uint64_t sign = UINT64_C(1) << (width_of(dtype) - 1);
  return !is_float(dtype) ? whole_of(dtype, bits) : bits & sign ? -1 - (whole)(bits ^ sign) : bits;
}

/* The slices over `axes`, each in order, one after another. */
static ranked *sorted_slices(const lw_tensor *x, lw_axes axes, bool descending) {
  const lw_tensor rows = axes_last(x, axes);
  const uint64_t *bits = gather(&rows);
  const size_t length = slice_length(x, axes);
  const size_t count = count_of(x);
  ranked *all = scratch(count * sizeof *all);
  for (size_t at = 0; at < count; at++) {
    const bool is_nan = isnan(real_of(x->dtype, bits[at]));
    const whole order = is_nan ? 0 : order_of(x->dtype, bits[at]);
    all[at] = (ranked){is_nan, descending ? -order : order, bits[at], at % length};
  }
  for (size_t first = 0; first < count; first += length) {
    qsort(all + first, length, sizeof *all, compare);
  }
  return all;
}

/* Besides the usual values, those that differ only in a few bits, high or low, which radix passes
 * and the ties of leaves must sort out. */
static lw_tensor *add_elements(job_case *c) {
  const lw_dtype dtype = (lw_dtype)(LW_F16 + choose(LW_U64));
  lw_tensor shape = random_shape(1, 9000, true);
  if (one_in(10)) {
    shape = SHAPE(2000 + choose(one_in(4) ? 90000 : 9000));
  }
  lw_tensor *x = add_input(c, dense(dtype, shape), (flavour)choose(PATCHY));
  if (one_in(3)) {
    uint64_t *bits = gather(x);
    const uint64_t base = random_element(dtype, MODERATE);
    const uint64_t high = (uint64_t)choose(8) << (width_of(dtype) - 3);
    const uint64_t varied = high | ((UINT64_C(1) << choose(width_of(dtype) / 2 + 2)) - 1);
    for (size_t at = 0, count = count_of(x); at < count; at++) {
      bits[at] = base ^ (random_bits() & varied);
    }
    scatter(x, bits);
  }
  if (size_of(dtype) == 1 && one_in(3)) {
    x->scale = 0.3F;
    x->zero_point = 5;
  }
  return x;
}

static lw_axes axis_of(const job_case *c) {
  return LW_AXIS((c->arguments[AXIS] + c->inputs[0].rank) % c->inputs[0].rank);
}

static const lw_tensor *draw_order(job_case *c) {
  const lw_tensor *x = add_elements(c);
  c->arguments[AXIS] = choose(2 * x->rank) - x->rank;
  c->options.descending = one_in(2);
  return x;
}

static void draw_sort(job_case *c) {
  const lw_tensor *x = draw_order(c);
  if (!one_in(4) || !add_output_in_place(c)) {
    lw_tensor *out = add_output(c, dense(x->dtype, *x));
    out->scale = x->scale;
    out->zero_point = x->zero_point;
  }
}

static void draw_argsort(job_case *c) {
  const lw_tensor *x = draw_order(c);
  add_output(c, dense(random_index_dtype(slice_length(x, axis_of(c))), *x));
}

static bool gives_indices(const job_case *c) { return c->subject->draw == draw_argsort; }

static lw_status sort(const job_case *c) {
  return (gives_indices(c) ? lw_argsort : lw_sort)(c->inputs, (int)c->arguments[AXIS], c->outputs,
                                                   &c->options);
}

static size_t sort_workspace(const job_case *c) {
  return (gives_indices(c) ? lw_argsort_workspace_size : lw_sort_workspace_size)(
      c->inputs, (int)c->arguments[AXIS], c->outputs, &c->options);
}

static void check_order(const job_case *c, uint64_t *const results[]) {
  const lw_tensor *x = &c->inputs[0];
  const ranked *expected = sorted_slices(x, axis_of(c), c->options.descending);
  lw_tensor found = dense(LW_U64, *x);
  found.data = results[0];
  found = axes_last(&found, axis_of(c));
  const uint64_t *rows = gather(&found);
  for (size_t at = 0, count = count_of(x); at < count; at++) {
    CHECK(gives_indices(c)
              ? rows[at] == expected[at].index
              : canonical(x->dtype, rows[at]) == canonical(x->dtype, expected[at].bits));
  }
}

SUBJECT(sort, .draw = draw_sort, .perform = sort, .workspace_size = sort_workspace,
        .check = check_order)
SUBJECT(argsort, .draw = draw_argsort, .perform = sort, .workspace_size = sort_workspace,
        .check = check_order)

static lw_axes reduced_axes(const job_case *c) {
  return (lw_axes)c->arguments[AXES] & (LW_AXIS(c->inputs[0].rank) - 1);
}

static void add_fractions(job_case *c, lw_tensor shape) {
  const lw_tensor *q = add_input(c, dense(LW_F64, shape), MODERATE);
  uint64_t *bits = gather(q);
  for (size_t at = 0; at < count_of(q); at++) {
    const double steps = one_in(2) ? 4 : 1000;
    bits[at] = nearest(LW_F64, choose((int64_t)steps + 1) / steps);
  }
  scatter(q, bits);
}

static void draw_reduction(job_case *c, bool has_fractions) {
  const lw_tensor *x = add_elements(c);
  c->arguments[AXES] = one_in(3) ? LW_ALL_AXES : LW_AXIS(choose(x->rank));
  c->options.skip_nan = one_in(2);
  lw_tensor shape = reduced_shape(*x, reduced_axes(c), one_in(2));
  if (has_fractions && (one_in(3) || shape.rank == LW_MAX_RANK || count_of(&shape) > 2500)) {
    add_fractions(c, (lw_tensor){0});
  } else if (has_fractions) {
    for (int axis = shape.rank++; axis > 0; axis--) {
      shape.shape[axis] = shape.shape[axis - 1];
    }
    shape.shape[0] = choose(9);
    add_fractions(c, SHAPE(shape.shape[0]));
  }
  add_output(c, dense(x->scale != 0 ? LW_F32 : is_float(x->dtype) ? x->dtype : LW_F64, shape));
}

static void draw_quantile(job_case *c) { draw_reduction(c, true); }
static void draw_median(job_case *c) { draw_reduction(c, false); }

static lw_status quantile(const job_case *c) {
  const lw_axes axes = (lw_axes)c->arguments[AXES];
  return c->input_count == 1 ? lw_median(c->inputs, axes, c->outputs, &c->options)
                             : lw_quantile(c->inputs, c->inputs + 1, axes, c->outputs, &c->options);
}

static size_t quantile_workspace(const job_case *c) {
  const lw_axes axes = (lw_axes)c->arguments[AXES];
  return c->input_count == 1
             ? lw_median_workspace_size(c->inputs, axes, c->outputs, &c->options)
             : lw_quantile_workspace_size(c->inputs, c->inputs + 1, axes, c->outputs, &c->options);
}

static double value_of(const lw_tensor *x, const ranked *element) {
  const double stored = real_of(x->dtype, element->bits);
  return x->scale != 0 ? real_of(LW_F32, nearest(LW_F32, (stored - x->zero_point) * x->scale))
                       : stored;
}

static double quantile_of(const job_case *c, const ranked *slice, size_t length, double fraction) {
  size_t numbers = 0;
  while (numbers < length && !slice[numbers].is_nan) {
    numbers++;
  }
  if (numbers == 0 || (numbers < length && !c->options.skip_nan)) {
    return NAN;
  }
  const double position = fraction * (double)(numbers - 1);
  const double part = position - floor(position);
  const ranked *below = &slice[(size_t)floor(position)];
  const ranked *above = &slice[(size_t)ceil(position)];
  const double a = value_of(c->inputs, below);
  const double b = value_of(c->inputs, above);
  if (below->bits == above->bits) {
    return a;
  }
  if (isinf(b - a)) {
    return a * (1 - part) + b * part;
  }
  return part >= 0.5 ? b - (b - a) * (1 - part) : a + (b - a) * part;
}

static void check_quantiles(const job_case *c, uint64_t *const results[]) {
  const lw_tensor *x = &c->inputs[0];
  const lw_dtype dtype = c->outputs[0].dtype;
  const ranked *slices = sorted_slices(x, reduced_axes(c), false);
  const size_t length = slice_length(x, reduced_axes(c));
  const size_t rows = slice_length(x, ~reduced_axes(c));
  const uint64_t *fractions = c->input_count == 2 ? gather(&c->inputs[1]) : NULL;
  for (size_t at = 0, count = count_of(c->outputs); at < count; at++) {
    const double fraction = fractions ? real_of(LW_F64, fractions[at / rows]) : 0.5;
    const double expected = quantile_of(c, slices + at % rows * length, length, fraction);
    CHECK(canonical(dtype, results[0][at]) == canonical(dtype, nearest(dtype, expected)));
  }
}

SUBJECT(quantile, .draw = draw_quantile, .perform = quantile, .workspace_size = quantile_workspace,
        .check = check_quantiles)
SUBJECT(median, .draw = draw_median, .perform = quantile, .workspace_size = quantile_workspace,
        .check = check_quantiles)
