/* The words of errors, as a caller reads them. error_test.c holds every error to the general rules.
 */
#include "support/runner.h"

#include <math.h>
#include <string.h>

static lw_error error;
static lw_options options = {.error = &error};
static double memory[3][32];

static lw_tensor matrix(lw_dtype dtype, size_t place, size_t rows, size_t columns) {
  return lw_matrix(dtype, memory[place], rows, columns);
}

static void check_says(lw_status status, int step, int input, int output, const char *message) {
  if (strcmp(error.message, message) != 0) {
    fail("the message is\n  %s\nand not\n  %s", error.message, message);
  }
  CHECK(status != LW_OK && error.status == status);
  CHECK(error.step == step && error.input == input && error.output == output);
  error = (lw_error){0};
}

TEST(an_error_names_the_argument_and_what_it_must_be) {
  const lw_tensor a = matrix(LW_F32, 0, 2, 3);
  const lw_tensor out = matrix(LW_F32, 2, 2, 3);
  lw_tensor b = matrix(LW_F64, 1, 2, 3);
  check_says(lw_binary(LW_ADD, &a, &b, &out, &options), -1, 1, -1,
             "lw_binary (LW_ADD): b (LW_F64 [2, 3]) must be LW_F32, to go with a (LW_F32 [2, 3])");
  check_says(lw_binary(LW_ADD, &a, NULL, &out, &options), -1, 1, -1,
             "lw_binary (LW_ADD): b is null");
  check_says(lw_binary(LW_LESS, &a, &a, &out, &options), -1, -1, 0,
             "lw_binary (LW_LESS): out (LW_F32 [2, 3]) must be LW_U8, as the result is");
  check_says(lw_unary(LW_ADD, &a, &out, &options), -1, -1, -1,
             "lw_unary (LW_ADD): the op belongs to lw_binary");
  b = matrix(LW_F32, 1, 3, 2);
  check_says(lw_binary(LW_ADD, &a, &b, &out, &options), -1, 1, -1,
             "lw_binary (LW_ADD): b (LW_F32 [3, 2]) doesn't broadcast with a (LW_F32 [2, 3])");
  check_says(lw_cast(&b, &out, &options), -1, -1, 0,
             "lw_cast: out (LW_F32 [2, 3]) must have the shape of x (LW_F32 [3, 2])");
  check_says(lw_reduce(LW_SUM, &a, LW_AXIS(1), &out, &options), -1, -1, 0,
             "lw_reduce (LW_SUM): out (LW_F32 [2, 3]) must have the shape [2] or [2, 1], for "
             "[2, 3] reduced along LW_AXIS(1)");
  check_says(lw_reduce(LW_MAX, &a, 0, &b, &options), -1, -1, 0,
             "lw_reduce (LW_MAX): out (LW_F32 [3, 2]) must have the shape [2, 3], for [2, 3] "
             "reduced along 0 (no axis, unlike LW_AXIS(0))");
  check_says(lw_dot(&a, &a, ~LW_AXIS(0), &out, &options), -1, -1, -1,
             "lw_dot: the shape [2, 3] has no axis 2, but axes has LW_AXIS(2)");
  check_says(lw_resize(&a, LW_ALL_AXES, LW_FILTER_CUBIC, &out, &options), -1, -1, -1,
             "lw_resize: axes must name one axis or two, so it can't be LW_ALL_AXES");
}

TEST(an_error_gives_the_value_and_place_of_a_bad_index) {
  const int16_t picks[2][2] = {{0, 1}, {-7, 9}};
  const lw_tensor x = lw_vector(LW_F32, memory[0], 5);
  const lw_tensor indices = lw_strided(LW_I16, picks, 2, (int64_t[]){2, 2}, (int64_t[]){1, 2});
  const lw_tensor out = matrix(LW_F32, 1, 2, 2);
  check_says(lw_take(&x, &indices, 0, &out, &options), -1, 1, -1,
             "lw_take: indices (LW_I16 [2, 2]) has -7 at [0, 1], which is out of range for an axis "
             "of length 5");
}

