/* Expressions that native back ends compute in one kernel, and their near misses. */
#include "support/formula_cases.h"
#include "support/runner.h"

TEST(a_complex_product_equals_its_separate_steps) {
  for (size_t left = scaled_by_effort(600); left; left--) {
    verify_complex_product();
  }
}

TEST(quantised_arithmetic_equals_the_reference_at_any_scales) {
  for (size_t left = scaled_by_effort(600); left; left--) {
    verify_quantised_arithmetic();
  }
}

TEST(each_float16_step_of_a_program_rounds_its_result) {
  for (size_t left = scaled_by_effort(300); left; left--) {
    verify_float16_steps();
  }
}
