/* What the short cuts ask of a caller's tensors. Whatever passes here, src/check accepts too. The
 * short cuts leave all else to it, so they never report an error. */
#ifndef LW_PLAIN_H
#define LW_PLAIN_H

#include "api/options.h"
#include "dtype.h"

/* Below this, an index fits in an int32, and an offset in bytes in a ptrdiff_t. */
#define PLAIN_LIMIT (UINT64_C(1) << (sizeof(size_t) < 8 ? 28 : 31))

#define EACH_INDEX(index, count)                                                                   \
  _Pragma("GCC unroll 16") for (size_t index = 0; (index) != (count); (index)++)

/* Whether the options' spare bytes are clear, no tensor is null, and the first has a dtype. */
INLINE bool is_readable(size_t arity, const lw_tensor *const tensors[], const lw_options *options) {
  if (options && !lw__has_valid_reserve(options)) {
    return false;
  }
  EACH_INDEX(index, arity + 1) {
    if (!tensors[index]) {
      return false;
    }
  }
  return is_dtype(tensors[0]->dtype);
}

/* Takes in one more axis. False if that is empty, or either reaches the limit. */
INLINE bool count_axis(uint64_t *count, int64_t length) {
  *count *= (uint64_t)length;
  return (((uint64_t)length - 1) | *count) < PLAIN_LIMIT;
}

/* The elements of a row-major tensor. 0 for another, or for one that is invalid or too large. */
INLINE size_t row_major_count(const lw_tensor *tensor) {
  if ((uint32_t)tensor->rank > LW_MAX_RANK) {
    return 0;
  }
  uint64_t count = 1;
  for (int axis = tensor->rank - 1; axis >= 0; axis--) {
    const int64_t length = tensor->shape[axis];
    if ((tensor->stride[axis] != (int64_t)count && length != 1) || !count_axis(&count, length)) {
      return 0;
    }
  }
  return (size_t)count;
}

/* For a valid rank. */
INLINE bool has_same_shape(const lw_tensor *a, const lw_tensor *b) {
  return a->rank == b->rank && memcmp(a->shape, b->shape, (size_t)a->rank * sizeof *a->shape) == 0;
}

/* The scale and the zero point are one load, so a scale of -0 counts as quantised. */
INLINE bool is_plain(const lw_tensor *tensor, lw_dtype dtype) {
  _Static_assert(offsetof(lw_tensor, zero_point) == offsetof(lw_tensor, scale) + 4, "they adjoin");
  return tensor->dtype == dtype &&
         unsigned_at((const char *)tensor + offsetof(lw_tensor, scale), 8) == 0;
}

/* The memory from an operand's lowest element to its highest. It isn't empty. */
typedef struct span {
  uintptr_t address;
  size_t bytes;
} span;

INLINE span span_of(const lw_tensor *row_major, size_t size, size_t count) {
  return (span){(uintptr_t)row_major->data, count * size};
}

/* Whether it is aligned to `size`, isn't at null, and ends before memory does. */
INLINE bool is_addressable(span s, size_t size) {
  return (s.address & (size - 1)) == 0 && s.address - 1 < UINTPTR_MAX - s.bytes;
}

/* For addressable spans. If `a` starts after `b` ends, the difference wraps to a large one. */
INLINE bool are_apart(span a, span b) {
  return b.address + b.bytes - 1 - a.address >= a.bytes + b.bytes - 1;
}

INLINE bool are_same(span a, span b) { return a.address == b.address && a.bytes == b.bytes; }

#endif
