#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/sweep.h"
#include "support/verify.h"
#include "support/view.h"

#include <math.h>

static void sweep(const operation *op, lw_dtype dtype) { sweep_lengths(op, dtype, 4, NULL); }

TEST(reductions_match_the_reference_at_every_length) { for_each_typed(is_reduction, sweep); }

/* Short rows, wide rows, many leaves and middle axes each have a path of their own. */
static void reduce_each_axis(const operation *op, lw_dtype dtype) {
  const lw_tensor shapes[] = {SHAPE(1801, 3), SHAPE(2, 4500), SHAPE(530, 19), SHAPE(5, 300, 4)};
  for (size_t at = 0; at < COUNT_OF(shapes); at++) {
    for (int axis = 0; axis < shapes[at].rank; axis++) {
      if (within_effort()) {
        api_call call = new_call(op, dtype, shapes[at]);
        set_axes(&call, LW_AXIS(axis), false);
        call.options.skip_nan = one_in(3);
        verify(&call, random_flavour());
      }
    }
  }
}

TEST(reductions_match_the_reference_on_each_axis) {
  for_each_typed(is_reduction, reduce_each_axis);
}

TEST(leaves_merge_pairwise_along_rows_and_down_columns) {
  for (int64_t leaves = 1; leaves <= 70; leaves++) {
    if (within_effort()) {
      const int64_t length = 256 * leaves + choose(3) - 1;
      const int axis = choose(2);
      const int64_t other = 1 + choose(9);
      api_call call = new_call(operation_of(LW_SUM), one_in(3) ? LW_F64 : LW_F32,
                               axis ? SHAPE(other, length) : SHAPE(length, other));
      set_axes(&call, LW_AXIS(axis), false);
      verify(&call, MODERATE);
    }
  }
}

/* A block of such rows starts anywhere in a leaf, and row kernels take its whole subtrees. */
TEST(leaves_merge_pairwise_across_rows_that_are_packed) {
  for (size_t left = scaled_by_effort(100); left; left--) {
    const int64_t width = one_in(2) ? 64 << choose(5) : 100 + choose(1500);
    api_call call = new_call(operation_of(one_in(3) ? LW_PROD : LW_SUM),
                             one_in(2) ? LW_F64 : LW_F32, SHAPE(2 + choose(20), width));
    lw_tensor *x = &call.inputs[0];
    const bool is_transposed = one_in(2);
    x->stride[0] = is_transposed ? 1 : width + 1;
    x->stride[1] = is_transposed ? x->shape[0] : 1;
    set_axes(&call, LW_AXIS(0) | LW_AXIS(1), false);
    verify(&call, NEAR_ONE);
  }
}

static void reduce_nothing(const operation *op, lw_dtype dtype) {
  for (int skip_nan = 0; skip_nan <= 1 && !gives_index(op); skip_nan++) {
    api_call call = new_call(op, dtype, SHAPE(3, 0, 2));
    set_axes(&call, LW_AXIS(1), false);
    call.options.skip_nan = skip_nan;
    verify(&call, WILD);
  }
}

TEST(an_empty_slice_gives_the_identity) { for_each_typed(is_reduction, reduce_nothing); }

/* Slice n of a square is all `background` but for its element n. */
static void reduce_diagonal(const operation *op, uint64_t background, uint64_t odd_one,
                            lw_dtype dtype) {
  enum { SIDE = 70 };
  api_call call = new_call(op, dtype, SHAPE(SIDE, SIDE));
  uint64_t *elements = scratch(sizeof *elements * SIDE * SIDE);
  for (size_t at = 0; at < (size_t)SIDE * SIDE; at++) {
    elements[at] = at % (SIDE + 1) ? background : odd_one;
  }
  allocate_operand(&call.inputs[0]);
  scatter(&call.inputs[0], elements);
  set_axes(&call, LW_AXIS(choose(2)), false);
  call.options.skip_nan = one_in(2);
  verify(&call, MODERATE);
}

