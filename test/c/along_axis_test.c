/* Softmax and topk. */
#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/sweep.h"
#include "support/verify.h"
#include "support/view.h"

#include <math.h>

static void sweep(const operation *op, lw_dtype dtype) { sweep_lengths(op, dtype, 3, NULL); }

TEST(softmax_and_topk_match_the_reference_at_every_length) { for_each_typed(is_along_axis, sweep); }

static bool is_softmax(const operation *op) { return op->form == FORM_SOFTMAX; }

static void normalise_extremes(const operation *op, lw_dtype dtype) {
  static const double rows[][3] = {
      {60000, 60000, 59968}, {-60000, -60000, -60000},          {-INFINITY, 0, 1},  {1, NAN, 2},
      {1, INFINITY, 2},      {-INFINITY, -INFINITY, -INFINITY}, {0, -2000, -60000},
  };
  api_call call = new_call(op, dtype, SHAPE(COUNT_OF(rows), 3));
  uint64_t elements[COUNT_OF(rows) * 3];
  for (size_t at = 0; at < COUNT_OF(elements); at++) {
    elements[at] = nearest(dtype, rows[at / 3][at % 3]);
  }
  allocate_operand(&call.inputs[0]);
  scatter(&call.inputs[0], elements);
  verify(&call, WILD);
}

TEST(softmax_and_its_logarithm_handle_large_infinite_and_nan_inputs) {
  for_each_typed(is_softmax, normalise_extremes);
}

TEST(topk_takes_a_workspace_only_past_256_values) {
  static const int64_t ks[] = {1, 255, 256, 257, 1000, 2500};
  CHECK(lw_topk_workspace_size(256) == 0 && lw_topk_workspace_size(257) >= (size_t)257 * 24);
  FOR_EACH_DTYPE(dtype) {
    for (size_t at = 0; at < COUNT_OF(ks); at++) {
      if (within_effort()) {
        api_call call = new_call(operation_in_form(FORM_TOPK), dtype, SHAPE(2500, 2));
        set_axis(&call, 0, ks[at]);
        call.options.smallest = one_in(2);
        call.options.skip_nan = one_in(2);
        verify(&call, random_flavour());
      }
    }
  }
}

TEST(topk_handles_rising_falling_and_constant_input) {
  enum { LENGTH = 5000 };
  for (int slope = -1; slope <= 1; slope++) {
    for (int64_t k = 3; k <= 300; k *= 10) {
      api_call call = new_call(operation_in_form(FORM_TOPK), LW_F32, SHAPE(LENGTH));
      set_axis(&call, 0, k);
      allocate_operand(&call.inputs[0]);
      for (int at = 0; at < LENGTH; at++) {
        ((float *)call.inputs[0].data)[at] = (float)(slope * at);
      }
      verify(&call, WILD);
    }
  }
}
