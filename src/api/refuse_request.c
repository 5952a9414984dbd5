/* Words the faults that the check of a request finds. */
#include "api/expect.h"
#include "api/text.h"
#include "check/signature.h"

/* A request, as the check left it. */
typedef struct refusal {
  report to;
  const request *r;
  const value_facts *facts;
  lw_status status;
} refusal;

/* A single op's instruction is not a step, and its fields come from the function's arguments. */
static bool is_step(const refusal *f) { return f->to.step >= 0; }

static shape shape_of(const refusal *f, size_t id) {
  const shape *whole = &f->r->shape;
  shape lengths = {.rank = f->facts[id].rank};
  for (int axis = 0; axis < lengths.rank; axis++) {
    const int at = whole->rank - lengths.rank + axis;
    lengths.length[axis] = has_axis(f->facts[id].long_axes, at) ? whole->length[at] : 1;
  }
  return lengths;
}

/* A step's value is no argument of the call, so a report can't name it. */
typedef struct value_name {
  char words[48];
} value_name;

static value_name name_of_step(const refusal *f, value_id id) {
  value_name name;
  text to = text_in(name.words, sizeof name.words);
  lw__write(&to, "the value of step ");
  lw__write_integer(&to, (int64_t)id - (int64_t)f->r->input_count);
  lw__write(&to, " (");
  lw__write_dtype(&to, f->facts[id].dtype);
  lw__write(&to, ")");
  return name;
}

/* Blames the dtype of an instruction's operand, which is an input or an earlier step's value. */
static lw_status refuse_value(const refusal *f, value_id id, complaint what) {
  const value_name name = name_of_step(f, id);
  what.status = LW_ERROR_DTYPE;
  what.operand = id < f->r->input_count ? id : NO_OPERAND;
  what.subject = name.words;
  return lw__refuse(&f->to, &what);
}

/* The operands are right, so the fault is in the dtype that was chosen for the result. */
static lw_status refuse_chosen_dtype(const refusal *f, const instruction *step, lw_dtype terms) {
  if (step->op == LW_CAST) {
    return REFUSE(&f->to, f->status, NO_OPERAND,
                  "can't convert to {dtype}, which is not an lw_dtype", .dtype = step->dtype);
  }
  if (!is_step(f)) {
    return lw__expect_total(&f->to, f->r->input_count, step->op, 0);
  }
  return REFUSE(&f->to, f->status, NO_OPERAND,
                gives_index(step->op) ? "options.dtype must be an integer dtype, not {dtype}"
                                      : "options.dtype must be {dtypes}, not {dtype}",
                .dtypes = lw__dtypes_of_total(step->op, terms), .dtype = step->dtype);
}

static lw_status refuse_dtypes(const refusal *f, const instruction *step) {
  const signature rules = lw__signature(step->op);
  const value_id main = step->operands[rules.form == FORM_CHOOSE];
  const lw_dtype dtype = f->facts[main].dtype;
  if (!(rules.dtypes & TYPE_BIT(dtype))) {
    return refuse_value(f, main, (complaint){.words = "must be {dtypes}", .dtypes = rules.dtypes});
  }
  for (int at = 0; at < rules.arity; at++) {
    const lw_dtype expected = operand_dtype(rules, at, dtype);
    if (f->facts[step->operands[at]].dtype != expected) {
      const bool is_mask = rules.form == FORM_CHOOSE && at == 0;
      const char *words = is_mask                    ? "must be {dtypes}, as it is the mask"
                          : main < f->r->input_count ? "must be {dtypes}, to go with {other}"
                                                     : "must be {dtypes}, to go with {name}";
      const value_name name = name_of_step(f, main);
      return refuse_value(
          f, step->operands[at],
          (complaint){
              .words = words, .dtypes = TYPE_BIT(expected), .other = main, .name = name.words});
    }
  }
  return refuse_chosen_dtype(f, step, dtype);
}