static void place_odd_value(const operation *op, lw_dtype dtype) {
  static const double reals[] = {NAN, -0.0, 0.0, INFINITY, -INFINITY};
  const whole integers[] = {0, lowest(dtype), highest(dtype)};
  const size_t count = is_float(dtype) ? COUNT_OF(reals) : COUNT_OF(integers);
  uint64_t values[COUNT_OF(reals)];
  for (size_t at = 0; at < count; at++) {
    values[at] = is_float(dtype) ? nearest(dtype, reals[at]) : wrapped(dtype, integers[at]);
  }
  for (size_t pair = 0; pair < count * count; pair++) {
    if (within_effort()) {
      reduce_diagonal(op, values[pair / count], values[pair % count], dtype);
    }
  }
}

TEST(one_special_value_counts_at_every_position) { for_each_typed(is_reduction, place_odd_value); }

TEST(an_index_may_pass_the_range_of_the_values_dtype) {
  for (lw_dtype dtype = LW_I8; dtype <= LW_U16; dtype++) {
    for (int axis = 0; axis < 2; axis++) {
      enum { LENGTH = 70000 };
      api_call call =
          new_call(operation_of(LW_ARGMAX), dtype, axis ? SHAPE(2, LENGTH) : SHAPE(LENGTH, 2));
      set_axes(&call, LW_AXIS(axis), false);
      supply_data(&call, NEAR_ONE);
      const lw_tensor slices = axes_last(&call.inputs[0], call.axes);
      uint64_t *elements = gather(&slices);
      elements[LENGTH - 9] = elements[LENGTH + 300] = 100;
      scatter(&slices, elements);
      verify(&call, NEAR_ONE);
    }
  }
}

TEST(ten_million_tenths_sum_to_within_4_ulp_on_either_axis) {
  static const float tenths[2] = {0.1F, 0.1F};
  const int64_t count = (int64_t)scaled_by_effort(10000000);
  const double exact = (double)count * 0.1F;
  const double allowed = 4 * ldexp(1, ilogb(exact) - 23);
  for (int64_t columns = 1; columns <= 2; columns++) {
    float sums[2] = {0};
    const lw_tensor x =
        lw_strided(LW_F32, tenths, 2, (int64_t[]){count, columns}, (int64_t[]){0, 1});
    const lw_tensor out = lw_vector(LW_F32, sums, (size_t)columns);
    CHECK_OK(lw_reduce(LW_SUM, &x, LW_AXIS(0), &out, NULL));
    CHECK(fabs(sums[columns - 1] - exact) <= allowed);
  }
}

TEST(integer_sums_pass_32_bits_without_wrapping) {
  static const lw_op codes[] = {LW_SUM, LW_SUM_SQUARES};
  for (size_t at = 0; at < COUNT_OF(codes); at++) {
    for (lw_dtype dtype = LW_I8; dtype <= LW_U16; dtype++) {
      enum { LENGTH = 140000 };
      api_call call = new_call(operation_of(codes[at]), dtype, SHAPE(LENGTH));
      supply_data(&call, MODERATE);
      uint64_t *elements = gather(&call.inputs[0]);
      for (size_t index = 0; index < LENGTH; index++) {
        elements[index] = wrapped(dtype, is_signed(dtype) ? lowest(dtype) : highest(dtype));
      }
      scatter(&call.inputs[0], elements);
      verify(&call, MODERATE);
    }
  }
}

/* The mean of squares less the squared mean would lose every digit here. */
TEST(variance_stays_accurate_when_the_mean_is_large) {
  enum { ROWS = 3000, COLUMNS = 5 };
  static float values[ROWS][COLUMNS];
  for (int at = 0; at < ROWS * COLUMNS; at++) {
    values[at / COLUMNS][at % COLUMNS] = (float)(100000 + at / COLUMNS % 3);
  }
  const lw_tensor x = lw_matrix(LW_F32, values, ROWS, COLUMNS);
  for (size_t backend = 0; use_backend(backend); backend++) {
    float results[COLUMNS + 1] = {0};
    const lw_tensor by_column = lw_vector(LW_F32, results, COLUMNS);
    const lw_tensor overall = lw_scalar(LW_F32, &results[COLUMNS]);
    CHECK_OK(lw_reduce(LW_VARIANCE, &x, LW_AXIS(0), &by_column, NULL));
    CHECK_OK(lw_reduce(LW_VARIANCE, &x, LW_ALL_AXES, &overall, NULL));
    for (size_t at = 0; at <= COLUMNS; at++) {
      CHECK(fabs(results[at] - 2.0 / 3) < 1e-3);
    }
  }
}

