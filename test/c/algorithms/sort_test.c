#include "support/element.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/view.h"

#include <math.h>
#include <string.h>

TEST(zeros_are_told_apart_and_nan_is_last_in_both_directions) {
  const float x[] = {-NAN, 0.0F, -0.0F, 1, 0.0F, -INFINITY};
  const float rising[] = {-INFINITY, -0.0F, 0.0F, 0.0F, 1};
  float sorted[6] = {0};
  int8_t order[6];
  const lw_tensor input = lw_vector(LW_F32, x, 6);
  const lw_tensor values = lw_vector(LW_F32, sorted, 6);
  const lw_tensor indices = lw_vector(LW_I8, order, 6);
  for (int descending = 0; descending <= 1; descending++) {
    const lw_options options = {.descending = descending};
    CHECK_OK(lw_sort(&input, 0, &values, &options));
    for (int at = 0; at < 5; at++) {
      const float expected = rising[descending ? 4 - at : at];
      CHECK(sorted[at] == expected && !signbit(sorted[at]) == !signbit(expected));
    }
    CHECK(isnan(sorted[5]) && !signbit(sorted[5]));
    CHECK_OK(lw_argsort(&input, -1, &indices, &options));
    CHECK(memcmp(order, descending ? "\3\1\4\2\5\0" : "\5\2\1\4\3\0", sizeof order) == 0);
  }
}

TEST(quantiles_interpolate_without_overflow) {
  const double x[] = {0x1p1023, -0x1p1023, INFINITY, NAN};
  const double q[] = {0.25, 0.375, 0.5, 0.51};
  double found[4] = {0};
  const lw_tensor input = lw_vector(LW_F64, x, 4);
  const lw_tensor fractions = lw_vector(LW_F64, q, 4);
  const lw_tensor out = lw_vector(LW_F64, found, 4);
  CHECK_OK(lw_quantile(&input, &fractions, LW_ALL_AXES, &out, &(lw_options){.skip_nan = true}));
  CHECK(found[0] == 0 && found[1] == 0x1p1022 && found[2] == 0x1p1023 && found[3] == INFINITY);
  const lw_tensor middle = lw_scalar(LW_F64, found);
  CHECK_OK(lw_median(&input, LW_AXIS(0), &middle, NULL));
  CHECK(isnan(found[0]));
}

/* The input is one element, over and over. */
static lw_tensor repeated_vector(lw_dtype dtype, const void *element, int64_t length) {
  return (lw_tensor){.data = (void *)element, .dtype = dtype, .rank = 1, .shape = {length}};
}

TEST(workspaces_grow_no_faster_than_the_rows) {
  enum { KIB = 1024 };
  FOR_EACH_DTYPE(dtype) {
    for (int64_t length = 500; length <= 50000000; length *= 10) {
      const lw_tensor x = dense(dtype, SHAPE(3, length));
      const lw_tensor indices = dense(LW_I32, x);
      const lw_tensor medians = dense(is_float(dtype) ? dtype : LW_F64, SHAPE(3));
      const size_t size = (size_t)size_of(dtype);
      const size_t sorting = lw_sort_workspace_size(&x, 1, &x, NULL);
      const size_t indexing = lw_argsort_workspace_size(&x, 1, &indices, NULL);
      const size_t halving = lw_median_workspace_size(&x, LW_AXIS(1), &medians, NULL);
      CHECK(sorting <= (size <= 2 ? 700 * KIB : 2 * size * (size_t)length + 140 * KIB));
      CHECK(indexing <= (size == 8 ? 20 : 16) * (size_t)length + 140 * KIB);
      CHECK(halving <= 700 * KIB);
      CHECK(length > 500 || sorting + indexing + halving == 0);
    }
  }
}

