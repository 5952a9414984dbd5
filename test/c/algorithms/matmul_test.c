#include "support/check.h"
#include "support/element.h"
#include "support/memory.h"
#include "support/runner.h"
#include "support/values.h"
#include "support/verify.h"
#include "support/view.h"

#include <math.h>
#include <string.h>

static lw_tensor new_matrix(lw_dtype dtype, size_t rows, size_t columns) {
  const lw_tensor matrix =
      lw_matrix(dtype, scratch(rows * columns * (size_t)size_of(dtype)), rows, columns);
  fill(&matrix, MODERATE);
  return matrix;
}

static lw_tensor transposed(lw_tensor matrix) {
  return lw_strided(matrix.dtype, matrix.data, 2, (int64_t[]){matrix.shape[1], matrix.shape[0]},
                    (int64_t[]){matrix.stride[1], matrix.stride[0]});
}

/* With the workspace that it asks for, and `extra` bytes more. */
static uint64_t *product(const lw_tensor *a, const lw_tensor *b, lw_dtype dtype, size_t extra,
                         bool fma) {
  const lw_tensor out = new_matrix(dtype, (size_t)a->shape[0], (size_t)b->shape[1]);
  lw_options options = {.workspace_size = lw_matmul_workspace_size(a, b, NULL, &out, NULL) + extra};
  options.workspace = scratch(options.workspace_size);
  options.fma = fma;
  CHECK_OK(lw_matmul(a, b, NULL, &out, &options));
  return gather(&out);
}

TEST(a_dense_layer_adds_its_bias_and_then_clamps) {
  float y[4] = {0};
  const lw_tensor x = lw_matrix(LW_F32, (float[]){1, 2, 3, 4, 5, 6}, 2, 3);
  const lw_tensor weights = lw_matrix(LW_F32, (float[]){1, 0, 0, -1, 1, 0}, 3, 2);
  const lw_tensor bias = lw_vector(LW_F32, (float[]){-1, 3}, 2);
  const lw_tensor out = lw_matrix(LW_F32, y, 2, 2);
  CHECK_OK(lw_matmul(&x, &weights, &bias, &out, &(lw_options){.activation = LW_ACTIVATION_RELU6}));
  CHECK(y[0] == 3 && y[1] == 1 && y[2] == 6 && y[3] == 0);
}

TEST(a_product_is_quantised_for_a_quantised_out) {
  int8_t y[2] = {0};
  const lw_tensor x = lw_matrix(LW_F32, (float[]){1, 2, 300, 4}, 2, 2);
  const lw_tensor weights = lw_vector(LW_F32, (float[]){1, 0.25F}, 2);
  lw_tensor out = lw_vector(LW_I8, y, 2);
  out.scale = 0.5F;
  out.zero_point = -1;
  CHECK_OK(lw_matmul(&x, &weights, NULL, &out, NULL));
  CHECK(y[0] == 2 && y[1] == 127);
}

TEST(an_infinite_bound_leaves_an_integer_product_alone) {
  int64_t y = 0;
  const lw_tensor x = lw_vector(LW_I64, (int64_t[]){INT32_MAX}, 1);
  const lw_tensor out = lw_scalar(LW_I64, &y);
  const lw_options options = {
      .activation = LW_ACTIVATION_CLAMP, .low = INFINITY, .high = -INFINITY};
  CHECK_OK(lw_matmul(&x, &x, NULL, &out, &options));
  CHECK(y == (int64_t)INT32_MAX * INT32_MAX);
}

