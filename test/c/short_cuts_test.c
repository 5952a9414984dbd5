/* A public function, with its short cuts, must do just what the planned way does. */
#include "api/short.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

#include <string.h>

/* The operands share one pool, so that a nudge may make them overlap. */
enum { SLOT_BYTES = 12 << 10, POOL_BYTES = 6 * SLOT_BYTES };
static _Alignas(64) char pool[POOL_BYTES];

static lw_tensor *operand(api_call *call, size_t index) {
  return index < call->input_count ? &call->inputs[index] : &call->outputs[0];
}

static lw_tensor *any_operand(api_call *call) {
  return operand(call, (size_t)choose((int64_t)call->input_count + 1));
}

/* Every length up to the longest turn, and those around the most that a buffer holds. */
static lw_tensor short_shape(void) {
  if (one_in(2)) {
    return random_shape(0, one_in(4) ? 1400 : 100, false);
  }
  const int64_t length = one_in(10) ? 1022 + choose(5) : 1 + choose(one_in(3) ? 520 : 70);
  return SHAPE(length);
}

static api_call short_call(const operation *op) {
  const lw_tensor shape = short_shape();
  api_call call = new_call(op, random_dtype(op), shape);
  const bool are_alike = one_in(2);
  for (size_t at = 0; !are_alike && at < call.input_count; at++) {
    call.inputs[at] = dense(call.inputs[at].dtype, random_broadcast(shape));
    if (one_in(3)) {
      randomise_strides(&call.inputs[at], true);
    }
  }
  const lw_dtype result = op->form == FORM_CAST ? random_dtype(op) : call.outputs[0].dtype;
  call.outputs[0] = dense(result, common_shape(call.inputs, call.input_count));
  if (one_in(takes_activation(op) ? 3 : 20)) {
    call.options.activation = one_in(4) ? LW_ACTIVATION_RELU6 : LW_ACTIVATION_RELU;
  }
  for (size_t index = 0; index <= call.input_count; index++) {
    lw_tensor *tensor = operand(&call, index);
    tensor->data = pool + (index + 1) * SLOT_BYTES + (size_t)(choose(64) * size_of(tensor->dtype));
  }
  if (one_in(4)) {
    call.outputs[0].data = call.inputs[choose((int64_t)call.input_count)].data;
  }
  return call;
}

/* One small change, after which the call may or may not be valid. */
static void nudge(api_call *call) {
  lw_tensor *tensor = any_operand(call);
  const lw_tensor *other = any_operand(call);
  const int axis = choose(tensor->rank + 1) % LW_MAX_RANK;
  const ptrdiff_t step = one_in(2) ? 1 : -1;
  switch (choose(9)) {
  case 0:
    tensor->shape[axis] = one_in(3) ? 1 : tensor->shape[axis] + step;
    break;
  case 1:
    tensor->stride[axis] = one_in(2) ? tensor->stride[axis] + step : -tensor->stride[axis];
    break;
  case 2:
    tensor->rank += (int32_t)step;
    break;
  case 3:
    tensor->dtype = (lw_dtype)choose(LW_U64 + 2);
    break;
  case 4:
    tensor->data = (char *)tensor->data + step * (1 << choose(4));
    break;
  case 5: { /* The two touch end to end, or miss that by an element. */
    const lw_tensor *lower = step > 0 ? other : tensor;
    const ptrdiff_t elements = (ptrdiff_t)count_of(lower) + choose(3) - 1;
    tensor->data = (char *)other->data + step * elements * size_of(lower->dtype);
    break;
  }
  case 6:
    tensor->scale = one_in(2) ? 0.5F : -0.0F;
    break;
  case 7:
    tensor->zero_point = 1;
    break;
  default:
    call->code = (lw_op)choose(100);
  }
}

static bool is_in_pool(const lw_tensor *tensor) {
  const int64_t size = (int64_t)lw_dtype_size(tensor->dtype);
  int64_t ends[] = {(char *)tensor->data - pool, (char *)tensor->data - pool + size};
  for (int axis = 0; axis < tensor->rank && axis < LW_MAX_RANK; axis++) {
    const int64_t steps = tensor->shape[axis] > 1 ? tensor->shape[axis] - 1 : 0;
    ends[tensor->stride[axis] > 0] += steps * tensor->stride[axis] * size;
  }
  return ends[0] >= 0 && ends[1] <= POOL_BYTES;
}

static bool fits(api_call *call) {
  bool all = true;
  for (size_t index = 0; index <= call->input_count; index++) {
    all = all && is_in_pool(operand(call, index));
  }
  return all;
}

static lw_status plan(api_call *call) {
  const lw_tensor *tensors[] = {operand(call, 0), operand(call, 1), operand(call, 2),
                                operand(call, 3)};
  return call->op->form == FORM_CAST
             ? lw__plan_cast(tensors, &call->options)
             : lw__plan_elementwise(call->code, call->input_count, tensors, &call->options);
}

static bool try_short_cut(api_call *call) {
  const lw_tensor *tensors[] = {operand(call, 0), operand(call, 1), operand(call, 2),
                                operand(call, 3)};
  return call->op->form == FORM_CAST
             ? lw__try_cast(tensors[0], tensors[1])
             : lw__try_elementwise(call->code, call->input_count, tensors, &call->options);
}

