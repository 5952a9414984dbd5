#include "support/generate.h"

#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/view.h"

enum { MOST_INPUTS = 10, MOST_STEPS = 28, MOST_RESULTS = 3, MOST_ELEMENTS = 6000 };

/* A step may bring a cast for each operand, and a result two more steps. */
enum { STEP_ROOM = MOST_STEPS + 4 + 3 * MOST_RESULTS };

typedef struct value {
  int32_t name;
  lw_tensor form; /* Its dtype and shape. */
} value;

/* Input 0 has the full shape, so every program has a value that can be a result. */
typedef struct builder {
  api_call call;
  lw_step *steps;
  int32_t *results;
  value values[MOST_INPUTS + STEP_ROOM];
  int value_count;
} builder;

static value add_input(builder *b, lw_dtype dtype, lw_tensor shape) {
  const value input = {(int32_t)b->call.input_count, dense(dtype, shape)};
  b->call.inputs[b->call.input_count++] = input.form;
  b->values[b->value_count++] = input;
  return input;
}

static int32_t add_step(builder *b, lw_step step) {
  b->steps[b->call.program.step_count] = step;
  return (int32_t)LW_STEP(b->call.program.step_count++);
}

static value add_value(builder *b, lw_step step, lw_dtype dtype, lw_tensor shape) {
  const value made = {add_step(b, step), dense(dtype, shape)};
  b->values[b->value_count++] = made;
  return made;
}

static value as_dtype(builder *b, value x, lw_dtype dtype) {
  if (x.form.dtype == dtype && !one_in(32)) {
    return x;
  }
  return add_value(b, (lw_step){LW_CAST, {x.name}, .dtype = dtype}, dtype, x.form);
}

/* The latest value is the likeliest, which makes the chains that the engine merges. */
static value any_value(const builder *b) {
  return b->values[one_in(2) ? choose(b->value_count) : b->value_count - 1];
}

static value full_value(const builder *b) {
  int at = one_in(3) ? choose(b->value_count) : b->value_count - 1;
  while (!same_shape(&b->values[at].form, &b->values[0].form)) {
    at--;
  }
  return b->values[at];
}

static value value_in(builder *b, lw_dtype dtype) {
  if (b->call.input_count < MOST_INPUTS && one_in(2)) {
    return add_input(b, dtype, one_in(3) ? (lw_tensor){0} : random_broadcast(b->values[0].form));
  }
  return as_dtype(b, any_value(b), dtype);
}

static const operation *random_step_operation(void) {
  static const lw_op mergeable[] = {LW_ADD,     LW_MUL,     LW_SUB,   LW_RELU,    LW_CAST,
                                    LW_MINIMUM, LW_MAXIMUM, LW_CLAMP, LW_MUL_ADD, LW_SQUARE};
  return one_in(2) ? operation_of(CHOOSE_FROM(mergeable)) : random_operation(is_elementwise);
}

static void add_elementwise(builder *b) {
  const operation *op = random_step_operation();
  const value first = any_value(b);
  const bool keeps_dtype = op->code != LW_CAST && accepts(op, first.form.dtype);
  const lw_dtype dtype = keeps_dtype ? first.form.dtype : random_dtype(op);
  if (op->code == LW_CAST) {
    as_dtype(b, first, dtype);
    return;
  }
  if (b->call.program.step_count && one_in(12) && first.name >= LW_STEP(0)) {
    add_value(b, b->steps[first.name - LW_STEP(0)], first.form.dtype, first.form);
    return;
  }
  lw_step step = {.op = op->code};
  lw_tensor forms[3];
  const size_t chained = choose((int64_t)op->input_count);
  for (size_t at = 0; at < op->input_count; at++) {
    const lw_dtype wanted = input_dtype(op, dtype, at);
    const value operand = at == chained ? as_dtype(b, first, wanted) : value_in(b, wanted);
    step.operands[at] = operand.name;
    forms[at] = operand.form;
  }
  add_value(b, step, result_dtype(op, dtype), common_shape(forms, op->input_count));
}

static void add_result(builder *b, int32_t name, lw_tensor form) {
  b->results[b->call.output_count] = name;
  b->call.outputs[b->call.output_count++] = form;
}

static bool is_one_pass_reduction(const operation *op) {
  return is_reduction(op) && op->code != LW_VARIANCE;
}

static void add_reduction(builder *b, lw_axes axes, bool allows_index) {
  const operation *op = random_operation(is_one_pass_reduction);
  op = gives_index(op) && !allows_index ? operation_of(LW_SUM) : op;
  const value x = full_value(b);
  lw_step step = {op->code, {x.name}, .axes = axes, .skip_nan = one_in(3)};
  if (op->input_count == 2) {
    step.operands[1] = value_in(b, x.form.dtype).name;
  }
  const lw_dtype dtype = gives_index(op) ? random_index_dtype(slice_length(&x.form, axes))
                                         : result_dtype(op, x.form.dtype);
  const lw_tensor shape = reduced_shape(x.form, axes, one_in(3));
  add_result(b, add_step(b, step), dense(dtype, shape));
}

api_call random_program(void) {
  builder b = {.call = {.op = &fused_program, .prepared = one_in(2)}};
  b.steps = scratch(STEP_ROOM * sizeof *b.steps);
  b.results = scratch(MOST_RESULTS * sizeof *b.results);

  const bool allows_index = one_in(2);
  const lw_tensor shape = random_shape(0, MOST_ELEMENTS, !allows_index);
  const lw_axes axes = random_axes(shape.rank, allows_index);
  add_input(&b, random_dtype(&fused_program), shape);

  const size_t step_count = 1 + choose(one_in(4) ? MOST_STEPS : 6);
  for (size_t tries = 0; tries < MOST_STEPS && b.call.program.step_count < step_count; tries++) {
    add_elementwise(&b);
  }
  bool first_is_reduced = false;
  for (int left = 1 + choose(MOST_RESULTS); left > 0; left--) {
    if (one_in(3)) {
      first_is_reduced |= b.call.output_count == 0;
      add_reduction(&b, axes, allows_index);
    } else {
      const value result = full_value(&b);
      add_result(&b, result.name, result.form);
    }
  }
  b.call.program = (lw_program){b.call.input_count, b.steps, b.call.program.step_count, b.results,
                                b.call.output_count};
  vary_operands(&b.call, !first_is_reduced);
  return b.call;
}
