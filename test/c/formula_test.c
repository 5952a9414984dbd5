/* Expressions that native back ends compute in one kernel, and their near misses. */
#include "support/formula_cases.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

TEST(a_complex_product_equals_its_separate_steps) {
  for (size_t left = scaled_by_effort(600); left; left--) {
    verify_complex_product();
  }
}

TEST(one_part_of_a_complex_product_may_be_used_just_before_the_other_is_made) {
  enum { P, Q, R, S };
  const lw_step steps[] = {
      {LW_MUL, {P, R}},
      {LW_MUL, {Q, S}},
      {LW_SUB, {LW_STEP(0), LW_STEP(1)}},
      {LW_MUL, {P, S}},
      {LW_MUL, {Q, R}},
      {LW_NEG, {LW_STEP(2)}},
      {LW_ADD, {LW_STEP(3), LW_STEP(4)}},
  };
  const int32_t results[] = {LW_STEP(5), LW_STEP(6)};
  const lw_program program = {4, steps, COUNT_OF(steps), results, COUNT_OF(results)};
  api_call call = new_program_call(program, SHAPE(1024));
  verify(&call, MODERATE);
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
