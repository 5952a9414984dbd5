/* The public functions for look-ups, counts and scans. */
#include "algorithms/index/index.h"
#include "api/job_call.h"
#include "check/signature.h"

static lw_status resolve_axis(int *axis, const view *x) {
  lw_axes axes;
  TRY(lw__single_axis(*axis, x->shape.rank, &axes));
  *axis = __builtin_ctz(axes);
  return LW_OK;
}

static lw_status check_integers(const view *operand) {
  return is_float(value_dtype(operand)) ? LW_ERROR_DTYPE : LW_OK;
}

/* For a vector of indices into `length` elements. A count is an index into one more. */
static lw_status check_index_vector(const view *out, int64_t length) {
  TRY(lw__check_index_dtype(value_dtype(out), length));
  return out->shape.rank == 1 ? LW_OK : LW_ERROR_SHAPE;
}

lw_status lw_take(const lw_tensor *x, const lw_tensor *indices, int axis, const lw_tensor *out,
                  const lw_options *options) {
  job_call call;
  TRY(lw__begin_job(running(&call), (const lw_tensor *[]){x, indices, out}, 2, 1, false, options));
  const view *operands = call.operands;
  TRY(resolve_axis(&axis, &operands[0]));
  TRY(check_integers(&operands[1]));
  TRY(lw__check_same_storage(&operands[2], &operands[0]));
  REQUIRE(out->rank == x->rank - 1 + indices->rank, LW_ERROR_SHAPE);
  for (int at = 0; at < out->rank; at++) {
    const int64_t length = at < axis                   ? x->shape[at]
                           : at < axis + indices->rank ? indices->shape[at - axis]
                                                       : x->shape[at + 1 - indices->rank];
    REQUIRE(out->shape[at] == length, LW_ERROR_SHAPE);
  }
  return lw__take(&call.job, axis, call.options->clamp, NULL);
}

/* Counts the mask, and shortens an axis of `out`, if there is one, to that. */
static lw_status fit_to_mask(job *j, view *out, int axis, size_t *count) {
  REQUIRE(count, LW_ERROR_NULL);
  TRY(lw__count_nonzero(j));
  REQUIRE((uint64_t)j->answer == (size_t)j->answer, LW_ERROR_SIZE);
  *count = (size_t)j->answer;
  j->claimed = 0;
  if (out) {
    REQUIRE(j->answer <= out->shape.length[axis], LW_ERROR_SHAPE);
    out->shape.length[axis] = j->answer;
  }
  return LW_OK;
}

lw_status lw_nonzero(const lw_tensor *mask, const lw_tensor *out, size_t *count,
                     const lw_options *options) {
  job_call call;
  TRY(lw__begin_job(running(&call), (const lw_tensor *[]){mask, out}, 1, out != NULL, false,
                    options));
  if (!out) {
    return fit_to_mask(&call.job, NULL, 0, count);
  }
  TRY(check_index_vector(&call.operands[1], lw__count(&call.operands[0].shape, LW_ALL_AXES)));
  TRY(fit_to_mask(&call.job, &call.operands[1], 0, count));
  return lw__nonzero(&call.job);
}

lw_status lw_compress(const lw_tensor *mask, const lw_tensor *x, int axis, const lw_tensor *out,
                      size_t *count, const lw_options *options) {
  job_call call;
  TRY(lw__begin_job(running(&call), (const lw_tensor *[]){mask, x, out}, 2, 1, false, options));
  view *operands = call.operands;
  TRY(resolve_axis(&axis, &operands[1]));
  REQUIRE(value_dtype(&operands[0]) == LW_U8, LW_ERROR_DTYPE);
  TRY(lw__check_same_storage(&operands[2], &operands[1]));
  REQUIRE(mask->rank == 1 && mask->shape[0] == x->shape[axis] && out->rank == x->rank,
          LW_ERROR_SHAPE);
  for (int at = 0; at < x->rank; at++) {
    REQUIRE(at == axis || out->shape[at] == x->shape[at], LW_ERROR_SHAPE);
  }
  TRY(fit_to_mask(&call.job, &operands[2], axis, count));
  return lw__compress(&call.job, axis, NULL);
}

