/* Programs that are built by calls, and the mistakes that a builder keeps. */
#include "support/distort.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/random.h"
#include "support/rebuild.h"
#include "support/runner.h"
#include "support/verify.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char storage[LW_BUILDER_SIZE(LW_MAX_INPUTS + LW_MAX_STEPS + LW_MAX_RESULTS + 1)];
static float four[4] = {1, 2, 3, 4};

static lw_builder *begin(void) { return lw_build_begin(storage, sizeof storage); }
static lw_value input_of(lw_builder *b) { return lw_build_input(b, lw_vector(LW_F32, four, 4)); }

static lw_status run(const lw_builder *b) {
  const size_t size = lw_program_workspace_size(&b->program);
  void *workspace = malloc(size + 1);
  const lw_status status = lw_run(&b->program, b->inputs, b->outputs, workspace, size);
  free(workspace);
  return status;
}

static void check_mistake(const lw_builder *b, lw_status status, int step, const char *message) {
  static char workspace[1 << 18];
  lw_error error;
  lw_plan *plan = NULL;
  CHECK_STATUS(run(b), status);
  CHECK_STATUS(lw_prepare(&b->program, b->inputs, b->outputs, workspace, sizeof workspace, &plan),
               status);
  CHECK_STATUS(lw_explain(&b->program, b->inputs, b->outputs, workspace, sizeof workspace, &error),
               status);
  if (strcmp(error.message, message) != 0) {
    fail("the message is \"%s\", not \"%s\"", error.message, message);
  }
  CHECK(error.status == status && error.step == step && !plan);
}

TEST(a_built_program_runs_each_kind_of_step) {
  int16_t rows[2][3] = {{1, 2, 3}, {50, 30, 10}};
  float scores[2][3] = {{0}};
  float squares[2] = {0};
  float deviations[2] = {0};
  lw_builder *b = begin();
  const lw_value x = lw_build_cast(b, lw_build_input(b, lw_matrix(LW_I16, rows, 2, 3)), LW_F32);
  const lw_step std = {.op = LW_STD, .axes = LW_AXIS(1), .options = {.ddof = 1}};
  const lw_value spread = lw_build_step(b, std, &x, 1);
  lw_build_output(b, spread, lw_vector(LW_F32, deviations, 2));
  const lw_value centred =
      lw_build_binary(b, LW_SUB, x, lw_build_reduce(b, LW_MEAN, x, LW_AXIS(1)));
  const lw_value score = lw_build_unary(b, LW_NEG, lw_build_binary(b, LW_DIV, centred, spread));
  const lw_value ten = lw_build_constant(b, LW_F32, 10);
  const lw_value half = lw_build_constant(b, LW_F32, 0.5);
  lw_build_output(b, lw_build_ternary(b, LW_MUL_ADD, score, ten, half),
                  lw_matrix(LW_F32, scores, 2, 3));
  const lw_step dot = {.op = LW_DOT, .axes = LW_AXIS(1)};
  lw_build_output(b, lw_build_step(b, dot, (lw_value[]){x, x}, 2), lw_vector(LW_F32, squares, 2));

  CHECK_OK(run(b));
  CHECK(scores[0][0] == 10.5F && scores[0][1] == 0.5F && scores[0][2] == -9.5F);
  CHECK(scores[1][0] == -9.5F && scores[1][1] == 0.5F && scores[1][2] == 10.5F);
  CHECK(deviations[0] == 1 && deviations[1] == 20 && squares[0] == 14 && squares[1] == 3500);
}

TEST(a_built_program_runs_on_tensors_that_replace_its_own) {
  float pair[2] = {10, 20};
  float total = 0;
  lw_builder *b = begin();
  const lw_value two = lw_build_constant(b, LW_F32, 2);
  const lw_value x = input_of(b);
  lw_build_output(b, lw_build_reduce(b, LW_SUM, lw_build_binary(b, LW_MUL, x, two), LW_ALL_AXES),
                  lw_scalar(LW_F32, &total));
  CHECK(run(b) == LW_OK && total == 20);
  b->inputs[x.name] = lw_vector(LW_F32, pair, 2);
  CHECK(run(b) == LW_OK && total == 60);
}

