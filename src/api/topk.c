/* The public functions of top-k. */
#include "algorithms/topk.h"
#include "api/call.h"
#include "status.h"

/* The heaps for up to this k fit on the stack. */
enum { MOST_WITHOUT_WORKSPACE = 256 };

size_t lw_topk_workspace_size(size_t k) {
  const size_t each = lw__topk.bytes_per_selected;
  return k <= MOST_WITHOUT_WORKSPACE ? 0 : MIN(k, SIZE_MAX / each - 1) * each + sizeof(uint64_t);
}

lw_status lw_topk(const lw_tensor *x, int axis, const lw_tensor *values, const lw_tensor *indices,
                  const lw_options *options) {
  single_call call;
  TRY(lw__begin_call(&call, OP_TOPK_VALUES, (const lw_tensor *[]){x, values, indices}, 1, 2,
                     options));
  instruction *step = call.instructions;
  TRY(lw__single_axis(axis, x->rank, &step->axes));
  step->smallest = call.options->smallest;
  step->skip_nan = call.options->skip_nan;
  step->algorithm = &lw__topk;
  step[1] = step[0];
  step[1].op = OP_TOPK_INDICES;

  const shape *selected = &call.operands[1].shape;
  const int64_t k = lw__count(selected, step->axes);
  if (k > MOST_WITHOUT_WORKSPACE && k <= lw__count(&call.operands[0].shape, step->axes) &&
      lw__count(selected, LW_ALL_AXES) > 0) {
    REQUIRE(call.options->workspace, LW_ERROR_WORKSPACE);
    call.carried = pool_of(call.options->workspace, call.options->workspace_size);
    REQUIRE(take(&call.carried, 0, sizeof(uint64_t)) && room_in(&call.carried), LW_ERROR_WORKSPACE);
  }
  return lw__finish_call(&call);
}
