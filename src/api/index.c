/* The public functions for look-ups, counts and scans. */
#include "algorithms/index/index.h"
#include "api/job_call.h"

/* For a vector of indices into `length` elements. A count is an index into one more. */
static lw_status expect_index_vector(const report *to, size_t operand, int64_t length) {
  TRY(lw__expect_index_dtype(to, operand, length));
  return lw__expect_rank(to, operand, 1);
}

static lw_status expect_few_bins(const report *to, size_t operand) {
  EXPECT(to, tensor_of(to, operand)->shape[0] <= INT32_MAX, LW_ERROR_SIZE, operand,
         "may have at most {limit} bins", .limit = INT32_MAX);
  return LW_OK;
}

lw_status lw_take(const lw_tensor *x, const lw_tensor *indices, int axis, const lw_tensor *out,
                  const lw_options *options) {
  static const interface names = {"lw_take", {"x", "indices"}, {"out"}};
  enum { X, INDICES, OUT };
  job_call call;
  const report *to = &call.report;
  TRY(lw__begin_job(running(&call), &names, (const lw_tensor *[]){x, indices, out}, 2, 1, false,
                    options));
  TRY(lw__read_axis(to, X, &axis));
  TRY(lw__expect_dtypes(to, INDICES, TYPES_INTEGER));
  TRY(lw__expect_copy_of(to, OUT, X));
  shape taken = {.rank = x->rank - 1 + indices->rank};
  EXPECT(to, taken.rank <= LW_MAX_RANK, LW_ERROR_SHAPE, INDICES,
         "would give a result of rank {given}, but the most is {limit}", .given = taken.rank,
         .limit = LW_MAX_RANK);
  for (int at = 0; at < taken.rank; at++) {
    taken.length[at] = at < axis                   ? x->shape[at]
                       : at < axis + indices->rank ? indices->shape[at - axis]
                                                   : x->shape[at + 1 - indices->rank];
  }
  TRY(lw__expect_shape(to, OUT, &taken));
  const lw_status outcome = lw__take(&call.job, axis, call.options->clamp, NULL);
  EXPECT(to, outcome != LW_ERROR_RANGE, LW_ERROR_RANGE, INDICES,
         "has {element}, which is out of range for an axis of length {limit}",
         .given = call.job.answer, .limit = x->shape[axis]);
  return lw__end_job(&call, outcome);
}

/* Counts the mask, and shortens an axis of the output, if there is one, to that. */
static lw_status fit_to_mask(job_call *call, size_t output, int axis, size_t *count) {
  const report *to = &call->report;
  job *j = &call->job;
  EXPECT_POINTER(to, count);
  TRY(lw__end_job(call, lw__count_nonzero(j)));
  EXPECT(to, (uint64_t)j->answer == (size_t)j->answer, LW_ERROR_SIZE, 0,
         "has {given} elements that aren't 0, which a size_t can't count", .given = j->answer);
  *count = (size_t)j->answer;
  j->claimed = 0;
  if (output != NO_OPERAND) {
    int64_t *length = &call->operands[output].shape.length[axis];
    EXPECT(to, j->answer <= *length, LW_ERROR_SHAPE, output,
           "is too short on axis {given}: the count of the mask is {limit}", .given = axis,
           .limit = j->answer);
    *length = j->answer;
  }
  return LW_OK;
}

lw_status lw_nonzero(const lw_tensor *mask, const lw_tensor *out, size_t *count,
                     const lw_options *options) {
  static const interface names = {"lw_nonzero", {"mask"}, {"out"}};
  enum { MASK, OUT };
  job_call call;
  TRY(lw__begin_job(running(&call), &names, (const lw_tensor *[]){mask, out}, 1, out != NULL, false,
                    options));
  if (!out) {
    return fit_to_mask(&call, NO_OPERAND, 0, count);
  }
  TRY(expect_index_vector(&call.report, OUT, lw__count(&call.operands[MASK].shape, LW_ALL_AXES)));
  TRY(fit_to_mask(&call, OUT, 0, count));
  return lw__end_job(&call, lw__nonzero(&call.job));
}

