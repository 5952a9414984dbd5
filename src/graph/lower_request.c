/* Lowers a request, one instruction at a time. */
#include "check/signature.h"
#include "graph/lower.h"
#include "graph/unroll.h"

static value lower_instruction(graph *g, const instruction *step, const value values[]) {
  const signature rules = lw__signature(step->op);
  value operands[3] = {{0}};
  lw_dtype dtypes[3] = {NO_DTYPE};
  for (size_t at = 0; at < rules.arity; at++) {
    operands[at] = values[step->operands[at]];
    dtypes[at] = operands[at].dtype;
  }
  const lw_dtype result = lw__result_dtype(step, dtypes);
  switch (rules.form) {
  case FORM_REDUCTION:
    return lw__lower_reduction(g, step, operands, result);
  case FORM_NORMALIZATION:
    return lw__lower_normalization(g, step->op, operands[0]);
  default:
    return lw__lower_elementwise(g, step->op, operands, result);
  }
}

bool lw__lower_request(graph *g, const request *r, const backend *table, lw_axes flexible,
                       pool scratch, bool is_roomy) {
  value *values = TAKE(&scratch, value, r->input_count + r->instruction_count);
  lw__start_graph(g, scratch);
  if (!values || !g->capacity) {
    return false;
  }
  g->backend = table;
  g->operands = r->operands;
  g->shape = r->shape;
  g->axes = r->axes;
  g->flexible = flexible;
  g->slice_length = lw__count(&r->shape, r->axes);
  /* Very short slices gain more from being unrolled. Among other steps, long ones gain more from
   * passes that share their mean. */
  g->may_take_whole_slices = is_roomy && g->slice_length > MOST_CHANNELS &&
                             (g->slice_length <= FOLD_ROWS || r->instruction_count == 1);

  for (size_t id = 0; id < r->input_count; id++) {
    values[id] = lw__load(g, id);
  }
  for (size_t index = 0; index < r->instruction_count; index++) {
    values[r->input_count + index] = lower_instruction(g, &r->instructions[index], values);
  }
  for (size_t index = 0; index < r->result_count; index++) {
    const size_t operand = r->input_count + index;
    const value result = values[r->results[index]];
    if (lw__count(&r->operands[operand].shape, LW_ALL_AXES) > 0) {
      lw__store(g, operand,
                r->activation ? lw__lower_activation(g, result, r->activation) : result);
    }
  }
  lw__merge_stores(g);
  return !g->overflowed;
}
