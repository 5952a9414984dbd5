#include "support/call.h"

#include "support/check.h"
#include "support/element.h"
#include "support/memory.h"
#include "support/plans.h"
#include "support/random.h"
#include "support/view.h"

#include <inttypes.h>
#include <stdio.h>

api_call new_call(const operation *op, lw_dtype dtype, lw_tensor shape) {
  api_call call = {.op = op, .code = op->code, .input_count = op->input_count, .output_count = 1};
  for (size_t at = 0; at < call.input_count; at++) {
    call.inputs[at] = dense(input_dtype(op, dtype, at), shape);
  }
  call.outputs[0] = dense(result_dtype(op, dtype), shape);
  if (op->form == FORM_TOPK) {
    call.outputs[call.output_count++] = dense(LW_I32, shape);
  }
  if (is_reduction(op)) {
    set_axes(&call, LW_ALL_AXES, false);
  }
  call.axis = -1;
  return call;
}

api_call new_program_call(lw_program program, lw_tensor shape) {
  api_call call = {&fused_program, .input_count = program.input_count,
                   .output_count = program.result_count, .program = program};
  for (size_t at = 0; at < MAX_CALL_INPUTS; at++) {
    call.inputs[at] = dense(LW_F32, shape);
  }
  for (size_t at = 0; at < MAX_CALL_OUTPUTS; at++) {
    call.outputs[at] = dense(LW_F32, shape);
  }
  return call;
}

void set_axes(api_call *call, lw_axes axes, bool keep_dims) {
  const lw_tensor shape = common_shape(call->inputs, call->input_count);
  call->axes = axes;
  call->outputs[0] = dense(call->outputs[0].dtype, reduced_shape(shape, axes, keep_dims));
}

void set_axis(api_call *call, int axis, int64_t k) {
  call->axis = axis;
  for (size_t at = 0; call->op->form == FORM_TOPK && at < call->output_count; at++) {
    lw_tensor shape = call->inputs[0];
    shape.shape[axis < 0 ? axis + shape.rank : axis] = k;
    call->outputs[at] = dense(call->outputs[at].dtype, shape);
  }
}

lw_dtype call_dtype(const api_call *call) {
  return counted_dtype(&call->inputs[call->op->form == FORM_choose]);
}

lw_axes call_axes(const api_call *call) {
  if (is_along_axis(call->op)) {
    return LW_AXIS(call->axis < 0 ? call->axis + call->inputs[0].rank : call->axis);
  }
  return call->axes;
}

static size_t workspace_needed(const api_call *call) {
  if (call->op->form == FORM_TOPK) {
    return lw_topk_workspace_size(slice_length(&call->outputs[0], call_axes(call)));
  }
  return call->op->form == FORM_PROGRAM
             ? lw_program_workspace_size(&call->program) + call->spare_workspace
             : 0;
}

void fill_input(const api_call *call, size_t input, flavour kind) {
  const lw_tensor *tensor = &call->inputs[input];
  if (kind == PATCHY && is_float(tensor->dtype)) {
    const int missing_axes = common_shape(call->inputs, call->input_count).rank - tensor->rank;
    fill_patchy(tensor, call_axes(call) >> missing_axes);
  } else {
    fill(tensor, kind);
  }
}

void supply_data(api_call *call, flavour kind) {
  for (size_t at = 0; at < call->input_count; at++) {
    if (!call->inputs[at].data) {
      allocate_operand(&call->inputs[at]);
      fill_input(call, at, kind);
    }
  }
  for (size_t at = 0; at < call->output_count; at++) {
    if (!call->outputs[at].data) {
      allocate_operand(&call->outputs[at]);
    }
  }
  const size_t size = workspace_needed(call);
  if (size) {
    const size_t misalignment = (size_t)random_below(64);
    call->options.workspace = (char *)scratch(misalignment + size) + misalignment;
    call->options.workspace_size = size;
  }
}

static lw_status make_plan(const api_call *call, const lw_options *options, lw_plan **plan) {
  if (!call->earlier) {
    return lw_prepare(&call->program, call->inputs, call->outputs, options->workspace,
                      options->workspace_size, plan);
  }
  CHECK_OK(make_plan(call->earlier, options, plan));
  return lw_bind(*plan, call->inputs, call->outputs, options);
}

