/* Plans that are bound to other tensors than they were made for. */
#include "support/channels.h"
#include "support/generate.h"
#include "support/plans.h"
#include "support/random.h"
#include "support/rebind.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

#include <string.h>

static void verify_rebound(api_call call) {
  const flavour kind = one_in(3) ? PATCHY : random_flavour();
  call = random_rebinding(call, kind);
  verify(&call, kind);
}

TEST(a_rebound_plan_equals_its_separate_steps) {
  for (size_t left = scaled_by_effort(1500); left; left--) {
    verify_rebound(random_program());
  }
}

TEST(a_rebound_plan_equals_its_separate_steps_across_batches) {
  for (size_t left = scaled_by_effort(100); left; left--) {
    verify_rebound(random_program_in_batches());
  }
}

TEST(channels_may_be_bound_to_records_of_another_layout) {
  for (size_t left = scaled_by_effort(400); left; left--) {
    verify_rebound(
        (one_in(2) ? random_program_on_channels : random_program_across_channels)(ON_HEAP));
  }
}

/* (x - mean(x)) / std(x) * gain, and the standard deviation. */
static api_call standardise(lw_tensor shape, int axis) {
  static lw_step steps[5];
  static const int32_t results[] = {LW_STEP(4), LW_STEP(2)};
  const lw_step given[] = {
      {LW_MEAN, {0}, .axes = LW_AXIS(axis)}, {.op = LW_SUB, {0, LW_STEP(0)}},
      {LW_STD, {0}, .axes = LW_AXIS(axis)},  {.op = LW_DIV, {LW_STEP(1), LW_STEP(2)}},
      {.op = LW_MUL, {LW_STEP(3), 1}},
  };
  memcpy(steps, given, sizeof steps);
  api_call call = new_program_call((lw_program){2, steps, COUNT_OF(steps), results, 2}, shape);
  call.axes = LW_AXIS(axis);
  call.inputs[1] = dense(LW_F32, (lw_tensor){0});
  call.outputs[1] = dense(LW_F32, reduced_shape(shape, call.axes, false));
  return call;
}

static lw_plan *prepare(api_call *call) {
  const size_t size = lw_program_workspace_size(&call->program);
  lw_plan *plan = NULL;
  CHECK_OK(lw_prepare(&call->program, call->inputs, call->outputs, scratch(size), size, &plan));
  return plan;
}

static lw_status bind_to(lw_plan *plan, api_call call) {
  supply_data(&call, MODERATE);
  return lw_bind(plan, call.inputs, call.outputs, NULL);
}

TEST(new_addresses_and_fewer_frames_or_rows_are_not_planned_again) {
  const struct {
    lw_tensor planned, shorter;
    int axis;
  } cases[] = {
      {SHAPE(512), SHAPE(512), 0},        {SHAPE(512), SHAPE(100), 0},
      {SHAPE(64), SHAPE(1), 0},           {SHAPE(512, 2), SHAPE(37, 2), 0},
      {SHAPE(512, 2), SHAPE(37, 2), 1},   {SHAPE(2, 128), SHAPE(2, 37), 1},
      {SHAPE(8, 512), SHAPE(6, 37), 1},   {SHAPE(32, 768), SHAPE(5, 768), 1},
      {SHAPE(32, 768), SHAPE(0, 768), 1}, {SHAPE(48, 64, 3), SHAPE(20, 64, 3), 2},
  };
  for (size_t at = 0; at < COUNT_OF(cases); at++) {
    api_call call = standardise(cases[at].planned, cases[at].axis);
    lw_plan *plan = prepare(&call);
    forbid_planning(plan);
    CHECK_OK(bind_to(plan, corner_of(&call, cases[at].shorter)));
    CHECK_OK(bind_to(plan, call));
    release_memory();
  }
}

TEST(any_other_axis_or_a_greater_length_is_planned_for_once) {
  api_call call = standardise(SHAPE(48, 64, 5), 2);
  api_call longer = standardise(SHAPE(50, 64, 5), 2);
  lw_plan *plan = prepare(&call);
  CHECK_OK(bind_to(plan, longer));
  CHECK_OK(bind_to(plan, corner_of(&longer, SHAPE(9, 30, 5))));
  forbid_planning(plan);
  CHECK_OK(bind_to(plan, corner_of(&longer, SHAPE(50, 63, 5))));
  CHECK_OK(bind_to(plan, call));
  CHECK_STATUS(bind_to(plan, corner_of(&longer, SHAPE(50, 64, 4))), LW_ERROR_WORKSPACE);
  release_memory();
}