static void choose_each_dtype(const operation *op, lw_dtype dtype) {
  const lw_tensor shapes[] = {SHAPE(3, 1100), SHAPE(300, 5), SHAPE(2, 0)};
  FOR_EACH_DTYPE(result) {
    for (size_t at = 0; at < COUNT_OF(shapes) && !gives_index(op); at++) {
      api_call call = new_call(op, dtype, shapes[at]);
      call.outputs[0].dtype = result;
      set_axes(&call, LW_AXIS(at != 1), false);
      call.options.skip_nan = one_in(3);
      if (!may_give(op, dtype, result)) {
        supply_data(&call, ZEROS);
        verify_refused(&call, LW_ERROR_DTYPE, "a dtype that the op can't give");
      } else if (takes_dtype(op) && within_effort()) {
        verify(&call, one_in(2) ? MODERATE : random_flavour());
      }
    }
  }
}

TEST(a_sum_may_have_any_dtype_that_holds_its_terms_and_no_other) {
  for_each_typed(is_reduction, choose_each_dtype);
}

TEST(products_of_bytes_add_up_in_32_bits_at_every_length) {
  for (int64_t length = 30; length < 300; length++) {
    const lw_dtype dtype = one_in(2) ? LW_I8 : LW_U8;
    api_call call =
        new_call(operation_of(LW_DOT), dtype, SHAPE(3, length % 50 ? length : 100 * length));
    call.outputs[0].dtype = LW_I32;
    set_axes(&call, LW_AXIS(1), false);
    place_operands(BEFORE_GUARD);
    verify(&call, WILD);
  }
}

TEST(a_chosen_dtype_is_that_of_the_arithmetic) {
  const float reals[] = {0x1p24F, 1, -0x1p24F};
  const int8_t bytes[] = {-128, -128, 127};
  double wide = 0;
  int16_t wrapping = 0;
  const lw_tensor x = lw_vector(LW_F32, reals, 3);
  const lw_tensor q = lw_vector(LW_I8, bytes, 3);
  const lw_tensor wide_out = lw_scalar(LW_F64, &wide);
  const lw_tensor wrapping_out = lw_scalar(LW_I16, &wrapping);
  CHECK_OK(lw_reduce(LW_SUM_SQUARES, &x, LW_ALL_AXES, &wide_out, NULL));
  CHECK_OK(lw_dot(&q, &q, LW_ALL_AXES, &wrapping_out, NULL));
  CHECK(wide == 0x1p49 + 1 && wrapping == 2 * 128 * 128 + 127 * 127 - 65536);
}

TEST(std_has_the_bits_of_the_square_root_of_the_variance) {
  enum { ROWS = 200 };
  for (lw_dtype dtype = LW_F32; dtype <= LW_U64; dtype++) {
    api_call call = new_call(operation_of(LW_VARIANCE), dtype, SHAPE(ROWS, 9));
    set_axes(&call, LW_AXIS(1), false);
    call.options = (lw_options){.skip_nan = true, .ddof = 1};
    supply_data(&call, PATCHY);
    const lw_tensor *out = &call.outputs[0];
    CHECK_OK(perform(&call));
    CHECK_OK(lw_unary(LW_SQRT, out, out, NULL));
    const uint64_t *roots = gather(out);
    call.code = LW_STD;
    CHECK_OK(perform(&call));
    const uint64_t *deviations = gather(out);
    for (size_t at = 0; at < ROWS; at++) {
      CHECK(canonical(out->dtype, deviations[at]) == canonical(out->dtype, roots[at]));
    }
    release_memory();
  }
}
