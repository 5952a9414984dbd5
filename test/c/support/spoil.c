#include "support/spoil.h"

#include "support/check.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/refusal.h"
#include "support/verify.h"
#include "support/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_program(const api_call *call) { return call->op->form == FORM_PROGRAM; }

static lw_tensor *any_input(api_call *call) {
  return &call->inputs[choose((int64_t)call->input_count)];
}

static lw_tensor *any_output(api_call *call) {
  return &call->outputs[choose((int64_t)call->output_count)];
}

static lw_tensor *any_tensor(api_call *call) {
  return one_in(2) ? any_output(call) : any_input(call);
}

/* An axis of more than `length` elements, or -1. */
static int long_axis(const lw_tensor *tensor, int64_t length) {
  const int axis = tensor->rank ? choose(tensor->rank) : -1;
  return axis >= 0 && tensor->shape[axis] > length ? axis : -1;
}

static bool null_data(api_call *call) {
  any_tensor(call)->data = NULL;
  return true;
}

static bool takes_op(const api_call *call) {
  return call->code && call->code != LW_CAST && call->code != LW_DOT && !is_along_axis(call->op);
}

static bool unknown_op(api_call *call) {
  static const int codes[] = {0,   -1,  LW_CAST, LW_DOT, LW_SOFTMAX, LW_LOG_SOFTMAX,
                              126, 127, 255,     1 << 20};
  const bool applies = takes_op(call);
  call->code = (lw_op)CHOOSE_FROM(codes);
  return applies;
}

static bool op_of_another_function(api_call *call) {
  const operation *other = random_operation(is_any);
  const bool applies = takes_op(call) && (other->input_count != call->input_count ||
                                          is_reduction(other) != is_reduction(call->op));
  call->code = other->code;
  return applies;
}

static bool unknown_dtype(api_call *call) {
  static const int dtypes[] = {0, -1, LW_U64 + 1, 32 + LW_F32, 256 + LW_F32};
  lw_tensor *tensor = any_tensor(call);
  tensor->dtype = (lw_dtype)CHOOSE_FROM(dtypes);
  return tensor->scale == 0;
}

/* The new dtype has the same size, so that nothing else changes, and is never an index's. */
static bool wrong_dtype(api_call *call) {
  static const lw_dtype others[] = {
      [LW_F16] = LW_I16, [LW_F32] = LW_I32, [LW_F64] = LW_I64, [LW_I8] = LW_U8,
      [LW_U8] = LW_I8,   [LW_I16] = LW_F16, [LW_U16] = LW_F16, [LW_I32] = LW_F32,
      [LW_U32] = LW_F32, [LW_I64] = LW_F64, [LW_U64] = LW_F64};
  const bool inputs_must_agree = !is_program(call) && call->input_count > 1;
  lw_tensor *tensor = inputs_must_agree ? any_tensor(call) : any_output(call);
  tensor->dtype = others[tensor->dtype];
  call->options.activation = LW_ACTIVATION_NONE; /* Its bounds may not suit the new dtype. */
  const bool may_be_index = !is_elementwise(call->op) && size_of(tensor->dtype) == 1;
  const bool may_be_chosen = takes_dtype(call->op) && tensor == call->outputs &&
                             may_give(call->op, call_dtype(call), tensor->dtype);
  return tensor->scale == 0 && call->code != LW_CAST && !may_be_index && !may_be_chosen;
}

static bool bad_rank(api_call *call) {
  static const int32_t ranks[] = {-1, LW_MAX_RANK + 1, INT32_MAX, INT32_MIN};
  lw_tensor *tensor = any_tensor(call);
  tensor->rank = CHOOSE_FROM(ranks);
  return true;
}

static bool set_length(lw_tensor *tensor, int64_t length) {
  const int axis = long_axis(tensor, 2);
  if (axis >= 0) {
    tensor->shape[axis] = length;
  }
  return axis >= 0;
}

static bool negative_length(api_call *call) {
  lw_tensor *tensor = any_tensor(call);
  return set_length(tensor, one_in(2) ? INT64_MIN : -1);
}

