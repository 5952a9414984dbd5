#include "algorithms/filter/filter.h"

#include "api/job_call.h"

enum { X, TAPS };

/* What both functions ask of x, their axes and `out`, but for the lengths of those axes. */
static lw_status check_filter(const report *to, lw_axes axes) {
  const size_t output = to->input_count;
  TRY(lw__expect_dtypes(to, X, TYPES_FLOAT));
  TRY(lw__expect_dtype_of(to, output, X));
  EXPECT(to, axes != LW_ALL_AXES, LW_ERROR_AXIS, NO_OPERAND,
         "axes must name one axis or two, so it can't be LW_ALL_AXES");
  TRY(lw__expect_axes(to, X, axes));
  EXPECT(to, axes && __builtin_popcount(axes) <= 2, LW_ERROR_AXIS, NO_OPERAND,
         "axes must be one axis or two, but is {axes}", .axes = axes);
  return lw__expect_shape_but(to, output, X, axes);
}

static bool is_empty(const view *operand) {
  return lw__count(&operand->shape, every_axis(operand->shape.rank)) == 0;
}

static uint64_t convolved_length(uint64_t length, uint64_t taps, lw_mode mode, size_t step) {
  const uint64_t values = mode == LW_MODE_SAME || !length ? length
                          : mode == LW_MODE_FULL          ? length + taps - 1
                                                          : length - MIN(length, taps - 1);
  return values ? (values - 1) / step + 1 : 0;
}

static lw_status convolve(job_call *call, const lw_tensor *const tensors[3], lw_axes axes,
                          lw_mode mode, lw_edge edge, size_t step, const lw_options *options) {
  static const interface names = {"lw_convolve", {"x", "taps"}, {"out"}};
  enum { OUT = 2 };
  const report *to = &call->report;
  TRY(lw__begin_job(call, &names, tensors, 2, 1, false, options));
  const view *taps = &call->operands[TAPS];
  EXPECT(to, (unsigned)mode <= LW_MODE_VALID, LW_ERROR_OPTION, NO_OPERAND,
         "mode is {given}, which is not an lw_mode", .given = (int)mode);
  EXPECT(to, (unsigned)edge <= LW_EDGE_MIRROR, LW_ERROR_OPTION, NO_OPERAND,
         "edge is {given}, which is not an lw_edge", .given = (int)edge);
  EXPECT(to, step > 0, LW_ERROR_OPTION, NO_OPERAND, "step must be at least 1");
  TRY(check_filter(to, axes));
  TRY(lw__expect_dtype_of(to, TAPS, X));
  EXPECT(to, taps->shape.rank == __builtin_popcount(axes), LW_ERROR_SHAPE, TAPS,
         "must have an axis for each of {axes}", .axes = axes);
  EXPECT(to, !is_empty(taps), LW_ERROR_SHAPE, TAPS, "is empty");
  shape convolved = call->operands[X].shape;
  const int64_t *tap_count = taps->shape.length;
  for (int axis = 0; axis < convolved.rank; axis++) {
    if (has_axis(axes, axis)) {
      const uint64_t length = (uint64_t)convolved.length[axis];
      convolved.length[axis] =
          (int64_t)convolved_length(length, (uint64_t)*tap_count++, mode, step);
    }
  }
  TRY(lw__expect_shape(to, OUT, &convolved));
  if (is_empty(&call->operands[OUT])) {
    return LW_OK;
  }
  /* Any step past the longest result keeps just its first value. */
  const uint64_t wide_step = step;
  const int64_t kept_step = (int64_t)MIN(wide_step, 2 * (uint64_t)MAX_ELEMENTS);
  return lw__end_job(call, lw__convolve(&call->job, axes, mode, edge, kept_step));
}

lw_status lw_convolve(const lw_tensor *x, const lw_tensor *taps, lw_axes axes, lw_mode mode,
                      lw_edge edge, size_t step, const lw_tensor *out, const lw_options *options) {
  job_call call;
  const lw_tensor *const tensors[] = {x, taps, out};
  return convolve(running(&call), tensors, axes, mode, edge, step, options);
}

size_t lw_convolve_workspace_size(const lw_tensor *x, const lw_tensor *taps, lw_axes axes,
                                  lw_mode mode, lw_edge edge, size_t step, const lw_tensor *out,
                                  const lw_options *options) {
  job_call call;
  const lw_tensor *const tensors[] = {x, taps, out};
  return lw__workspace_size(&call,
                            convolve(measuring(&call), tensors, axes, mode, edge, step, options));
}

static lw_status resize(job_call *call, const lw_tensor *const tensors[2], lw_axes axes,
                        lw_filter filter, const lw_options *options) {
  static const interface names = {"lw_resize", {"x"}, {"out"}};
  enum { OUT = 1 };
  const report *to = &call->report;
  TRY(lw__begin_job(call, &names, tensors, 1, 1, false, options));
  EXPECT(to, (unsigned)filter <= LW_FILTER_CUBIC, LW_ERROR_OPTION, NO_OPERAND,
         "filter is {given}, which is not an lw_filter", .given = (int)filter);
  TRY(check_filter(to, axes));
  for (size_t operand = X; operand <= OUT; operand++) {
    EXPECT(to, lw__count(&call->operands[operand].shape, axes), LW_ERROR_SHAPE, operand,
           "is empty along {axes}", .axes = axes);
  }
  if (is_empty(&call->operands[OUT])) {
    return LW_OK;
  }
  return lw__end_job(call, lw__resample(&call->job, axes, filter, call->options->antialias));
}

lw_status lw_resize(const lw_tensor *x, lw_axes axes, lw_filter filter, const lw_tensor *out,
                    const lw_options *options) {
  job_call call;
  const lw_tensor *const tensors[] = {x, out};
  return resize(running(&call), tensors, axes, filter, options);
}

size_t lw_resize_workspace_size(const lw_tensor *x, lw_axes axes, lw_filter filter,
                                const lw_tensor *out, const lw_options *options) {
  job_call call;
  const lw_tensor *const tensors[] = {x, out};
  return lw__workspace_size(&call, resize(measuring(&call), tensors, axes, filter, options));
}
