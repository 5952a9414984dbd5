/* The public functions that build a program. The caller's storage holds, with no gaps but one:
 *   the draft | inputs | outputs | steps | results | free | constants
 * An array grows by moving those after it. Tensors point at the constants, so those never move. */
#include "api/program.h"

typedef struct draft {
  _Alignas(lw_tensor) lw_builder shown; /* The inputs follow the draft. */
  lw_error mistake;                     /* Its status is LW_OK until a call fails. */
  char *end, *constants;
} draft;

enum { CONSTANT_BYTES = sizeof(uint64_t) };

_Static_assert(sizeof(draft) + _Alignof(draft) + CONSTANT_BYTES <= LW_BUILDER_SIZE(0) &&
                   sizeof(lw_tensor) + CONSTANT_BYTES <= LW_BUILDER_SIZE(1) - LW_BUILDER_SIZE(0),
               "LW_BUILDER_SIZE covers the draft, its padding and the largest call");

/* What there is no storage to say. A draft that has failed is never written. */
#define FAILED_DRAFT(name, status, words)                                                          \
  static const draft name = {.shown = {.program = FAILED_PROGRAM(&(name).mistake)},                \
                             .mistake = {status, -1, -1, -1, "lw_build_begin: " words}}
FAILED_DRAFT(without_storage, LW_ERROR_NULL, "storage is null");
FAILED_DRAFT(without_room, LW_ERROR_PROGRAM, "the storage is too small: see LW_BUILDER_SIZE");

static void point_at_arrays(draft *d) {
  lw_builder *shown = &d->shown;
  shown->inputs = (lw_tensor *)(d + 1);
  shown->outputs = shown->inputs + shown->program.input_count;
  shown->program.steps = (const lw_step *)(shown->outputs + shown->program.result_count);
  shown->program.results = (const int32_t *)(shown->program.steps + shown->program.step_count);
}

lw_builder *lw_build_begin(void *storage, size_t size) {
  if (!storage || size < LW_BUILDER_SIZE(0)) {
    return (lw_builder *)(storage ? &without_room.shown : &without_storage.shown);
  }
  pool memory = pool_of(storage, size);
  draft *d = TAKE(&memory, draft, 1);
  *d =
      (draft){.end = memory.next, .constants = memory.end - (uintptr_t)memory.end % CONSTANT_BYTES};
  point_at_arrays(d);
  return &d->shown;
}

/* One call on a builder. Its report writes the draft's mistake. */
typedef struct addition {
  draft *d;
  report to;
} addition;

/* False if the call is to be ignored. */
static bool begin_addition(addition *call, lw_builder *builder, const interface *names) {
  call->d = (draft *)builder;
  if (!builder || call->d->mistake.status != LW_OK) {
    return false;
  }
  call->to = report_for(names, &call->d->mistake);
  return true;
}

static lw_value end_addition(const addition *call, lw_status status, int32_t name) {
  lw_builder *shown = &call->d->shown;
  if (status != LW_OK) {
    shown->program = (lw_program)FAILED_PROGRAM(&call->d->mistake);
    return (lw_value){0};
  }
  point_at_arrays(call->d);
  return (lw_value){shown, name};
}

/* For one more of `count` things, which takes this many bytes. */
static lw_status expect_room(const addition *call, const char *things, size_t count, size_t most,
                             size_t bytes) {
  const lw_program *program = &call->d->shown.program;
  EXPECT(&call->to, count < most, LW_ERROR_PROGRAM, NO_OPERAND,
         "a program may have at most {size} {name}", .size = most, .name = things);
  EXPECT(&call->to, bytes <= (size_t)(call->d->constants - call->d->end), LW_ERROR_PROGRAM,
         NO_OPERAND, "the builder's storage is full at call {size}: see LW_BUILDER_SIZE",
         .size = program->input_count + program->step_count + program->result_count + 1);
  return LW_OK;
}