static bool short_output(api_call *call) {
  lw_tensor *tensor = any_output(call);
  return set_length(tensor, choose(3));
}

static bool short_input(api_call *call) {
  return is_elementwise(call->op) && set_length(any_input(call), 2);
}

static bool huge_stride(api_call *call) {
  static const int64_t strides[] = {INT64_MAX, INT64_MIN, INT64_MIN + 1, INT64_C(1) << 62};
  lw_tensor *tensor = any_tensor(call);
  const int axis = long_axis(tensor, 2);
  if (axis >= 0) {
    tensor->stride[axis] = CHOOSE_FROM(strides);
  }
  return axis >= 0;
}

static bool misaligned_data(api_call *call) {
  lw_tensor *tensor = any_tensor(call);
  tensor->data = (char *)tensor->data + 1;
  return size_of(tensor->dtype) > 1;
}

static bool output_on_itself(api_call *call) {
  lw_tensor *tensor = any_output(call);
  const int axis = long_axis(tensor, 1);
  const int other = long_axis(tensor, 1);
  if (axis >= 0) {
    /* Forwards, since WebAssembly's data is too close to address 0 to step far back from. */
    tensor->stride[axis] = other >= 0 && other != axis ? llabs(tensor->stride[other]) : 0;
  }
  return axis >= 0;
}

/* Puts the output's last element on the other's first, which is never exactly in place. */
static bool move_onto(lw_tensor *output, const lw_tensor *other) {
  const uintptr_t size = size_of(output->dtype);
  uintptr_t address = (uintptr_t)other->data / size * size;
  for (int axis = 0; axis < output->rank; axis++) {
    address -= (uintptr_t)((output->shape[axis] - 1) * output->stride[axis]) * size;
  }
  output->data = (void *)address;
  return count_of(output) > 1;
}

static bool output_on_input(api_call *call) {
  lw_tensor *output = any_output(call);
  return move_onto(output, any_input(call));
}

static bool output_on_output(api_call *call) {
  return call->output_count > 1 && move_onto(&call->outputs[1], &call->outputs[0]);
}

static bool axis_out_of_range(api_call *call) {
  const int rank = common_shape(call->inputs, call->input_count).rank;
  const int axes[] = {rank, -rank - 1, INT32_MAX, INT32_MIN};
  const bool names_axes = is_reduction(call->op) && call->axes != LW_ALL_AXES;
  call->axis = CHOOSE_FROM(axes);
  call->axes |= LW_AXIS(rank + choose(32 - rank));
  return names_axes || is_along_axis(call->op);
}

static bool bad_scale(api_call *call) {
  static const float scales[] = {-1, NAN, INFINITY, -INFINITY};
  lw_tensor *tensor = any_tensor(call);
  const bool quantised = tensor->scale > 0;
  tensor->scale = CHOOSE_FROM(scales);
  return quantised;
}

static bool bad_zero_point(api_call *call) {
  lw_tensor *tensor = any_tensor(call);
  const whole outside = one_in(2) ? highest(tensor->dtype) + 1 : lowest(tensor->dtype) - 1;
  tensor->zero_point = (int32_t)outside;
  return tensor->scale > 0;
}

static bool scale_on_wide_dtype(api_call *call) {
  lw_tensor *tensor = any_tensor(call);
  tensor->scale = 1;
  return size_of(tensor->dtype) > 1;
}

static bool reserved_option(api_call *call) {
  call->options.unused[choose(COUNT_OF(call->options.unused))] = 1;
  return !is_program(call);
}

static bool bad_activation(api_call *call) {
  const bool applies = is_elementwise(call->op) && call->input_count == 2;
  call->options.activation =
      takes_activation(call->op) ? (lw_activation)(LW_ACTIVATION_CLAMP + 1) : LW_ACTIVATION_RELU;
  return applies;
}

static bool bound_not_whole(api_call *call) {
  static const double bounds[] = {0.5, NAN, -1e6 - 0.5};
  call->options = (lw_options){LW_ACTIVATION_CLAMP, .low = -INFINITY, .high = INFINITY};
  double *bound = one_in(2) ? &call->options.low : &call->options.high;
  *bound = CHOOSE_FROM(bounds);
  return takes_activation(call->op) && !is_float(call_dtype(call));
}