TEST(a_builder_makes_any_program_and_refuses_only_bad_ones) {
  for (size_t left = scaled_by_effort(200); left; left--) {
    api_call call = rebuilt(random_program(), MODERATE);
    verify(&call, MODERATE);
    verify_distorted_build(random_program());
  }
}

/* What a builder should hold. A tensor is known by its length, and a constant by its value. */
typedef struct ledger {
  int64_t inputs[LW_MAX_RESULTS], outputs[LW_MAX_RESULTS];
  int32_t results[LW_MAX_RESULTS];
  lw_step steps[LW_MAX_RESULTS];
  lw_value values[LW_MAX_RESULTS];
  size_t input_count, output_count, step_count, value_count;
} ledger;

static void make_random_call(lw_builder *b, ledger *kept, size_t serial) {
  const size_t choice = kept->value_count ? random_below(4) : random_below(2);
  const lw_tensor tensor = lw_vector(LW_U8, NULL, serial);
  if (choice < 2) {
    kept->inputs[kept->input_count++] = (int64_t)serial;
    kept->values[kept->value_count++] =
        choice ? lw_build_input(b, tensor) : lw_build_constant(b, LW_I64, (double)serial);
    return;
  }
  lw_value operands[3] = {{0}};
  for (size_t at = 0; at < 3; at++) {
    operands[at] = kept->values[random_below(kept->value_count)];
  }
  if (choice == 2) {
    kept->outputs[kept->output_count] = (int64_t)serial;
    kept->results[kept->output_count++] = operands[0].name;
    lw_build_output(b, operands[0], tensor);
    return;
  }
  lw_step step = {.op = (lw_op)(1 + random_below(last_op())), .axes = (lw_axes)serial};
  const size_t count = operation_of(step.op)->input_count;
  CHECK(count <= COUNT_OF(operands));
  kept->values[kept->value_count++] = lw_build_step(b, step, operands, count);
  for (size_t at = 0; at < count; at++) {
    step.operands[at] = operands[at].name;
  }
  kept->steps[kept->step_count++] = step;
}

static void check_ledger(const lw_builder *b, const ledger *kept) {
  const lw_program *program = &b->program;
  CHECK(program->input_count == kept->input_count && program->step_count == kept->step_count &&
        program->result_count == kept->output_count);
  for (size_t at = 0; at < kept->input_count; at++) {
    const lw_tensor *input = &b->inputs[at];
    CHECK((input->rank ? input->shape[0] : *(int64_t *)input->data) == kept->inputs[at]);
  }
  for (size_t at = 0; at < kept->step_count; at++) {
    const lw_step *step = &program->steps[at];
    CHECK(step->op == kept->steps[at].op && step->axes == kept->steps[at].axes);
    CHECK(memcmp(step->operands, kept->steps[at].operands, sizeof step->operands) == 0);
  }
  for (size_t at = 0; at < kept->output_count; at++) {
    CHECK(b->outputs[at].shape[0] == kept->outputs[at] &&
          program->results[at] == kept->results[at]);
  }
}

TEST(a_builder_holds_calls_in_any_order_or_says_that_it_is_full) {
  enum { SPAN = LW_BUILDER_SIZE(LW_MAX_RESULTS) + 32 };
  for (size_t round = 0; round < scaled_by_effort(3000); round++) {
    const size_t calls = 1 + random_below(LW_MAX_RESULTS);
    const size_t size = round % 2 ? LW_BUILDER_SIZE(calls) : random_below(LW_BUILDER_SIZE(calls));
    const size_t start = random_below(16);
    memset(storage, '#', SPAN);
    lw_builder *b = lw_build_begin(storage + start, size);
    ledger kept = {0};
    for (size_t serial = 1; serial <= calls; serial++) {
      make_random_call(b, &kept, serial);
    }
    if (round % 2 || b->program.input_count) {
      check_ledger(b, &kept);
    } else {
      lw_error error;
      CHECK_STATUS(lw_explain(&b->program, b->inputs, b->outputs, NULL, 0, &error),
                   LW_ERROR_PROGRAM);
      CHECK(strstr(error.message, "LW_BUILDER_SIZE"));
    }
    for (size_t at = 0; at < SPAN; at++) {
      CHECK(storage[at] == '#' || (at >= start && at < start + size));
    }
  }
}

