#include "support/runner.h"
#include "support/verify.h"

#include <math.h>
#include <string.h>

#define VECTOR(dtype, array) lw_vector(dtype, array, COUNT_OF(array))
#define CHECK_HOLDS(array, type, ...)                                                              \
  CHECK(memcmp(array, (type[COUNT_OF(array)]){__VA_ARGS__}, sizeof(array)) == 0)

static lw_tensor repeated(lw_dtype dtype, const void *element, int64_t length) {
  lw_tensor tensor = lw_vector(dtype, element, 1);
  tensor.shape[0] = length;
  tensor.stride[0] = 0;
  return tensor;
}

TEST(an_index_counts_from_the_end_unless_it_is_clamped) {
  const int16_t table[] = {10, 20, 30};
  const int64_t given[] = {-1, 0, -3, 2};
  int16_t picked[4];
  const lw_tensor x = VECTOR(LW_I16, table);
  const lw_tensor indices = VECTOR(LW_I64, given);
  const lw_tensor out = VECTOR(LW_I16, picked);
  CHECK_OK(lw_take(&x, &indices, 0, &out, NULL));
  CHECK_HOLDS(picked, int16_t, 30, 10, 10, 30);
  CHECK_OK(lw_take(&x, &indices, 0, &out, &(lw_options){.clamp = true}));
  CHECK_HOLDS(picked, int16_t, 10, 10, 10, 30);
}

TEST(an_index_or_key_out_of_range_is_refused) {
  const int32_t table[3] = {0};
  int32_t results[3] = {7, 7, 7};
  const lw_tensor x = VECTOR(LW_I32, table);
  const lw_tensor out = VECTOR(LW_I32, results);
  const lw_tensor bad[] = {lw_vector(LW_I8, (int8_t[]){0, 1, -4}, 3),
                           lw_vector(LW_U8, (uint8_t[]){0, 3, 1}, 3),
                           lw_vector(LW_U16, (uint16_t[]){0, 1, UINT16_MAX}, 3),
                           lw_vector(LW_I32, (int32_t[]){0, 1, INT32_MIN}, 3),
                           lw_vector(LW_U32, (uint32_t[]){0, 1, UINT32_MAX}, 3),
                           lw_vector(LW_I64, (int64_t[]){0, 1, INT64_C(1) << 32}, 3),
                           lw_vector(LW_I64, (int64_t[]){0, 1, INT64_MIN}, 3),
                           lw_vector(LW_U64, (uint64_t[]){0, 1, UINT64_MAX}, 3)};
  for (size_t backend = 0; use_backend(backend); backend++) {
    for (size_t at = 0; at < COUNT_OF(bad); at++) {
      CHECK_STATUS(lw_take(&x, &bad[at], 0, &out, NULL), LW_ERROR_RANGE);
      CHECK_STATUS(lw_bincount(&bad[at], NULL, &out, NULL), LW_ERROR_RANGE);
    }
  }
  const lw_tensor empty = lw_vector(LW_I32, NULL, 0);
  const lw_tensor negative = lw_vector(LW_I8, (int8_t[]){-1}, 1);
  CHECK_STATUS(lw_take(&empty, &x, 0, &out, &(lw_options){.clamp = true}), LW_ERROR_RANGE);
  CHECK_STATUS(lw_bincount(&negative, NULL, &out, NULL), LW_ERROR_RANGE);
  CHECK_HOLDS(results, int32_t, 7, 7, 7);
}

