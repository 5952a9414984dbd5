#include "support/formula_cases.h"

#include "support/element.h"
#include "support/generate.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/rebind.h"
#include "support/threads.h"
#include "support/verify.h"
#include "support/view.h"

/* Rows of whole vectors, long rows with tails, several blocks, and more dimensions than a box. */
static lw_tensor random_rows(void) {
  const lw_tensor shapes[] = {SHAPE(5, 3, 64), SHAPE(2, 3, 4, 64), SHAPE(70, 8, 32), SHAPE(9, 16),
                              SHAPE(3, 2051),  SHAPE(2, 2, 2113),  SHAPE(17001),     SHAPE(33, 3)};
  return one_in(4) ? random_shape(0, 3000, true) : CHOOSE_FROM(shapes);
}

static lw_tensor with_gaps_between_rows(lw_tensor tensor) {
  for (int axis = tensor.rank - 2; axis >= 0; axis--) {
    tensor.stride[axis] = tensor.stride[axis + 1] * tensor.shape[axis + 1] + choose(3);
  }
  return tensor;
}

static lw_tensor random_operand(lw_dtype dtype, lw_tensor shape, bool is_input) {
  lw_tensor tensor = dense(dtype, is_input && one_in(3) ? random_broadcast(shape) : shape);
  if (one_in(6)) {
    randomise_strides(&tensor, is_input);
    return tensor;
  }
  return one_in(2) ? tensor : with_gaps_between_rows(tensor);
}

/* Returns whether the operands will lie beside guard pages. */
static bool place_at_random(void) {
  const bool is_guarded = one_in(2);
  place_operands(!is_guarded ? ON_HEAP : one_in(2) ? AFTER_GUARD : BEFORE_GUARD);
  return is_guarded;
}

static void put_in_place(api_call *call, size_t output, size_t input, lw_tensor shape) {
  lw_tensor *tensor = &call->inputs[input];
  const lw_tensor plain = with_gaps_between_rows(dense(tensor->dtype, shape));
  *tensor = call->outputs[output] = plain;
  allocate_operand(tensor);
  fill(tensor, random_flavour());
  call->outputs[output].data = tensor->data;
}

static lw_step either_way(lw_op op, int32_t a, int32_t b) {
  return one_in(2) ? (lw_step){.op = op, {a, b}} : (lw_step){.op = op, {b, a}};
}

/* Two of the parts may be one input, and a product may have a wrong factor. */
static void write_complex_product(lw_step steps[8]) {
  enum { P, Q, R, S };
  const int32_t q = one_in(8) ? choose(4) : Q;
  const int32_t r = one_in(8) ? choose(4) : R;
  const int real = one_in(2) ? 0 : 4;
  const int imaginary = 4 - real;
  steps[real] = either_way(LW_MUL, P, r);
  steps[real + 1] = either_way(LW_MUL, q, S);
  steps[real + 2] = (lw_step){.op = LW_SUB, {LW_STEP(real), LW_STEP(real + 1)}};
  steps[imaginary] = either_way(LW_MUL, P, S);
  steps[imaginary + 1] = either_way(LW_MUL, q, one_in(10) ? choose(4) : r);
  steps[imaginary + 2] = either_way(LW_ADD, LW_STEP(imaginary), LW_STEP(imaginary + 1));
  steps[3] = (lw_step){.op = LW_NEG, {LW_STEP(2)}};
  steps[7] = (lw_step){.op = LW_MAXIMUM, {LW_STEP(6), LW_STEP(2)}};
}

/* Makes two operands the channels of one array, which may be in either order and have a third. */
static void interleave(lw_tensor parts[2], lw_tensor shape) {
  shape.shape[shape.rank++] = one_in(8) ? 3 : 2;
  lw_tensor records = dense(parts[0].dtype, shape);
  for (int axis = shape.rank - 3; axis >= 0; axis--) {
    records.stride[axis] = records.stride[axis + 1] * shape.shape[axis + 1] + choose(2);
  }
  allocate_operand(&records);
  fill(&records, random_flavour());
  records.rank--;
  const bool is_swapped = one_in(8);
  parts[0] = parts[1] = records;
  parts[!is_swapped].data = (char *)records.data + size_of(records.dtype);
}

