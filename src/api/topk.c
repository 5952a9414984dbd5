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
  job_call call;
  TRY(lw__begin_job(running(&call), (const lw_tensor *[]){x, values, indices}, 1, 2, false,
                    options));
  const view *input = &call.operands[0];
  const view *outputs = &call.operands[1];
  lw_axes axes;
  TRY(lw__single_axis(axis, input->shape.rank, &axes));
  axis = __builtin_ctz(axes);
  const int64_t length = input->shape.length[axis];
  REQUIRE(value_dtype(&outputs[0]) == value_dtype(input), LW_ERROR_DTYPE);
  TRY(lw__check_index_dtype(value_dtype(&outputs[1]), length));

  shape selected = input->shape;
  const int64_t k = selected.length[axis] = lw__count(&outputs[0].shape, axes);
  REQUIRE(k <= length && lw__same_shape(&outputs[0].shape, &selected) &&
              lw__same_shape(&outputs[1].shape, &selected),
          LW_ERROR_SHAPE);
  /* A call that the stack happens to have room for is held to the promise too. */
  const size_t given = call.options->workspace ? call.options->workspace_size : 0;
  REQUIRE(k <= MOST_WITHOUT_WORKSPACE || given / BYTES_PER_VALUE >= (uint64_t)k ||
              lw__count(&selected, LW_ALL_AXES) == 0,
          LW_ERROR_WORKSPACE);
  return lw__top(&call.job, axis, call.options->smallest, call.options->skip_nan);
}