TEST(an_axis_may_be_longer_than_32_bits_can_count) {
  const int64_t length = INT64_C(5) << 32;
  const uint8_t row[] = {3, 4};
  int64_t given[] = {length - 1, -length, INT64_C(1) << 31};
  uint8_t picked[6];
  lw_tensor x = lw_matrix(LW_U8, row, 1, 2);
  x.shape[0] = length;
  x.stride[0] = 0;
  const lw_tensor indices = VECTOR(LW_I64, given);
  const lw_tensor out = lw_matrix(LW_U8, picked, 3, 2);
  CHECK_OK(lw_take(&x, &indices, 0, &out, NULL));
  CHECK_HOLDS(picked, uint8_t, 3, 4, 3, 4, 3, 4);
  given[0]++;
  CHECK_STATUS(lw_take(&x, &indices, 0, &out, NULL), LW_ERROR_RANGE);
}

TEST(a_mask_leaves_the_rest_of_out_alone) {
  enum { LENGTH = 5000 };
  static uint8_t marks[LENGTH];
  static int32_t ramp[LENGTH];
  static int32_t results[LENGTH];
  for (int32_t at = 0; at < LENGTH; at++) {
    marks[at] = at % 3 == 0 && at < 3000 ? 200 : 0;
    ramp[at] = at;
  }
  const lw_tensor mask = VECTOR(LW_U8, marks);
  const lw_tensor x = VECTOR(LW_I32, ramp);
  const lw_tensor out = VECTOR(LW_I32, results);
  for (size_t backend = 0; use_backend(backend); backend++) {
    for (int compresses = 0; compresses < 2; compresses++) {
      size_t count = 0;
      memset(results, 0xff, sizeof results);
      CHECK_OK(compresses ? lw_compress(&mask, &x, 0, &out, &count, NULL)
                          : lw_nonzero(&mask, &out, &count, NULL));
      CHECK(count == 1000);
      for (int32_t at = 0; at < LENGTH; at++) {
        CHECK(results[at] == (at < 1000 ? 3 * at : -1));
      }
    }
  }
}

TEST(a_mask_is_counted_even_if_out_is_missing_or_short) {
  const double values[] = {0, -0.0, NAN, 0x1p-1074, 0, -INFINITY};
  int8_t results[2] = {7, 7};
  const lw_tensor mask = VECTOR(LW_F64, values);
  const lw_tensor out = VECTOR(LW_I8, results);
  size_t counts[2] = {0};
  CHECK_OK(lw_nonzero(&mask, NULL, &counts[0], NULL));
  CHECK_STATUS(lw_nonzero(&mask, &out, &counts[1], NULL), LW_ERROR_SHAPE);
  CHECK_HOLDS(counts, size_t, 3, 3);
  CHECK_HOLDS(results, int8_t, 7, 7);
}

TEST(a_histogram_includes_its_last_edge_and_leaves_out_the_rest) {
  const float values[] = {-1, 0, 0.5F, 1, 2, 2.5F, NAN, INFINITY};
  uint8_t counted[2];
  double found[3];
  const lw_tensor x = VECTOR(LW_F32, values);
  const lw_tensor counts = VECTOR(LW_U8, counted);
  const lw_tensor edges = VECTOR(LW_F64, found);
  CHECK_OK(lw_histogram(&x, (double[]){0, 2}, &counts, NULL, NULL));
  CHECK_HOLDS(counted, uint8_t, 2, 2);
  CHECK_OK(lw_histogram(&x, NULL, &counts, &edges, NULL));
  const double bad[][2] = {{1, 1},        {2, 1},          {0, NAN},
                           {0, INFINITY}, {-1e308, 1e308}, {1, 1 + 0x1p-52}};
  for (size_t at = 0; at < COUNT_OF(bad); at++) {
    CHECK_STATUS(lw_histogram(&x, bad[at], &counts, &edges, NULL), LW_ERROR_OPTION);
  }
  CHECK_HOLDS(counted, uint8_t, 3, 3);
  CHECK(found[0] == -1 && found[1] == 0.75 && found[2] == 2.5);
}

