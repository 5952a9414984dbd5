#include "api/program.h"

#include "check/signature.h"

const int32_t lw__failed_build = 0;

report lw__program_report(const lw_program *program, const lw_tensor *inputs,
                          const lw_tensor *outputs, lw_error *error) {
  static const interface names = {NULL, {"inputs"}, {"outputs"}};
  report call = report_for(&names, error);
  call.inputs[0] = inputs;
  call.outputs[0] = outputs;
  call.has_input_array = call.has_output_array = true;
  call.input_count = program ? program->input_count : 0;
  return call;
}

static lw_status expect_count(const report *to, const char *name, size_t count, size_t least,
                              size_t most) {
  EXPECT(to, count >= least, LW_ERROR_PROGRAM, NO_OPERAND, "the program has no {name}",
         .name = name);
  EXPECT(to, count <= most, LW_ERROR_PROGRAM, NO_OPERAND,
         "the program has {size} {name}, but may have {limit}", .name = name, .size = count,
         .limit = (int64_t)most);
  return LW_OK;
}

lw_status lw__expect_counts(const report *to, const lw_program *program) {
  EXPECT_POINTER(to, program);
  if (program->results == &lw__failed_build) {
    const lw_error *mistake = (const void *)program->steps;
    if (to->error) {
      *to->error = *mistake;
    }
    return mistake->status;
  }
  TRY(expect_count(to, "inputs", program->input_count, 1, LW_MAX_INPUTS));
  TRY(expect_count(to, "steps", program->step_count, 0, LW_MAX_STEPS));
  TRY(expect_count(to, "results", program->result_count, 1, LW_MAX_RESULTS));
  EXPECT_POINTER(to, program->results);
  if (program->step_count > 0) {
    EXPECT_POINTER(to, program->steps);
  }
  return LW_OK;
}

/* The name is element `at` of the array `field`. */
static lw_status read_name(const report *to, const char *field, size_t at, int32_t name,
                           size_t input_count, size_t steps_so_far, value_id *id) {
  if (name < LW_STEP(0)) {
    EXPECT(to, name >= 0 && (size_t)name < input_count, LW_ERROR_PROGRAM, NO_OPERAND,
           "{name}[{size}] is {given}, but input_count is {limit}; step i is named LW_STEP(i)",
           .name = field, .size = at, .given = name, .limit = (int64_t)input_count);
    *id = (value_id)name;
    return LW_OK;
  }
  EXPECT(to, names_step(name, steps_so_far), LW_ERROR_PROGRAM, NO_OPERAND,
         to->step < 0 ? "{name}[{size}] is LW_STEP({given}), but step_count is {limit}"
                      : "{name}[{size}] is LW_STEP({given}), which is not an earlier step",
         .name = field, .size = at, .given = name - LW_STEP(0), .limit = (int64_t)steps_so_far);
  *id = (value_id)(input_count + (size_t)(name - LW_STEP(0)));
  return LW_OK;
}

static lw_status check_step_options(const report *to, const lw_step *step) {
  const char *const words = "options.{name} must be 0 for this op";
  EXPECT(to, step->options.dtype == NO_DTYPE || is_total(step->op) || gives_index(step->op),
         LW_ERROR_OPTION, NO_OPERAND, words, .name = "dtype");
  EXPECT(to, step->reserved[1] == 0 || takes_ddof(step->op), LW_ERROR_OPTION, NO_OPERAND, words,
         .name = "ddof");
  EXPECT(to, step->options.reserved == 0, LW_ERROR_OPTION, NO_OPERAND,
         "options.reserved must be 0");
  return LW_OK;
}

lw_status lw__read_step(const report *call, const lw_step *step, size_t input_count, size_t index,
                        instruction *read) {
  const report to = in_step(*call, index, step->op);
  TRY(lw__expect_known_op(&to, step->op));
  TRY(check_step_options(&to, step));
  *read = (instruction){.ddof = step->options.ddof,
                        .op = step->op,
                        .dtype = step->op == LW_CAST ? step->dtype : step->options.dtype,
                        .axes = step->axes,
                        .skip_nan = step->skip_nan};
  for (size_t at = 0; at < lw__signature(step->op).arity; at++) {
    TRY(read_name(&to, "operands", at, step->operands[at], input_count, index,
                  &read->operands[at]));
  }
  return LW_OK;
}

lw_status lw__read_result(const report *to, int32_t name, size_t input_count, size_t step_count,
                          size_t index, value_id *read) {
  const lw_status status = read_name(to, "results", index, name, input_count, step_count, read);
  if (status != LW_OK && to->error) {
    to->error->output = (int32_t)index;
  }
  return status;
}

lw_status lw__read_program(const report *to, const lw_program *program, request *r, pool *memory) {
  const size_t input_count = program->input_count;
  instruction *instructions = TAKE(memory, instruction, program->step_count);
  value_id *results = TAKE(memory, value_id, program->result_count);
  *r = (request){.instructions = instructions,
                 .results = results,
                 .operands = TAKE(memory, view, input_count + program->result_count),
                 .input_count = input_count,
                 .instruction_count = program->step_count,
                 .result_count = program->result_count};
  for (size_t index = 0; index < program->step_count; index++) {
    TRY(lw__read_step(to, &program->steps[index], input_count, index, &instructions[index]));
  }
  for (size_t index = 0; index < program->result_count; index++) {
    TRY(lw__read_result(to, program->results[index], input_count, program->step_count, index,
                        &results[index]));
  }
  return LW_OK;
}
