/* Programs in which a reduction or a softmax feeds later steps. */
#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

#include <math.h>

TEST(random_programs_equal_their_separate_steps_across_batches) {
  for (size_t left = scaled_by_effort(150); left; left--) {
    api_call call = random_program_in_batches();
    verify(&call, one_in(2) ? PATCHY : random_flavour());
  }
}

TEST(random_programs_equal_their_separate_steps_on_small_matrices) {
  for (size_t left = scaled_by_effort(1500); left; left--) {
    const int64_t rows = 1 + choose(12);
    const lw_tensor shape = SHAPE(rows, 1 + choose(40));
    api_call call = random_program_on(shape, LW_AXIS(choose(2)));
    verify(&call, one_in(2) ? PATCHY : random_flavour());
  }
}

/* The first result is known a pass before the last read of the input that it replaces, and the
 * exponentials are worth keeping in an output. */
TEST(a_result_in_place_waits_for_the_last_pass_that_reads_its_input) {
  for (size_t left = scaled_by_effort(40); left; left--) {
    const slicing on = random_slicing();
    const lw_step steps[] = {
        {.op = LW_EXP, {0}},
        {LW_SUM, {LW_STEP(0)}, .axes = on.axes},
        {.op = LW_DIV, {LW_STEP(0), LW_STEP(1)}},
        {LW_STD, {LW_STEP(2)}, .axes = on.axes},
        {.op = LW_MUL_ADD, {0, LW_STEP(3), 1}},
    };
    const int32_t results[] = {LW_STEP(one_in(2) ? 0 : 2), LW_STEP(4)};
    api_call call = new_program_call((lw_program){2, steps, COUNT_OF(steps), results, 2}, on.shape);
    call.axes = on.axes;
    call.prepared = one_in(2);
    supply_data(&call, one_in(2) ? PATCHY : MODERATE);
    const int first = choose(2);
    call.outputs[0] = call.inputs[first];
    call.outputs[1] = call.inputs[!first];
    verify(&call, MODERATE);
  }
}

TEST(a_plan_repairs_the_slices_that_need_it_on_each_run) {
  float x[2] = {0};
  float unit[2] = {0};
  const lw_step steps[] = {{LW_NORM, {0}, .axes = LW_ALL_AXES}, {.op = LW_DIV, {0, LW_STEP(0)}}};
  const lw_program program = {1, steps, 2, (const int32_t[]){LW_STEP(1)}, 1};
  const lw_tensor input = lw_vector(LW_F32, x, 2);
  const lw_tensor output = lw_vector(LW_F32, unit, 2);
  const size_t size = lw_program_workspace_size(&program);
  lw_plan *plan = NULL;
  CHECK_OK(lw_prepare(&program, &input, &output, scratch(size), size, &plan));
  static const float scales[] = {1, 0x1p100F, 2, 0x1p-100F, 0x1p90F, 1};
  for (size_t at = 0; at < COUNT_OF(scales); at++) {
    x[0] = 3 * scales[at];
    x[1] = 4 * scales[at];
    CHECK_OK(lw_execute(plan));
    CHECK(fabs(unit[0] - 0.6) < 1e-6 && fabs(unit[1] - 0.8) < 1e-6);
  }
  release_memory();
}

static lw_step longest[LW_MAX_STEPS];

static int32_t before(int32_t step) { return step ? LW_STEP(step - 1) : 0; }

/* The workspace has just the size that the library asks for. */
static void verify_longest(lw_dtype dtype, lw_tensor shape) {
  const int32_t result = LW_STEP(LW_MAX_STEPS - 1);
  api_call call = new_program_call((lw_program){1, longest, LW_MAX_STEPS, &result, 1}, shape);
  call.axes = LW_AXIS(1);
  call.inputs[0].dtype = call.outputs[0].dtype = dtype;
  verify(&call, MODERATE);
}

static bool works_on_slices(const operation *op) {
  return op->form == FORM_SOFTMAX || (is_reduction(op) && !gives_index(op));
}

