/* The public functions that sort, and that find quantiles. */
#include "algorithms/sort/sort.h"
#include "algorithms/sort/radix.h"
#include "api/job_call.h"

static lw_status sort(job_call *call, const lw_tensor *x, int axis, const lw_tensor *out,
                      const lw_options *options, bool gives_indices) {
  static const interface names[] = {{"lw_sort", {"x"}, {"out"}}, {"lw_argsort", {"x"}, {"out"}}};
  enum { X, OUT };
  const report *to = &call->report;
  TRY(lw__begin_job(call, &names[gives_indices], (const lw_tensor *[]){x, out}, 1, 1,
                    !gives_indices, options));
  TRY(lw__read_axis(to, X, &axis));
  const int64_t length = x->shape[axis];
  TRY(gives_indices ? lw__expect_index_dtype(to, OUT, length) : lw__expect_copy_of(to, OUT, X));
  TRY(expect_shape_of(to, OUT, X));
  EXPECT(to, !gives_indices || length <= MOST_POSITIONS, LW_ERROR_SIZE, X,
         "may have at most {limit} elements along the axis", .limit = MOST_POSITIONS);
  return lw__end_job(call, lw__sort(&call->job, axis, call->options->descending, gives_indices));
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

static const interface QUANTILE = {"lw_quantile", {"x", "q"}, {"out"}};
static const interface MEDIAN = {"lw_median", {"x", "q"}, {"out"}};

/* The output has q's axis, if there is one, and then the shape of a reduction. */
static bool has_quantile_shape(const shape *x, const shape *q, lw_axes axes, const shape *out) {
  if (q->rank > out->rank || (q->rank && q->length[0] != out->length[0])) {
    return false;
  }
  view reduced = {.shape.rank = out->rank - q->rank};
  memcpy(reduced.shape.length, out->length + q->rank, (size_t)reduced.shape.rank * sizeof(int64_t));
  return lw__restore_axes(&reduced, x, axes) == LW_OK;
}

static lw_status quantile(job_call *call, const interface *names, const lw_tensor *x,
                          const lw_tensor *q, lw_axes axes, const lw_tensor *out,
                          const lw_options *options) {
  enum { X, Q, OUT };
  const report *to = &call->report;
  TRY(lw__begin_job(call, names, (const lw_tensor *[]){x, q, out}, 2, 1, false, options));
  const view *operands = call->operands;
  const lw_axes every = every_axis(x->rank);
  axes = axes == LW_ALL_AXES ? every : axes;
  TRY(lw__expect_axes(to, X, axes));
  EXPECT(to, axes == every || __builtin_popcount(axes) == 1, LW_ERROR_AXIS, NO_OPERAND,
         "axes must be one axis or all, but is {axes}", .axes = axes);
  const lw_dtype terms = value_dtype(&operands[X]);
  TRY(lw__expect_dtypes(to, Q, TYPE_BIT(LW_F64)));
  TRY(lw__expect_dtypes(to, OUT, TYPE_BIT(is_float(terms) ? terms : LW_F64)));
  EXPECT(to, q->rank <= 1, LW_ERROR_SHAPE, Q, "must have rank 0 or 1");
  EXPECT(to, has_quantile_shape(&operands[X].shape, &operands[Q].shape, axes, &operands[OUT].shape),
         LW_ERROR_SHAPE, OUT,
         q->rank ? "must have the axis of {other}, and then the shape {reduced}"
                 : "must have the shape {reduced}",
         .other = Q, .shape = &operands[X].shape, .axes = axes);
  const lw_status outcome = lw__quantile(&call->job, axes, call->options->skip_nan);
  EXPECT(to, outcome != LW_ERROR_OPTION, LW_ERROR_OPTION, Q, "has a value that is not from 0 to 1");
  return lw__end_job(call, outcome);
}

lw_status lw_quantile(const lw_tensor *x, const lw_tensor *q, lw_axes axes, const lw_tensor *out,
                      const lw_options *options) {
  job_call call;
  return quantile(running(&call), &QUANTILE, x, q, axes, out, options);
}

size_t lw_quantile_workspace_size(const lw_tensor *x, const lw_tensor *q, lw_axes axes,
                                  const lw_tensor *out, const lw_options *options) {
  job_call call;
  return lw__workspace_size(&call, quantile(measuring(&call), &QUANTILE, x, q, axes, out, options));
}

static const double HALF = 0.5;
static const lw_tensor MIDDLE = {.data = (void *)&HALF, .dtype = LW_F64};

lw_status lw_median(const lw_tensor *x, lw_axes axes, const lw_tensor *out,
                    const lw_options *options) {
  job_call call;
  return quantile(running(&call), &MEDIAN, x, &MIDDLE, axes, out, options);
}

size_t lw_median_workspace_size(const lw_tensor *x, lw_axes axes, const lw_tensor *out,
                                const lw_options *options) {
  job_call call;
  return lw__workspace_size(&call,
                            quantile(measuring(&call), &MEDIAN, x, &MIDDLE, axes, out, options));
}