static void make_nans_alike(const lw_tensor *out) {
  uint64_t *elements = gather(out);
  for (size_t at = 0; at < count_of(out); at++) {
    elements[at] = canonical(out->dtype, elements[at]);
  }
  scatter(out, elements);
}

static api_call current;
static void print_current(void) { print_call(&current); }

/* Gives the status of both ways. */
static lw_status compare_ways(api_call *call) {
  static char before[POOL_BYTES], expected[POOL_BYTES];
  memcpy(before, pool, POOL_BYTES);
  const lw_status status = plan(call);
  if (status == LW_OK) {
    make_nans_alike(&call->outputs[0]);
  }
  memcpy(expected, pool, POOL_BYTES);
  for (size_t backend = 0; use_backend(backend); backend++) {
    memcpy(pool, before, POOL_BYTES);
    CHECK_STATUS(perform(call), status);
    if (status == LW_OK) {
      make_nans_alike(&call->outputs[0]);
    }
    CHECK(memcmp(pool, expected, POOL_BYTES) == 0);
  }
  return status;
}

/* Makes `current` a call of `op`, with its inputs filled. */
static void make_current(const operation *op) {
  describe_call = print_current;
  do {
    current = short_call(op);
  } while (!fits(&current));
  for (size_t at = 0; at < current.input_count; at++) {
    fill_input(&current, at, WILD);
  }
}

TEST(short_calls_give_the_bits_of_a_plan) {
  FOR_EACH_OPERATION(op) {
    size_t taken = 0;
    const size_t cases = 20 + scaled_by_effort(op->form == FORM_CAST ? 5000 : 150);
    for (size_t left = is_elementwise(op) ? cases : 0; left; left--) {
      make_current(op);
      compare_ways(&current);
      taken += try_short_cut(&current);
      release_memory();
    }
    CHECK(taken > 0 || !is_elementwise(op));
  }
  describe_call = NULL;
}

TEST(nearly_valid_short_calls_give_the_status_of_a_plan) {
  size_t outcomes[2] = {0, 0};
  for (size_t left = 200 + scaled_by_effort(20000); left; left--) {
    make_current(one_in(5) ? operation_of(LW_CAST) : random_operation(is_elementwise));
    nudge(&current);
    if (fits(&current)) {
      outcomes[compare_ways(&current) == LW_OK]++;
    }
    release_memory();
  }
  CHECK(outcomes[false] > 20 && outcomes[true] > 20);
  describe_call = NULL;
}

TEST(quantised_calls_that_are_valid_or_nearly_so_do_as_a_plan_does) {
  static const lw_op codes[] = {LW_ADD, LW_SUB, LW_MUL, LW_DIV};
  size_t outcomes[2] = {0, 0};
  for (size_t left = 200 + scaled_by_effort(3000); left; left--) {
    make_current(operation_of(CHOOSE_FROM(codes)));
    const lw_dtype dtype = one_in(2) ? LW_I8 : LW_U8;
    for (size_t index = 0; index < 3; index++) {
      quantise(operand(&current, index));
      operand(&current, index)->dtype = dtype;
      operand(&current, index)->zero_point = choose(150) - 10;
    }
    if (one_in(2)) {
      nudge(&current);
    }
    if (fits(&current)) {
      outcomes[compare_ways(&current) == LW_OK]++;
    }
    release_memory();
  }
  CHECK(outcomes[false] > 20 && outcomes[true] > 20);
  describe_call = NULL;
}

TEST(a_short_call_may_not_wrap_round_memory) {
  float data[4] = {0};
  const lw_tensor good = lw_vector(LW_F32, data, 4);
  const lw_tensor total = lw_scalar(LW_F32, pool);
  // NOLINTBEGIN(performance-no-int-to-ptr)
  const lw_tensor high = lw_vector(LW_F32, (void *)(UINTPTR_MAX - 7), 4);
  const lw_tensor low = lw_strided(LW_F32, (void *)8, 1, (int64_t[]){4}, (int64_t[]){-1});
  // NOLINTEND(performance-no-int-to-ptr)
  CHECK_STATUS(lw_binary(LW_ADD, &good, &high, &good, NULL), LW_ERROR_SIZE);
  CHECK_STATUS(lw_binary(LW_ADD, &good, &low, &good, NULL), LW_ERROR_SIZE);
  CHECK_STATUS(lw_unary(LW_ABS, &good, &high, NULL), LW_ERROR_SIZE);
  CHECK_STATUS(lw_cast(&high, &good, NULL), LW_ERROR_SIZE);
  CHECK_STATUS(lw_reduce(LW_SUM, &high, LW_ALL_AXES, &total, NULL), LW_ERROR_SIZE);
}

TEST(relu_of_a_float16_that_rounds_to_minus_zero_is_as_planned) {
  current = new_call(operation_of(LW_MUL), LW_F16, SHAPE(1));
  current.options.activation = LW_ACTIVATION_RELU;
  const double factors[] = {0x1p-20, -0x1p-20, 1};
  for (size_t index = 0; index < COUNT_OF(factors); index++) {
    operand(&current, index)->data = pool + index * SLOT_BYTES;
    scatter(operand(&current, index), &(uint64_t){nearest(LW_F16, factors[index])});
  }
  CHECK_OK(compare_ways(&current));
  release_memory();
}
