/* The public functions of top-k. */
#include "algorithms/sort/sort.h"
#include "api/job_call.h"

/* Up to this k, the job's room on the stack is promised to be enough. */
enum { MOST_WITHOUT_WORKSPACE = 256, BYTES_PER_VALUE = 24 };

size_t lw_topk_workspace_size(size_t k) {
  const size_t most = SIZE_MAX / BYTES_PER_VALUE - 1;
  return k <= MOST_WITHOUT_WORKSPACE ? 0 : MIN(k, most) * BYTES_PER_VALUE + sizeof(uint64_t);
}

lw_status lw_topk(const lw_tensor *x, int axis, const lw_tensor *values, const lw_tensor *indices,
                  const lw_options *options) {
  static const interface names = {"lw_topk", {"x"}, {"values", "indices"}};
  enum { X, VALUES, INDICES };
  job_call call;
  const report *to = &call.report;
  TRY(lw__begin_job(running(&call), &names, (const lw_tensor *[]){x, values, indices}, 1, 2, false,
                    options));
  TRY(lw__read_axis(to, X, &axis));
  const int64_t length = x->shape[axis];
  TRY(lw__expect_dtype_of(to, VALUES, X));
  TRY(lw__expect_index_dtype(to, INDICES, length));
  TRY(lw__expect_shape_but(to, VALUES, X, LW_AXIS(axis)));
  const shape *selected = &call.operands[VALUES].shape;
  const int64_t k = selected->length[axis];
  EXPECT(to, k <= length, LW_ERROR_SHAPE, VALUES, "is longer than {other} on axis {given}",
         .other = X, .given = axis);
  TRY(expect_shape_of(to, INDICES, VALUES));

  /* A call that the stack happens to have room for is held to the promise too. */
  const size_t given = call.options->workspace ? call.options->workspace_size : 0;
  if (k > MOST_WITHOUT_WORKSPACE && given / BYTES_PER_VALUE < (uint64_t)k &&
      lw__count(selected, LW_ALL_AXES) > 0) {
    return lw__refuse_workspace(&call, lw_topk_workspace_size((size_t)MIN((uint64_t)k, SIZE_MAX)));
  }
  const lw_options *chosen = call.options;
  return lw__end_job(&call, lw__top(&call.job, axis, chosen->smallest, chosen->skip_nan));
}