static lw_status refuse_instruction(refusal *f, reason why, size_t index) {
  static const char *const words[] = {
      [NOT_WHOLE_SHAPE] = "works on the shape {shape}, but must work on the program's, {whole}",
      [AXIS_PAST_RANK] = "the shape {whole} has no axis {given}, but axes has LW_AXIS({given})",
      [AXES_DIFFER] = "axes is {axes}, but must be as in the earlier steps, {other_axes}",
      [NOT_ONE_AXIS] = "axes must be {name}, but is {axes}",
      [EMPTY_SLICE] = "the shape {whole} has no element to choose along {axes}",
      [NARROW_STEP_INDEX] = "options.dtype is {dtype}, which can't hold the index {limit}",
  };
  const request *r = f->r;
  const instruction *step = &r->instructions[index];
  if (!f->to.names->function) {
    f->to = in_step(f->to, index, step->op);
  }
  if (why == BAD_DTYPES) {
    return refuse_dtypes(f, step);
  }
  if (why == BAD_DDOF) {
    return REFUSE(&f->to, f->status, NO_OPERAND,
                  "{name} must be finite and not negative, but is {real}",
                  .name = is_step(f) ? "options.ddof" : "options->ddof", .real = step->ddof);
  }
  const lw_axes missing = step->axes & ~every_axis(r->shape.rank);
  const shape own = why == NOT_WHOLE_SHAPE ? shape_of(f, r->input_count + index) : (shape){0};
  return REFUSE(&f->to, f->status, NO_OPERAND, words[why],
                .given = missing ? __builtin_ctz(missing) : 0, .shape = &own, .whole = &r->shape,
                .axes = step->axes, .other_axes = r->axes, .dtype = step->dtype,
                .name = gives_index(step->op) ? "one axis or all" : "one axis",
                .limit = why == NARROW_STEP_INDEX ? lw__count(&r->shape, r->axes) - 1 : 0);
}

/* Each length of the broadcast so far is some earlier input's, so one of those alone is at odds. */
static lw_status refuse_broadcast(const refusal *f, size_t input) {
  size_t other = 0;
  for (; other < input; other++) {
    shape both = f->r->operands[other].shape;
    if (f->facts[other].needed && !lw__broadcast(&both, &f->r->operands[input].shape)) {
      break;
    }
  }
  return REFUSE(&f->to, f->status, input, "doesn't broadcast with {other}", .other = other);
}

static lw_status refuse_output(const refusal *f, fault found) {
  const request *r = f->r;
  const size_t output = place_of(found);
  const value_id id = r->results[output - r->input_count];
  const shape own = shape_of(f, id);
  switch (reason_of(found)) {
  case BAD_OUTPUT_INDEX:
    return lw__expect_index_dtype(&f->to, output, lw__count(&r->shape, r->axes));
  case BAD_OUTPUT_DTYPE:
    return REFUSE(&f->to, f->status, output, "must be {dtypes}, as the result is",
                  .dtypes = TYPE_BIT(f->facts[id].dtype));
  case BAD_OUTPUT_SHAPE:
    return r->input_count == 1
               ? expect_shape_of(&f->to, output, 0)
               : REFUSE(&f->to, f->status, output,
                        "must have the shape {whole}, to which the inputs broadcast",
                        .whole = &r->shape);
  case BAD_REDUCED_SHAPE:
    return REFUSE(&f->to, f->status, output,
                  "must have the shape {reduced}, for {shape} reduced along {axes}",
                  .shape = &r->shape,
                  .axes = r->axes == every_axis(r->shape.rank) ? LW_ALL_AXES : r->axes);
  case PARTIAL_RESULT:
    return REFUSE(&f->to, f->status, output,
                  "is for a value of shape {shape}, but a result must have the program's, {whole}, "
                  "or come from a reduction",
                  .shape = &own, .whole = &r->shape);
  default:
    return lw__refuse_overlap(&f->to, output, other_place_of(found), !f->facts[id].from_reduction);
  }
}

lw_status lw__refuse_request(const report *to, const request *r, pool scratch, fault found) {
  refusal f = {*to, r, facts_in(&scratch, r), status_of(found)};
  const reason why = reason_of(found);
  if (why == NO_REASON) {
    return pass_on(to, f.status);
  }
  if (why == HUGE_BROADCAST) {
    return REFUSE(to, f.status, NO_OPERAND,
                  "the inputs broadcast to {whole}, which has more than 2^56 elements",
                  .whole = &r->shape);
  }
  if (why == NO_BROADCAST) {
    return refuse_broadcast(&f, place_of(found));
  }
  return why < NO_BROADCAST ? refuse_instruction(&f, why, place_of(found))
                            : refuse_output(&f, found);
}
