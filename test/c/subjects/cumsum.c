#include "subjects/index.h"

static void draw_cumsum(job_case *c) {
  const lw_tensor tensor = any_tensor(random_shape(1, MOST_ELEMENTS, true));
  const lw_tensor *x = add_input(c, tensor, one_in(2) ? MODERATE : random_flavour());
  draw_axis(c, x->rank);
  const lw_dtype terms = x->scale != 0 ? LW_F32 : x->dtype;
  lw_tensor out = dense(random_result_dtype(operation_of(LW_SUM), terms), *x);
  if (out.dtype == LW_F32 && one_in(6)) {
    quantise(&out);
  }
  if (!one_in(4) || !add_output_in_place(c)) {
    add_output(c, out);
  }
}

static lw_status cumsum(const job_case *c) {
  return lw_cumsum(c->inputs, (int)c->arguments[AXIS], c->outputs, &c->options);
}

/* Below float64, the terms add up in fours before they join the total. */
static void check_line(const lw_tensor *out, const number *x, const uint64_t *result, size_t count,
                       size_t step) {
  const size_t group = out->dtype == LW_F64 ? 1 : 4;
  whole integer = 0;
  double before = -0.0;
  double sum = -0.0;
  for (size_t at = 0; at < count; at++) {
    if (at % group == 0) {
      before += sum;
      sum = -0.0;
    }
    sum += x[at * step].real;
    integer += x[at * step].integer;
    const double total = out->dtype == LW_F64 ? before + sum : rounded(LW_F32, before + sum);
    const bool is_real = is_float(out->dtype) || out->scale != 0;
    CHECK(meets(is_real ? stored(out, total) : exactly(wrapped(out->dtype, integer)), out->dtype,
                result[at * step]));
  }
}

static void check_cumsum(const job_case *c, uint64_t *const results[]) {
  const int axis = axis_of(c, c->inputs);
  const size_t length = (size_t)c->inputs[0].shape[axis];
  const size_t width = count_after(c->inputs, axis);
  const number *x = numbers_of(c->inputs);
  for (size_t line = 0; length && line < count_before(c->inputs, axis) * width; line++) {
    const size_t first = line / width * length * width + line % width;
    check_line(c->outputs, x + first, results[0] + first, length, width);
  }
}

SUBJECT(cumsum, .draw = draw_cumsum, .perform = cumsum, .check = check_cumsum)
