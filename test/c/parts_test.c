/* Plans that run in parts. Here the parts take turns on one thread, in a random order. */
#include "support/channels.h"
#include "support/generate.h"
#include "support/random.h"
#include "support/rebind.h"
#include "support/runner.h"
#include "support/threads.h"
#include "support/verify.h"
#include "support/view.h"

static void verify_in_parts(api_call call) {
  const flavour kind = one_in(3) ? PATCHY : random_flavour();
  const lw_threads threads = shuffled_parts(1 + (size_t)choose(one_in(4) ? 40 : 5));
  call = one_in(3) ? random_rebinding(call, kind) : call;
  call.threads = &threads;
  verify(&call, kind);
}

TEST(the_count_of_parts_changes_no_bit) {
  for (size_t left = scaled_by_effort(800); left; left--) {
    verify_in_parts(random_program());
  }
}

TEST(the_count_of_parts_changes_no_bit_across_batches) {
  for (size_t left = scaled_by_effort(150); left; left--) {
    verify_in_parts(random_program_in_batches());
  }
}

TEST(parts_may_share_out_records) {
  for (size_t left = scaled_by_effort(200); left; left--) {
    verify_in_parts(
        (one_in(2) ? random_program_on_channels : random_program_across_channels)(ON_HEAP));
  }
}

/* The count of terms is flexible, and there are enough slices to share their division. */
TEST(each_part_divides_by_the_count_of_terms) {
  const lw_step mean = {LW_MEAN, {0}, .axes = LW_AXIS(0)};
  const int32_t result = LW_STEP(0);
  const lw_threads threads = shuffled_parts(2);
  api_call call = new_program_call((lw_program){1, &mean, 1, &result, 1}, SHAPE(8, 2048));
  call.outputs[0] = dense(LW_F32, SHAPE(2048));
  call.threads = &threads;
  call.spare_workspace = 1 << 18; /* For one batch. */
  verify(&call, MODERATE);
}

/* The gaps keep the two reduced axes apart, so a piece is some whole rows. */
TEST(an_index_counts_the_terms_of_the_rows_in_earlier_pieces) {
  const int32_t result = LW_STEP(0);
  const lw_threads threads = shuffled_parts(4);
  for (lw_op op = LW_ARGMIN; op <= LW_ARGMAX; op++) {
    const lw_step step = {op, {0}, .axes = LW_ALL_AXES};
    api_call call = new_program_call((lw_program){1, &step, 1, &result, 1}, SHAPE(200, 100));
    call.inputs[0].stride[0] = 101;
    call.outputs[0] = dense(LW_I64, SHAPE(1, 1));
    call.threads = &threads;
    verify(&call, MODERATE);
  }
}

static void count_parts(void *pool, size_t parts, lw_task *task, void *work) {
  size_t *most = pool;
  *most = parts > *most ? parts : *most;
  for (size_t part = 0; part < parts; part++) {
    task(work, part);
  }
}

/* The most parts, of up to 4, that one op on float32 asks for at once. */
static size_t parts_taken_for(lw_op op, lw_tensor x, lw_axes axes) {
  const lw_step step = {op, {0, 0}, .axes = axes};
  const int32_t result = LW_STEP(0);
  api_call call = new_program_call((lw_program){1, &step, 1, &result, 1}, x);
  const operation *kind = operation_of(op);
  if (is_reduction(kind)) {
    call.outputs[0] = dense(gives_index(kind) ? LW_I32 : LW_F32, reduced_shape(x, axes, false));
  }
  call.inputs[0] = x;
  supply_data(&call, MODERATE);
  lw_plan *plan = NULL;
  CHECK_OK(lw_prepare(&call.program, call.inputs, call.outputs, call.options.workspace,
                      call.options.workspace_size, &plan));
  size_t most = 1;
  lw_options options = {.threads = &(lw_threads){count_parts, &most, 4}};
  options.workspace_size = lw_execute_workspace_size(plan, &options);
  options.workspace = scratch(options.workspace_size);
  CHECK_OK(lw_execute_with(plan, &options));
  release_memory();
  return most;
}

static size_t parts_taken(lw_op op, lw_tensor shape, lw_axes axes) {
  return parts_taken_for(op, dense(LW_F32, shape), axes);
}

TEST(large_plans_of_each_kind_are_shared_out_and_small_ones_are_not) {
  CHECK(parts_taken(LW_EXP, SHAPE(1000), 0) == 1);
  CHECK(parts_taken(LW_EXP, SHAPE(600000), 0) == 4);
  CHECK(parts_taken(LW_SUM, SHAPE(600000), LW_ALL_AXES) == 4);
  CHECK(parts_taken(LW_ARGMAX, SHAPE(1100000), LW_ALL_AXES) == 4);
  CHECK(parts_taken(LW_SUM, SHAPE(200000, 3), LW_AXIS(0)) == 4);
  CHECK(parts_taken(LW_MAX, SHAPE(1000, 600), LW_AXIS(1)) == 4);
  CHECK(parts_taken(LW_STD, SHAPE(1000, 600), LW_AXIS(0)) == 4);
  CHECK(parts_taken(LW_SOFTMAX, SHAPE(1000, 600), LW_AXIS(1)) == 4);
  CHECK(parts_taken(LW_SOFTMAX, SHAPE(600000), LW_AXIS(0)) == 4);
  const lw_tensor transposed =
      lw_strided(LW_F32, NULL, 2, (int64_t[]){1024, 1024}, (int64_t[]){1, 1024});
  CHECK(parts_taken_for(LW_EXP, transposed, 0) == 4);
}

TEST(bad_threads_or_too_little_workspace_are_refused) {
  float x = 2;
  float negated = 0;
  const lw_step step = {.op = LW_NEG, {0}};
  const int32_t result = LW_STEP(0);
  const lw_program program = {1, &step, 1, &result, 1};
  const lw_tensor tensors[] = {lw_scalar(LW_F32, &x), lw_scalar(LW_F32, &negated)};
  const size_t size = lw_program_workspace_size(&program);
  lw_plan *plan = NULL;
  CHECK_OK(lw_prepare(&program, tensors, tensors + 1, scratch(size), size, &plan));

  lw_threads threads = shuffled_parts(2);
  lw_options options = {.threads = &threads};
  const size_t needed = lw_execute_workspace_size(plan, &options);
  options.workspace_size = needed;
  CHECK_STATUS(lw_execute_with(plan, &options), LW_ERROR_WORKSPACE);
  options.workspace = scratch(needed);
  options.workspace_size = needed - 1;
  CHECK_STATUS(lw_execute_with(plan, &options), LW_ERROR_WORKSPACE);
  CHECK_STATUS(lw_execute_with(NULL, &options), LW_ERROR_NULL);
  const lw_threads bad[] = {shuffled_parts(0), shuffled_parts(LW_MAX_PARTS + 1), {.parts = 2}};
  for (size_t at = 0; at < COUNT_OF(bad); at++) {
    threads = bad[at];
    CHECK(lw_execute_workspace_size(plan, &options) == 0);
    CHECK_STATUS(lw_execute_with(plan, &options), LW_ERROR_OPTION);
  }
  CHECK(negated == 0);

  threads = shuffled_parts(1);
  CHECK_OK(lw_execute_with(plan, &(lw_options){.threads = &threads}));
  CHECK(negated == -2);
  release_memory();
}
