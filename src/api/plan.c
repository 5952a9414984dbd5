/* The public functions that make a program's plan. */
#include "api/plan.h"

#include "check/signature.h"
#include "plan/memory.h"
#include "plan/reuse.h"

/* More gains nothing, and each part of a run would need as much. */
enum { MOST_SCRATCH_BYTES = 1 << 20 };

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
  needs.scratch_bytes += size.operands * sizeof(view); /* For lw_bind to read them into. */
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

lw_status lw__make_passes(lw_plan *made) {
  context call = made->planning;
  made->is_for_empty_slices = false;
  return lw__plan_request(&call, &made->planned, &made->passes);
}

/* Checks all but that the tensors have data, and puts all but the passes in the workspace. */
static lw_status begin_plan(const report *to, const lw_program *program, void *workspace,
                            size_t workspace_size, lw_plan **plan) {
  TRY(lw__expect_counts(to, program));
  EXPECT_POINTER(to, workspace);
  const memory_needs needs = needs_of(program);
  const uint64_t needed = needs.plan_bytes + needs.scratch_bytes;
  EXPECT(to, workspace_size >= needed, LW_ERROR_WORKSPACE, NO_OPERAND,
         "workspace_size is {size}, but the program needs {limit} bytes", .size = workspace_size,
         .limit = (int64_t)needed);
  const size_t split = (size_t)needs.plan_bytes;
  const size_t most_scratch = MAX((size_t)needs.scratch_bytes, MOST_SCRATCH_BYTES);
  pool memory = pool_of(workspace, split);
  const pool scratch = pool_of(memory.end, MIN(workspace_size - split, most_scratch));

  lw_plan *made = *plan = TAKE(&memory, lw_plan, 1);
  REQUIRE(made, LW_ERROR_WORKSPACE);
  made->operands = TAKE(&memory, binding, program->input_count + program->result_count);
  TRY(lw__read_program(to, program, &made->planned, &memory));
  TRY(lw__accept_tensors(to, &made->planned, scratch));
  made->planning =
      (context){.backend = lw__current_backend(), .memory = memory, .scratch = scratch};
  lw__point_plan(made, &made->planned);
  return LW_OK;
}

lw_status lw_prepare(const lw_program *program, const lw_tensor *inputs, const lw_tensor *outputs,
                     void *workspace, size_t workspace_size, lw_plan **plan) {
  const report silent = lw__program_report(program, inputs, outputs, NULL);
  REQUIRE(plan, LW_ERROR_NULL);
  lw_plan *made;
  TRY(begin_plan(&silent, program, workspace, workspace_size, &made));
  made->planning.flexible = lw__likely_flexible(&made->planned);
  TRY(lw__make_passes(made));
  *plan = made;
  return LW_OK;
}

/* A plan for these tensors alone. */
static lw_status plan_once(const report *to, const lw_program *program, void *workspace,
                           size_t workspace_size, lw_plan **plan) {
  TRY(begin_plan(to, program, workspace, workspace_size, plan));
  TRY(lw__expect_data(to, &(*plan)->planned));
  return pass_on(to, lw__make_passes(*plan));
}

lw_status lw_explain(const lw_program *program, const lw_tensor *inputs, const lw_tensor *outputs,
                     void *workspace, size_t workspace_size, lw_error *error) {
  const report to = lw__program_report(program, inputs, outputs, error);
  lw_plan *discarded;
  clear_error(error);
  return plan_once(&to, program, workspace, workspace_size, &discarded);
}

lw_status lw_run(const lw_program *program, const lw_tensor *inputs, const lw_tensor *outputs,
                 void *workspace, size_t workspace_size) {
  const report silent = lw__program_report(program, inputs, outputs, NULL);
  lw_plan *made;
  TRY(plan_once(&silent, program, workspace, workspace_size, &made));
  return lw_execute(made);
}
