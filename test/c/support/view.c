#include "support/view.h"

#include "support/element.h"
#include "support/memory.h"

#include <string.h>

size_t slice_length(const lw_tensor *shape, lw_axes axes) {
  size_t count = 1;
  for (int axis = 0; axis < shape->rank; axis++) {
    count *= axes & LW_AXIS(axis) ? (size_t)shape->shape[axis] : 1;
  }
  return count;
}

size_t count_of(const lw_tensor *tensor) { return slice_length(tensor, LW_ALL_AXES); }

bool same_shape(const lw_tensor *a, const lw_tensor *b) {
  return a->rank == b->rank && memcmp(a->shape, b->shape, a->rank * sizeof(int64_t)) == 0;
}

lw_tensor dense(lw_dtype dtype, lw_tensor shape) {
  lw_tensor tensor = {.dtype = dtype, .rank = shape.rank};
  int64_t stride = 1;
  for (int axis = shape.rank - 1; axis >= 0; axis--) {
    tensor.shape[axis] = shape.shape[axis];
    tensor.stride[axis] = stride;
    stride *= shape.shape[axis];
  }
  return tensor;
}

lw_tensor common_shape(const lw_tensor *tensors, size_t count) {
  lw_tensor common = {.shape = {1, 1, 1, 1, 1, 1, 1, 1}};
  for (size_t at = 0; at < count; at++) {
    common.rank = tensors[at].rank > common.rank ? tensors[at].rank : common.rank;
  }
  for (const lw_tensor *tensor = tensors; tensor < tensors + count; tensor++) {
    for (int axis = 0; axis < tensor->rank; axis++) {
      if (tensor->shape[axis] != 1) {
        common.shape[axis + common.rank - tensor->rank] = tensor->shape[axis];
      }
    }
  }
  return common;
}

lw_tensor reduced_shape(lw_tensor shape, lw_axes axes, bool keep_dims) {
  lw_tensor reduced = {0};
  for (int axis = 0; axis < shape.rank; axis++) {
    if (!(axes & LW_AXIS(axis))) {
      reduced.shape[reduced.rank++] = shape.shape[axis];
    } else if (keep_dims) {
      reduced.shape[reduced.rank++] = 1;
    }
  }
  return reduced;
}

lw_tensor broadcast_to(const lw_tensor *tensor, const lw_tensor *shape) {
  lw_tensor view = *tensor;
  view.rank = shape->rank;
  for (int axis = 0; axis < shape->rank; axis++) {
    const int own = axis - (shape->rank - tensor->rank);
    view.shape[axis] = shape->shape[axis];
    view.stride[axis] = own < 0 || tensor->shape[own] == 1 ? 0 : tensor->stride[own];
  }
  return view;
}

lw_tensor axes_last(const lw_tensor *tensor, lw_axes axes) {
  lw_tensor view = *tensor;
  int next = 0;
  for (lw_axes wanted = 0; wanted <= 1; wanted++) {
    for (int axis = 0; axis < tensor->rank; axis++) {
      if ((axes >> axis & 1) == wanted) {
        view.shape[next] = tensor->shape[axis];
        view.stride[next++] = tensor->stride[axis];
      }
    }
  }
  return view;
}

#define MOVE_ROW(type)                                                                             \
  for (int64_t at = 0; at < length; at++) {                                                        \
    if (storing) {                                                                                 \
      ((type *)row)[at * stride] = (type)elements[at];                                             \
    } else {                                                                                       \
      elements[at] = ((type *)row)[at * stride];                                                   \
    }                                                                                              \
  }

/* Copies the part of the tensor at `row`, from `axis` inwards, and gives the next unused element.
 */
static uint64_t *move(const lw_tensor *tensor, int axis, char *row, uint64_t *elements,
                      bool storing) {
  const int size = size_of(tensor->dtype);
  const int64_t length = tensor->rank ? tensor->shape[axis] : 1;
  const int64_t stride = tensor->stride[axis];
  if (axis + 1 < tensor->rank) {
    for (int64_t at = 0; at < length; at++) {
      elements = move(tensor, axis + 1, row + at * stride * size, elements, storing);
    }
    return elements;
  }
  if (size == 1) {
    MOVE_ROW(uint8_t)
  } else if (size == 2) {
    MOVE_ROW(uint16_t)
  } else if (size == 4) {
    MOVE_ROW(uint32_t)
  } else {
    MOVE_ROW(uint64_t)
  }
  return elements + length;
}

void gather_into(uint64_t *elements, const lw_tensor *tensor) {
  move(tensor, 0, tensor->data, elements, false);
}

uint64_t *gather(const lw_tensor *tensor) {
  uint64_t *elements = scratch(count_of(tensor) * sizeof *elements);
  gather_into(elements, tensor);
  return elements;
}

void scatter(const lw_tensor *tensor, const uint64_t *elements) {
  move(tensor, 0, tensor->data, (uint64_t *)elements, true);
}