static void insert(draft *d, const void *place, const void *item, size_t size) {
  char *at = (char *)place;
  memmove(at + size, at, (size_t)(d->end - at));
  memcpy(at, item, size);
  d->end += size;
}

static lw_status expect_own(const addition *call, const char *argument, lw_value value) {
  const lw_builder *shown = &call->d->shown;
  const bool exists = (value.name >= 0 && (size_t)value.name < shown->program.input_count) ||
                      names_step(value.name, shown->program.step_count);
  EXPECT(&call->to, value.builder == shown && exists, LW_ERROR_PROGRAM, NO_OPERAND,
         "{name} is not a value that this builder gave", .name = argument);
  return LW_OK;
}

/* Inputs and constants */

static lw_status add_input(const addition *call, lw_tensor tensor) {
  lw_builder *shown = &call->d->shown;
  TRY(expect_room(call, "inputs and constants", shown->program.input_count, LW_MAX_INPUTS,
                  sizeof tensor));
  insert(call->d, shown->outputs, &tensor, sizeof tensor);
  shown->program.input_count++;
  return LW_OK;
}

lw_value lw_build_input(lw_builder *builder, lw_tensor tensor) {
  static const interface names = {.function = "lw_build_input"};
  addition call;
  if (!begin_addition(&call, builder, &names)) {
    return (lw_value){0};
  }
  const int32_t name = (int32_t)builder->program.input_count;
  return end_addition(&call, add_input(&call, tensor), name);
}

static bool holds_exactly(lw_dtype integer, double value) {
  const double past_highest = 2 * (double)(UINT64_C(1) << (DTYPE_FACTS[integer].digits - 1));
  if (!(value >= (double)lowest_of(integer) && value < past_highest)) {
    return false;
  }
  return value == (value < 0 ? (double)(int64_t)value : (double)(uint64_t)value);
}

static lw_status add_constant(const addition *call, lw_dtype dtype, double value) {
  EXPECT(&call->to, is_dtype(dtype), LW_ERROR_DTYPE, NO_OPERAND,
         "dtype is {given}, which is not an lw_dtype", .given = (int)dtype);
  EXPECT(&call->to, is_float(dtype) || holds_exactly(dtype, value), LW_ERROR_DTYPE, NO_OPERAND,
         "{dtype} can't hold {real}", .dtype = dtype, .real = value);
  draft *d = call->d;
  TRY(expect_room(call, "inputs and constants", d->shown.program.input_count, LW_MAX_INPUTS,
                  sizeof(lw_tensor) + CONSTANT_BYTES));
  d->constants -= CONSTANT_BYTES;
  const lw_tensor given = lw_scalar(LW_F64, &value);
  const lw_tensor constant = lw_scalar(dtype, d->constants);
  TRY(pass_on(&call->to, lw_cast(&given, &constant, NULL)));
  return add_input(call, constant);
}

lw_value lw_build_constant(lw_builder *builder, lw_dtype dtype, double value) {
  static const interface names = {.function = "lw_build_constant"};
  addition call;
  if (!begin_addition(&call, builder, &names)) {
    return (lw_value){0};
  }
  const int32_t name = (int32_t)builder->program.input_count;
  return end_addition(&call, add_constant(&call, dtype, value), name);
}

/* Steps */

static const interface UNARY = {.function = "lw_build_unary", .inputs = {"x"}};
static const interface BINARY = {.function = "lw_build_binary", .inputs = {"a", "b"}};
static const interface TERNARY = {.function = "lw_build_ternary", .inputs = {"a", "b", "c"}};
static const interface CAST = {.function = "lw_build_cast", .inputs = {"x"}};
static const interface REDUCE = {.function = "lw_build_reduce", .inputs = {"x"}};
static const interface ANY_STEP = {.function = "lw_build_step",
                                   .inputs = {"operands[0]", "operands[1]", "operands[2]"}};

