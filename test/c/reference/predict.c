/* Applies the references to whole tensors. */
#include "reference/reference.h"

#include "support/memory.h"
#include "support/view.h"

#include <math.h>

static expectation cast_result(lw_dtype from, const lw_tensor *out, number x) {
  const lw_dtype to = counted_dtype(out);
  if (to == LW_F32 && !is_float(from)) {
    /* A 64-bit integer would round twice on its way through x.real. */
    return stored(out, x.integer < 0 ? (float)(int64_t)x.integer : (float)(uint64_t)x.integer);
  }
  if (is_float(to)) {
    return stored(out, x.real);
  }
  if (is_float(from) && !isnan(x.real)) {
    x.integer = truncated(x.real);
  }
  return exactly(wrapped(to, saturated(to, x.integer)));
}

typedef struct bounds {
  double low, high;
} bounds;

static bounds activation_bounds(const lw_options *options) {
  if (options->activation == LW_ACTIVATION_CLAMP) {
    return (bounds){options->low, options->high};
  }
  return (bounds){0, options->activation == LW_ACTIVATION_RELU6 ? 6 : INFINITY};
}

static expectation integer_element(const api_call *call, lw_dtype dtype, const number x[3]) {
  const lw_dtype out = call->outputs[0].dtype;
  whole result = integer_result(call->code, dtype, x[0].integer, x[1].integer, x[2].integer);
  if (call->options.activation) {
    const bounds limit = activation_bounds(&call->options);
    result = integer_result(LW_CLAMP, dtype, whole_of(dtype, wrapped(dtype, result)),
                            truncated(limit.low), truncated(limit.high));
  }
  return exactly(wrapped(out, result));
}

static expectation float_element(const api_call *call, lw_dtype dtype, const number x[3]) {
  const lw_tensor *out = &call->outputs[0];
  expectation approximation;
  if (approximate_result(call->code, out, x[0].real, x[1].real, &approximation)) {
    return approximation;
  }
  double result = float_result(call->code, dtype, x[0].real, x[1].real, x[2].real);
  if (call->options.activation) {
    const bounds limit = activation_bounds(&call->options);
    result = float_result(LW_CLAMP, dtype, result, real_of(dtype, nearest(dtype, limit.low)),
                          real_of(dtype, nearest(dtype, limit.high)));
  }
  return is_float(counted_dtype(out)) ? stored(out, result) : exactly(result != 0);
}

static expectation element_result(const api_call *call, lw_dtype dtype, const number x[3]) {
  if (call->op->form == FORM_CAST) {
    return cast_result(dtype, &call->outputs[0], x[0]);
  }
  return is_float(dtype) ? float_element(call, dtype, x) : integer_element(call, dtype, x);
}

const expectation *predict(const api_call *call, size_t output) {
  const lw_tensor shape = common_shape(call->inputs, call->input_count);
  const lw_axes axes = call_axes(call);
  const lw_dtype dtype = call_dtype(call);

  /* An op with fewer than three inputs sees its last one again. */
  const number *inputs[3];
  for (size_t at = 0; at < 3; at++) {
    if (at > 0 && at >= call->input_count) {
      inputs[at] = inputs[at - 1];
    } else {
      const lw_tensor whole_input = broadcast_to(&call->inputs[at], &shape);
      const lw_tensor view = axes_last(&whole_input, axes);
      inputs[at] = numbers_of(&view);
    }
  }

  const size_t count = count_of(&call->outputs[output]);
  const size_t length = slice_length(&shape, axes);
  const size_t per_slice = is_along_axis(call->op) ? slice_length(&call->outputs[output], axes) : 1;
  expectation *results = scratch(count * sizeof *results);
  for (size_t at = 0, first = 0; at < count; at += per_slice, first += length) {
    if (is_elementwise(call->op)) {
      const number x[3] = {inputs[0][at], inputs[1][at], inputs[2][at]};
      results[at] = element_result(call, dtype, x);
    } else if (is_reduction(call->op)) {
      results[at] = reduction_result(call, inputs[0] + first, inputs[1] + first, length);
    } else if (call->op->form == FORM_SOFTMAX) {
      softmax_results(call, inputs[0] + first, length, results + at);
    } else {
      topk_results(call, output, inputs[0] + first, length, results + at);
    }
  }
  return results;
}