static bool bad_ddof(api_call *call) {
  static const double ddofs[] = {-1, NAN, INFINITY};
  call->options.ddof = CHOOSE_FROM(ddofs);
  return takes_ddof(call->op);
}

static bool small_workspace(api_call *call) {
  const bool needed = call->options.workspace_size > 0;
  call->options.workspace_size = choose(64);
  return needed;
}

/* The generator's steps and results are in scratch memory, so they can be changed. */
static lw_step *any_step(const api_call *call) {
  const int64_t count = (int64_t)call->program.step_count;
  return count ? (lw_step *)&call->program.steps[choose(count)] : NULL;
}

static int32_t unknown_value(const api_call *call, size_t known_steps) {
  const int32_t names[] = {-1,        (int32_t)call->input_count,    LW_STEP(0) - 1,
                           INT32_MIN, (int32_t)LW_STEP(known_steps), INT32_MAX};
  return CHOOSE_FROM(names);
}

static bool unknown_operand(api_call *call) {
  lw_step *step = any_step(call);
  if (step) {
    const int position = choose((int64_t)operation_of(step->op)->input_count);
    step->operands[position] = unknown_value(call, step - call->program.steps);
  }
  return step;
}

static bool unknown_result(api_call *call) {
  if (is_program(call)) {
    int32_t *result = (int32_t *)&call->program.results[choose((int64_t)call->output_count)];
    *result = unknown_value(call, call->program.step_count);
  }
  return is_program(call);
}

static bool reserved_step_field(api_call *call) {
  lw_step *step = any_step(call);
  if (step) {
    step->reserved[COUNT_OF(step->reserved) - 1] = 1;
  }
  return step;
}

static bool option_of_another_op(api_call *call) {
  lw_step *step = any_step(call);
  if (!step) {
    return false;
  }
  const operation *op = operation_of(step->op);
  if (one_in(2)) {
    step->options.ddof = 1;
    return !takes_ddof(op);
  }
  step->options.dtype = LW_F64;
  return !takes_dtype(op) && !gives_index(op);
}

static bool bad_step_ddof(api_call *call) {
  static const float ddofs[] = {-1, NAN, INFINITY};
  lw_step *step = any_step(call);
  if (step) {
    step->options.ddof = CHOOSE_FROM(ddofs);
  }
  return step && takes_ddof(operation_of(step->op));
}

static bool unknown_step_dtype(api_call *call) {
  static const int dtypes[] = {-1, LW_U64 + 1, 32 + LW_F64, 256 + LW_F64};
  lw_step *step = any_step(call);
  if (step) {
    step->options.dtype = (lw_dtype)CHOOSE_FROM(dtypes);
  }
  return step && (takes_dtype(operation_of(step->op)) || gives_index(operation_of(step->op)));
}

const spoiler spoilers[] = {
    {"null data", LW_ERROR_NULL, null_data},
    {"an unknown op", LW_ERROR_OP, unknown_op},
    {"another function's op", LW_ERROR_OP, op_of_another_function},
    {"an unknown dtype", LW_ERROR_DTYPE, unknown_dtype},
    {"a wrong dtype", LW_ERROR_DTYPE, wrong_dtype},
    {"a bad rank", LW_ERROR_SHAPE, bad_rank},
    {"a negative length", LW_ERROR_SHAPE, negative_length},
    {"a short output", LW_ERROR_SHAPE, short_output},
    {"a short input", LW_ERROR_SHAPE, short_input},
    {"a huge stride", LW_ERROR_SIZE, huge_stride},
    {"misaligned data", LW_ERROR_ALIGNMENT, misaligned_data},
    {"an output that overlaps itself", LW_ERROR_OVERLAP, output_on_itself},
    {"an output that overlaps an input", LW_ERROR_OVERLAP, output_on_input},
    {"outputs that overlap", LW_ERROR_OVERLAP, output_on_output},
    {"an axis out of range", LW_ERROR_AXIS, axis_out_of_range},
    {"a bad scale", LW_ERROR_QUANTIZATION, bad_scale},
    {"a bad zero point", LW_ERROR_QUANTIZATION, bad_zero_point},
    {"a scale on a wide dtype", LW_ERROR_QUANTIZATION, scale_on_wide_dtype},
    {"a reserved option", LW_ERROR_OPTION, reserved_option},
    {"a bad activation", LW_ERROR_OPTION, bad_activation},
    {"a bound that the dtype can't hold", LW_ERROR_OPTION, bound_not_whole},
    {"a bad ddof", LW_ERROR_OPTION, bad_ddof},
    {"a small workspace", LW_ERROR_WORKSPACE, small_workspace},
    {"an unknown operand", LW_ERROR_PROGRAM, unknown_operand},
    {"an unknown result", LW_ERROR_PROGRAM, unknown_result},
    {"a reserved field of a step", LW_ERROR_OPTION, reserved_step_field},
    {"another op's option on a step", LW_ERROR_OPTION, option_of_another_op},
    {"a bad ddof on a step", LW_ERROR_OPTION, bad_step_ddof},
    {"an unknown dtype option", LW_ERROR_DTYPE, unknown_step_dtype},
};