lw_status lw_compress(const lw_tensor *mask, const lw_tensor *x, int axis, const lw_tensor *out,
                      size_t *count, const lw_options *options) {
  static const interface names = {"lw_compress", {"mask", "x"}, {"out"}};
  enum { MASK, X, OUT };
  job_call call;
  const report *to = &call.report;
  TRY(lw__begin_job(running(&call), &names, (const lw_tensor *[]){mask, x, out}, 2, 1, false,
                    options));
  TRY(lw__read_axis(to, X, &axis));
  TRY(lw__expect_dtypes(to, MASK, TYPE_BIT(LW_U8)));
  TRY(lw__expect_copy_of(to, OUT, X));
  EXPECT(to, mask->rank == 1 && mask->shape[0] == x->shape[axis], LW_ERROR_SHAPE, MASK,
         "must have the shape [{limit}], for axis {given} of {other}", .limit = x->shape[axis],
         .given = axis, .other = X);
  TRY(lw__expect_shape_but(to, OUT, X, LW_AXIS(axis)));
  TRY(fit_to_mask(&call, OUT, axis, count));
  return lw__end_job(&call, lw__compress(&call.job, axis, NULL));
}

static lw_status bincount(job_call *call, const lw_tensor *keys, const lw_tensor *weights,
                          const lw_tensor *out, const lw_options *options) {
  static const interface names = {"lw_bincount", {"keys", "weights"}, {"out"}};
  enum { KEYS, WEIGHTS };
  const size_t output = weights ? 2 : 1;
  const report *to = &call->report;
  TRY(lw__begin_job(call, &names, (const lw_tensor *[]){keys, weights ? weights : out, out}, output,
                    1, false, options));
  TRY(lw__expect_dtypes(to, KEYS, TYPES_INTEGER));
  TRY(lw__expect_rank(to, KEYS, 1));
  if (weights) {
    TRY(lw__expect_dtypes(to, output, TYPE_BIT(LW_F64)));
    EXPECT(to, (weights->rank == 1 || weights->rank == 2) && weights->shape[0] == keys->shape[0],
           LW_ERROR_SHAPE, WEIGHTS,
           "must have the shape [{limit}] or [{limit}, d], as the count of keys is {limit}",
           .limit = keys->shape[0]);
    TRY(lw__expect_shape_but(to, output, WEIGHTS, LW_AXIS(0)));
  } else {
    TRY(expect_index_vector(to, output, keys->shape[0] + 1));
  }
  TRY(expect_few_bins(to, output));
  const lw_status outcome = lw__bincount(&call->job, weights != NULL);
  EXPECT(to, outcome != LW_ERROR_RANGE, LW_ERROR_RANGE, KEYS,
         "has {element}, which is out of range for {other}", .given = call->job.answer,
         .other = output);
  return lw__end_job(call, outcome);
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
  static const interface names = {"lw_histogram", {"x"}, {"counts", "edges"}};
  enum { X, COUNTS, EDGES };
  const report *to = &call->report;
  TRY(lw__begin_job(call, &names, (const lw_tensor *[]){x, counts, edges}, 1, edges ? 2 : 1, false,
                    options));
  TRY(expect_index_vector(to, COUNTS, lw__count(&call->operands[X].shape, LW_ALL_AXES) + 1));
  const int64_t bins = counts->shape[0];
  EXPECT(to, bins > 0, LW_ERROR_SHAPE, COUNTS, "must have a bin");
  TRY(expect_few_bins(to, COUNTS));
  if (edges) {
    TRY(lw__expect_dtypes(to, EDGES, TYPE_BIT(LW_F64)));
    TRY(lw__expect_shape(to, EDGES, &(shape){1, {bins + 1}}));
  }
  const lw_status outcome = lw__histogram(&call->job, range, edges != NULL);
  EXPECT(to, outcome != LW_ERROR_OPTION, LW_ERROR_OPTION, range ? NO_OPERAND : X,
         "{name} doesn't give {limit} edges that are finite and increasing",
         .name = range ? "range" : "has a range that", .limit = bins + 1);
  return lw__end_job(call, outcome);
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
  static const interface names = {"lw_cumsum", {"x"}, {"out"}};
  enum { X, OUT };
  job_call call;
  const report *to = &call.report;
  TRY(lw__begin_job(running(&call), &names, (const lw_tensor *[]){x, out}, 1, 1, true, options));
  TRY(lw__read_axis(to, X, &axis));
  TRY(lw__expect_total(to, OUT, LW_SUM, X));
  TRY(expect_shape_of(to, OUT, X));
  return lw__end_job(&call, lw__cumsum(&call.job, axis));
}