TEST(an_error_writes_numbers_as_c_would_read_them) {
  static const struct {
    double value;
    const char *text;
  } cases[] = {{-1, "-1"},
               {-0.1, "-0.1"},
               {-1e-4, "-0.0001"},
               {-1.5e-7, "-1.5e-7"},
               {-1e300, "-1e300"},
               {-123456.789, "-123456.789"},
               {NAN, "NAN"},
               {-INFINITY, "-INFINITY"},
               {-0.99999999999999, "-1"},
               {-0x1p-1074, "-4.94065645841e-324"}};
  const lw_tensor x = lw_vector(LW_F32, memory[0], 5);
  const lw_tensor out = lw_scalar(LW_F32, memory[1]);
  for (size_t at = 0; at < COUNT_OF(cases); at++) {
    const lw_options given = {.ddof = cases[at].value, .error = &error};
    CHECK_STATUS(lw_reduce(LW_STD, &x, LW_ALL_AXES, &out, &given), LW_ERROR_OPTION);
    if (strcmp(strrchr(error.message, ' ') + 1, cases[at].text) != 0) {
      fail("\"%s\" should end in %s", error.message, cases[at].text);
    }
  }
}

TEST(a_message_that_is_too_long_is_cut) {
  lw_tensor x = lw_scalar(LW_F32, memory[0]);
  for (; x.rank < LW_MAX_RANK; x.rank++) {
    x.shape[x.rank] = INT64_MIN;
  }
  x.scale = -1.234567e-30F;
  x.zero_point = INT32_MIN;
  CHECK(lw_unary(LW_ABS, &x, &x, &options) != LW_OK);
  CHECK(strlen(error.message) == sizeof error.message - 1);
  CHECK(strcmp(error.message + sizeof error.message - 4, "...") == 0);
}

static lw_status explain(lw_step last, int32_t result) {
  static char workspace[1 << 17];
  const lw_step steps[] = {{.op = LW_IS_NAN}, last};
  const lw_tensor x = matrix(LW_F32, 0, 2, 3);
  const lw_tensor out = matrix(LW_F32, 1, 2, 3);
  return lw_explain(&(lw_program){1, steps, 2, &result, 1}, &x, &out, workspace, sizeof workspace,
                    &error);
}

TEST(an_error_names_a_programs_step) {
  check_says(explain((lw_step){LW_MUL, {LW_STEP(0), 0}}, LW_STEP(1)), 1, 0, -1,
             "step 1 (LW_MUL): inputs[0] (LW_F32 [2, 3]) must be LW_U8, to go with the value of "
             "step 0 (LW_U8)");
  check_says(explain((lw_step){LW_EXP, {LW_STEP(0)}}, LW_STEP(1)), 1, -1, -1,
             "step 1 (LW_EXP): the value of step 0 (LW_U8) must be LW_F16, LW_F32 or LW_F64");
  check_says(explain((lw_step){LW_MUL, {0, 1}}, LW_STEP(1)), 1, -1, -1,
             "step 1 (LW_MUL): operands[1] is 1, but input_count is 1; step i is named LW_STEP(i)");
  check_says(explain((lw_step){LW_EXP, {LW_STEP(1)}}, LW_STEP(1)), 1, -1, -1,
             "step 1 (LW_EXP): operands[0] is LW_STEP(1), which is not an earlier step");
  check_says(explain((lw_step){LW_EXP}, LW_STEP(2)), -1, -1, 0,
             "results[0] is LW_STEP(2), but step_count is 2");
  CHECK_OK(explain((lw_step){LW_EXP}, LW_STEP(1)));
  CHECK(error.status == LW_OK && error.step == -1 && strcmp(error.message, "ok") == 0);
}

TEST(options_with_stray_bytes_are_refused_before_their_error_is_trusted) {
  const lw_tensor x = matrix(LW_F32, 0, 2, 3);
  lw_options stray;
  memset(&stray, 0xa5, sizeof stray);
  CHECK_STATUS(lw_unary(LW_ABS, &x, &x, &stray), LW_ERROR_OPTION);
  CHECK_STATUS(lw_sort(&x, 0, &x, &stray), LW_ERROR_OPTION);
  CHECK_STATUS(lw_matmul(&x, &x, NULL, &x, &stray), LW_ERROR_OPTION);
}
