/* The public functions for fused programs. */
#include "check/request.h"
#include "status.h"

/* The most nodes that lowering makes for an operand and for a step. */
enum { NODES_PER_OPERAND = 4, NODES_PER_STEP = 10 };

static size_t operand_count(const lw_program *program) {
  return program->input_count + program->result_count;
}

static size_t plan_bytes(const lw_program *program) {
  const size_t operands = operand_count(program);
  const size_t nodes = NODES_PER_OPERAND * operands + NODES_PER_STEP * program->step_count;
  return sizeof(lw_plan) + operands * (sizeof(view) + sizeof(uint64_t)) +
         nodes * (MAX(sizeof(stream), sizeof(step)) + sizeof(char *)) +
         2 * program->result_count * sizeof(reduction) + MAX_VECTOR_BYTES;
}

/* Room for full-size blocks in a short program, small ones in any, and two reducers a result. */
static size_t scratch_bytes(const lw_program *program) {
  enum { BASE = 32768, PER_RESULT = 10240 };
  return BASE + PER_RESULT * program->result_count +
         MAX_STEP_BYTES * (NODES_PER_OPERAND * operand_count(program) + 3 * program->step_count);
}

size_t lw_program_workspace_size(const lw_program *program) {
  return lw__check_program_size(program) == LW_OK ? plan_bytes(program) + scratch_bytes(program)
                                                  : 0;
}

lw_status lw_prepare(const lw_program *program, const lw_tensor *inputs, const lw_tensor *outputs,
                     void *workspace, size_t workspace_size, lw_plan **plan) {
  TRY(lw__check_program_size(program));
  REQUIRE(inputs && outputs && workspace && plan, LW_ERROR_NULL);
  REQUIRE(workspace_size >= lw_program_workspace_size(program), LW_ERROR_WORKSPACE);
  const size_t split = plan_bytes(program);
  context call = {.backend = lw__current_backend(),
                  .memory = pool_of(workspace, split),
                  .scratch = pool_of((char *)workspace + split, workspace_size - split)};

  const size_t count = operand_count(program);
  request r = {.program = program, .operands = TAKE(&call.memory, view, count)};
  uint64_t *addresses = TAKE(&call.memory, uint64_t, count);
  for (size_t index = 0; index < count; index++) {
    const bool is_input = index < program->input_count;
    TRY(lw__view_of(is_input ? &inputs[index] : &outputs[index - program->input_count],
                    &r.operands[index]));
    addresses[index] = r.operands[index].address;
  }
  TRY(lw__check_request(&call, &r));
  lw_plan *made;
  TRY(lw__plan_request(&call, &r, &made));
  made->addresses = addresses;
  *plan = made;
  return LW_OK;
}

lw_status lw_execute(lw_plan *plan) {
  REQUIRE(plan, LW_ERROR_NULL);
  lw__run(plan, plan->addresses);
  return LW_OK;
}

lw_status lw_run(const lw_program *program, const lw_tensor *inputs, const lw_tensor *outputs,
                 void *workspace, size_t workspace_size) {
  lw_plan *plan;
  TRY(lw_prepare(program, inputs, outputs, workspace, workspace_size, &plan));
  return lw_execute(plan);
}
