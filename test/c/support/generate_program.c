#include "support/generate.h"

#include "support/element.h"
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
  bool follows_reduction;
} value;

/* Input 0 has the full shape, so every program has a value that can be a result. */
typedef struct builder {
  api_call call;
  lw_step *steps;
  int32_t *results;
  value values[MOST_INPUTS + STEP_ROOM];
  int value_count;
  lw_tensor reduced; /* The shape of a reduction's value. */
  unsigned may_be_in_place;
} builder;

static value add_input(builder *b, lw_dtype dtype, lw_tensor shape) {
  const value input = {(int32_t)b->call.input_count, dense(dtype, shape), false};
  b->call.inputs[b->call.input_count++] = input.form;
  b->values[b->value_count++] = input;
  return input;
}

static const value *value_named(const builder *b, int32_t name) {
  const value *found = b->values;
  while (found->name != name) {
    found++;
  }
  return found;
}

static value add_value(builder *b, lw_step step, lw_dtype dtype, lw_tensor shape) {
  const operation *op = operation_of(step.op);
  value made = {(int32_t)LW_STEP(b->call.program.step_count), dense(dtype, shape),
                is_reduction(op)};
  /* A softmax gives the whole shape, even where its slices have one term. */
  for (size_t at = 0; at < op->input_count && !is_along_axis(op); at++) {
    made.follows_reduction |= value_named(b, step.operands[at])->follows_reduction;
  }
  b->steps[b->call.program.step_count++] = step;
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

static bool is_full(const builder *b, value x) { return same_shape(&x.form, &b->values[0].form); }

static bool is_reduced(const builder *b, value x) {
  return x.follows_reduction && same_shape(&x.form, &b->reduced);
}

static value full_value(const builder *b) {
  int at = one_in(3) ? choose(b->value_count) : b->value_count - 1;
  while (!is_full(b, b->values[at])) {
    at--;
  }
  return b->values[at];
}

static value value_in(builder *b, lw_dtype dtype) {
  if (b->call.input_count < MOST_INPUTS && one_in(2)) {
    const lw_tensor shape = one_in(4) ? b->reduced : b->values[0].form;
    return add_input(b, dtype, one_in(3) ? (lw_tensor){0} : random_broadcast(shape));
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

static int axis_count(const builder *b) {
  return __builtin_popcount(b->call.axes & (LW_AXIS(b->reduced.rank) - 1));
}

static value add_reduction(builder *b) {
  const lw_axes axes = b->call.axes;
  const value x = full_value(b);
  const bool allows_index = count_of(&x.form) > 0 && (axes == LW_ALL_AXES || axis_count(b) == 1);
  const operation *op = random_operation(is_reduction);
  op = gives_index(op) && !allows_index ? operation_of(LW_SUM) : op;

  lw_step step = {op->code, {x.name}, .axes = axes, .skip_nan = one_in(3)};
  step.options.ddof = random_ddof(op);
  if (op->input_count == 2) {
    step.operands[1] = value_in(b, x.form.dtype).name;
  }
  if (gives_index(op) && one_in(2)) {
    step.options.dtype = random_index_dtype(slice_length(&x.form, axes));
  } else if (takes_dtype(op) && one_in(2)) {
    step.options.dtype = random_result_dtype(op, x.form.dtype);
  }
  const lw_dtype usual = gives_index(op) ? LW_I64 : result_dtype(op, x.form.dtype);
  return add_value(b, step, step.options.dtype ? step.options.dtype : usual, b->reduced);
}

static void add_softmax(builder *b) {
  value x = full_value(b);
  x = as_dtype(b, x, is_float(x.form.dtype) ? x.form.dtype : LW_F32);
  const lw_step step = {one_in(2) ? LW_SOFTMAX : LW_LOG_SOFTMAX, {x.name}, .axes = b->call.axes};
  add_value(b, step, x.form.dtype, x.form);
}

/* A reduction that goes straight back over its slices, so that the next one needs another pass. */
static void add_normalisation(builder *b) {
  static const lw_op codes[] = {LW_SUB, LW_DIV, LW_ADD, LW_MAXIMUM};
  const value reduced = add_reduction(b);
  const value x = as_dtype(b, full_value(b), reduced.form.dtype);
  add_value(b, (lw_step){.op = CHOOSE_FROM(codes), {x.name, reduced.name}}, x.form.dtype, x.form);
}

static void add_step_on_slices(builder *b) {
  if (axis_count(b) == 1 && one_in(4)) {
    add_softmax(b);
  } else if (one_in(2)) {
    add_normalisation(b);
  } else {
    add_reduction(b);
  }
}

static void add_output(builder *b, value result, lw_tensor form) {
  b->results[b->call.output_count] = result.name;
  b->call.outputs[b->call.output_count++] = form;
}

static void add_full_output(builder *b, value result) {
  b->may_be_in_place |= 1U << b->call.output_count;
  add_output(b, result, dense(result.form.dtype, b->values[0].form));
}

static void add_reduced_output(builder *b, value result) {
  const lw_tensor *shape = &b->values[0].form;
  const lw_step *step = &b->steps[result.name - LW_STEP(0)];
  const bool any_integer = gives_index(operation_of(step->op)) && !step->options.dtype;
  const lw_dtype dtype =
      any_integer ? random_index_dtype(slice_length(shape, b->call.axes)) : result.form.dtype;
  add_output(b, result, dense(dtype, reduced_shape(*shape, b->call.axes, one_in(3))));
}

/* Where slices have one term, a value is both full and reduced. */
static void add_result(builder *b, value result) {
  const bool is_reduction_step = result.name >= LW_STEP(0) &&
                                 is_reduction(operation_of(b->steps[result.name - LW_STEP(0)].op));
  if (is_reduction_step || (is_reduced(b, result) && (!is_full(b, result) || one_in(2)))) {
    add_reduced_output(b, result);
  } else {
    add_full_output(b, result);
  }
}

static void add_random_result(builder *b) {
  /* A filled result takes its shape from the others, so it is never the first. */
  if (b->call.output_count > 0 && b->call.input_count < MOST_INPUTS && one_in(8)) {
    add_full_output(b, add_input(b, random_dtype(&fused_program), (lw_tensor){0}));
  } else if (one_in(4)) {
    add_result(b, add_reduction(b));
  } else {
    int at = one_in(3) ? choose(b->value_count) : b->value_count - 1;
    while (!is_full(b, b->values[at]) && !is_reduced(b, b->values[at])) {
      at--;
    }
    add_result(b, b->values[at]);
  }
}

static api_call build_program(lw_tensor shape, lw_axes axes, bool has_passes) {
  builder b = {.call = {.op = &fused_program, .axes = axes, .prepared = one_in(2)}};
  b.steps = scratch(STEP_ROOM * sizeof *b.steps);
  b.results = scratch(MOST_RESULTS * sizeof *b.results);
  b.reduced = reduced_shape(shape, axes, true);
  const bool prefers_floats = has_passes && one_in(2);
  add_input(&b, random_dtype(prefers_floats ? operation_of(LW_SOFTMAX) : &fused_program), shape);

  const size_t step_count = (has_passes ? 3 : 1) + choose(one_in(4) ? MOST_STEPS - 2 : 6);
  for (size_t tries = 0; tries < MOST_STEPS && b.call.program.step_count < step_count; tries++) {
    (has_passes && one_in(2) ? add_step_on_slices : add_elementwise)(&b);
  }
  for (int left = 1 + choose(MOST_RESULTS); left > 0; left--) {
    add_random_result(&b);
  }
  b.call.program = (lw_program){b.call.input_count, b.steps, b.call.program.step_count, b.results,
                                b.call.output_count};
  b.call.spare_workspace = one_in(3) ? (size_t)choose(1 << 19) : 0;
  vary_operands(&b.call, b.may_be_in_place);
  return b.call;
}

api_call random_program(void) {
  const bool on_one_axis = one_in(2);
  const lw_tensor shape = random_shape(0, MOST_ELEMENTS, true);
  const lw_axes axes = random_axes(shape.rank, on_one_axis);
  return build_program(shape, axes, one_in(2));
}

api_call random_program_on(lw_tensor shape, lw_axes axes) {
  return build_program(shape, axes, true);
}

slicing random_slicing(void) {
  const slicing slicings[] = {
      {SHAPE(71, 500), LW_AXIS(1)},    {SHAPE(500, 71), LW_AXIS(0)},
      {SHAPE(9001, 3), LW_AXIS(1)},    {SHAPE(3, 9001), LW_AXIS(0)},
      {SHAPE(2, 17001), LW_AXIS(1)},   {SHAPE(17001, 2), LW_AXIS(0)},
      {SHAPE(7, 130, 41), LW_AXIS(1)}, {SHAPE(7, 130, 41), LW_AXIS(0) | LW_AXIS(2)},
      {SHAPE(5, 67, 100), LW_AXIS(2)}, {SHAPE(3, 7001), LW_ALL_AXES},
      {SHAPE(9001, 1), LW_AXIS(1)},    {SHAPE(9001, 0), LW_AXIS(1)},
      {SHAPE(0, 9), LW_AXIS(1)},       {SHAPE(9001), 0},
  };
  return CHOOSE_FROM(slicings);
}

api_call random_program_in_batches(void) {
  const slicing on = random_slicing();
  return random_program_on(on.shape, on.axes);
}