TEST(empty_slices_or_a_new_scale_keep_the_planned_length) {
  api_call call = standardise(SHAPE(512), 0);
  call.inputs[0].dtype = LW_U8;
  call.inputs[0].scale = 1;
  lw_plan *plan = prepare(&call);
  call.inputs[0].scale = 0.5F;
  CHECK_OK(bind_to(plan, corner_of(&call, SHAPE(0))));
  CHECK_OK(bind_to(plan, corner_of(&call, SHAPE(64))));
  forbid_planning(plan);
  CHECK_OK(bind_to(plan, call));
  release_memory();
}

TEST(channels_that_had_no_data_are_grouped_once_they_have) {
  const lw_step add = {.op = LW_ADD, {0, 1}};
  const int32_t result = LW_STEP(0);
  float frames[2][64][2] = {0};
  api_call call = new_program_call((lw_program){2, &add, 1, &result, 1}, SHAPE(64));
  call.inputs[0].stride[0] = call.inputs[1].stride[0] = 2;
  lw_plan *plan = prepare(&call);
  for (size_t block = 0; block < COUNT_OF(frames); block++) {
    call.inputs[0].data = &frames[block][0][0];
    call.inputs[1].data = &frames[block][0][1];
    CHECK_OK(bind_to(plan, call));
    CHECK(channels_in_first_stream(plan) == 2);
    forbid_planning(plan);
  }
  release_memory();
}

/* The first output is ready a pass before the last read of the input that it comes to replace. */
TEST(a_broadcast_input_may_be_in_place_once_it_is_whole) {
  const lw_step steps[] = {
      {.op = LW_EXP, {0}},
      {LW_SUM, {LW_STEP(0)}, .axes = LW_AXIS(1)},
      {.op = LW_MUL_ADD, {LW_STEP(0), LW_STEP(1), 1}},
  };
  const int32_t results[] = {LW_STEP(0), LW_STEP(2)};
  api_call planned = new_program_call((lw_program){2, steps, 3, results, 2}, SHAPE(6, 300));
  planned.inputs[1].shape[0] = 1;
  api_call call = corner_of(&planned, SHAPE(1, 300));
  call.earlier = &planned;
  supply_data(&call, MODERATE);
  call.outputs[0] = call.inputs[1];
  verify(&call, MODERATE);
}

TEST(a_plan_for_tensors_with_no_data_runs_only_once_it_is_bound) {
  api_call call = standardise(SHAPE(100), 0);
  lw_plan *plan = prepare(&call);
  CHECK_STATUS(lw_execute(plan), LW_ERROR_NULL);
  CHECK_STATUS(lw_bind(plan, call.inputs, call.outputs, NULL), LW_ERROR_NULL);
  CHECK_STATUS(lw_execute(plan), LW_ERROR_NULL);
  CHECK_OK(bind_to(plan, call));
  CHECK_OK(lw_execute(plan));
  release_memory();
}

TEST(a_refused_binding_says_why_and_leaves_the_plan_as_it_was) {
  float x[3] = {1, 2, 3};
  float other[3] = {0};
  float total = 0;
  const lw_step sum = {LW_SUM, {0}, .axes = LW_ALL_AXES};
  const int32_t result = LW_STEP(0);
  api_call call = {.program = {1, &sum, 1, &result, 1}};
  call.inputs[0] = lw_vector(LW_F32, x, 3);
  call.outputs[0] = lw_scalar(LW_F32, &total);
  lw_plan *plan = prepare(&call);

  lw_error error = {0};
  const lw_options options = {.error = &error};
  const lw_tensor input = lw_vector(LW_F32, other, 2);
  const lw_tensor within = lw_scalar(LW_F32, &other[1]);
  CHECK_STATUS(lw_bind(plan, &input, &within, &options), LW_ERROR_OVERLAP);
  CHECK(error.status == LW_ERROR_OVERLAP && error.output == 0);
  CHECK_STATUS(lw_bind(plan, NULL, &within, &options), LW_ERROR_NULL);
  CHECK_STATUS(lw_bind(plan, &input, NULL, &options), LW_ERROR_NULL);
  CHECK_STATUS(lw_bind(NULL, &input, &within, &options), LW_ERROR_NULL);
  CHECK(strstr(error.message, "plan"));
  CHECK_OK(lw_execute(plan));
  CHECK(total == 6 && other[1] == 0);
  release_memory();
}
