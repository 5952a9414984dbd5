/* Everything that can be wrong with a request, found before anything is written. */
#include "check/request.h"

#include "check/signature.h"

static lw_axes long_axes_of(const shape *lengths, int whole_rank) {
  lw_axes axes = 0;
  for (int axis = 0; axis < lengths->rank; axis++) {
    axes |= lengths->length[axis] == 1 ? 0 : LW_AXIS(whole_rank - lengths->rank + axis);
  }
  return axes;
}

static bool has_whole_shape(const request *r, const value_facts *value) {
  return value->rank == r->shape.rank && value->long_axes == long_axes_of(&r->shape, value->rank);
}

static fault check_dtypes(const request *r, value_facts facts[]) {
  for (size_t id = 0; id < r->input_count; id++) {
    facts[id] = (value_facts){.dtype = value_dtype(&r->operands[id])};
  }
  for (size_t index = 0; index < r->instruction_count; index++) {
    const instruction *step = &r->instructions[index];
    const signature rules = lw__signature(step->op);
    REQUIRE(rules.form != FORM_UNKNOWN, LW_ERROR_OP);
    REQUIRE(step->ddof >= 0 && __builtin_isfinite(step->ddof),
            FAULT_AT(LW_ERROR_OPTION, BAD_DDOF, index));
    lw_dtype dtypes[3] = {NO_DTYPE};
    for (size_t at = 0; at < rules.arity; at++) {
      dtypes[at] = facts[step->operands[at]].dtype;
    }
    const lw_dtype result = lw__result_dtype(step, dtypes);
    REQUIRE(result != NO_DTYPE, FAULT_AT(LW_ERROR_DTYPE, BAD_DTYPES, index));
    facts[r->input_count + index] = (value_facts){.dtype = result};
  }
  return LW_OK;
}

/* The shape that the inputs behind the results broadcast to. */
static fault find_whole_shape(request *r, value_facts facts[]) {
  for (size_t index = 0; index < r->result_count; index++) {
    facts[r->results[index]].needed = true;
  }
  for (size_t index = r->instruction_count; index-- > 0;) {
    const instruction *step = &r->instructions[index];
    for (size_t at = 0; at < lw__signature(step->op).arity; at++) {
      facts[step->operands[at]].needed |= facts[r->input_count + index].needed;
    }
  }
  r->shape.rank = 0;
  for (size_t id = 0; id < r->input_count; id++) {
    REQUIRE(!facts[id].needed || lw__broadcast(&r->shape, &r->operands[id].shape),
            FAULT_AT(LW_ERROR_SHAPE, NO_BROADCAST, id));
  }
  return lw__count(&r->shape, LW_ALL_AXES) <= MAX_ELEMENTS ? LW_OK
                                                           : FAULT(LW_ERROR_SIZE, HUGE_BROADCAST);
}

/* The first instruction that works on slices sets the axes for all. */
static fault check_axes(request *r, size_t index, bool is_first) {
  const instruction *step = &r->instructions[index];
  const lw_axes every = every_axis(r->shape.rank);
  const lw_axes axes = step->axes == LW_ALL_AXES ? every : step->axes;
  const bool is_one = __builtin_popcount(axes) == 1;
  REQUIRE(!(axes & ~every), FAULT_AT(LW_ERROR_AXIS, AXIS_PAST_RANK, index));
  REQUIRE(is_first || axes == r->axes, FAULT_AT(LW_ERROR_AXIS, AXES_DIFFER, index));
  r->axes = axes;
  if (lw__signature(step->op).form != FORM_REDUCTION) {
    return is_one ? LW_OK : FAULT_AT(LW_ERROR_AXIS, NOT_ONE_AXIS, index);
  }
  if (gives_index(step->op)) {
    REQUIRE(is_one || axes == every, FAULT_AT(LW_ERROR_AXIS, NOT_ONE_AXIS, index));
    REQUIRE(lw__count(&r->shape, axes) > 0, FAULT_AT(LW_ERROR_EMPTY, EMPTY_SLICE, index));
  }
  return LW_OK;
}

