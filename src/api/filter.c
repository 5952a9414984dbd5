#include "algorithms/filter/filter.h"

#include "api/job_call.h"

/* What both functions ask of x, their axes and `out`, but for the lengths of those axes. */
static lw_status check_filter(const view *x, lw_axes axes, const view *out) {
  const int rank = x->shape.rank;
  REQUIRE(is_float(value_dtype(x)) && value_dtype(out) == value_dtype(x), LW_ERROR_DTYPE);
  REQUIRE(axes && __builtin_popcount(axes) <= 2 && !(axes & ~every_axis(rank)), LW_ERROR_AXIS);
  REQUIRE(out->shape.rank == rank, LW_ERROR_SHAPE);
  for (int axis = 0; axis < rank; axis++) {
    REQUIRE(has_axis(axes, axis) || out->shape.length[axis] == x->shape.length[axis],
            LW_ERROR_SHAPE);
  }
  return LW_OK;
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
  TRY(lw__begin_job(call, tensors, 2, 1, false, options));
  const view *x = &call->operands[0];
  const view *taps = &call->operands[1];
  const view *out = &call->operands[2];
  REQUIRE((unsigned)mode <= LW_MODE_VALID && (unsigned)edge <= LW_EDGE_MIRROR && step > 0,
          LW_ERROR_OPTION);
  TRY(check_filter(x, axes, out));
  REQUIRE(value_dtype(taps) == value_dtype(x), LW_ERROR_DTYPE);
  REQUIRE(taps->shape.rank == __builtin_popcount(axes) && !is_empty(taps), LW_ERROR_SHAPE);
  const int64_t *tap_count = taps->shape.length;
  for (int axis = 0; axis < x->shape.rank; axis++) {
    if (has_axis(axes, axis)) {
      const uint64_t length = (uint64_t)x->shape.length[axis];
      REQUIRE((uint64_t)out->shape.length[axis] ==
                  convolved_length(length, (uint64_t)*tap_count++, mode, step),
              LW_ERROR_SHAPE);
    }
  }
  /* Any step past the longest result keeps just its first value. */
  const int64_t kept_step = (int64_t)MIN((uint64_t)step, 2 * (uint64_t)MAX_ELEMENTS);
  return is_empty(out) ? LW_OK : lw__convolve(&call->job, axes, mode, edge, kept_step);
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
  TRY(lw__begin_job(call, tensors, 1, 1, false, options));
  const view *x = &call->operands[0];
  const view *out = &call->operands[1];
  REQUIRE((unsigned)filter <= LW_FILTER_CUBIC, LW_ERROR_OPTION);
  TRY(check_filter(x, axes, out));
  REQUIRE(lw__count(&x->shape, axes) && lw__count(&out->shape, axes), LW_ERROR_SHAPE);
  return is_empty(out) ? LW_OK : lw__resample(&call->job, axes, filter, call->options->antialias);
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
