#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

#include <string.h>

TEST(random_programs_equal_their_separate_steps) {
  for (size_t left = scaled_by_effort(2000); left; left--) {
    api_call call = random_program();
    verify(&call, random_flavour());
  }
}

TEST(a_program_may_have_32_inputs_32_live_values_256_steps_and_8_reductions) {
  enum { LIVE = 32, STEPS = 256, REDUCTIONS = 8 };
  static const lw_op reductions[REDUCTIONS] = {LW_SUM, LW_MEAN,        LW_PROD, LW_MIN,
                                               LW_MAX, LW_SUM_SQUARES, LW_NORM, LW_DOT};
  lw_step steps[STEPS];
  int32_t results[REDUCTIONS];
  int32_t at = 0;
  for (; at < LIVE; at++) {
    steps[at] = (lw_step){.op = LW_SQUARE, {at}};
  }
  for (; at < STEPS - REDUCTIONS; at++) {
    steps[at] = (lw_step){.op = at % 2 ? LW_ADD : LW_SUB, {LW_STEP(at - LIVE), LW_STEP(at - 1)}};
  }
  for (int32_t result = 0; result < REDUCTIONS; result++, at++) {
    const int32_t term = LW_STEP(at - REDUCTIONS);
    steps[at] = (lw_step){reductions[result], {term, term - 1}, .axes = LW_AXIS(0)};
    results[result] = LW_STEP(at);
  }
  api_call call =
      new_program_call((lw_program){LIVE, steps, STEPS, results, REDUCTIONS}, SHAPE(300, 5));
  for (size_t result = 0; result < REDUCTIONS; result++) {
    call.outputs[result] = dense(LW_F32, SHAPE(5));
  }
  verify(&call, NEAR_ONE);
}

/* These ops take the most kernels, so they test the workspace's size. */
TEST(a_program_may_have_the_most_steps_in_any_dtype) {
  static lw_step steps[LW_MAX_STEPS];
  const int32_t result = LW_STEP(LW_MAX_STEPS - 1);
  FOR_EACH_DTYPE(dtype) {
    for (int32_t at = 0; at < LW_MAX_STEPS; at++) {
      const int32_t previous = at ? LW_STEP(at - 1) : 0;
      steps[at] = (lw_step){.op = is_float(dtype) ? LW_MUL_ADD : LW_FLOOR_MOD, {0, previous, 1}};
    }
    api_call call = new_program_call((lw_program){2, steps, LW_MAX_STEPS, &result, 1}, SHAPE(9));
    call.inputs[0].dtype = call.inputs[1].dtype = call.outputs[0].dtype = dtype;
    verify(&call, NEAR_ONE);
  }
}

/* The engine merges a cast, a product, a sum and a ReLU, unless a value between is needed too. */
TEST(merged_steps_keep_their_bits) {
  FOR_EACH_DTYPE(source) {
    for (int variant = 0; variant < 48; variant++) {
      const lw_dtype dtype = (lw_dtype)(LW_F16 + variant % 3);
      const lw_step steps[] = {
          {LW_CAST, {0}, .dtype = dtype},
          {.op = LW_MUL, {variant / 3 % 2 ? LW_STEP(0) : 1, variant / 3 % 2 ? 1 : LW_STEP(0)}},
          {.op = LW_ADD, {variant / 6 % 2 ? LW_STEP(1) : 2, variant / 6 % 2 ? 2 : LW_STEP(1)}},
          {.op = LW_RELU, {LW_STEP(2)}},
      };
      const int32_t results[] = {LW_STEP(3), LW_STEP(variant / 12)};
      api_call call = new_program_call((lw_program){3, steps, 4, results, 2}, SHAPE(150));
      call.inputs[0].dtype = source;
      call.inputs[1].dtype = call.inputs[2].dtype = dtype;
      call.outputs[0].dtype = call.outputs[1].dtype = dtype;
      verify(&call, WILD);
    }
  }
}

TEST(results_in_place_see_the_inputs_as_they_were) {
  const lw_step steps[] = {{.op = LW_ADD, {0, 1}}, {.op = LW_SUB, {0, 1}}};
  const int32_t results[][2] = {{LW_STEP(0), LW_STEP(1)}, {LW_STEP(0), 0}, {1, 0}};
  for (size_t at = 0; at < COUNT_OF(results); at++) {
    api_call call = new_program_call((lw_program){2, steps, 2, results[at], 2}, SHAPE(5000));
    supply_data(&call, MODERATE);
    memcpy(call.outputs, call.inputs, 2 * sizeof(lw_tensor));
    verify(&call, MODERATE);
  }
}