/* The function that is made for a valid op. */
static const interface *function_of(lw_op op) {
  static const interface *const elementwise[] = {&UNARY, &BINARY, &TERNARY};
  switch (lw_op_kind(op)) {
  case LW_KIND_ELEMENTWISE:
    return elementwise[lw_op_operand_count(op) - 1];
  case LW_KIND_CAST:
    return &CAST;
  default:
    return lw_op_kind(op) == LW_KIND_REDUCTION && op != LW_DOT ? &REDUCE : &ANY_STEP;
  }
}

static lw_status add_step(const addition *call, lw_step step, const lw_value *operands,
                          size_t count) {
  const report *to = &call->to;
  TRY(lw__expect_known_op(to, step.op));
  EXPECT(to, to->names == &ANY_STEP || to->names == function_of(step.op), LW_ERROR_OP, NO_OPERAND,
         "the op belongs to {name}", .name = function_of(step.op)->function);
  EXPECT(to, count == lw_op_operand_count(step.op), LW_ERROR_PROGRAM, NO_OPERAND,
         "count is {size}, but the op takes {limit}", .size = count,
         .limit = (int64_t)lw_op_operand_count(step.op));
  EXPECT_POINTER(to, operands);
  for (size_t at = 0; at < count; at++) {
    TRY(expect_own(call, to->names->inputs[at], operands[at]));
    step.operands[at] = operands[at].name;
  }
  lw_program *program = &call->d->shown.program;
  TRY(expect_room(call, "steps", program->step_count, LW_MAX_STEPS, sizeof step));
  insert(call->d, program->results, &step, sizeof step);
  program->step_count++;
  return LW_OK;
}

static lw_value build_step(lw_builder *builder, const interface *names, lw_step step,
                           const lw_value *operands, size_t count) {
  addition call;
  if (!begin_addition(&call, builder, names)) {
    return (lw_value){0};
  }
  const int32_t index = (int32_t)builder->program.step_count;
  call.to = in_step(call.to, (size_t)index, step.op);
  return end_addition(&call, add_step(&call, step, operands, count), LW_STEP(index));
}

lw_value lw_build_unary(lw_builder *builder, lw_op op, lw_value x) {
  return build_step(builder, &UNARY, (lw_step){.op = op}, &x, 1);
}

lw_value lw_build_binary(lw_builder *builder, lw_op op, lw_value a, lw_value b) {
  return build_step(builder, &BINARY, (lw_step){.op = op}, (lw_value[]){a, b}, 2);
}

lw_value lw_build_ternary(lw_builder *builder, lw_op op, lw_value a, lw_value b, lw_value c) {
  return build_step(builder, &TERNARY, (lw_step){.op = op}, (lw_value[]){a, b, c}, 3);
}

lw_value lw_build_cast(lw_builder *builder, lw_value x, lw_dtype dtype) {
  return build_step(builder, &CAST, (lw_step){.op = LW_CAST, .dtype = dtype}, &x, 1);
}

lw_value lw_build_reduce(lw_builder *builder, lw_op op, lw_value x, lw_axes axes) {
  return build_step(builder, &REDUCE, (lw_step){.op = op, .axes = axes}, &x, 1);
}

lw_value lw_build_step(lw_builder *builder, lw_step step, const lw_value *operands, size_t count) {
  return build_step(builder, &ANY_STEP, step, operands, count);
}

/* Outputs */

static lw_status add_output(const addition *call, lw_value value, lw_tensor tensor) {
  lw_program *program = &call->d->shown.program;
  TRY(expect_own(call, "value", value));
  TRY(expect_room(call, "outputs", program->result_count, LW_MAX_RESULTS,
                  sizeof tensor + sizeof value.name));
  insert(call->d, call->d->end, &value.name, sizeof value.name);
  insert(call->d, program->steps, &tensor, sizeof tensor);
  program->result_count++;
  return LW_OK;
}

void lw_build_output(lw_builder *builder, lw_value value, lw_tensor tensor) {
  static const interface names = {.function = "lw_build_output"};
  addition call;
  if (begin_addition(&call, builder, &names)) {
    end_addition(&call, add_output(&call, value, tensor), 0);
  }
}
