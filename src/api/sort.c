/* The public functions that sort, and that find quantiles. */
#include "algorithms/sort/sort.h"
#include "algorithms/sort/radix.h"
#include "api/job_call.h"

static lw_status sort(job_call *call, const lw_tensor *x, int axis, const lw_tensor *out,
                      const lw_options *options, bool gives_indices) {
  TRY(lw__begin_job(call, (const lw_tensor *[]){x, out}, 1, 1, !gives_indices, options));
  const view *input = &call->operands[0];
  const view *output = &call->operands[1];
  lw_axes axes;
  TRY(lw__single_axis(axis, input->shape.rank, &axes));
  axis = __builtin_ctz(axes);
  const int64_t length = input->shape.length[axis];
  TRY(gives_indices ? lw__check_index_dtype(value_dtype(output), length)
                    : lw__check_same_storage(output, input));
  REQUIRE(lw__same_shape(&input->shape, &output->shape), LW_ERROR_SHAPE);
  REQUIRE(!gives_indices || length <= MOST_POSITIONS, LW_ERROR_SIZE);
  return lw__sort(&call->job, axis, call->options->descending, gives_indices);
}

lw_status lw_sort(const lw_tensor *x, int axis, const lw_tensor *out, const lw_options *options) {
  job_call call;
  return sort(running(&call), x, axis, out, options, false);
}

size_t lw_sort_workspace_size(const lw_tensor *x, int axis, const lw_tensor *out,
                              const lw_options *options) {
  job_call call;
  return lw__workspace_size(&call, sort(measuring(&call), x, axis, out, options, false));
}

lw_status lw_argsort(const lw_tensor *x, int axis, const lw_tensor *out,
                     const lw_options *options) {
  job_call call;
  return sort(running(&call), x, axis, out, options, true);
}

size_t lw_argsort_workspace_size(const lw_tensor *x, int axis, const lw_tensor *out,
                                 const lw_options *options) {
  job_call call;
  return lw__workspace_size(&call, sort(measuring(&call), x, axis, out, options, true));
}

/* The output has q's axis, if there is one, and then the shape of a reduction. */
static lw_status check_quantile_shape(const shape *x, const shape *q, lw_axes axes,
                                      const shape *out) {
  REQUIRE(q->rank <= MIN(out->rank, 1) && (!q->rank || q->length[0] == out->length[0]),
          LW_ERROR_SHAPE);
  view reduced = {.shape.rank = out->rank - q->rank};
  memcpy(reduced.shape.length, out->length + q->rank, (size_t)reduced.shape.rank * sizeof(int64_t));
  return lw__restore_axes(&reduced, x, axes);
}

static lw_status quantile(job_call *call, const lw_tensor *x, const lw_tensor *q, lw_axes axes,
                          const lw_tensor *out, const lw_options *options) {
  TRY(lw__begin_job(call, (const lw_tensor *[]){x, q, out}, 2, 1, false, options));
  const view *input = &call->operands[0];
  const view *fractions = &call->operands[1];
  const view *output = &call->operands[2];
  const lw_axes every = every_axis(input->shape.rank);
  axes = axes == LW_ALL_AXES ? every : axes;
  REQUIRE(axes == every || (!(axes & ~every) && __builtin_popcount(axes) == 1), LW_ERROR_AXIS);
  const lw_dtype result = is_float(value_dtype(input)) ? value_dtype(input) : LW_F64;
  REQUIRE(fractions->dtype == LW_F64 && value_dtype(output) == result, LW_ERROR_DTYPE);
  TRY(check_quantile_shape(&input->shape, &fractions->shape, axes, &output->shape));
  return lw__quantile(&call->job, axes, call->options->skip_nan);
}

lw_status lw_quantile(const lw_tensor *x, const lw_tensor *q, lw_axes axes, const lw_tensor *out,
                      const lw_options *options) {
  job_call call;
  return quantile(running(&call), x, q, axes, out, options);
}

size_t lw_quantile_workspace_size(const lw_tensor *x, const lw_tensor *q, lw_axes axes,
                                  const lw_tensor *out, const lw_options *options) {
  job_call call;
  return lw__workspace_size(&call, quantile(measuring(&call), x, q, axes, out, options));
}

static const double HALF = 0.5;
static const lw_tensor MIDDLE = {.data = (void *)&HALF, .dtype = LW_F64};

lw_status lw_median(const lw_tensor *x, lw_axes axes, const lw_tensor *out,
                    const lw_options *options) {
  return lw_quantile(x, &MIDDLE, axes, out, options);
}

size_t lw_median_workspace_size(const lw_tensor *x, lw_axes axes, const lw_tensor *out,
                                const lw_options *options) {
  return lw_quantile_workspace_size(x, &MIDDLE, axes, out, options);
}