static void interleave_some(api_call *call, lw_tensor shape) {
  lw_tensor *const arrays[] = {call->inputs, call->inputs + 2, call->outputs};
  const bool is_in_place = one_in(4);
  for (size_t at = 0; at < 3; at++) {
    if (!one_in(4) || (at == 0 && is_in_place)) {
      interleave(arrays[at], shape);
    }
  }
  if (is_in_place) {
    call->outputs[0] = call->inputs[0];
    call->outputs[1] = call->inputs[1];
  }
}

void verify_complex_product(void) {
  lw_step steps[8];
  write_complex_product(steps);
  /* Each part or the step after it, and perhaps a product that has the whole shape. */
  int32_t results[] = {LW_STEP(2), LW_STEP(6), LW_STEP(one_in(2) ? 0 : 4)};
  results[0] += one_in(6);
  results[1] += one_in(6);
  const lw_tensor shape = random_rows();
  const bool is_guarded = place_at_random();
  const lw_dtype dtype = one_in(2) ? LW_F32 : LW_F64;
  api_call call = new_program_call((lw_program){4, steps, 8, results, one_in(6) ? 3 : 2}, shape);
  call.prepared = one_in(2);
  call.inputs[0] = with_gaps_between_rows(dense(dtype, shape));
  for (size_t at = 1; at < call.input_count; at++) {
    call.inputs[at] = random_operand(dtype, shape, true);
  }
  for (size_t at = 0; at < call.output_count; at++) {
    call.outputs[at] = random_operand(dtype, shape, false);
  }
  const size_t first_in_place = (size_t)choose(3);
  for (size_t at = 0; at < 2 && one_in(2); at++) {
    put_in_place(&call, at, first_in_place + at, shape);
  }
  if (shape.rank < LW_MAX_RANK && count_of(&shape) > 0 && one_in(2)) {
    interleave_some(&call, shape);
  }
  const lw_threads threads = shuffled_parts(3);
  call = !is_guarded && one_in(3) ? random_rebinding(call, MODERATE) : call;
  call.threads = one_in(4) ? &threads : NULL;
  verify(&call, random_flavour());
}

/* Scales from far apart overflow the result, or make it NaN. */
static void quantise_as_it_is(lw_tensor *tensor) {
  static const float extremes[] = {1e-38F, 1e-9F, 0x1p-15F, 3e4F, 1e20F, 3e38F};
  tensor->scale = one_in(5) ? CHOOSE_FROM(extremes) : (float)(1 + choose(40)) / 200;
  tensor->zero_point = (int32_t)lowest(tensor->dtype) + choose(256);
}

void verify_quantised_arithmetic(void) {
  static const lw_op codes[] = {LW_ADD, LW_SUB, LW_MUL};
  const lw_tensor shape = random_rows();
  place_at_random();
  api_call call = new_call(operation_of(CHOOSE_FROM(codes)), LW_F32, shape);
  call.options.activation = one_in(3) ? LW_ACTIVATION_RELU : LW_ACTIVATION_NONE;
  const lw_dtype dtype = one_in(2) ? LW_I8 : LW_U8;
  call.inputs[0] = with_gaps_between_rows(dense(dtype, shape));
  call.inputs[1] = random_operand(dtype, shape, true);
  call.outputs[0] = random_operand(dtype, shape, false);
  if (one_in(4)) {
    put_in_place(&call, 0, 0, shape);
  }
  lw_tensor *const tensors[] = {&call.inputs[0], &call.inputs[1], &call.outputs[0]};
  for (size_t at = 0; at < 3; at++) {
    quantise_as_it_is(tensors[at]);
  }
  verify(&call, random_flavour());
}

void verify_float16_steps(void) {
  static const lw_op codes[] = {LW_ADD, LW_SUB, LW_MUL, LW_DIV, LW_MAXIMUM};
  lw_step steps[4];
  for (int at = 0; at < 4; at++) {
    const lw_op code = CHOOSE_FROM(codes);
    steps[at] = either_way(code, at ? LW_STEP(at - 1) : 0, choose(3));
  }
  const int32_t results[] = {LW_STEP(3), LW_STEP(choose(3))};
  const lw_tensor shape = random_rows();
  place_at_random();
  api_call call = new_program_call((lw_program){3, steps, 4, results, one_in(3) ? 2 : 1}, shape);
  call.inputs[0] = dense(LW_F16, shape);
  call.inputs[1] = random_operand(LW_F16, shape, true);
  call.inputs[2] = random_operand(LW_F16, shape, true);
  call.outputs[0] = call.outputs[1] = dense(LW_F16, shape);
  verify(&call, random_flavour());
}
