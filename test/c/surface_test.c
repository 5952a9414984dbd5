/* Pins the numbers that compiled programs rely on, by the release that brought them. The structs
 * are in structs_test.c, the symbols in symbols.txt and the options in cmake_options.txt. */
#include "support/element.h"
#include "support/operations.h"
#include "support/runner.h"

#include <string.h>

#define CHECK_NUMBERED_FROM(first, ...)                                                            \
  check_numbered(first, (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__})))

static void check_numbered(int first, const int *values, size_t count) {
  for (int at = 0; at < (int)count; at++) {
    if (values[at] != first + at) {
      fail("the enum value that should be %d is %d", first + at, values[at]);
    }
  }
}

static const int op_codes[] = {
    // clang-format off
    /* 0.1.0 */
    LW_ABS, LW_NEG, LW_SIGN, LW_SQUARE, LW_RELU, LW_IS_NAN, LW_SQRT, LW_RSQRT, LW_RECIPROCAL,
    LW_FLOOR, LW_CEIL, LW_TRUNC, LW_ROUND_EVEN, LW_EXP, LW_LOG, LW_SIN, LW_COS, LW_TANH, LW_ERF,
    LW_SIGMOID, LW_GELU, LW_HARDSWISH, LW_ADD, LW_SUB, LW_MUL, LW_DIV, LW_MINIMUM, LW_MAXIMUM,
    LW_SQUARED_DIFFERENCE, LW_FLOOR_DIV, LW_FLOOR_MOD, LW_ADD_SAT, LW_SUB_SAT, LW_BITWISE_AND,
    LW_BITWISE_OR, LW_BITWISE_XOR, LW_SHIFT_LEFT, LW_SHIFT_RIGHT, LW_EQUAL, LW_NOT_EQUAL, LW_LESS,
    LW_LESS_EQUAL, LW_GREATER, LW_GREATER_EQUAL, LW_COPYSIGN, LW_POW, LW_PRELU, LW_LEAKY_RELU,
    LW_ELU, LW_MUL_WIDE, LW_QMUL_WIDE, LW_QMUL, LW_QMUL_FLOOR, LW_MULX, LW_WHERE, LW_CLAMP,
    LW_MUL_ADD, LW_FMA, LW_FNMA, LW_MUL_WIDE_ADD, LW_MUL_WIDE_SUB, LW_QMUL_WIDE_ADD,
    LW_QMUL_WIDE_SUB, LW_SUM, LW_MEAN, LW_PROD, LW_MIN, LW_MAX, LW_ARGMIN, LW_ARGMAX,
    LW_SUM_SQUARES, LW_NORM, LW_VARIANCE, LW_DOT, LW_CAST,
    /* 0.2.0 */
    LW_STD, LW_SOFTMAX, LW_LOG_SOFTMAX, LW_LOG2, LW_LOG10, LW_LOG1P, LW_EXPM1, LW_SILU,
    LW_IS_FINITE, LW_POPCOUNT, LW_ATAN2,
    // clang-format on
};

/* Each enum is as wide as an int in the structs and calls that hold it. */
#define CHECK_ENUM(type, first, ...)                                                               \
  (CHECK(sizeof(type) == sizeof(int)), CHECK_NUMBERED_FROM(first, __VA_ARGS__))

TEST(op_codes_never_change) {
  CHECK(sizeof(lw_op) == sizeof(int));
  check_numbered(1, op_codes, COUNT_OF(op_codes));
}

TEST(the_numbers_of_0_1_never_change) {
  CHECK_ENUM(lw_status, 0, LW_OK, LW_ERROR_NULL, LW_ERROR_OP, LW_ERROR_DTYPE, LW_ERROR_SHAPE,
             LW_ERROR_SIZE, LW_ERROR_ALIGNMENT, LW_ERROR_OVERLAP, LW_ERROR_AXIS, LW_ERROR_EMPTY,
             LW_ERROR_INDEX, LW_ERROR_QUANTIZATION, LW_ERROR_OPTION, LW_ERROR_PROGRAM,
             LW_ERROR_WORKSPACE, LW_ERROR_BACKEND);
  CHECK_ENUM(lw_dtype, 1, LW_F16, LW_F32, LW_F64, LW_I8, LW_U8, LW_I16, LW_U16, LW_I32, LW_U32,
             LW_I64, LW_U64);
  CHECK_ENUM(lw_activation, 0, LW_ACTIVATION_NONE, LW_ACTIVATION_RELU, LW_ACTIVATION_RELU6,
             LW_ACTIVATION_CLAMP);
  CHECK(LW_MAX_INPUTS == 1024 && LW_MAX_STEPS == 1024 && LW_MAX_RESULTS == 32);
  CHECK(LW_MAX_RANK == 8 && LW_STEP(0) == 1024 && LW_AXIS(3) == 8 && LW_ALL_AXES == UINT32_MAX);
  CHECK(sizeof(lw_axes) == 4);
}

TEST(the_numbers_of_0_2_never_change) {
  CHECK_NUMBERED_FROM(16, LW_ERROR_RANGE);
  CHECK_ENUM(lw_kind, 0, LW_KIND_UNKNOWN, LW_KIND_ELEMENTWISE, LW_KIND_CAST, LW_KIND_REDUCTION,
             LW_KIND_SOFTMAX);
  CHECK_ENUM(lw_mode, 0, LW_MODE_FULL, LW_MODE_SAME, LW_MODE_VALID);
  CHECK_ENUM(lw_edge, 0, LW_EDGE_ZERO, LW_EDGE_CLAMP, LW_EDGE_MIRROR);
  CHECK_ENUM(lw_filter, 0, LW_FILTER_LINEAR, LW_FILTER_NEAREST, LW_FILTER_CUBIC);
  CHECK_ENUM(lw_fft_kind, 0, LW_FFT_COMPLEX, LW_FFT_REAL);
  CHECK(LW_NO_DTYPE == 0 && LW_MAX_PARTS == 1024 && LW_MAX_FFT_LENGTH == 1 << 24);
  CHECK(LW_BUILDER_SIZE(0) == 512 && LW_BUILDER_SIZE(10) == 2112);
}

TEST(the_op_list_has_every_op_of_the_header) {
  for (size_t at = 0; at < COUNT_OF(op_codes); at++) {
    CHECK(operation_of((lw_op)op_codes[at])->name);
  }
}

TEST(each_dtype_reports_its_size) {
  FOR_EACH_DTYPE(dtype) { CHECK(lw_dtype_size(dtype) == (size_t)size_of(dtype)); }
  CHECK(lw_dtype_size((lw_dtype)0) == 0 && lw_dtype_size((lw_dtype)(LW_U64 + 1)) == 0);
}

#define TEXT(number) #number
#define VERSION(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

TEST(the_header_has_the_version_of_the_package) {
  CHECK(strcmp(VERSION(LW_VERSION_MAJOR, LW_VERSION_MINOR, LW_VERSION_PATCH), TEST_VERSION) == 0);
}
