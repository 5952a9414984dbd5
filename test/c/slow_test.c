/* Tests that take minutes or gigabytes. Each runs only when it is named. */
#include "support/memory.h"
#include "support/runner.h"
#include "support/verify.h"

#include <string.h>

enum { INT16_COUNT = 1 << 16 };

static void check_products(lw_op op, const int16_t *a, int16_t b) {
  static int16_t expected[INT16_COUNT];
  static int16_t repeated[INT16_COUNT];
  static int16_t actual[INT16_COUNT];
  const int32_t rounding = op == LW_QMUL ? 1 << 14 : 0;
  for (size_t at = 0; at < INT16_COUNT; at++) {
    const int32_t product = (a[at] * b + rounding) >> 15;
    expected[at] = (int16_t)(product > INT16_MAX ? INT16_MAX : product);
    repeated[at] = b;
  }
  const lw_tensor x = lw_vector(LW_I16, a, INT16_COUNT);
  const lw_tensor y = lw_vector(LW_I16, repeated, INT16_COUNT);
  const lw_tensor out = lw_vector(LW_I16, actual, INT16_COUNT);
  for (size_t backend = 0; use_backend(backend); backend++) {
    memset(actual, 0x5a, sizeof actual);
    CHECK_OK(lw_binary(op, &x, &y, &out, NULL));
    if (memcmp(actual, expected, sizeof actual) != 0) {
      fail("op %d on %s is wrong for some a, with b = %d", op, lw_backend(), b);
    }
  }
}

OPT_IN_TEST(q15_products_are_right_for_all_pairs) {
  static int16_t every[INT16_COUNT];
  for (int at = 0; at < INT16_COUNT; at++) {
    every[at] = (int16_t)(at + INT16_MIN);
  }
  for (size_t at = 0; at < INT16_COUNT; at++) {
    check_products(LW_QMUL, every, every[at]);
    check_products(LW_QMUL_FLOOR, every, every[at]);
  }
}

/* Takes 4 GiB, which also puts indices past 32 unsigned bits. */
OPT_IN_TEST(arrays_may_have_more_than_2_to_the_31_elements) {
  const int64_t count = (INT64_C(1) << 32) + 77;
  const int64_t peak = count - 5;
  CHECK(sizeof(size_t) == 8);
  uint8_t *bytes = memset(scratch((size_t)count), 1, (size_t)count);
  bytes[peak] = 9;
  const lw_tensor x = lw_vector(LW_U8, bytes, (size_t)count);
  const lw_tensor one = lw_scalar(LW_U8, &(uint8_t){1});
  CHECK_OK(lw_binary(LW_ADD, &x, &one, &x, NULL));
  CHECK(bytes[0] == 2 && bytes[peak] == 10 && bytes[count - 1] == 2);

  double sums[3] = {0};
  const lw_tensor total = lw_scalar(LW_F64, sums);
  CHECK_OK(lw_reduce(LW_SUM, &x, LW_ALL_AXES, &total, NULL));
  CHECK(sums[0] == 2.0 * (double)count + 8);

  const int64_t rows = count / 3;
  const lw_tensor matrix = lw_matrix(LW_U8, bytes, (size_t)rows, 3);
  const lw_tensor by_column = lw_vector(LW_F64, sums, 3);
  CHECK_OK(lw_reduce(LW_SUM, &matrix, LW_AXIS(0), &by_column, NULL));
  CHECK(sums[peak % 3] == 2.0 * (double)rows + 8 && sums[(peak + 1) % 3] == 2.0 * (double)rows);

  int64_t index = 0;
  const lw_tensor wide_index = lw_vector(LW_I64, &index, 1);
  const lw_tensor narrow_index = lw_vector(LW_U32, &index, 1);
  CHECK_STATUS(lw_reduce(LW_ARGMAX, &x, LW_AXIS(0), &narrow_index, NULL), LW_ERROR_INDEX);
  CHECK_OK(lw_reduce(LW_ARGMAX, &x, LW_AXIS(0), &wide_index, NULL));
  CHECK(index == peak);

  uint8_t best = 0;
  const lw_tensor values = lw_vector(LW_U8, &best, 1);
  index = 0;
  CHECK_OK(lw_topk(&x, 0, &values, &wide_index, NULL));
  CHECK(best == 10 && index == peak);
  release_memory();
}