static lw_status run_program(const api_call *call) {
  const lw_options *options = &call->options;
  if (!call->prepared && !call->earlier && !call->threads) {
    return lw_run(&call->program, call->inputs, call->outputs, options->workspace,
                  options->workspace_size);
  }
  lw_plan *plan = NULL;
  const lw_status status = make_plan(call, options, &plan);
  if (status == LW_OK && call->threads) {
    execute_in_parts(plan, call->threads);
    return LW_OK;
  }
  return status == LW_OK ? lw_execute(plan) : status;
}

lw_status perform(const api_call *call) {
  const lw_tensor *in = call->inputs;
  const lw_tensor *out = call->outputs;
  const lw_options *options = &call->options;
  switch (call->op->form) {
  case FORM_CAST:
    return lw_cast(in, out, options);
  case FORM_REDUCE:
    return call->input_count == 2 ? lw_dot(in, in + 1, call->axes, out, options)
                                  : lw_reduce(call->code, in, call->axes, out, options);
  case FORM_SOFTMAX:
    return (call->code == LW_SOFTMAX ? lw_softmax : lw_log_softmax)(in, call->axis, out, options);
  case FORM_TOPK:
    return lw_topk(in, call->axis, out, out + 1, options);
  case FORM_PROGRAM:
    return run_program(call);
  default:
    if (call->input_count == 3) {
      return lw_ternary(call->code, in, in + 1, in + 2, out, options);
    }
    return call->input_count == 2 ? lw_binary(call->code, in, in + 1, out, options)
                                  : lw_unary(call->code, in, out, options);
  }
}

static void print_tensors(const char *role, const lw_tensor *tensors, size_t count) {
  for (size_t at = 0; at < count; at++) {
    const lw_tensor *tensor = &tensors[at];
    fprintf(stderr, "  %s %zu: %s at %p, rank %d, length:stride", role, at,
            dtype_name(tensor->dtype), tensor->data, tensor->rank);
    for (int axis = 0; axis < tensor->rank && axis < LW_MAX_RANK; axis++) {
      fprintf(stderr, " %" PRId64 ":%" PRId64, tensor->shape[axis], tensor->stride[axis]);
    }
    if (tensor->scale != 0) {
      fprintf(stderr, ", scale %.9g, zero point %d", tensor->scale, tensor->zero_point);
    }
    fputc('\n', stderr);
  }
}

static void print_program(const lw_program *program) {
  for (size_t at = 0; at < program->step_count; at++) {
    const lw_step *step = &program->steps[at];
    fprintf(stderr, "  value %zu: op %d of %d %d %d, dtype %d, axes 0x%x, skip_nan %d", LW_STEP(at),
            step->op, step->operands[0], step->operands[1], step->operands[2], step->dtype,
            step->axes, step->skip_nan);
    fprintf(stderr, ", options: dtype %d, ddof %g\n", step->options.dtype, step->options.ddof);
  }
  for (size_t at = 0; at < program->result_count; at++) {
    fprintf(stderr, "  result %zu: value %d\n", at, program->results[at]);
  }
}

void print_call(const api_call *call) {
  const lw_options *options = &call->options;
  fprintf(stderr, "  %s on back end %s, axes 0x%x, axis %d\n", call->op->name, lw_backend(),
          call->axes, call->axis);
  fprintf(stderr, "  activation %d [%g, %g], skip_nan %d, smallest %d, ddof %g\n",
          options->activation, options->low, options->high, options->skip_nan, options->smallest,
          options->ddof);
  print_tensors("input", call->inputs, call->input_count);
  print_tensors("output", call->outputs, call->output_count);
  print_program(&call->program);
  if (call->threads) {
    fprintf(stderr, "  in up to %zu parts\n", call->threads->parts);
  }
  for (const api_call *earlier = call->earlier; earlier; earlier = earlier->earlier) {
    print_tensors("earlier input", earlier->inputs, earlier->input_count);
    print_tensors("earlier output", earlier->outputs, earlier->output_count);
  }
}