TEST(the_stated_size_holds_the_largest_calls_at_any_alignment) {
  for (size_t start = 0; start < 16; start++) {
    lw_builder *b = lw_build_begin(storage + start, LW_BUILDER_SIZE(LW_MAX_INPUTS));
    for (int at = 0; at < LW_MAX_INPUTS; at++) {
      CHECK(lw_build_constant(b, LW_F64, at).name == at);
    }
  }
}

static bool takes_constant(lw_dtype dtype, double value, const void *expected) {
  lw_builder *b = begin();
  if (!lw_build_constant(b, dtype, value).builder) {
    CHECK_STATUS(run(b), LW_ERROR_DTYPE);
    return false;
  }
  CHECK(b->inputs[0].dtype == dtype && b->inputs[0].rank == 0);
  CHECK(!expected || memcmp(b->inputs[0].data, expected, lw_dtype_size(dtype)) == 0);
  return true;
}

TEST(a_constant_is_rounded_to_a_float_and_must_be_exact_in_an_integer) {
  CHECK(takes_constant(LW_F16, 0.1, &(uint16_t){0x2e66}));
  CHECK(takes_constant(LW_F32, 0.1, &(float){0.1F}) && takes_constant(LW_F64, 0.1, &(double){0.1}));
  CHECK(takes_constant(LW_F32, -INFINITY, &(float){-INFINITY}) &&
        takes_constant(LW_F32, NAN, NULL));
  CHECK(takes_constant(LW_I8, -128, &(int8_t){-128}));
  CHECK(takes_constant(LW_U32, UINT32_MAX, &(uint32_t){UINT32_MAX}));
  CHECK(takes_constant(LW_I64, -0x1p63, &(int64_t){INT64_MIN}));
  CHECK(takes_constant(LW_U64, 0x1p63, &(uint64_t){UINT64_C(1) << 63}));
  FOR_EACH_DTYPE(dtype) {
    if (is_float(dtype)) {
      continue;
    }
    const double past = ldexp(1, 8 * (int)lw_dtype_size(dtype) - is_signed(dtype));
    const double lowest = is_signed(dtype) ? -past : 0;
    CHECK(takes_constant(dtype, floor(nextafter(past, 0)), NULL));
    CHECK(takes_constant(dtype, lowest, NULL) && takes_constant(dtype, -0.0, NULL));
    const double refused[] = {past, floor(nextafter(lowest, -INFINITY)), 0.5, -0.5, NAN, INFINITY};
    for (size_t at = 0; at < COUNT_OF(refused); at++) {
      CHECK(!takes_constant(dtype, refused[at], NULL));
    }
  }
}

TEST(the_first_mistake_sticks_and_nothing_runs) {
  float out[4] = {0};
  lw_builder *b = begin();
  const lw_value x = input_of(b);
  lw_build_output(b, lw_build_unary(b, LW_ABS, x), lw_vector(LW_F32, out, 4));
  const lw_value wrong = lw_build_unary(b, LW_ADD, x);
  lw_build_constant(b, LW_U8, 256);
  lw_build_output(b, lw_build_binary(b, LW_MUL, wrong, input_of(b)), lw_vector(LW_F32, out, 4));
  check_mistake(b, LW_ERROR_OP, 1,
                "lw_build_unary, step 1 (LW_ADD): the op belongs to lw_build_binary");
  CHECK(out[0] == 0 && lw_program_workspace_size(&b->program) == 0);
}

TEST(each_op_is_taken_by_its_own_function_and_no_other) {
  FOR_EACH_OPERATION(op) {
    const bool is_plain = is_elementwise(op) && op->form != FORM_CAST;
    for (size_t count = 0; count <= 3; count++) {
      lw_builder *b = begin();
      const lw_value x = input_of(b);
      const lw_value made = count == 0   ? lw_build_reduce(b, op->code, x, 0)
                            : count == 1 ? lw_build_unary(b, op->code, x)
                            : count == 2 ? lw_build_binary(b, op->code, x, x)
                                         : lw_build_ternary(b, op->code, x, x, x);
      const bool is_own = count ? is_plain && op->input_count == count
                                : op->form == FORM_REDUCE && op->input_count == 1;
      CHECK(is_own ? made.name == LW_STEP(0) : run(b) == LW_ERROR_OP);
    }
  }
}

