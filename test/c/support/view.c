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

/* Moves `index` to the next element in row-major order, and gives the distance in elements. */
static inline int64_t advance(const lw_tensor *tensor, int64_t index[]) {
  int64_t distance = 0;
  for (int axis = tensor->rank - 1; axis >= 0; axis--) {
    if (++index[axis] < tensor->shape[axis]) {
      return distance + tensor->stride[axis];
    }
    distance -= (tensor->shape[axis] - 1) * tensor->stride[axis];
    index[axis] = 0;
  }
  return distance;
}

static inline uint64_t load(const void *data, int size, int64_t offset) {
  switch (size) {
  case 1:
    return ((const uint8_t *)data)[offset];
  case 2:
    return ((const uint16_t *)data)[offset];
  case 4:
    return ((const uint32_t *)data)[offset];
  default:
    return ((const uint64_t *)data)[offset];
  }
}

static inline void store(void *data, int size, int64_t offset, uint64_t bits) {
  if (size == 1) {
    ((uint8_t *)data)[offset] = (uint8_t)bits;
  } else if (size == 2) {
    ((uint16_t *)data)[offset] = (uint16_t)bits;
  } else if (size == 4) {
    ((uint32_t *)data)[offset] = (uint32_t)bits;
  } else {
    ((uint64_t *)data)[offset] = bits;
  }
}

void gather_into(uint64_t *elements, const lw_tensor *tensor) {
  const lw_tensor view = *tensor;
  int64_t index[LW_MAX_RANK] = {0};
  int64_t offset = 0;
  for (size_t left = count_of(&view); left; left--, offset += advance(&view, index)) {
    *elements++ = load(view.data, size_of(view.dtype), offset);
  }
}

uint64_t *gather(const lw_tensor *tensor) {
  uint64_t *elements = scratch(count_of(tensor) * sizeof *elements);
  gather_into(elements, tensor);
  return elements;
}

void scatter(const lw_tensor *tensor, const uint64_t *elements) {
  const lw_tensor view = *tensor;
  int64_t index[LW_MAX_RANK] = {0};
  int64_t offset = 0;
  for (size_t left = count_of(&view); left; left--, offset += advance(&view, index)) {
    store(view.data, size_of(view.dtype), offset, *elements++);
  }
}
