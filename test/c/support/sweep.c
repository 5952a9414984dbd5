#include "support/sweep.h"

#include "support/element.h"
#include "support/generate.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

void sweep_lengths(const operation *op, lw_dtype dtype, int turns, void (*arrange)(api_call *)) {
  const int element_size = dtype == LW_F16 ? size_of(LW_F32) : size_of(dtype);
  const int64_t longest = turns * TEST_TURN_BYTES / element_size + 1;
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
