#include "support/sweep.h"

#include "backend.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

/* How far each back end is unrolled is the one thing that the public API doesn't tell. */
static int64_t widest_turn_bytes(void) {
  const backend *tables[MAX_BACKENDS];
  uint32_t widest = MAX_VECTOR_BYTES;
  for (size_t left = lw__detect_backends(tables); left; left--) {
    widest = tables[left - 1]->turn_bytes > widest ? tables[left - 1]->turn_bytes : widest;
  }
  return widest;
}

void sweep_lengths(const operation *op, lw_dtype dtype, int turns, void (*arrange)(api_call *)) {
  const int element_size = dtype == LW_F16 ? size_of(LW_F32) : size_of(dtype);
  const int64_t longest = turns * widest_turn_bytes() / element_size + 1;
  for (int64_t length = gives_index(op); length <= longest; length++) {
    if (within_effort()) {
      api_call call = new_call(op, dtype, SHAPE(length));
      if (op->form == FORM_CAST) {
        call.outputs[0].dtype = random_dtype(op);
      }
      if (op->form == FORM_TOPK) {
        set_axis(&call, 0, choose(length + 1));
      }
      call.options.skip_nan = is_reduction(op) && one_in(2);
      if (arrange) {
        arrange(&call);
      }
      verify(&call, is_elementwise(op) ? WILD : random_flavour());
    }
  }
}

void give_short_strides(api_call *call) {
  static const int64_t strides[] = {-2, -1, 1, 2, 3, 4};
  for (size_t at = 0; at < call->input_count; at++) {
    call->inputs[at].stride[0] = CHOOSE_FROM(strides);
  }
  for (size_t at = 0; at < call->output_count; at++) {
    call->outputs[at].stride[0] = CHOOSE_FROM(strides);
  }
}
