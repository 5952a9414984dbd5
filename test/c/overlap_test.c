/* The overlap rule, against the sets of bytes that the operands use. */
#include "support/element.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/view.h"

#include <stdlib.h>
#include <string.h>

enum { RANK = 3, BYTES = 8192, BY_INPUT = 1, BY_OUTPUT = 2 };

static const lw_dtype dtypes[] = {LW_U8, LW_U16, LW_U32, LW_U64};
static uint64_t memory[BYTES / sizeof(uint64_t)];
static uint8_t users[BYTES];

/* Returns whether it met a byte of another operand. */
static bool mark(const lw_tensor *tensor, uint8_t user) {
  const int64_t size = (int64_t)size_of(tensor->dtype);
  bool met = false;
  for (int64_t element = 0; element < (int64_t)count_of(tensor); element++) {
    int64_t start = (char *)tensor->data - (char *)memory;
    for (int64_t axis = 0, rest = element; axis < RANK; rest /= tensor->shape[axis++]) {
      // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): an empty tensor has no element to mark.
      start += rest % tensor->shape[axis] * tensor->stride[axis] * size;
    }
    for (int64_t byte = start; byte < start + size; byte++) {
      met |= users[byte] & ~user;
      users[byte] |= user;
    }
  }
  return met;
}

static bool share_a_byte(const lw_tensor *x, const lw_tensor *out) {
  memset(users, 0, sizeof users);
  mark(x, BY_INPUT);
  return mark(out, BY_OUTPUT);
}

static lw_tensor random_view(lw_tensor shape) {
  static const int64_t strides[] = {0, 1, -1, 2, 3, 4, -4, 5, 6, 8, 12, -12, 13, 24, 40};
  lw_tensor view = dense(CHOOSE_FROM(dtypes), shape);
  for (int axis = 0; axis < RANK; axis++) {
    view.stride[axis] = CHOOSE_FROM(strides);
  }
  view.data = (char *)memory + BYTES / 2 + (size_t)choose(16) * size_of(view.dtype);
  return view;
}

TEST(operands_that_share_a_byte_are_refused_unless_in_place) {
  for (size_t left = scaled_by_effort(100000); left; left--) {
    lw_tensor shape = {.rank = RANK};
    for (int axis = 0; axis < RANK; axis++) {
      shape.shape[axis] = 1 + choose(4);
    }
    const lw_tensor x = random_view(shape);
    lw_tensor out = random_view(shape);
    if (one_in(2)) {
      memcpy(out.stride, x.stride, sizeof x.stride);
    }
    if (x.data != out.data && share_a_byte(&x, &out)) {
      CHECK_STATUS(lw_cast(&x, &out, NULL), LW_ERROR_OVERLAP);
    }
  }
}

/* Slices an axis of a row-major tensor, on which a step is `unit` elements. */
static void cut_axis(lw_tensor *view, int axis, int length, int step, int kept, int64_t unit) {
  const int reach = (kept - 1) * abs(step);
  const int first = choose(length - reach) + (step < 0 ? reach : 0);
  view->shape[axis] = kept;
  view->stride[axis] = step * unit;
  view->data = (char *)view->data + first * unit * (int64_t)size_of(view->dtype);
}

/* A reduction never runs in place, and lets the two differ in shape. */
TEST(slices_of_one_tensor_with_equal_strides_overlap_only_if_they_share_an_element) {
  static const int steps[] = {1, 1, 1, 2, 3, -1, -2};
  static const int orders[][RANK] = {{2, 1, 0}, {2, 0, 1}, {1, 2, 0},
                                     {1, 0, 2}, {0, 2, 1}, {0, 1, 2}};
  for (size_t left = scaled_by_effort(50000); left; left--) {
    lw_tensor x = {.data = memory, .dtype = CHOOSE_FROM(dtypes), .rank = RANK};
    lw_tensor out = x;
    const int *order = CHOOSE_FROM(orders);
    const lw_axes reduced = (lw_axes)choose(1 << RANK);
    int64_t unit = 1;
    for (int level = 0; level < RANK; level++) {
      const int axis = order[level];
      const int length = 1 + choose(9);
      const int step = CHOOSE_FROM(steps);
      const int kept = 1 + choose((length - 1) / abs(step) + 1);
      cut_axis(&x, axis, length, step, kept, unit);
      cut_axis(&out, axis, length, step, reduced & LW_AXIS(axis) ? 1 : kept, unit);
      unit *= length;
    }
    CHECK_STATUS(lw_reduce(LW_MAX, &x, reduced, &out, NULL),
                 share_a_byte(&x, &out) ? LW_ERROR_OVERLAP : LW_OK);
  }
}
