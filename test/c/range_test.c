/* A norm, product or variance leaves the range of its dtype only if the answer does. */
#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

#include <math.h>

static bool guards_range(const operation *op) {
  return op->code == LW_NORM || op->code == LW_PROD || takes_ddof(op);
}

static float reduce_floats(lw_op op, const float *terms, size_t count) {
  float result = -1;
  const lw_tensor x = lw_vector(LW_F32, terms, count);
  const lw_tensor out = lw_scalar(LW_F32, &result);
  CHECK_OK(lw_reduce(op, &x, LW_ALL_AXES, &out, NULL));
  return result;
}

#define REDUCE(op, ...)                                                                            \
  reduce_floats(op, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))

static bool is_near(float actual, double exact) { return fabs(actual / exact - 1) < 3e-7; }

TEST(a_norm_survives_squares_that_overflow_or_underflow) {
  for (size_t backend = 0; use_backend(backend); backend++) {
    CHECK(is_near(REDUCE(LW_NORM, 3e19F, 4e19F), 5e19));
    CHECK(is_near(REDUCE(LW_NORM, 3e-24F, 4e-24F), 5e-24));
    CHECK(REDUCE(LW_NORM, 0x3p-149F, -0x4p-149F) == 0x5p-149F);
    CHECK(REDUCE(LW_NORM, 3e38F, 3e38F) == INFINITY);
    CHECK(REDUCE(LW_NORM, 1, -INFINITY) == INFINITY);
    CHECK(isnan(REDUCE(LW_NORM, INFINITY, NAN)));
  }
}

TEST(a_product_survives_partial_products_that_overflow_or_underflow) {
  float counting[64];
  for (size_t at = 0; at < COUNT_OF(counting); at++) {
    counting[at] = (float)at;
  }
  for (size_t backend = 0; use_backend(backend); backend++) {
    CHECK(reduce_floats(LW_PROD, counting, COUNT_OF(counting)) == 0);
    CHECK(REDUCE(LW_PROD, 0x1p100F, 0x1p-100F, 0x3p100F, 0x1p-100F) == 3);
    const float zero = REDUCE(LW_PROD, 1e30F, 0, -1e30F, 1);
    CHECK(zero == 0 && signbit(zero));
    CHECK(REDUCE(LW_PROD, 1e-30F, -INFINITY, 1e-30F) == -INFINITY);
    CHECK(isnan(REDUCE(LW_PROD, 0, INFINITY)));
  }
}

TEST(a_variance_survives_sums_that_overflow) {
  for (size_t backend = 0; use_backend(backend); backend++) {
    CHECK(REDUCE(LW_VARIANCE, 1e30F, 1e30F, 1e30F) == 0);
    CHECK(is_near(REDUCE(LW_VARIANCE, 1.5e19F, -1.5e19F), 2.25e38));
    CHECK(REDUCE(LW_VARIANCE, 3e38F, 3e38F, -3e38F) == INFINITY);
    CHECK(isnan(REDUCE(LW_VARIANCE, INFINITY, INFINITY)));
  }
}

/* Each row repeats one value. The reference expects exactly 0 of a finite one. */
static void reduce_equal_values(const operation *op, lw_dtype dtype) {
  static const int64_t lengths[] = {1, 2, 3, 7, 33, 257, 1000};
  const special_values *specials = specials_of(dtype);
  const size_t rows = 2 * specials->count;
  for (size_t at = 0; at < COUNT_OF(lengths); at++) {
    if (!within_effort()) {
      continue;
    }
    const size_t length = (size_t)lengths[at];
    api_call call = new_call(op, dtype, SHAPE((int64_t)rows, lengths[at]));
    set_axes(&call, LW_AXIS(1), false);
    call.options = (lw_options){.skip_nan = is_float(dtype) && one_in(2)};
    call.options.ddof = random_ddof(op);
    uint64_t *elements = scratch(rows * length * sizeof *elements);
    for (size_t row = 0; row < rows; row++) {
      const uint64_t bits = row % 2 ? specials->bits[row / 2] : wrapped(dtype, random_bits());
      for (size_t column = 0; column < length; column++) {
        const bool is_gap = call.options.skip_nan && random_below(4) == 0;
        elements[row * length + column] = is_gap ? nearest(dtype, NAN) : bits;
      }
    }
    allocate_operand(&call.inputs[0]);
    scatter(&call.inputs[0], elements);
    verify(&call, WILD);
  }
}

TEST(equal_values_of_any_size_have_no_variance) { for_each_typed(takes_ddof, reduce_equal_values); }

TEST(millions_of_equal_values_have_no_variance) {
  static const float values[] = {0.1F, 1e30F, -3.3e38F, 1e-30F, 16777215};
  const int64_t count = (int64_t)scaled_by_effort(20000003);
  for (size_t at = 0; at < COUNT_OF(values); at++) {
    float result = -1;
    const lw_tensor x = lw_strided(LW_F32, &values[at], 1, &count, (int64_t[]){0});
    const lw_tensor out = lw_scalar(LW_F32, &result);
    CHECK_OK(lw_reduce(LW_VARIANCE, &x, LW_ALL_AXES, &out, NULL));
    CHECK(result == 0);
  }
}

/* A slice alone must have the bits that it has among others, whichever of them are repaired. */
static void check_slices_alone(const api_call *call, int axis) {
  const lw_tensor slices = axes_last(&call->inputs[0], LW_AXIS(axis));
  const lw_dtype dtype = call->outputs[0].dtype;
  CHECK_OK(perform(call));
  const uint64_t *together = gather(&call->outputs[0]);
  const lw_tensor out = lw_scalar(dtype, scratch(sizeof(uint64_t)));
  for (int64_t at = 0; at < slices.shape[0]; at++) {
    const char *first = (char *)slices.data + at * slices.stride[0] * size_of(slices.dtype);
    const lw_tensor slice = lw_strided(slices.dtype, first, 1, slices.shape + 1, slices.stride + 1);
    uint64_t alone;
    CHECK_OK(lw_reduce(call->code, &slice, LW_ALL_AXES, &out, &call->options));
    gather_into(&alone, &out);
    if (canonical(dtype, alone) != canonical(dtype, together[at])) {
      print_call(call);
      fail("slice %d gives %s alone, but %s among the others", (int)at, show(dtype, alone).text,
           show(dtype, together[at]).text);
    }
  }
}

static void reduce_patches(const operation *op, lw_dtype dtype) {
  static const int64_t sizes[][2] = {{9001, 2}, {700, 37}, {70, 530}, {4, 17000}};
  for (size_t at = 0; at < 2 * COUNT_OF(sizes) && is_float(dtype); at++) {
    if (within_effort()) {
      const int axis = (int)(at % 2);
      const int64_t *size = sizes[at / 2];
      api_call call = new_call(op, dtype, SHAPE(size[!axis], size[axis]));
      set_axes(&call, LW_AXIS(axis), false);
      call.options.skip_nan = one_in(2);
      supply_data(&call, PATCHY);
      check_slices_alone(&call, axis);
      verify(&call, PATCHY);
    }
  }
}

TEST(slices_that_leave_the_range_are_right_and_leave_their_neighbours_alone) {
  for_each_typed(guards_range, reduce_patches);
}