static lw_status bincount(job_call *call, const lw_tensor *keys, const lw_tensor *weights,
                          const lw_tensor *out, const lw_options *options) {
  TRY(lw__begin_job(call, (const lw_tensor *[]){keys, weights ? weights : out, out},
                    weights ? 2 : 1, 1, false, options));
  TRY(check_integers(&call->operands[0]));
  REQUIRE(keys->rank == 1, LW_ERROR_SHAPE);
  if (weights) {
    REQUIRE(out->dtype == LW_F64, LW_ERROR_DTYPE);
    REQUIRE((weights->rank == 1 || weights->rank == 2) && weights->shape[0] == keys->shape[0] &&
                out->rank == weights->rank &&
                (out->rank == 1 || out->shape[1] == weights->shape[1]),
            LW_ERROR_SHAPE);
  } else {
    TRY(check_index_vector(&call->operands[1], keys->shape[0] + 1));
  }
  REQUIRE(out->shape[0] <= INT32_MAX, LW_ERROR_SIZE);
  return lw__bincount(&call->job, weights != NULL);
}

lw_status lw_bincount(const lw_tensor *keys, const lw_tensor *weights, const lw_tensor *out,
                      const lw_options *options) {
  job_call call;
  return bincount(running(&call), keys, weights, out, options);
}

size_t lw_bincount_workspace_size(const lw_tensor *keys, const lw_tensor *weights,
                                  const lw_tensor *out, const lw_options *options) {
  job_call call;
  return lw__workspace_size(&call, bincount(measuring(&call), keys, weights, out, options));
}

static lw_status histogram(job_call *call, const lw_tensor *x, const double *range,
                           const lw_tensor *counts, const lw_tensor *edges,
                           const lw_options *options) {
  TRY(lw__begin_job(call, (const lw_tensor *[]){x, counts, edges}, 1, edges ? 2 : 1, false,
                    options));
  TRY(check_index_vector(&call->operands[1], lw__count(&call->operands[0].shape, LW_ALL_AXES) + 1));
  REQUIRE(counts->shape[0] > 0, LW_ERROR_SHAPE);
  REQUIRE(counts->shape[0] <= INT32_MAX, LW_ERROR_SIZE);
  if (edges) {
    REQUIRE(edges->dtype == LW_F64, LW_ERROR_DTYPE);
    REQUIRE(edges->rank == 1 && edges->shape[0] == counts->shape[0] + 1, LW_ERROR_SHAPE);
  }
  return lw__histogram(&call->job, range, edges != NULL);
}

lw_status lw_histogram(const lw_tensor *x, const double *range, const lw_tensor *counts,
                       const lw_tensor *edges, const lw_options *options) {
  job_call call;
  return histogram(running(&call), x, range, counts, edges, options);
}

size_t lw_histogram_workspace_size(const lw_tensor *x, const double *range, const lw_tensor *counts,
                                   const lw_tensor *edges, const lw_options *options) {
  job_call call;
  return lw__workspace_size(&call, histogram(measuring(&call), x, range, counts, edges, options));
}

lw_status lw_cumsum(const lw_tensor *x, int axis, const lw_tensor *out, const lw_options *options) {
  job_call call;
  TRY(lw__begin_job(running(&call), (const lw_tensor *[]){x, out}, 1, 1, true, options));
  const view *operands = call.operands;
  TRY(resolve_axis(&axis, &operands[0]));
  const lw_dtype terms = value_dtype(&operands[0]);
  const lw_dtype totals = value_dtype(&operands[1]);
  REQUIRE(totals == lw__default_dtype(LW_SUM, terms) || holds_every_value(totals, terms),
          LW_ERROR_DTYPE);
  REQUIRE(lw__same_shape(&operands[0].shape, &operands[1].shape), LW_ERROR_SHAPE);
  return lw__cumsum(&call.job, axis);
}
