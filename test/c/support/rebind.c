#include "support/rebind.h"

#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/view.h"

/* The tensor has the last axes of `lengths`. */
static void shorten(lw_tensor *tensor, const lw_tensor *lengths) {
  for (int axis = 0; axis < tensor->rank; axis++) {
    if (tensor->shape[axis] != 1) {
      tensor->shape[axis] = lengths->shape[lengths->rank - tensor->rank + axis];
    }
  }
}

api_call corner_of(const api_call *call, lw_tensor lengths) {
  api_call corner = *call;
  const lw_tensor kept = reduced_shape(lengths, call->axes, false);
  for (size_t at = 0; at < call->input_count; at++) {
    shorten(&corner.inputs[at], &lengths);
  }
  for (size_t at = 0; at < call->output_count; at++) {
    shorten(&corner.outputs[at], corner.outputs[at].rank < lengths.rank ? &kept : &lengths);
  }
  return corner;
}

static bool has_index(const lw_program *program) {
  bool found = false;
  for (size_t at = 0; at < program->step_count; at++) {
    found |= gives_index(operation_of(program->steps[at].op));
  }
  return found;
}

static api_call random_corner(const api_call *call) {
  lw_tensor lengths = common_shape(call->inputs, call->input_count);
  for (int axis = 0; axis < lengths.rank; axis++) {
    const int64_t whole = lengths.shape[axis];
    if (whole > 1 && !one_in(3)) {
      const int64_t any = 1 + choose(whole);
      const int64_t shorter[] = {1, 2, whole - 1, (whole + 1) / 2, any, any, any};
      lengths.shape[axis] = one_in(16) && !has_index(&call->program) ? 0 : CHOOSE_FROM(shorter);
    }
  }
  return corner_of(call, lengths);
}

/* Takes away some tensors' data, and may give them other scales and strides. */
static void move_tensors(lw_tensor tensors[], size_t count, bool are_inputs, bool keeps_strides) {
  for (lw_tensor *at = tensors; at < tensors + count; at++) {
    if (are_inputs && one_in(4)) {
      continue;
    }
    at->data = NULL;
    if (at->scale != 0 && one_in(2)) {
      const lw_dtype dtype = at->dtype;
      do {
        quantise(at);
      } while (at->dtype != dtype && one_in(2));
    }
    if (!keeps_strides) {
      lw_tensor packed = dense(at->dtype, *at);
      packed.scale = at->scale;
      packed.zero_point = at->zero_point;
      *at = packed;
    }
  }
}

static api_call random_variant(const api_call *call, bool is_shorter) {
  api_call variant = is_shorter ? random_corner(call) : *call;
  if (one_in(2)) {
    const bool keeps_strides = !one_in(6);
    move_tensors(variant.inputs, variant.input_count, true, keeps_strides);
    move_tensors(variant.outputs, variant.output_count, false, keeps_strides);
  }
  return variant;
}

api_call random_rebinding(api_call call, flavour kind) {
  supply_data(&call, kind);
  api_call last = random_variant(&call, one_in(6));
  for (int left = 1 + choose(3); left > 0; left--) {
    api_call *earlier = scratch(sizeof *earlier);
    *earlier = last;
    last = random_variant(&call, !one_in(4));
    last.earlier = earlier;
    supply_data(&last, kind);
  }
  return last;
}