TEST(a_product_has_the_same_bits_in_any_room_and_in_parts) {
  static const size_t SHAPES[][3] = {{70, 300, 270}, {9, 300, 300}, {3, 300, 1100}, {530, 20, 9}};
  static const lw_dtype DTYPES[][2] = {{LW_F32, LW_F32}, {LW_F64, LW_F64}, {LW_I8, LW_I32}};
  for (size_t at = 0; at < COUNT_OF(SHAPES) * COUNT_OF(DTYPES); at++) {
    const size_t *shape = SHAPES[at % COUNT_OF(SHAPES)];
    const lw_dtype *dtypes = DTYPES[at / COUNT_OF(SHAPES)];
    const lw_tensor a = new_matrix(dtypes[0], shape[0], shape[1]);
    const lw_tensor b = new_matrix(dtypes[0], shape[1], shape[2]);
    lw_tensor part = b;
    part.shape[1] = 5;
    const uint64_t *expected = product(&a, &b, dtypes[1], 0, false);
    for (size_t backend = 0; use_backend(backend); backend++) {
      const uint64_t *roomy = product(&a, &b, dtypes[1], 2 << 20, false);
      CHECK(memcmp(roomy, expected, shape[0] * shape[2] * sizeof *roomy) == 0);
      const uint64_t *columns = product(&a, &part, dtypes[1], 0, false);
      for (size_t row = 0; row < shape[0]; row++) {
        CHECK(memcmp(columns + 5 * row, expected + shape[2] * row, 5 * sizeof *columns) == 0);
      }
    }
    release_memory();
  }
}

TEST(a_batch_whose_rows_just_pass_a_block_is_whole) {
  const lw_tensor twos = lw_strided(LW_F32, (float[]){2, 2, 2, 2}, 3, (int64_t[]){2, 2, 1}, NULL);
  for (size_t rows = 4096; rows <= 4096 + 32; rows += 2) {
    const lw_tensor points = new_matrix(LW_F32, 2 * rows, 2);
    const float *x = points.data;
    const float *y = new_matrix(LW_F32, 2 * rows, 1).data;
    const lw_tensor a = lw_strided(LW_F32, x, 3, (int64_t[]){2, (int64_t)rows, 2}, NULL);
    const lw_tensor out = lw_strided(LW_F32, y, 3, (int64_t[]){2, (int64_t)rows, 1}, NULL);
    const lw_options options = {.workspace = scratch(1 << 17), .workspace_size = 1 << 17};
    CHECK_OK(lw_matmul(&a, &twos, NULL, &out, &options));
    for (size_t at = 0; at < 2 * rows; at++) {
      CHECK(y[at] == 2 * x[2 * at] + 2 * x[2 * at + 1]);
    }
    release_memory();
  }
}

TEST(an_empty_product_needs_nothing_however_long_its_other_axes) {
  const int64_t length = (INT64_C(1) << 32) + 1;
  const lw_tensor a = lw_strided(LW_F32, NULL, 4, (int64_t[]){0, 1, length, 300}, (int64_t[4]){0});
  const lw_tensor b =
      lw_strided(LW_F32, (float[]){1}, 2, (int64_t[]){300, length}, (int64_t[2]){0});
  const lw_tensor out =
      lw_strided(LW_F32, NULL, 4, (int64_t[]){0, 1, length, length}, (int64_t[4]){0});
  CHECK_OK(lw_matmul(&a, &b, NULL, &out, NULL));
}

TEST(only_a_large_product_needs_a_workspace_and_it_is_bounded) {
  static const int64_t SHAPES[][4] = {{128, 128, 128, false}, {1 << 20, 3, 3, false},
                                      {1, 8192, 8192, false}, {8192, 8192, 4, false},
                                      {256, 256, 256, true},  {1 << 18, 1 << 18, 1 << 18, true}};
  for (size_t at = 0; at < COUNT_OF(SHAPES); at++) {
    const int64_t *shape = SHAPES[at];
    for (lw_dtype dtype = LW_F16; dtype <= LW_F64; dtype++) {
      const lw_tensor a = dense(dtype, SHAPE(shape[0], shape[1]));
      const lw_tensor b = dense(dtype, SHAPE(shape[1], shape[2]));
      const lw_tensor out = dense(dtype, SHAPE(shape[0], shape[2]));
      const size_t size = lw_matmul_workspace_size(&a, &b, &out, &out, NULL);
      CHECK(size <= 3 << 19 && (sizeof size < 8 || (size > 0) == shape[3]));
    }
  }
}

