/* Everything that can be wrong with a program, found before anything is written. */
#include "check/request.h"
#include "check/signature.h"
#include "status.h"

typedef struct value_facts {
  lw_dtype dtype;
  const lw_step *reduction; /* The step, if the value is a reduction's. */
  bool needed;
  /* Its shape, given the whole: a rank, and which axes, counted from the last, are not of length 1.
   */
  int32_t rank;
  lw_axes long_axes;
} value_facts;

static bool names_value(const lw_program *program, int32_t name, size_t steps_so_far) {
  return name >= 0 && (name < LW_MAX_INPUTS ? (size_t)name < program->input_count
                                            : (size_t)(name - LW_MAX_INPUTS) < steps_so_far);
}

static lw_axes long_axes_of(const shape *lengths) {
  lw_axes axes = 0;
  for (int axis = 0; axis < lengths->rank; axis++) {
    axes = axes << 1 | (lengths->length[axis] != 1);
  }
  return axes;
}

static lw_status check_step(const request *r, size_t index, value_facts facts[]) {
  const lw_program *program = r->program;
  const lw_step *step = &program->steps[index];
  const signature rules = lw__signature(step->op);
  REQUIRE(rules.form != FORM_UNKNOWN && (step->op != LW_VARIANCE || r->options), LW_ERROR_OP);
  REQUIRE(!(step->reserved[0] | step->reserved[1] | step->reserved[2]), LW_ERROR_OPTION);
  value_facts result = {.reduction = rules.form == FORM_REDUCTION ? step : NULL};
  lw_dtype dtypes[3] = {NO_DTYPE};
  for (size_t at = 0; at < rules.arity; at++) {
    REQUIRE(names_value(program, step->operands[at], index), LW_ERROR_PROGRAM);
    const value_facts *operand = &facts[value_index(program, step->operands[at])];
    REQUIRE(!operand->reduction, LW_ERROR_PROGRAM);
    dtypes[at] = operand->dtype;
    result.rank = MAX(result.rank, operand->rank);
    result.long_axes |= operand->long_axes;
  }
  result.dtype = lw__result_dtype(step, dtypes);
  facts[program->input_count + index] = result;
  return result.dtype == NO_DTYPE ? LW_ERROR_DTYPE : LW_OK;
}

/* The shape that the inputs behind the results broadcast to. */
static lw_status find_shape(request *r, value_facts facts[]) {
  const lw_program *program = r->program;
  for (size_t index = 0; index < program->result_count; index++) {
    REQUIRE(names_value(program, program->results[index], program->step_count), LW_ERROR_PROGRAM);
    facts[value_index(program, program->results[index])].needed = true;
  }
  for (size_t index = program->step_count; index-- > 0;) {
    const lw_step *step = &program->steps[index];
    for (size_t at = 0; at < lw__signature(step->op).arity; at++) {
      facts[value_index(program, step->operands[at])].needed |=
          facts[program->input_count + index].needed;
    }
  }
  r->shape.rank = 0;
  for (size_t index = 0; index < program->input_count; index++) {
    REQUIRE(!facts[index].needed || lw__broadcast(&r->shape, &r->operands[index].shape),
            LW_ERROR_SHAPE);
  }
  return lw__count(&r->shape, LW_ALL_AXES) <= MAX_ELEMENTS ? LW_OK : LW_ERROR_SIZE;
}

static lw_status check_reduced_output(request *r, const lw_step *step, bool first, view *out) {
  const lw_axes every = every_axis(r->shape.rank);
  const lw_axes axes = step->axes == LW_ALL_AXES ? every : step->axes;
  REQUIRE(!(axes & ~every) && (first || axes == r->axes), LW_ERROR_AXIS);
  r->axes = axes;
  if (gives_index(step->op)) {
    REQUIRE(axes == every || __builtin_popcount(axes) == 1, LW_ERROR_AXIS);
    REQUIRE(lw__count(&r->shape, axes) > 0, LW_ERROR_EMPTY);
    TRY(lw__check_index_output(out, lw__count(&r->shape, axes)));
  }
  return lw__restore_axes(out, &r->shape, axes);
}

static lw_status check_outputs(request *r, const value_facts facts[]) {
  const lw_program *program = r->program;
  view *outputs = r->operands + program->input_count;
  bool first_reduction = true;
  r->axes = 0;
  for (size_t index = 0; index < program->result_count; index++) {
    const value_facts *result = &facts[value_index(program, program->results[index])];
    const lw_step *reduction = result->reduction;
    REQUIRE(result->dtype == value_dtype(&outputs[index]) ||
                (reduction && gives_index(reduction->op)),
            LW_ERROR_DTYPE);
    REQUIRE(result->rank == r->shape.rank && result->long_axes == long_axes_of(&r->shape),
            LW_ERROR_SHAPE);
    if (reduction) {
      TRY(check_reduced_output(r, reduction, first_reduction, &outputs[index]));
      first_reduction = false;
    } else {
      REQUIRE(lw__same_shape(&outputs[index].shape, &r->shape), LW_ERROR_SHAPE);
    }
    TRY(lw__check_overlap(r->operands, program->input_count, outputs, index, !reduction));
  }
  return LW_OK;
}

lw_status lw__check_program_size(const lw_program *program) {
  REQUIRE(program, LW_ERROR_NULL);
  REQUIRE(program->input_count >= 1 && program->input_count <= LW_MAX_INPUTS &&
              program->step_count <= LW_MAX_STEPS && program->result_count >= 1 &&
              program->result_count <= LW_MAX_RESULTS,
          LW_ERROR_PROGRAM);
  return program->results && (program->steps || !program->step_count) ? LW_OK : LW_ERROR_NULL;
}

lw_status lw__check_request(const context *call, request *r) {
  const lw_program *program = r->program;
  pool scratch = call->scratch;
  value_facts *facts = TAKE(&scratch, value_facts, program->input_count + program->step_count);
  REQUIRE(facts, LW_ERROR_WORKSPACE);
  for (size_t index = 0; index < program->input_count; index++) {
    const view *input = &r->operands[index];
    facts[index] = (value_facts){.dtype = value_dtype(input),
                                 .rank = input->shape.rank,
                                 .long_axes = long_axes_of(&input->shape)};
  }
  for (size_t index = 0; index < program->step_count; index++) {
    TRY(check_step(r, index, facts));
  }
  TRY(find_shape(r, facts));
  return check_outputs(r, facts);
}
