/* Many short rows are reduced a band at a time, with loads that reach past each row. */
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

#include <float.h>

/* Rows that are packed, padded, overlapping or all the same, in either order, against a guard. */
static void verify_on_rows(api_call *call) {
  lw_tensor *x = &call->inputs[0];
  const int64_t strides[] = {x->shape[1], x->shape[1], x->shape[1] + 1, x->shape[1] + 9, 1, 0};
  x->stride[0] = CHOOSE_FROM(strides);
  x->stride[0] *= one_in(4) ? -1 : 1;
#ifndef __wasm__
  place_operands(one_in(4) ? AFTER_GUARD : BEFORE_GUARD);
#endif
  verify(call, random_flavour());
}

static void reduce_rows(const operation *op, lw_dtype dtype) {
  for (int64_t length = 2; length <= (gives_index(op) ? 130 : 33); length += length < 33 ? 1 : 12) {
    if (within_effort()) {
      api_call call = new_call(op, dtype, SHAPE(8 + choose(one_in(8) ? 600 : 40), length));
      set_axes(&call, LW_AXIS(1), false);
      verify_on_rows(&call);
    }
  }
}

TEST(reductions_of_short_rows_match_the_reference) { for_each_typed(is_reduction, reduce_rows); }

static bool is_extreme(const operation *op) {
  return op->code == LW_MIN || op->code == LW_MAX || gives_index(op);
}

/* Down the columns, the last vector overlaps the one before. Over both axes, each block's best
 * must beat that of the blocks before it. */
static void reduce_columns(const operation *op, lw_dtype dtype) {
  for (int64_t width = 2; width <= 35; width += 1 + choose(3)) {
    if (within_effort()) {
      api_call call = new_call(op, dtype, SHAPE(2 + choose(one_in(4) ? 900 : 90), width));
      set_axes(&call, one_in(3) ? LW_AXIS(0) | LW_AXIS(1) : LW_AXIS(0), false);
      call.options.skip_nan = one_in(3);
      verify_on_rows(&call);
    }
  }
}

TEST(extremes_of_narrow_matrices_match_the_reference) {
  for_each_typed(is_extreme, reduce_columns);
}

TEST(topk_of_short_rows_matches_the_reference) {
  const operation *topk = operation_in_form(FORM_TOPK);
  for (size_t left = scaled_by_effort(1000); left; left--) {
    const int64_t length = 4 + choose(one_in(2) ? 12 : 128);
    const lw_dtype dtype = random_dtype(topk);
    api_call call = new_call(topk, dtype, SHAPE(1 + choose(100), length));
    set_axis(&call, 1, 1 + choose(length < 18 ? length : 18));
    call.options.smallest = one_in(2);
    call.options.skip_nan = one_in(2);
    verify_on_rows(&call);
  }
}

/* Multiplies copies of one slice, as rows or as columns. */
static float product_of(const float *terms, int64_t length, bool as_columns) {
  enum { SLICES = 20, LONGEST = 300 };
  static float matrix[SLICES * LONGEST];
  float results[SLICES] = {0};
  lw_tensor x = lw_matrix(LW_F32, matrix, SLICES, length);
  x.stride[0] = as_columns ? 1 : length;
  x.stride[1] = as_columns ? SLICES : 1;
  for (int64_t at = 0; at < SLICES * length; at++) {
    matrix[at] = terms[as_columns ? at / SLICES : at % length];
  }
  const lw_tensor out = lw_vector(LW_F32, results, SLICES);
  CHECK_OK(lw_reduce(LW_PROD, &x, LW_AXIS(1), &out, NULL));
  return results[0];
}

/* The repair rounds differently from the draft, so the bits show whether it ran. */
TEST(a_subnormal_term_gives_a_product_the_same_bits_in_every_layout) {
  static const int64_t lengths[] = {7, 31, 32, 40, 300};
  float terms[300];
  for (size_t left = scaled_by_effort(500); left; left--) {
    const int64_t length = CHOOSE_FROM(lengths);
    for (int64_t at = 0; at < length; at++) {
      terms[at] = 0.9F + (float)choose(1000) / 5000;
    }
    const int64_t tiny = choose(length);
    terms[tiny] = FLT_MIN / 3;
    terms[(tiny + (4 << choose(3))) % length] *= 0x1p100F;
    const float expected = product_of(terms, length, false);
    for (size_t at = 0; use_backend(at); at++) {
      CHECK(product_of(terms, length, false) == expected);
      CHECK(product_of(terms, length, true) == expected);
    }
  }
}
