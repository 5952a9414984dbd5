/* Operands as the engine holds them: checked, and not always in this address space. */
#ifndef LW_VIEW_H
#define LW_VIEW_H

#include "check/fault.h"
#include "dtype.h"

/* Leaves room to count the bytes of any tensor in an int64_t. */
#define MAX_ELEMENTS (INT64_C(1) << 56)

typedef struct shape {
  int32_t rank;
  int64_t length[LW_MAX_RANK];
} shape;

typedef struct view {
  uint64_t address; /* For a host's array, the byte offset into it. */
  lw_dtype dtype;
  float scale;
  int32_t zero_point;
  uint16_t host;    /* 0 for memory that kernels can reach, else the host's name for the array. */
  bool shared_gaps; /* Other threads may be writing between a host array's elements. */
  uint16_t anchor;  /* If not 0, it keeps its distance from others with this anchor on every run. */
  shape shape;
  int64_t stride[LW_MAX_RANK];
} view;

INLINE char *pointer_to(uint64_t address) {
  return (char *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}

INLINE int64_t magnitude(int64_t value) { return value < 0 ? -value : value; }
INLINE bool has_axis(lw_axes axes, int axis) { return (axes >> axis) & 1; }
INLINE lw_axes every_axis(int rank) { return LW_AXIS(rank) - 1; }

/* The dtype that the operand counts as. */
INLINE lw_dtype value_dtype(const view *operand) {
  return operand->scale != 0 ? LW_F32 : operand->dtype;
}

/* Canvas pixels have this quantisation. */
INLINE bool has_unit_scale(const view *operand) {
  return operand->scale == 1 && operand->zero_point == 0;
}

/* Checks a caller's tensor. Strides that are never taken come back as 0. */
fault lw__view_of(const lw_tensor *tensor, view *operand);

/* The product of the lengths of `axes`, or more than MAX_ELEMENTS. */
int64_t lw__count(const shape *lengths, lw_axes axes);
bool lw__same_shape(const shape *a, const shape *b);
/* Grows `whole` to the shape that it and `part` broadcast to, if there is one. */
bool lw__broadcast(shape *whole, const shape *part);
/* Checks a reduction's output, and gives it back the reduced axes if it has dropped them. */
lw_status lw__restore_axes(view *out, const shape *whole, lw_axes axes);

INLINE bool holds_indices(lw_dtype integer, int64_t length) {
  return length == 0 || (uint64_t)length - 1 <= highest_of(integer);
}

/* Checks output `index` against itself, the outputs before it and the inputs. */
fault lw__check_overlap(const view *inputs, size_t input_count, const view *outputs, size_t index,
                        bool allows_in_place);

#endif