static fault check_shapes(request *r, value_facts facts[]) {
  for (size_t id = 0; id < r->input_count; id++) {
    const shape *lengths = &r->operands[id].shape;
    facts[id].rank = lengths->rank;
    facts[id].long_axes = facts[id].needed ? long_axes_of(lengths, r->shape.rank) : 0;
  }
  bool has_axes = false;
  r->axes = 0;
  for (size_t index = 0; index < r->instruction_count; index++) {
    const instruction *step = &r->instructions[index];
    const signature rules = lw__signature(step->op);
    value_facts *result = &facts[r->input_count + index];
    for (size_t at = 0; at < rules.arity; at++) {
      const value_facts *operand = &facts[step->operands[at]];
      result->rank = MAX(result->rank, operand->rank);
      result->long_axes |= operand->long_axes;
      result->from_reduction |= operand->from_reduction;
    }
    if (!result->needed || !works_on_slices(rules)) {
      continue;
    }
    REQUIRE(has_whole_shape(r, result), FAULT_AT(LW_ERROR_SHAPE, NOT_WHOLE_SHAPE, index));
    TRY(check_axes(r, index, !has_axes));
    has_axes = true;
    if (gives_index(step->op)) {
      REQUIRE(holds_indices(result->dtype, lw__count(&r->shape, r->axes)),
              FAULT_AT(LW_ERROR_INDEX, NARROW_STEP_INDEX, index));
    }
    result->from_reduction = rules.form == FORM_REDUCTION;
    result->long_axes &= result->from_reduction ? ~r->axes : LW_ALL_AXES;
  }
  return LW_OK;
}

static fault check_output(const request *r, size_t index, const value_facts facts[]) {
  const value_id id = r->results[index];
  const value_facts *result = &facts[id];
  const bool is_input = id < r->input_count;
  const lw_op op = is_input ? LW_CAST : r->instructions[id - r->input_count].op;
  const form kind = (form)lw__signature(op).form;
  view *outputs = r->operands + r->input_count;
  view *out = &outputs[index];
  const size_t place = r->input_count + index;
  const lw_dtype dtype = value_dtype(out);

  if (gives_index(op)) {
    REQUIRE(!is_float(dtype), FAULT_AT(LW_ERROR_DTYPE, BAD_OUTPUT_INDEX, place));
    REQUIRE(holds_indices(dtype, lw__count(&r->shape, r->axes)),
            FAULT_AT(LW_ERROR_INDEX, BAD_OUTPUT_INDEX, place));
  } else {
    REQUIRE(dtype == result->dtype, FAULT_AT(LW_ERROR_DTYPE, BAD_OUTPUT_DTYPE, place));
  }
  const bool is_whole = has_whole_shape(r, result) || (is_input && result->rank == 0);
  if (result->from_reduction && !(result->long_axes & r->axes)) {
    REQUIRE(lw__restore_axes(out, &r->shape, r->axes) == LW_OK,
            FAULT_AT(LW_ERROR_SHAPE, BAD_REDUCED_SHAPE, place));
  } else {
    REQUIRE(is_whole, FAULT_AT(LW_ERROR_SHAPE, PARTIAL_RESULT, place));
    REQUIRE(lw__same_shape(&out->shape, &r->shape),
            FAULT_AT(LW_ERROR_SHAPE, BAD_OUTPUT_SHAPE, place));
  }
  const bool allows_in_place = is_whole && kind != FORM_REDUCTION;
  return lw__check_overlap(r->operands, r->input_count, outputs, index, allows_in_place);
}

fault lw__find_fault(request *r, pool scratch) {
  value_facts *facts = facts_in(&scratch, r);
  REQUIRE(facts, LW_ERROR_WORKSPACE);
  TRY(check_dtypes(r, facts));
  TRY(find_whole_shape(r, facts));
  TRY(check_shapes(r, facts));
  for (size_t index = 0; index < r->result_count; index++) {
    TRY(check_output(r, index, facts));
  }
  return LW_OK;
}