TEST(topk_fits_the_workspace_that_it_asks_for_wherever_that_lies) {
  enum { LENGTH = 4500 };
  double *x = scratch(LENGTH * sizeof *x);
  for (int at = 0; at < LENGTH; at++) {
    x[at] = at * 7919 % LENGTH;
  }
  for (size_t k = 250; k <= LENGTH; k += k > 1000 && k < 1040 ? 1 : 1 + (size_t)choose(100)) {
    const size_t size = lw_topk_workspace_size(k);
    const lw_options options = {.workspace = (char *)scratch(size + 64) + 1 + choose(63),
                                .workspace_size = size};
    double *best = scratch(k * sizeof *best);
    int64_t *where = scratch(k * sizeof *where);
    const lw_tensor input = lw_vector(LW_F64, x, LENGTH);
    const lw_tensor values = lw_vector(LW_F64, best, k);
    const lw_tensor indices = lw_vector(LW_I64, where, k);
    CHECK(size <= 24 * k + 8);
    CHECK_OK(lw_topk(&input, 0, &values, &indices, &options));
    for (size_t at = 0; at < k; at++) {
      CHECK(best[at] == (double)(LENGTH - 1 - at) && x[where[at]] == best[at]);
    }
  }
  release_memory();
}

TEST(sorts_that_do_not_fit_are_refused) {
  float data[8] = {3, 2, 1};
  const lw_tensor x = lw_vector(LW_F32, data, 3);
  const lw_tensor out = lw_vector(LW_F32, data + 4, 3);
  const lw_tensor shorter = lw_vector(LW_F32, data + 4, 2);
  const lw_tensor shifted = lw_vector(LW_F32, data + 1, 3);
  const lw_tensor indices = lw_vector(LW_I32, data + 4, 3);
  const lw_tensor indices_in_place = lw_vector(LW_I32, data, 3);
  CHECK_STATUS(lw_sort(NULL, 0, &out, NULL), LW_ERROR_NULL);
  CHECK_STATUS(lw_sort(&x, 1, &out, NULL), LW_ERROR_AXIS);
  CHECK_STATUS(lw_sort(&x, 0, &shorter, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_sort(&x, 0, &shifted, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_sort(&x, 0, &indices, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_argsort(&x, 0, &out, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_argsort(&x, 0, &indices_in_place, NULL), LW_ERROR_OVERLAP);

  int8_t bytes[129] = {0};
  const lw_tensor long_row = repeated_vector(LW_I8, data, 129);
  lw_tensor narrow = lw_vector(LW_I8, bytes, 129);
  CHECK_STATUS(lw_argsort(&long_row, 0, &narrow, NULL), LW_ERROR_INDEX);
  narrow.scale = 2;
  CHECK_STATUS(lw_sort(&long_row, 0, &narrow, NULL), LW_ERROR_QUANTIZATION);
  CHECK(data[0] == 3 && data[4] == 0);
}

TEST(quantiles_that_do_not_fit_are_refused) {
  const float data[8] = {3, 2, 1};
  float found[4] = {7};
  double q[] = {0.5, 0.5};
  const lw_tensor cube = {.data = (void *)data, .dtype = LW_F32, .rank = 3, .shape = {2, 2, 2}};
  const lw_tensor pair = lw_vector(LW_F32, found, 2);
  const lw_tensor one = lw_scalar(LW_F32, found);
  const lw_tensor whole_number = lw_scalar(LW_I32, found);
  const lw_tensor fractions = lw_vector(LW_F64, q, 2);
  const lw_tensor singles = lw_vector(LW_F32, data, 2);
  const lw_tensor matrix = lw_matrix(LW_F64, q, 2, 1);
  CHECK_STATUS(lw_median(&cube, LW_AXIS(0) | LW_AXIS(1), &pair, NULL), LW_ERROR_AXIS);
  CHECK_STATUS(lw_median(&cube, LW_AXIS(3), &pair, NULL), LW_ERROR_AXIS);
  CHECK_STATUS(lw_median(&cube, LW_AXIS(0), &pair, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_median(&cube, LW_ALL_AXES, &whole_number, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_quantile(&cube, &singles, LW_ALL_AXES, &pair, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_quantile(&cube, &fractions, LW_ALL_AXES, &one, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_quantile(&cube, &matrix, LW_ALL_AXES, &pair, NULL), LW_ERROR_SHAPE);
  const double outside[] = {-0x1p-1074, 1 + 0x1p-52, NAN};
  for (size_t at = 0; at < COUNT_OF(outside); at++) {
    q[1] = outside[at];
    CHECK_STATUS(lw_quantile(&cube, &fractions, LW_ALL_AXES, &pair, NULL), LW_ERROR_OPTION);
  }
  CHECK(found[0] == 7);
}