static void chain_to_the_limit(const operation *op, lw_dtype dtype) {
  if (!is_float(dtype) || !within_effort()) {
    return;
  }
  /* A reduction can feed another directly only where slices have one term. */
  for (int32_t at = 0; at < LW_MAX_STEPS; at++) {
    longest[at] = (lw_step){op->code, {before(at), 0}, .axes = LW_AXIS(1)};
    longest[at].skip_nan = is_reduction(op);
  }
  verify_longest(dtype, SHAPE(3, is_reduction(op) ? 1 : 7));
  if (is_reduction(op)) {
    for (int32_t at = 1; at < LW_MAX_STEPS; at += 2) {
      longest[at] = (lw_step){.op = LW_DIV, {before(at - 1), before(at)}};
    }
    verify_longest(dtype, SHAPE(3, 7));
  }
}

TEST(a_program_may_chain_the_most_steps_of_any_reduction_or_softmax) {
  for_each_typed(works_on_slices, chain_to_the_limit);
}

/* A third of the steps are costly terms, a third their variances, and the rest add up one or the
 * other, starting from the last variance. */
TEST(hundreds_of_values_may_wait_for_a_later_pass) {
  enum { THIRD = LW_MAX_STEPS / 3 };
  for (int32_t first_waiting = 0; first_waiting <= THIRD; first_waiting += THIRD) {
    for (int32_t at = 0; at < THIRD; at++) {
      longest[at] = (lw_step){.op = LW_SIN, {before(at)}};
      longest[THIRD + at] = (lw_step){LW_VARIANCE, {LW_STEP(at)}, .axes = LW_AXIS(1)};
      longest[2 * THIRD + at] =
          (lw_step){.op = LW_ADD, {before(2 * THIRD + at), LW_STEP(first_waiting + at)}};
    }
    longest[LW_MAX_STEPS - 1] = (lw_step){.op = LW_ADD, {before(LW_MAX_STEPS - 1), 0}};
    verify_longest(LW_F64, SHAPE(5, 70));
  }
}

typedef struct malformed {
  const char *fault;
  lw_status status;
  lw_step steps[2];
  lw_tensor output;
} malformed;

enum { MATRIX, INTEGERS, ROW, COLUMN, WIDER, INPUT_COUNT };

static api_call call_on_matrix(const lw_step steps[2], lw_tensor output) {
  static const int32_t result = LW_STEP(1);
  api_call call = new_program_call((lw_program){INPUT_COUNT, steps, 2, &result, 1}, SHAPE(4, 300));
  call.inputs[INTEGERS].dtype = LW_I32;
  call.inputs[ROW] = dense(LW_F32, SHAPE(300));
  call.inputs[COLUMN] = dense(LW_F32, SHAPE(4, 1));
  call.inputs[WIDER] = dense(LW_F32, SHAPE(2, 4, 300));
  call.outputs[0] = output;
  supply_data(&call, MODERATE);
  return call;
}

