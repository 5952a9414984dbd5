/* Lowers and plans a program that has been checked. */
#include "check/request.h"
#include "check/signature.h"
#include "graph/lower.h"
#include "status.h"

static value lower_step(graph *g, const lw_program *program, const lw_step *step,
                        const value values[]) {
  const signature rules = lw__signature(step->op);
  value operands[3] = {{0}};
  lw_dtype dtypes[3] = {NO_DTYPE};
  for (size_t at = 0; at < rules.arity; at++) {
    operands[at] = values[value_index(program, step->operands[at])];
    dtypes[at] = operands[at].dtype;
  }
  const lw_dtype result = lw__result_dtype(step, dtypes);
  return rules.form == FORM_REDUCTION
             ? lw__lower_reduction(g, step->op, operands, step->skip_nan, result)
             : lw__lower_elementwise(g, step->op, operands, result);
}

lw_status lw__plan_request(context *call, const request *r, lw_plan **plan) {
  const lw_program *program = r->program;
  context lowering = *call;
  value *values = TAKE(&lowering.scratch, value, program->input_count + program->step_count);
  REQUIRE(values, LW_ERROR_WORKSPACE);
  graph g;
  lw__start_graph(&g, &lowering, r->operands, &r->shape, r->axes);
  for (size_t index = 0; index < program->input_count; index++) {
    values[index] = lw__load(&g, index);
  }
  for (size_t index = 0; index < program->step_count; index++) {
    values[program->input_count + index] = lower_step(&g, program, &program->steps[index], values);
  }
  for (size_t index = 0; index < program->result_count; index++) {
    const size_t operand = program->input_count + index;
    const value result = values[value_index(program, program->results[index])];
    if (lw__count(&r->operands[operand].shape, LW_ALL_AXES) > 0) {
      lw__store(&g, operand, r->activates ? lw__lower_activation(&g, result, r->options) : result);
    }
  }
  return lw__plan(call, &g, plan);
}