TEST(only_a_long_table_that_cannot_be_out_itself_needs_a_workspace) {
  const lw_tensor keys = lw_vector(LW_I32, NULL, 1000000);
  const lw_tensor few = lw_vector(LW_I64, NULL, 2048);
  const lw_tensor words = lw_vector(LW_I32, NULL, 1000000);
  const lw_tensor wide = lw_vector(LW_I64, NULL, 1000000);
  CHECK(lw_bincount_workspace_size(&keys, NULL, &few, NULL) == 0);
  CHECK(lw_bincount_workspace_size(&keys, NULL, &words, NULL) == 0);
  CHECK(lw_bincount_workspace_size(&keys, NULL, &wide, NULL) / 20000 == 200);
  CHECK(lw_histogram_workspace_size(&keys, NULL, &few, NULL, NULL) == 0);
}

TEST(running_totals_meet_special_values_as_a_plain_sum_does) {
  enum { LENGTH = 19 };
  for (size_t backend = 0; use_backend(backend); backend++) {
    for (int place = 0; place < LENGTH - 2; place++) {
      float values[LENGTH];
      for (int at = 0; at < LENGTH; at++) {
        values[at] = at == place ? INFINITY : at == place + 2 ? -INFINITY : -0.0F;
      }
      const lw_tensor x = VECTOR(LW_F32, values);
      CHECK_OK(lw_cumsum(&x, 0, &x, NULL));
      for (int at = 0; at < LENGTH; at++) {
        CHECK(at < place       ? values[at] == 0 && signbit(values[at])
              : at < place + 2 ? values[at] == INFINITY
                               : isnan(values[at]));
      }
    }
  }
}

TEST(operands_of_the_wrong_dtype_or_shape_are_refused) {
  double memory[2][4] = {{0}};
  const lw_tensor bytes = lw_vector(LW_U8, memory[0], 4);
  const lw_tensor floats = lw_vector(LW_F32, memory[0], 4);
  const lw_tensor square = lw_matrix(LW_U8, memory[0], 2, 2);
  const lw_tensor many = repeated(LW_U8, memory[0], 257);
  const lw_tensor byte_out = lw_vector(LW_U8, memory[1], 4);
  const lw_tensor float_out = lw_vector(LW_F32, memory[1], 4);
  const lw_tensor short_out = lw_vector(LW_F32, memory[1], 3);
  const lw_tensor no_out = lw_vector(LW_U8, memory[1], 0);
  size_t count;
  CHECK_STATUS(lw_take(&floats, &floats, 0, &float_out, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_take(&floats, &bytes, 0, &byte_out, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_take(&floats, &bytes, 1, &float_out, NULL), LW_ERROR_AXIS);
  CHECK_STATUS(lw_take(&floats, &bytes, 0, &short_out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_take(&floats, &square, 0, &float_out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_take(&floats, &bytes, 0, &floats, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_nonzero(&bytes, &float_out, &count, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_nonzero(&many, &byte_out, &count, NULL), LW_ERROR_INDEX);
  CHECK_STATUS(lw_nonzero(&bytes, &byte_out, NULL, NULL), LW_ERROR_NULL);
  CHECK_STATUS(lw_compress(&floats, &floats, 0, &float_out, &count, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_compress(&many, &floats, 0, &float_out, &count, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_compress(&bytes, &floats, -2, &float_out, &count, NULL), LW_ERROR_AXIS);
  CHECK_STATUS(lw_bincount(&floats, NULL, &byte_out, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_bincount(&square, NULL, &byte_out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_bincount(&many, NULL, &byte_out, NULL), LW_ERROR_INDEX);
  CHECK_STATUS(lw_bincount(&bytes, &floats, &float_out, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_histogram(&floats, NULL, &no_out, NULL, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_histogram(&many, NULL, &byte_out, NULL, NULL), LW_ERROR_INDEX);
  CHECK_STATUS(lw_cumsum(&floats, 0, &byte_out, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_cumsum(&floats, 0, &short_out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_cumsum(&floats, 1, &float_out, NULL), LW_ERROR_AXIS);
}
