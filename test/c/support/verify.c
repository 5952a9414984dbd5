#include "support/verify.h"

#include "reference/reference.h"
#include "support/check.h"
#include "support/memory.h"
#include "support/refusal.h"
#include "support/view.h"

#include <stdio.h>
#include <string.h>

static const api_call *current_call;

static void print_current_call(void) { print_call(current_call); }

static void report_on(const api_call *call) {
  current_call = call;
  describe_call = call ? print_current_call : NULL;
}

bool use_backend(size_t index) {
  const char *name = lw_available_backend(index);
  CHECK_OK(lw_set_backend(name ? name : lw_available_backend(0)));
  CHECK(!name || strcmp(lw_backend(), name) == 0);
  return name;
}

static _Noreturn void fail_at(const api_call *call, size_t output, size_t index, uint64_t actual,
                              expectation expected, const char *source) {
  const lw_tensor shape = common_shape(call->inputs, call->input_count);
  for (size_t at = 0; is_elementwise(call->op) && at < call->input_count; at++) {
    const lw_tensor view = broadcast_to(&call->inputs[at], &shape);
    fprintf(stderr, "input %zu holds %s\n", at, show(view.dtype, gather(&view)[index]).text);
  }
  const lw_dtype dtype = call->outputs[output].dtype;
  fail("index %zu of output %zu is %s, but %s gives %s to %s", index, output,
       show(dtype, actual).text, source, show(dtype, expected.low).text,
       show(dtype, expected.high).text);
}

static lw_tensor dense_like(const lw_tensor *tensor) {
  lw_tensor copy = dense(tensor->dtype, *tensor);
  copy.scale = tensor->scale;
  copy.zero_point = tensor->zero_point;
  copy.data = scratch(count_of(tensor) * size_of(tensor->dtype));
  return copy;
}

static api_call dense_copy(const api_call *call) {
  api_call copy = *call;
  for (size_t at = 0; at < call->input_count; at++) {
    copy.inputs[at] = dense_like(&call->inputs[at]);
    scatter(&copy.inputs[at], gather(&call->inputs[at]));
  }
  for (size_t at = 0; at < call->output_count; at++) {
    copy.outputs[at] = dense_like(&call->outputs[at]);
  }
  return copy;
}

static void perform_against_reference(const api_call *call) {
  report_on(call);
  CHECK_OK(perform(call));
  for (size_t output = 0; output < call->output_count; output++) {
    const lw_tensor view =
        axes_last(&call->outputs[output], is_along_axis(call->op) ? call_axes(call) : 0);
    const uint64_t *actual = gather(&view);
    const expectation *expected = predict(call, output);
    for (size_t at = 0, count = count_of(&view); at < count; at++) {
      if (!meets(expected[at], view.dtype, actual[at])) {
        fail_at(call, output, at, actual[at], expected[at], "the reference");
      }
    }
  }
  report_on(NULL);
}

/* `values` holds the program's inputs and then its steps. */
static const lw_tensor *named_value(const lw_program *program, const lw_tensor *values,
                                    int32_t name) {
  return &values[name < LW_STEP(0) ? (size_t)name : program->input_count + name - LW_STEP(0)];
}

static lw_dtype step_dtype(const lw_step *step, lw_dtype operand) {
  const operation *op = operation_of(step->op);
  if (step->op == LW_CAST) {
    return step->dtype;
  }
  if (step->options.dtype) {
    return step->options.dtype;
  }
  return gives_index(op) ? LW_I64 : result_dtype(op, operand);
}

static void check_predicted_dtype(const api_call *call) {
  lw_dtype operands[3];
  for (size_t at = 0; at < call->input_count; at++) {
    operands[at] = counted_dtype(&call->inputs[at]);
  }
  const lw_dtype result = call->outputs[0].dtype;
  CHECK(lw_op_result_dtype(call->code, operands, call->input_count, result) == result);
}

static lw_tensor perform_step(const lw_program *program, const lw_step *step,
                              const lw_tensor *values) {
  api_call call = new_call(operation_of(step->op), LW_F32, SHAPE(1));
  for (size_t at = 0; at < call.input_count; at++) {
    call.inputs[at] = *named_value(program, values, step->operands[at]);
  }
  call.outputs[0].dtype = step_dtype(step, call_dtype(&call));
  check_predicted_dtype(&call);
  set_axes(&call, is_reduction(call.op) ? step->axes : 0, true);
  call.axis = is_along_axis(call.op) ? __builtin_ctz(step->axes) : 0;
  call.outputs[0] = dense_like(&call.outputs[0]);
  call.options.skip_nan = step->skip_nan;
  call.options.ddof = step->options.ddof;
  perform_against_reference(&call);
  return call.outputs[0];
}