const size_t spoiler_count = COUNT_OF(spoilers);

/* An empty or in-place call could hide a fault, or show it as another. */
static bool is_plain(const api_call *call) {
  bool plain = count_of(&call->outputs[0]) > 0;
  for (size_t at = 0; at < call->input_count; at++) {
    plain &= count_of(&call->inputs[at]) > 0 && !call->inputs[at].data;
  }
  return plain;
}

static bool differ(const lw_tensor *a, const lw_tensor *b) {
  return a->data != b->data || a->dtype != b->dtype || a->rank != b->rank ||
         !(a->scale == b->scale) || a->zero_point != b->zero_point ||
         memcmp(a->shape, b->shape, sizeof a->shape) != 0 ||
         memcmp(a->stride, b->stride, sizeof a->stride) != 0;
}

/* A tensor that is wrong in itself gets the blame. Of two that disagree, either may. */
static void check_blame(const lw_error *error, const lw_tensor before[], const lw_tensor after[],
                        size_t count, int32_t blamed) {
  const bool may_disagree = error->status == LW_ERROR_DTYPE || error->status == LW_ERROR_SHAPE ||
                            error->status == LW_ERROR_OVERLAP;
  const bool changes_broadcast = blamed < 0 && strstr(error->message, "the inputs broadcast");
  for (size_t at = 0; at < count; at++) {
    if (differ(&before[at], &after[at]) && blamed != (int32_t)at &&
        !(may_disagree && mentions(error, &after[at])) && !changes_broadcast) {
      fail("tensor %zu was spoiled, but the message is \"%s\"", at, error->message);
    }
  }
}

static int32_t changed_step(const lw_program *program, const lw_step before[]) {
  for (size_t at = 0; at < program->step_count; at++) {
    const lw_step *step = &program->steps[at];
    if (memcmp(step->operands, before[at].operands, sizeof step->operands) != 0 ||
        memcmp(step->reserved, before[at].reserved, sizeof step->reserved) != 0) {
      return (int32_t)at;
    }
  }
  return -1;
}

static bool check_spoiled(api_call *call, const spoiler *how) {
  supply_data(call, MODERATE);
  const api_call valid = *call;
  lw_step *steps = scratch(call->program.step_count * sizeof *steps);
  for (size_t at = 0; at < call->program.step_count; at++) {
    steps[at] = call->program.steps[at];
  }
  if (!how->apply(call)) {
    return false;
  }
  const int32_t step = changed_step(&call->program, steps);
  const lw_error error = verify_refused(call, how->status, how->fault);
  if (!is_blank(&error)) {
    CHECK(error.step == step);
    check_blame(&error, valid.inputs, call->inputs, call->input_count, error.input);
    check_blame(&error, valid.outputs, call->outputs, call->output_count, error.output);
  }
  return true;
}

bool verify_spoiled(api_call *call, const spoiler *how) {
  const bool applies = is_plain(call) && check_spoiled(call, how);
  release_memory();
  return applies;
}