TEST(a_long_product_stays_accurate_in_every_layout) {
  enum { DEPTH = 300000, MOST = 17 };
  const lw_tensor rows = new_matrix(LW_F32, MOST, DEPTH);
  for (size_t at = 0; at < (size_t)MOST * DEPTH; at++) {
    ((float *)rows.data)[at] = 0.1F;
  }
  const lw_tensor layouts[] = {transposed(rows), lw_matrix(LW_F32, rows.data, DEPTH, MOST)};
  for (int at = 0; at < 4; at++) {
    const lw_tensor ones =
        lw_strided(LW_F32, (float[]){1}, 2, (int64_t[]){at < 2 ? 1 : 5, DEPTH}, (int64_t[]){0, 0});
    const uint64_t *sums = product(&ones, &layouts[at % 2], LW_F32, 0, false);
    CHECK(fabs(real_of(LW_F32, sums[MOST - 1]) / (DEPTH * 0.1) - 1) < 1e-5);
  }
  release_memory();
}

TEST(fma_changes_a_product_by_no_more_than_rounding) {
  for (lw_dtype dtype = LW_F32; dtype <= LW_F64; dtype++) {
    const lw_tensor a = new_matrix(dtype, 21, 300);
    const lw_tensor b = new_matrix(dtype, 300, 37);
    const uint64_t *plain = product(&a, &b, dtype, 0, false);
    for (size_t backend = 0; use_backend(backend); backend++) {
      const uint64_t *fused = product(&a, &b, dtype, 0, true);
      for (int at = 0; at < 21 * 37; at++) {
        const double error = real_of(dtype, fused[at]) - real_of(dtype, plain[at]);
        CHECK(fabs(error) < (dtype == LW_F32 ? 1e-2 : 1e-10));
      }
    }
  }
  release_memory();
}

TEST(factors_that_do_not_multiply_are_refused) {
  int32_t data[12] = {1, 2, 3, 4};
  const lw_tensor m = lw_matrix(LW_I32, data, 2, 2);
  const lw_tensor out = lw_matrix(LW_I32, data + 8, 2, 2);
  const lw_tensor three = lw_vector(LW_I32, data, 3);
  const lw_tensor one = lw_scalar(LW_I32, data);
  const lw_tensor batch = lw_strided(LW_I32, data, 3, (int64_t[]){2, 2, 2}, NULL);
  const lw_tensor floats = lw_matrix(LW_F32, data + 4, 2, 2);
  const lw_tensor deep =
      lw_strided(LW_I32, data, 2, (int64_t[]){2, INT64_C(1) << 55}, (int64_t[2]){0});
  const lw_tensor tall = transposed(deep);
  CHECK_STATUS(lw_matmul(&m, NULL, NULL, &out, NULL), LW_ERROR_NULL);
  CHECK_STATUS(lw_matmul(&m, &three, NULL, &out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_matmul(&one, &m, NULL, &out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_matmul(&batch, &m, NULL, &out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_matmul(&m, &m, &three, &out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_matmul(&m, &m, &batch, &out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_matmul(&m, &floats, NULL, &out, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_matmul(&m, &m, &floats, &out, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_matmul(&m, &m, NULL, &floats, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_matmul(&m, &m, NULL, &m, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_matmul(&deep, &tall, NULL, &out, NULL), LW_ERROR_SIZE);
  const lw_options fractional = {.activation = LW_ACTIVATION_CLAMP, .high = 0.5};
  CHECK_STATUS(lw_matmul(&m, &m, NULL, &out, &fractional), LW_ERROR_OPTION);
  CHECK(memcmp(data, (int32_t[12]){1, 2, 3, 4}, sizeof data) == 0);
}