static void perform_unfused(const api_call *call) {
  const lw_program *program = &call->program;
  lw_tensor *values = scratch((program->input_count + program->step_count) * sizeof *values);
  for (size_t at = 0; at < program->input_count; at++) {
    values[at] = call->inputs[at];
  }
  for (size_t at = 0; at < program->step_count; at++) {
    values[program->input_count + at] = perform_step(program, &program->steps[at], values);
  }
  for (size_t at = 0; at < program->result_count; at++) {
    const lw_tensor *result = named_value(program, values, program->results[at]);
    lw_tensor reshaped = dense(result->dtype, call->outputs[at]);
    reshaped.data = result->data;
    reshaped.scale = result->scale;
    reshaped.zero_point = result->zero_point;
    if (result->rank == 0) {
      reshaped = broadcast_to(result, &call->outputs[at]);
    }
    CHECK_OK(lw_cast(&reshaped, &call->outputs[at], NULL));
  }
}

static void compare_backends(const api_call *call, const api_call *baseline) {
  const uint64_t *expected[MAX_CALL_OUTPUTS];
  const uint64_t *before[MAX_CALL_OUTPUTS];
  uint64_t *actual[MAX_CALL_OUTPUTS];
  const size_t output_count = call->output_count;
  for (size_t output = 0; output < output_count; output++) {
    expected[output] = gather(&baseline->outputs[output]);
    before[output] = gather(&call->outputs[output]);
    actual[output] = gather(&call->outputs[output]);
  }
  save_operands();
  report_on(call);
  for (size_t backend = 0; use_backend(backend); backend++) {
    CHECK_OK(perform(call));
    for (size_t output = 0; output < output_count; output++) {
      const lw_tensor *out = &call->outputs[output];
      gather_into(actual[output], out);
      for (size_t at = 0, count = count_of(out); at < count; at++) {
        const expectation same = exactly(expected[output][at]);
        if (actual[output][at] != same.low && !meets(same, out->dtype, actual[output][at])) {
          fail_at(baseline, output, at, actual[output][at], same, "the row-major, unfused form");
        }
      }
      scatter(out, before[output]);
    }
    if (!operands_unchanged()) {
      fail("the call wrote outside its outputs' elements");
    }
  }
  report_on(NULL);
}

void verify(api_call *call, flavour kind) {
  supply_data(call, kind);
  const api_call baseline = dense_copy(call);
  if (call->op->form == FORM_PROGRAM) {
    perform_unfused(&baseline);
  } else {
    perform_against_reference(&baseline);
  }
  compare_backends(call, &baseline);
  release_memory();
}

/* Of a program's functions, only some take options. lw_explain speaks for the others. */
static lw_status perform_with_error(const api_call *call, lw_error *error) {
  api_call told = *call;
  told.options.error = error;
  const lw_status status = perform(&told);
  if (call->op->form == FORM_PROGRAM && is_blank(error)) {
    lw_error explained = blank_error();
    CHECK_STATUS(lw_explain(&call->program, call->inputs, call->outputs, call->options.workspace,
                            call->options.workspace_size, &explained),
                 status);
    CHECK(explained.status == status);
    *error = status == LW_OK ? *error : explained;
  }
  return status;
}

static lw_status check_outcome(const api_call *call, lw_error *error) {
  save_operands();
  report_on(call);
  *error = blank_error();
  const lw_status status = perform_with_error(call, error);
  CHECK_STATUS(perform(call), status);
  check_error(error, status, &call->options,
              (suspects){call->inputs, call->outputs, call->input_count, call->output_count,
                         call->op->form == FORM_PROGRAM ? &call->program : NULL});
  if (status != LW_OK && !operands_unchanged()) {
    fail("a call that was refused with status %d wrote to memory", status);
  }
  return status;
}

lw_status verify_outcome(const api_call *call) {
  const lw_status status = check_outcome(call, &(lw_error){0});
  report_on(NULL);
  release_memory();
  return status;
}

lw_error verify_refused(const api_call *call, lw_status expected, const char *reason) {
  lw_error error;
  const lw_status status = check_outcome(call, &error);
  if (status != expected) {
    fail("%s should give status %d, not %d (%s)", reason, expected, status,
         lw_status_message(status));
  }
  report_on(NULL);
  release_memory();
  return error;
}
