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

/* Below float64, the terms add up in pairs, and those in groups of two, which join the total. */
static void check_line(const lw_tensor *out, const number *x, const uint64_t *result, size_t count,
                       size_t step) {
  whole integer = 0;
  double before = -0.0;
  double pairs[2] = {-0.0, -0.0};
  for (size_t at = 0; at < count; at++) {
    if (out->dtype == LW_F64 || at % 4 == 0) {
      before += pairs[0] + pairs[1];
      pairs[0] = pairs[1] = -0.0;
    }
    pairs[at / 2 % 2] += x[at * step].real;
    const double sum = pairs[0] + pairs[1];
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
