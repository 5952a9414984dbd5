/* The public functions that plan and run programs. */
#include "api/call.h"
#include "api/program.h"
#include "check/signature.h"
#include "plan/memory.h"
#include "status.h"

struct lw_plan {
  const plan *passes;
  const binding *operands;
  char *frame;
};

/* The workspace holds the request and the plan, and then the scratch. */
static memory_needs needs_of(const lw_program *program) {
  request_size size = {.operands = program->input_count + program->result_count};
  for (size_t index = 0; index < program->step_count; index++) {
    const lw_step *step = &program->steps[index];
    size_t reduced_operands = 0;
    for (size_t at = 0; at < lw__signature(step->op).arity; at++) {
      const int32_t name = step->operands[at];
      reduced_operands +=
          names_step(name, index) &&
          lw__signature(program->steps[name - LW_STEP(0)].op).form == FORM_REDUCTION;
    }
    lw__add_to_size(&size, step->op, reduced_operands);
  }
  memory_needs needs = lw__needs_of_size(&size);
  needs.plan_bytes += sizeof(lw_plan) + size.operands * (sizeof(view) + sizeof(binding)) +
                      program->step_count * sizeof(instruction) +
                      LW_MAX_RESULTS * sizeof(value_id) + MAX_VECTOR_BYTES;
  return needs;
}

size_t lw_program_workspace_size(const lw_program *program) {
  const report silent = lw__program_report(program, NULL, NULL, NULL);
  if (lw__expect_counts(&silent, program) != LW_OK) {
    return 0;
  }
  const memory_needs needs = needs_of(program);
  return (size_t)MIN(needs.plan_bytes + needs.scratch_bytes, SIZE_MAX);
}

static lw_status prepare(const lw_program *program, const lw_tensor *inputs,
                         const lw_tensor *outputs, void *workspace, size_t workspace_size,
                         lw_plan **plan, lw_error *error) {
  const report to = lw__program_report(program, inputs, outputs, error);
  TRY(lw__expect_counts(&to, program));
  EXPECT_POINTER(&to, inputs);
  EXPECT_POINTER(&to, outputs);
  EXPECT_POINTER(&to, workspace);
  EXPECT_POINTER(&to, plan);
  const memory_needs needs = needs_of(program);
  const uint64_t needed = needs.plan_bytes + needs.scratch_bytes;
  EXPECT(&to, workspace_size >= needed, LW_ERROR_WORKSPACE, NO_OPERAND,
         "workspace_size is {size}, but the program needs {limit} bytes", .size = workspace_size,
         .limit = (int64_t)needed);
  const size_t split = (size_t)needs.plan_bytes;
  context call = {.backend = lw__current_backend(),
                  .memory = pool_of(workspace, split),
                  .scratch = pool_of((char *)workspace + split, workspace_size - split)};

  const size_t count = program->input_count + program->result_count;
  lw_plan *made = TAKE(&call.memory, lw_plan, 1);
  binding *operands = TAKE(&call.memory, binding, count);
  request r;
  TRY(lw__read_request(&to, program, &r, &call.memory));
  for (size_t index = 0; index < count; index++) {
    operands[index] = binding_of(&r.operands[index]);
  }
  TRY(accept_request(&to, &r, call.scratch));
  TRY(pass_on(&to, lw__plan_request(&call, &r, &made->passes)));
  made->operands = operands;
  made->frame = take(&call.scratch, 0, MAX_VECTOR_BYTES);
  *plan = made;
  return LW_OK;
}

lw_status lw_prepare(const lw_program *program, const lw_tensor *inputs, const lw_tensor *outputs,
                     void *workspace, size_t workspace_size, lw_plan **plan) {
  return prepare(program, inputs, outputs, workspace, workspace_size, plan, NULL);
}

lw_status lw_explain(const lw_program *program, const lw_tensor *inputs, const lw_tensor *outputs,
                     void *workspace, size_t workspace_size, lw_error *error) {
  lw_plan *discarded;
  clear_error(error);
  return prepare(program, inputs, outputs, workspace, workspace_size, &discarded, error);
}

lw_status lw_execute(lw_plan *plan) {
  REQUIRE(plan, LW_ERROR_NULL);
  lw__run(plan->passes, plan->operands, plan->frame);
  return LW_OK;
}

lw_status lw_run(const lw_program *program, const lw_tensor *inputs, const lw_tensor *outputs,
                 void *workspace, size_t workspace_size) {
  lw_plan *prepared;
  TRY(lw_prepare(program, inputs, outputs, workspace, workspace_size, &prepared));
  return lw_execute(prepared);
}