TEST(a_plan_outlives_its_description_and_reads_current_contents) {
  float x[3] = {1, 2, 3};
  float gain = 2;
  float total = 0;
  struct {
    lw_step steps[2];
    int32_t result;
    lw_program program;
    lw_tensor inputs[2], output;
  } given = {
      {{.op = LW_MUL, {0, 1}}, {LW_SUM, {LW_STEP(0)}, .axes = LW_ALL_AXES}},
      LW_STEP(1),
      {2, given.steps, 2, &given.result, 1},
      {lw_vector(LW_F32, x, 3), lw_scalar(LW_F32, &gain)},
      lw_scalar(LW_F32, &total),
  };
  const size_t size = lw_program_workspace_size(&given.program);
  lw_plan *plan = NULL;
  CHECK_OK(lw_prepare(&given.program, given.inputs, &given.output, scratch(size), size, &plan));
  CHECK(total == 0);
  memset(&given, 0xff, sizeof given);

  for (size_t backend = 0; use_backend(backend); backend++) {
    x[0] += 1;
    gain += 1;
    CHECK_OK(lw_execute(plan));
    CHECK(total == (x[0] + 5) * gain);
  }
  release_memory();
}

typedef struct malformed {
  const char *fault;
  lw_status status;
  lw_step steps[2];
} malformed;

/* Both steps are results. Inputs 0 and 1 are float32 [4, 4], 2 is int32, and 3 is float32 [4]. */
TEST(a_malformed_program_is_refused_before_it_writes) {
  const lw_step fine = {.op = LW_NEG, {0}};
  const lw_step sum = {LW_SUM, {0}, .axes = LW_AXIS(0)};
  const malformed cases[] = {
      {"an unknown op", LW_ERROR_OP, {fine, {.op = (lw_op)0}}},
      {"an op past the last", LW_ERROR_OP, {fine, {.op = (lw_op)200}}},
      {"the engine's own op", LW_ERROR_OP, {fine, {(lw_op)126, .axes = LW_AXIS(0)}}},
      {"the engine's other op", LW_ERROR_OP, {fine, {(lw_op)127, .axes = LW_AXIS(0)}}},
      {"a later operand", LW_ERROR_PROGRAM, {{.op = LW_NEG, {LW_STEP(1)}}, fine}},
      {"mixed dtypes", LW_ERROR_DTYPE, {fine, {.op = LW_ADD, {0, 2}}}},
      {"an integer op on floats", LW_ERROR_DTYPE, {fine, {.op = LW_ADD_SAT, {0, 1}}}},
      {"a cast to no dtype", LW_ERROR_DTYPE, {fine, {.op = LW_CAST, {0}}}},
      {"results of two shapes", LW_ERROR_SHAPE, {fine, {.op = LW_NEG, {3}}}},
      {"reductions on different axes", LW_ERROR_AXIS, {sum, {LW_MAX, {1}, .axes = LW_AXIS(1)}}},
      {"an axis out of range", LW_ERROR_AXIS, {fine, {LW_SUM, {1}, .axes = LW_AXIS(2) | 1}}},
  };
  const int32_t results[] = {LW_STEP(0), LW_STEP(1)};
  for (const malformed *one = cases; one < cases + COUNT_OF(cases); one++) {
    api_call call = new_program_call((lw_program){4, one->steps, 2, results, 2}, SHAPE(4, 4));
    call.inputs[2].dtype = LW_I32;
    call.inputs[3] = dense(LW_F32, SHAPE(4));
    for (size_t at = 0; at < 2; at++) {
      if (one->steps[at].axes || one->steps[at].operands[0] == 3) {
        call.outputs[at] = call.inputs[3];
      }
    }
    supply_data(&call, MODERATE);
    verify_refused(&call, one->status, one->fault);
  }
}

TEST(a_program_past_a_limit_is_refused) {
  static lw_step steps[LW_MAX_STEPS + 1];
  static int32_t results[LW_MAX_RESULTS + 1];
  static lw_tensor tensors[LW_MAX_INPUTS + 1];
  char workspace[64];
  const lw_program programs[] = {
      {LW_MAX_INPUTS + 1, steps, 0, results, 1},
      {1, steps, LW_MAX_STEPS + 1, results, 1},
      {1, steps, 0, results, LW_MAX_RESULTS + 1},
      {1, steps, SIZE_MAX, results, 1},
  };
  for (size_t at = 0; at < COUNT_OF(programs); at++) {
    CHECK(lw_program_workspace_size(&programs[at]) == 0);
    CHECK_STATUS(lw_run(&programs[at], tensors, tensors, workspace, sizeof workspace),
                 LW_ERROR_PROGRAM);
  }
}

static size_t workspace_for_chain(size_t length) {
  lw_step steps[64];
  for (size_t at = 0; at < length; at++) {
    steps[at] = (lw_step){.op = LW_ADD, {at ? LW_STEP((int32_t)at - 1) : 0, 1}};
  }
  const int32_t result = LW_STEP((int32_t)length - 1);
  return lw_program_workspace_size(&(lw_program){2, steps, length, &result, 1});
}

TEST(a_small_program_needs_a_small_workspace) {
  CHECK(workspace_for_chain(1) <= 13000);
  CHECK(workspace_for_chain(16) <= 28000);
  CHECK(workspace_for_chain(64) <= 52000);
}
