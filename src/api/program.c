#include "api/program.h"

#include "check/signature.h"
#include "status.h"

lw_status lw__check_counts(const lw_program *program) {
  REQUIRE(program, LW_ERROR_NULL);
  REQUIRE(program->input_count >= 1 && program->input_count <= LW_MAX_INPUTS &&
              program->step_count <= LW_MAX_STEPS && program->result_count >= 1 &&
              program->result_count <= LW_MAX_RESULTS,
          LW_ERROR_PROGRAM);
  return program->results && (program->steps || !program->step_count) ? LW_OK : LW_ERROR_NULL;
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

lw_status lw__read_program(const lw_program *program, const lw_tensor *inputs,
                           const lw_tensor *outputs, request *r, pool *memory) {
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
  for (size_t index = 0; index < program->input_count + program->result_count; index++) {
    const bool is_input = index < program->input_count;
    TRY(lw__view_of(is_input ? &inputs[index] : &outputs[index - program->input_count],
                    &r->operands[index]));
  }
  return LW_OK;
}
