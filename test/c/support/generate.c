#include "support/generate.h"

#include "support/element.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/view.h"

#include <math.h>

enum { MOST_ELEMENTS = 12000 };

const operation *random_operation(bool (*wanted)(const operation *)) {
  int count = 0;
  FOR_EACH_OPERATION(op) { count += wanted(op); }
  const operation *op = operations;
  for (int skipped = choose(count); !wanted(op) || skipped > 0; op++) {
    skipped -= wanted(op);
  }
  return op;
}

lw_dtype random_dtype(const operation *op) {
  /* Float32 has the most paths, so it takes the spare rolls. */
  lw_dtype dtype = (lw_dtype)(LW_F16 + choose(LW_U64 + 3));
  dtype = dtype > LW_U64 ? LW_F32 : dtype;
  while (!accepts(op, dtype)) {
    dtype = (lw_dtype)(dtype % LW_U64 + 1);
  }
  return dtype;
}

flavour random_flavour(void) { return (flavour)choose(FLAVOUR_COUNT); }

lw_axes random_axes(int rank, bool for_index) {
  if (one_in(5) || (for_index && rank == 0)) {
    return LW_ALL_AXES;
  }
  return for_index ? LW_AXIS(choose(rank)) : (lw_axes)choose(1 << rank);
}

lw_dtype random_index_dtype(size_t length) {
  const lw_dtype dtype = (lw_dtype)(LW_I8 + choose(LW_U64 - LW_I8 + 1));
  return highest(dtype) + 1 >= length ? dtype : LW_I32;
}

lw_dtype random_result_dtype(const operation *op, lw_dtype dtype) {
  const lw_dtype wanted = (lw_dtype)(LW_F16 + choose(LW_U64));
  return may_give(op, dtype, wanted) ? wanted : result_dtype(op, dtype);
}

float random_ddof(const operation *op) {
  static const float ddofs[] = {0, 0, 1, 1, 0.5F, 3};
  return takes_ddof(op) ? CHOOSE_FROM(ddofs) : 0;
}

void quantise(lw_tensor *tensor) {
  static const float scales[] = {1, 0.5F, 0.1F, 1.0F / 255, 3, 2, 0x1p-140F, 0x1p125F};
  tensor->dtype = one_in(2) ? LW_I8 : LW_U8;
  tensor->scale = CHOOSE_FROM(scales);
  tensor->zero_point = one_in(2) ? (int32_t)lowest(tensor->dtype) + choose(256) : 0;
}

static void vary_tensor(lw_tensor *tensor, bool is_input) {
  if (tensor->dtype == LW_F32 && one_in(6)) {
    quantise(tensor);
  }
  randomise_strides(tensor, is_input);
}

/* Puts the output on an input that suits it, if one does. */
static void put_in_place(api_call *call, lw_tensor *out) {
  const size_t first = choose((int64_t)call->input_count);
  for (size_t tried = 0; tried < call->input_count && !out->data; tried++) {
    const size_t at = (first + tried) % call->input_count;
    lw_tensor *in = &call->inputs[at];
    if (!in->data && same_shape(in, out) && size_of(in->dtype) == size_of(out->dtype)) {
      allocate_operand(out);
      in->data = out->data;
      for (int axis = 0; axis < out->rank; axis++) {
        in->stride[axis] = out->stride[axis];
      }
      fill_input(call, at, random_flavour());
    }
  }
}

void vary_operands(api_call *call, unsigned may_be_in_place) {
  for (size_t at = 0; at < call->input_count; at++) {
    vary_tensor(&call->inputs[at], true);
  }
  for (size_t at = 0; at < call->output_count; at++) {
    vary_tensor(&call->outputs[at], false);
  }
  for (size_t at = 0; at < call->output_count; at++) {
    if ((may_be_in_place >> at & 1) && one_in(3)) {
      put_in_place(call, &call->outputs[at]);
    }
  }
}

static double random_bound(lw_dtype dtype, double none) {
  const uint64_t bits = random_element(dtype, one_in(2) ? TIED : MODERATE);
  const double bound = real_of(dtype, bits);
  return one_in(4) || fabs(bound) > 0x1p53 ? none : bound;
}

static void choose_activation(lw_options *options, lw_dtype dtype) {
  options->activation = (lw_activation)choose(LW_ACTIVATION_CLAMP + 1);
  if (options->activation == LW_ACTIVATION_CLAMP) {
    const double first = random_bound(dtype, -INFINITY);
    const double second = random_bound(dtype, INFINITY);
    options->low = first < second ? first : second;
    options->high = first < second ? second : first;
  }
}

static void choose_reduction(api_call *call) {
  const lw_tensor shape = common_shape(call->inputs, call->input_count);
  const lw_axes axes = random_axes(shape.rank, gives_index(call->op));
  if (gives_index(call->op)) {
    call->outputs[0].dtype = random_index_dtype(slice_length(&shape, axes));
  } else {
    call->outputs[0].dtype = random_result_dtype(call->op, call_dtype(call));
  }
  set_axes(call, axes, one_in(3));
  call->options.skip_nan = one_in(3);
  call->options.ddof = random_ddof(call->op);
}

static void choose_axis(api_call *call) {
  const lw_tensor *x = &call->inputs[0];
  const int axis = choose(x->rank);
  const int64_t length = x->shape[axis];
  const int64_t k = choose((length > 12 && one_in(2) ? 12 : length) + 1);
  call->outputs[1].dtype = random_index_dtype((size_t)length);
  call->options.smallest = one_in(2);
  call->options.skip_nan = call->op->form == FORM_TOPK && one_in(3);
  set_axis(call, one_in(2) ? axis - x->rank : axis, k);
}

api_call random_call(const operation *op) {
  const lw_dtype dtype = random_dtype(op);
  const lw_tensor shape = random_shape(is_along_axis(op), MOST_ELEMENTS, !gives_index(op));
  api_call call = new_call(op, dtype, shape);
  for (size_t at = 0; call.input_count > 1 && at < call.input_count; at++) {
    call.inputs[at] = dense(call.inputs[at].dtype, random_broadcast(shape));
  }
  if (is_reduction(op)) {
    choose_reduction(&call);
  } else if (is_along_axis(op)) {
    choose_axis(&call);
  } else {
    const lw_dtype result = op->form == FORM_CAST ? random_dtype(op) : call.outputs[0].dtype;
    call.outputs[0] = dense(result, common_shape(call.inputs, call.input_count));
  }
  if (takes_activation(op) && one_in(2)) {
    choose_activation(&call.options, dtype);
  }
  vary_operands(&call, is_elementwise(op) || op->form == FORM_SOFTMAX);
  return call;
}
