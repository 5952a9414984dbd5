/* The public functions for fused programs. */
#include "api/call.h"
#include "check/signature.h"
#include "plan/memory.h"
#include "status.h"

struct lw_plan {
  const plan *passes;
  const binding *operands;
  char *frame;
};

static lw_status check_counts(const lw_program *program) {
  REQUIRE(program, LW_ERROR_NULL);
  REQUIRE(program->input_count >= 1 && program->input_count <= LW_MAX_INPUTS &&
              program->step_count <= LW_MAX_STEPS && program->result_count >= 1 &&
              program->result_count <= LW_MAX_RESULTS,
          LW_ERROR_PROGRAM);
  return program->results && (program->steps || !program->step_count) ? LW_OK : LW_ERROR_NULL;
}

static bool names_step(int32_t name, size_t steps_so_far) {
  return name >= LW_STEP(0) && (size_t)(name - LW_STEP(0)) < steps_so_far;
}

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
  if (check_counts(program) != LW_OK) {
    return 0;
  }
  const memory_needs needs = needs_of(program);
  return (size_t)MIN(needs.plan_bytes + needs.scratch_bytes, SIZE_MAX);
}

static lw_status read_name(const lw_program *program, int32_t name, size_t steps_so_far,
                           value_id *id) {
  const bool is_input = name >= 0 && (size_t)name < program->input_count;
  REQUIRE(is_input || names_step(name, steps_so_far), LW_ERROR_PROGRAM);
  *id = (value_id)(is_input ? (size_t)name : program->input_count + (size_t)(name - LW_STEP(0)));
  return LW_OK;
}

static lw_status read_step(const lw_program *program, size_t index, instruction *read) {
  const lw_step *step = &program->steps[index];
  const signature rules = lw__signature(step->op);
  REQUIRE(rules.form != FORM_UNKNOWN, LW_ERROR_OP);
  const lw_step_options *options = &step->options;
  REQUIRE((options->dtype == NO_DTYPE || is_total(step->op) || gives_index(step->op)) &&
              (step->reserved[1] == 0 || takes_ddof(step->op)) && options->reserved == 0,
          LW_ERROR_OPTION);
  *read = (instruction){.ddof = options->ddof,
                        .op = step->op,
                        .dtype = step->op == LW_CAST ? step->dtype : options->dtype,
                        .axes = step->axes,
                        .skip_nan = step->skip_nan};
  for (size_t at = 0; at < rules.arity; at++) {
    TRY(read_name(program, step->operands[at], index, &read->operands[at]));
  }
  return LW_OK;
}

static lw_status read_program(const lw_program *program, request *r, pool *memory) {
  instruction *instructions = TAKE(memory, instruction, program->step_count);
  value_id *results = TAKE(memory, value_id, program->result_count);
  *r = (request){.instructions = instructions,
                 .results = results,
                 .operands = TAKE(memory, view, program->input_count + program->result_count),
                 .input_count = program->input_count,
                 .instruction_count = program->step_count,
                 .result_count = program->result_count};
  for (size_t index = 0; index < program->step_count; index++) {
    TRY(read_step(program, index, &instructions[index]));
  }
  for (size_t index = 0; index < program->result_count; index++) {
    TRY(read_name(program, program->results[index], program->step_count, &results[index]));
  }
  return LW_OK;
}

lw_status lw_prepare(const lw_program *program, const lw_tensor *inputs, const lw_tensor *outputs,
                     void *workspace, size_t workspace_size, lw_plan **plan) {
  TRY(check_counts(program));
  REQUIRE(inputs && outputs && workspace && plan, LW_ERROR_NULL);
  const memory_needs needs = needs_of(program);
  REQUIRE(workspace_size >= needs.plan_bytes + needs.scratch_bytes, LW_ERROR_WORKSPACE);
  const size_t split = (size_t)needs.plan_bytes;
  context call = {.backend = lw__current_backend(),
                  .memory = pool_of(workspace, split),
                  .scratch = pool_of((char *)workspace + split, workspace_size - split)};

  const size_t count = program->input_count + program->result_count;
  lw_plan *made = TAKE(&call.memory, lw_plan, 1);
  binding *operands = TAKE(&call.memory, binding, count);
  request r;
  TRY(read_program(program, &r, &call.memory));
  for (size_t index = 0; index < count; index++) {
    const bool is_input = index < program->input_count;
    TRY(lw__view_of(is_input ? &inputs[index] : &outputs[index - program->input_count],
                    &r.operands[index]));
    operands[index] = binding_of(&r.operands[index]);
  }
  TRY(lw__check_request(&r, call.scratch));
  TRY(lw__plan_request(&call, &r, &made->passes));
  made->operands = operands;
  made->frame = take(&call.scratch, 0, MAX_VECTOR_BYTES);
  *plan = made;
  return LW_OK;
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
