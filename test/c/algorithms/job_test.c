/* What holds for every function in subjects/. `--subject=NAME` picks one. */
#include "support/distort.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/subject.h"
#include "support/view.h"

#include <string.h>

static void for_each_case(size_t count, void (*test)(const subject *)) {
  FOR_EACH_SUBJECT(function) {
    const bool is_wanted = strcmp(setting("--subject", function->name), function->name) == 0;
    for (size_t left = is_wanted ? scaled_by_effort(count) : 0; left; left--) {
      test(function);
    }
  }
}

TEST(a_job_matches_its_reference_on_any_layout) { for_each_case(250, verify_subject); }

static void verify_against_guard(const subject *function) {
  place_operands(one_in(3) ? AFTER_GUARD : BEFORE_GUARD);
  verify_subject(function);
}

TEST(no_job_reaches_past_its_operands_or_workspace) { for_each_case(150, verify_against_guard); }

static void refuse_a_fault(const subject *function) {
  job_case c = random_job(function);
  lw_tensor *input = &c.inputs[choose((int64_t)c.input_count)];
  lw_tensor *out = &c.outputs[0];
  const int fault = choose(5);
  if (fault == 0 && c.options.workspace && !function->may_need_less) {
    c.options.workspace = NULL;
    verify_job_refused(&c, LW_ERROR_WORKSPACE);
  } else if (fault == 1 && count_of(input)) {
    input->data = NULL;
    verify_job_refused(&c, LW_ERROR_NULL);
  } else if (fault == 2 && count_of(out) && out->rank && out->shape[0] > 1) {
    out->stride[0] = 0;
    verify_job_refused(&c, LW_ERROR_OVERLAP);
  } else if (fault == 3) {
    input->dtype = (lw_dtype)0;
    verify_job_refused(&c, LW_ERROR_DTYPE);
  } else {
    c.options.unused[choose(COUNT_OF(c.options.unused))] = 1;
    verify_job_refused(&c, LW_ERROR_OPTION);
  }
}

TEST(a_job_with_a_fault_is_refused_and_writes_nothing) { for_each_case(40, refuse_a_fault); }

static void distort(const subject *function) { verify_distorted_job(function); }

TEST(any_change_to_a_job_is_either_taken_or_explained) { for_each_case(300, distort); }

static void measure_without_data(const subject *function) {
  job_case c = random_job(function);
  for (size_t at = 0; at < c.input_count + c.output_count; at++) {
    (at < c.input_count ? &c.inputs[at] : &c.outputs[at - c.input_count])->data = NULL;
  }
  CHECK(!function->workspace_size || function->workspace_size(&c) == c.options.workspace_size);
  release_memory();
}

TEST(a_workspace_can_be_sized_before_there_is_data) { for_each_case(20, measure_without_data); }

TEST(a_quantised_output_takes_float32_that_is_only_moved) {
  const float values[] = {3, -1, 2};
  const uint8_t order[] = {1, 2, 0};
  int8_t sorted[3];
  int8_t taken[3];
  const lw_tensor x = lw_vector(LW_F32, values, 3);
  const lw_tensor indices = lw_vector(LW_U8, order, 3);
  lw_tensor out = lw_vector(LW_I8, sorted, 3);
  out.scale = 0.5F;
  CHECK_OK(lw_sort(&x, 0, &out, NULL));
  out.data = taken;
  CHECK_OK(lw_take(&x, &indices, 0, &out, NULL));
  CHECK(memcmp(sorted, (int8_t[]){-2, 4, 6}, 3) == 0 && memcmp(taken, sorted, 3) == 0);
}