TEST(a_malformed_program_of_several_passes_is_refused_before_it_writes) {
  const lw_axes rows = LW_AXIS(1);
  const int32_t first = LW_STEP(0);
  const lw_tensor full = dense(LW_F32, SHAPE(4, 300));
  const lw_tensor totals = dense(LW_F32, SHAPE(4));
  const lw_step sum = {LW_SUM, {MATRIX}, .axes = rows};
  const lw_step negate = {.op = LW_NEG, {first}};
  const lw_step centre = {.op = LW_SUB, {MATRIX, first}};
  const lw_step to_float = {LW_CAST, {first}, .dtype = LW_F32};
  const malformed cases[] = {
      {"a softmax of no axis", LW_ERROR_AXIS, {{.op = LW_SOFTMAX}, negate}, full},
      {"a softmax of two axes", LW_ERROR_AXIS, {{LW_SOFTMAX, .axes = 3}, negate}, full},
      {"a softmax of all axes",
       LW_ERROR_AXIS,
       {{LW_LOG_SOFTMAX, .axes = LW_ALL_AXES}, negate},
       full},
      {"a softmax past the rank", LW_ERROR_AXIS, {{LW_SOFTMAX, .axes = LW_AXIS(2)}, negate}, full},
      {"a softmax of integers",
       LW_ERROR_DTYPE,
       {{LW_SOFTMAX, {INTEGERS}, .axes = rows}, to_float},
       full},
      {"passes on two axes",
       LW_ERROR_AXIS,
       {{LW_SOFTMAX, .axes = LW_AXIS(0)}, {LW_SUM, {first}, .axes = rows}},
       totals},
      {"a reduction of a smaller shape",
       LW_ERROR_SHAPE,
       {{LW_SUM, {COLUMN}, .axes = rows}, centre},
       full},
      {"a softmax of a smaller shape",
       LW_ERROR_SHAPE,
       {{LW_SOFTMAX, {COLUMN}, .axes = rows}, centre},
       full},
      {"a reduction of a reduction",
       LW_ERROR_SHAPE,
       {sum, {LW_MAX, {first}, .axes = rows}},
       totals},
      {"a result wider than what was reduced",
       LW_ERROR_SHAPE,
       {sum, {.op = LW_ADD, {first, WIDER}}},
       dense(LW_F32, SHAPE(2, 4, 300))},
      {"a full output for a reduced value", LW_ERROR_SHAPE, {sum, negate}, full},
      {"a reduced output for a full value", LW_ERROR_SHAPE, {sum, centre}, totals},
      {"a narrow index",
       LW_ERROR_INDEX,
       {{LW_ARGMAX, .axes = rows, .options.dtype = LW_U8}, to_float},
       totals},
      {"a float index",
       LW_ERROR_DTYPE,
       {{LW_ARGMAX, .axes = rows, .options.dtype = LW_F32}, to_float},
       totals},
      {"an index that is taken for int32",
       LW_ERROR_DTYPE,
       {{LW_ARGMAX, .axes = rows}, {.op = LW_ADD, {first, INTEGERS}}},
       dense(LW_I32, full)},
      {"a sum in a narrower dtype",
       LW_ERROR_DTYPE,
       {{LW_SUM, .axes = rows, .options.dtype = LW_F16}, to_float},
       totals},
      {"an integer mean",
       LW_ERROR_DTYPE,
       {{LW_MEAN, {INTEGERS}, .axes = rows, .options.dtype = LW_I64}, to_float},
       totals},
      {"a dtype that only the output chose",
       LW_ERROR_DTYPE,
       {{.op = LW_NEG}, sum},
       dense(LW_F64, totals)},
  };
  for (const malformed *one = cases; one < cases + COUNT_OF(cases); one++) {
    const api_call call = call_on_matrix(one->steps, one->output);
    verify_refused(&call, one->status, one->fault);
  }
}

TEST(a_reduced_result_may_take_a_bias_but_not_its_place) {
  const lw_step steps[] = {{LW_DOT, {MATRIX, ROW}, .axes = LW_AXIS(1)},
                           {.op = LW_ADD, {LW_STEP(0), COLUMN}}};
  api_call call = call_on_matrix(steps, dense(LW_F32, SHAPE(4)));
  verify(&call, MODERATE);
  call = call_on_matrix(steps, dense(LW_F32, SHAPE(4, 1)));
  call.outputs[0] = call.inputs[COLUMN];
  verify_refused(&call, LW_ERROR_OVERLAP, "a reduced output in place");
}

TEST(only_a_cast_reads_the_dtype_of_its_step) {
  const lw_step steps[] = {{LW_SUM, {MATRIX}, .dtype = LW_F64, .axes = LW_AXIS(1)},
                           {LW_SUB, {MATRIX, LW_STEP(0)}, .dtype = LW_I8}};
  api_call call = call_on_matrix(steps, dense(LW_F32, SHAPE(4, 300)));
  verify(&call, MODERATE);
}
