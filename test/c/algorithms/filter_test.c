#include "support/runner.h"

#include <math.h>

static lw_tensor floats(float *data, int64_t length) {
  return (lw_tensor){.data = data, .dtype = LW_F32, .rank = 1, .shape = {length}, .stride = {1}};
}

#define FLOATS(...) floats((float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

static void check_floats(const float *actual, const lw_tensor *wanted) {
  for (int64_t at = 0; at < wanted->shape[0]; at++) {
    const float value = ((const float *)wanted->data)[at];
    CHECK(actual[at] == value || (isnan(actual[at]) && isnan(value)));
  }
}

static void check_convolve(lw_tensor x, lw_tensor taps, lw_mode mode, lw_edge edge, size_t step,
                           lw_tensor wanted) {
  float values[8];
  const lw_tensor out = floats(values, wanted.shape[0]);
  CHECK_OK(lw_convolve(&x, &taps, LW_AXIS(0), mode, edge, step, &out, NULL));
  check_floats(values, &wanted);
}

static void check_resize(lw_tensor x, lw_filter filter, bool antialias, lw_tensor wanted) {
  float values[8];
  const lw_tensor out = floats(values, wanted.shape[0]);
  CHECK_OK(lw_resize(&x, LW_AXIS(0), filter, &out, &(lw_options){.antialias = antialias}));
  check_floats(values, &wanted);
}

TEST(convolve_has_each_mode_edge_and_step) {
  const lw_tensor x = FLOATS(1, 2, 3);
  const lw_tensor taps = FLOATS(100, 10, 1);
  check_convolve(x, taps, LW_MODE_FULL, LW_EDGE_ZERO, 1, FLOATS(100, 210, 321, 32, 3));
  check_convolve(x, taps, LW_MODE_SAME, LW_EDGE_CLAMP, 1, FLOATS(211, 321, 332));
  check_convolve(x, taps, LW_MODE_FULL, LW_EDGE_MIRROR, 2, FLOATS(123, 321, 123));
  check_convolve(x, taps, LW_MODE_VALID, LW_EDGE_ZERO, 1, FLOATS(321));
  check_convolve(x, taps, LW_MODE_FULL, LW_EDGE_ZERO, SIZE_MAX, FLOATS(100));
}

TEST(an_infinite_tap_on_a_zero_edge_gives_nan) {
  check_convolve(FLOATS(1, 2), FLOATS(INFINITY, 1), LW_MODE_FULL, LW_EDGE_ZERO, 1,
                 FLOATS(INFINITY, INFINITY, NAN));
}

TEST(resize_has_each_filter) {
  check_resize(FLOATS(0, 4), LW_FILTER_LINEAR, false, FLOATS(0, 1, 3, 4));
  check_resize(FLOATS(0, 4), LW_FILTER_NEAREST, true, FLOATS(0, 4, 4));
  check_resize(FLOATS(16, 0, 0, 0), LW_FILTER_CUBIC, false, FLOATS(-1));
  check_resize(FLOATS(48, 0, 0, 0), LW_FILTER_LINEAR, true, FLOATS(10));
  check_resize(FLOATS(NAN, 5, INFINITY), LW_FILTER_CUBIC, false, FLOATS(5));
}

TEST(nearest_is_exact_for_the_longest_axis) {
  lw_tensor x = FLOATS(3);
  x.shape[0] = INT64_C(1) << 56;
  x.stride[0] = 0;
  check_resize(x, LW_FILTER_NEAREST, false, FLOATS(3, 3, 3, 3, 3, 3, 3));
}

/* The widest records, with the most taps. */
TEST(filters_need_no_workspace) {
  const lw_tensor x = {.dtype = LW_F64, .rank = 3, .shape = {9000, 9000, 16}, .stride = {1, 1, 1}};
  const lw_tensor taps = {.dtype = LW_F64, .rank = 2, .shape = {900, 900}, .stride = {900, 1}};
  const lw_tensor out = {.dtype = LW_F64, .rank = 3, .shape = {9, 9, 16}, .stride = {144, 16, 1}};
  const lw_axes axes = LW_AXIS(0) | LW_AXIS(1);
  const lw_options options = {.antialias = true};
  CHECK(!lw_convolve_workspace_size(&x, &taps, axes, LW_MODE_SAME, LW_EDGE_ZERO, 1000, &out, NULL));
  CHECK(!lw_resize_workspace_size(&x, axes, LW_FILTER_CUBIC, &out, &options));
}

static lw_status convolve_fully(const lw_tensor *x, const lw_tensor *taps, lw_axes axes,
                                const lw_tensor *out) {
  return lw_convolve(x, taps, axes, LW_MODE_FULL, LW_EDGE_ZERO, 1, out, NULL);
}

TEST(convolve_refuses_each_mistake) {
  const lw_tensor x = FLOATS(1, 2);
  const lw_tensor taps = FLOATS(1);
  const lw_tensor out = FLOATS(7, 7);
  const lw_tensor none = floats(NULL, 0);
  lw_tensor whole = x;
  whole.dtype = LW_I32;
  CHECK_STATUS(convolve_fully(&x, NULL, 1, &out), LW_ERROR_NULL);
  CHECK_STATUS(convolve_fully(&whole, &taps, 1, &out), LW_ERROR_DTYPE);
  CHECK_STATUS(convolve_fully(&taps, &whole, 1, &out), LW_ERROR_DTYPE);
  CHECK_STATUS(convolve_fully(&x, &taps, 0, &out), LW_ERROR_AXIS);
  CHECK_STATUS(convolve_fully(&x, &taps, LW_AXIS(1), &out), LW_ERROR_AXIS);
  CHECK_STATUS(convolve_fully(&x, &none, 1, &out), LW_ERROR_SHAPE);
  CHECK_STATUS(convolve_fully(&x, &x, 1, &out), LW_ERROR_SHAPE);
  CHECK_STATUS(convolve_fully(&out, &taps, 1, &out), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_convolve(&x, &taps, 1, (lw_mode)3, LW_EDGE_ZERO, 1, &out, NULL), LW_ERROR_OPTION);
  CHECK_STATUS(lw_convolve(&x, &taps, 1, LW_MODE_FULL, (lw_edge)3, 1, &out, NULL), LW_ERROR_OPTION);
  CHECK_STATUS(lw_convolve(&x, &taps, 1, LW_MODE_FULL, LW_EDGE_ZERO, 0, &out, NULL),
               LW_ERROR_OPTION);
  check_floats((float[]){7, 7}, &out);
}

TEST(resize_refuses_each_mistake) {
  const lw_tensor x = FLOATS(1, 2);
  const lw_tensor out = FLOATS(7);
  const lw_tensor none = floats(NULL, 0);
  lw_tensor half = out;
  half.dtype = LW_F16;
  CHECK_STATUS(lw_resize(&x, 1, LW_FILTER_LINEAR, &half, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_resize(&x, 3, LW_FILTER_LINEAR, &out, NULL), LW_ERROR_AXIS);
  CHECK_STATUS(lw_resize(&none, 1, LW_FILTER_LINEAR, &out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_resize(&x, 1, LW_FILTER_LINEAR, &none, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_resize(&x, 1, (lw_filter)3, &out, NULL), LW_ERROR_OPTION);
  check_floats((float[]){7}, &out);
}