TEST(bad_arguments_are_explained) {
  check_mistake(lw_build_begin(NULL, 4096), LW_ERROR_NULL, -1, "lw_build_begin: storage is null");
  lw_builder *b = lw_build_begin(storage, 8);
  input_of(b);
  check_mistake(b, LW_ERROR_PROGRAM, -1,
                "lw_build_begin: the storage is too small: see LW_BUILDER_SIZE");
  lw_build_constant(b = begin(), LW_U8, 256);
  check_mistake(b, LW_ERROR_DTYPE, -1, "lw_build_constant: LW_U8 can't hold 256");
  lw_build_constant(b = begin(), LW_NO_DTYPE, 1);
  check_mistake(b, LW_ERROR_DTYPE, -1, "lw_build_constant: dtype is 0, which is not an lw_dtype");
  lw_build_step(b = begin(), (lw_step){.op = LW_DOT}, NULL, 1);
  check_mistake(b, LW_ERROR_PROGRAM, 0,
                "lw_build_step, step 0 (LW_DOT): count is 1, but the op takes 2");
  lw_build_step(b = begin(), (lw_step){.op = LW_DOT}, NULL, 2);
  check_mistake(b, LW_ERROR_NULL, 0, "lw_build_step, step 0 (LW_DOT): operands is null");
  lw_build_output(NULL, lw_build_unary(NULL, LW_ABS, input_of(NULL)), lw_scalar(LW_F32, four));
}

TEST(a_value_serves_only_the_builder_that_gave_it) {
  char other[LW_BUILDER_SIZE(1)];
  lw_builder *b = begin();
  lw_build_binary(b, LW_ADD, input_of(b), input_of(lw_build_begin(other, sizeof other)));
  check_mistake(b, LW_ERROR_PROGRAM, 0,
                "lw_build_binary, step 0 (LW_ADD): b is not a value that this builder gave");
  b = begin();
  const lw_value strays[] = {input_of(b), {0}, {b, -1}, {b, LW_STEP(0)}};
  for (size_t at = 0; at < COUNT_OF(strays); at++) {
    lw_build_output(b = begin(), strays[at], lw_vector(LW_F32, four, 4));
    check_mistake(b, LW_ERROR_PROGRAM, -1,
                  "lw_build_output: value is not a value that this builder gave");
  }
}

TEST(dtypes_are_checked_when_the_program_is_run) {
  lw_builder *b = begin();
  const lw_value x = input_of(b);
  lw_build_output(b, lw_build_binary(b, LW_MUL, x, lw_build_constant(b, LW_F64, 2)), b->inputs[0]);
  check_mistake(
      b, LW_ERROR_DTYPE, 0,
      "step 0 (LW_MUL): inputs[1] (LW_F64 []) must be LW_F32, to go with inputs[0] (LW_F32 [4])");
}

TEST(a_builder_reaches_each_limit_and_refuses_to_pass_it) {
  static float totals[LW_MAX_RESULTS];
  for (int passed = 0; passed < 3; passed++) {
    lw_builder *b = begin();
    lw_value total = {0};
    for (int at = 0; at < LW_MAX_STEPS; at++) {
      const lw_value term = lw_build_constant(b, LW_F32, at);
      total = lw_build_binary(b, LW_ADD, at ? total : term, term);
      if (at >= LW_MAX_STEPS - LW_MAX_RESULTS) {
        lw_build_output(b, total, lw_scalar(LW_F32, &totals[LW_MAX_STEPS - 1 - at]));
      }
    }
    CHECK(run(b) == LW_OK && totals[0] == 1023 * 512 && totals[1] == 1023 * 511);
    if (passed == 0) {
      input_of(b);
      check_mistake(b, LW_ERROR_PROGRAM, -1,
                    "lw_build_input: a program may have at most 1024 inputs and constants");
    } else if (passed == 1) {
      lw_build_unary(b, LW_ABS, total);
      check_mistake(b, LW_ERROR_PROGRAM, LW_MAX_STEPS,
                    "lw_build_unary, step 1024 (LW_ABS): a program may have at most 1024 steps");
    } else {
      lw_build_output(b, total, lw_scalar(LW_F32, four));
      check_mistake(b, LW_ERROR_PROGRAM, -1,
                    "lw_build_output: a program may have at most 32 outputs");
    }
  }
}
