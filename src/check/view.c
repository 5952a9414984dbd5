#include "check/view.h"

static fault check_quantization(const lw_tensor *tensor) {
  const lw_status status = LW_ERROR_QUANTIZATION;
  const int32_t zero_point = tensor->zero_point;
  if (tensor->scale == 0) {
    return zero_point == 0 ? LW_OK : FAULT(status, ZERO_POINT_WITHOUT_SCALE);
  }
  REQUIRE(size_of(tensor->dtype) == 1, FAULT(status, SCALE_ON_WIDE_DTYPE));
  REQUIRE(tensor->scale > 0 && __builtin_isfinite(tensor->scale), FAULT(status, BAD_SCALE));
  REQUIRE(zero_point >= lowest_of(tensor->dtype) &&
              zero_point <= (int64_t)highest_of(tensor->dtype),
          FAULT(status, BAD_ZERO_POINT));
  return LW_OK;
}

/* Checks that every element has an address. */
static fault check_span(const view *operand) {
  const uint64_t size = size_of(operand->dtype);
  uint64_t reach[2] = {0, 0}; /* Forward and backward, in elements. */
  for (int axis = 0; axis < operand->shape.rank; axis++) {
    const int64_t stride = operand->stride[axis];
    uint64_t steps;
    REQUIRE(stride >= -MAX_ELEMENTS &&
                !__builtin_mul_overflow((uint64_t)magnitude(stride),
                                        (uint64_t)operand->shape.length[axis] - 1, &steps) &&
                steps <= MAX_ELEMENTS,
            FAULT(LW_ERROR_SIZE, BAD_SPAN));
    reach[stride < 0] += steps;
  }
  REQUIRE(reach[0] + reach[1] <= MAX_ELEMENTS && reach[1] * size < operand->address &&
              (reach[0] + 1) * size - 1 <= UINTPTR_MAX - operand->address,
          FAULT(LW_ERROR_SIZE, BAD_SPAN));
  return LW_OK;
}

fault lw__view_of(const lw_tensor *tensor, view *operand) {
  REQUIRE(tensor, FAULT(LW_ERROR_NULL, NULL_TENSOR));
  REQUIRE(is_dtype(tensor->dtype), FAULT(LW_ERROR_DTYPE, UNKNOWN_DTYPE));
  REQUIRE(tensor->rank >= 0 && tensor->rank <= LW_MAX_RANK, FAULT(LW_ERROR_SHAPE, BAD_RANK));
  TRY(check_quantization(tensor));
  operand->address = (uintptr_t)tensor->data;
  operand->dtype = tensor->dtype;
  operand->scale = tensor->scale;
  operand->zero_point = tensor->zero_point;
  operand->host = 0;
  operand->shared_gaps = false;
  operand->anchor = 1;
  operand->shape.rank = tensor->rank;
  for (int axis = 0; axis < tensor->rank; axis++) {
    REQUIRE(tensor->shape[axis] >= 0, FAULT(LW_ERROR_SHAPE, NEGATIVE_LENGTH));
    operand->shape.length[axis] = tensor->shape[axis];
  }
  const int64_t count = lw__count(&operand->shape, LW_ALL_AXES);
  REQUIRE(count <= MAX_ELEMENTS, FAULT(LW_ERROR_SIZE, TOO_MANY_ELEMENTS));
  for (int axis = 0; axis < tensor->rank; axis++) {
    operand->stride[axis] = count && tensor->shape[axis] > 1 ? tensor->stride[axis] : 0;
  }
  if (count == 0) {
    return LW_OK;
  }
  REQUIRE(tensor->data, FAULT(LW_ERROR_NULL, NULL_DATA));
  REQUIRE((operand->address & (alignment_of(tensor->dtype) - 1)) == 0,
          FAULT(LW_ERROR_ALIGNMENT, MISALIGNED_DATA));
  return check_span(operand);
}

int64_t lw__count(const shape *lengths, lw_axes axes) {
  uint64_t count = 1;
  for (int axis = 0; axis < lengths->rank; axis++) {
    if (has_axis(axes, axis) &&
        (__builtin_mul_overflow(count, (uint64_t)lengths->length[axis], &count) ||
         count > MAX_ELEMENTS)) {
      count = MAX_ELEMENTS + 1;
    }
  }
  return (int64_t)count;
}

bool lw__same_shape(const shape *a, const shape *b) {
  bool same = a->rank == b->rank;
  for (int axis = 0; same && axis < a->rank; axis++) {
    same = a->length[axis] == b->length[axis];
  }
  return same;
}

bool lw__broadcast(shape *whole, const shape *part) {
  const int added = MAX(part->rank - whole->rank, 0);
  whole->rank += added;
  const int missing = whole->rank - part->rank;
  for (int axis = whole->rank - 1; axis >= 0; axis--) {
    const int64_t known = axis < added ? 1 : whole->length[axis - added];
    const int64_t length = axis < missing ? 1 : part->length[axis - missing];
    if (known != length && known != 1 && length != 1) {
      return false;
    }
    whole->length[axis] = known == 1 ? length : known;
  }
  return true;
}

lw_status lw__restore_axes(view *out, const shape *whole, lw_axes axes) {
  const bool kept = out->shape.rank == whole->rank;
  REQUIRE(kept || out->shape.rank == whole->rank - __builtin_popcount(axes), LW_ERROR_SHAPE);
  int given = out->shape.rank;
  for (int axis = whole->rank - 1; axis >= 0; axis--) {
    const bool present = kept || !has_axis(axes, axis);
    given -= present;
    out->shape.length[axis] = present ? out->shape.length[given] : 1;
    out->stride[axis] = present ? out->stride[given] : 0;
    REQUIRE(out->shape.length[axis] == (has_axis(axes, axis) ? 1 : whole->length[axis]),
            LW_ERROR_SHAPE);
  }
  out->shape.rank = whole->rank;
  return LW_OK;
}
