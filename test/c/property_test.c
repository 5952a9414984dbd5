/* Random shapes, broadcasts, strides, axes and options. Results match the reference, and have the
 * same bits as on row-major operands. */
#include "support/generate.h"
#include "support/runner.h"
#include "support/verify.h"

static void verify_random_calls(bool (*wanted)(const operation *), size_t count) {
  for (size_t left = scaled_by_effort(count); left; left--) {
    api_call call = random_call(random_operation(wanted));
    verify(&call, random_flavour());
  }
}

TEST(elementwise_results_do_not_depend_on_layout) { verify_random_calls(is_elementwise, 3000); }

TEST(reductions_do_not_depend_on_layout) { verify_random_calls(is_reduction, 3000); }

TEST(softmax_and_topk_do_not_depend_on_layout) { verify_random_calls(is_along_axis, 500); }
