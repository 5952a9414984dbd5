/* The routes that join any two dtypes through the few direct cast kernels, so that dtypes add to
 * the code rather than multiply it. No route rounds twice. */
#ifndef LW_CASTS_H
#define LW_CASTS_H

#include "backend.h"
#include "dtype.h"

/* The dtype to go by, where one of the two is a float and no kernel joins them. An integer that
 * float32 rounds is far past the largest float16. Float64 needs KERNEL_CAST_TO_ODD on its way
 * there. */
INLINE lw_dtype hub_between(lw_dtype from, lw_dtype to) {
  return from == LW_F16 || to == LW_F16 ? LW_F32 : from == LW_F32 ? LW_F64 : LW_I32;
}

typedef struct resizing {
  lw_dtype from, to;
} resizing;

/* The first kernel that extends an integer or drops its high bits. The way to and from 64 bits is
 * through 32. */
INLINE resizing next_resizing(lw_dtype from, lw_dtype to) {
  const size_t size = size_of(from);
  const size_t wanted = size_of(to);
  const size_t next = size != 4 && MAX(size, wanted) == 8 ? 4 : wanted;
  const bool extends_sign = size < wanted && is_signed(from);
  return (resizing){integer_dtype(size, extends_sign), integer_dtype(next, extends_sign)};
}

/* One kernel of a conversion. `typed` is the dtype by which the table knows it. */
typedef struct hop {
  kernel_id kernel;
  lw_dtype typed, to;
} hop;

/* Between integers, it drops high bits rather than saturate. */
static inline hop next_cast(const backend *table, lw_dtype from, lw_dtype to) {
  if (!is_float(from) && !is_float(to)) {
    if (size_of(from) == size_of(to)) {
      return (hop){KERNEL_COPY, from, to};
    }
    const resizing next = next_resizing(from, to);
    return (hop){(kernel_id)(KERNEL_CAST + next.to), next.from,
                 size_of(next.to) == size_of(to) ? to : next.to};
  }
  if (lw__map_kernel(table, (kernel_id)(KERNEL_CAST + to), from)) {
    return (hop){(kernel_id)(KERNEL_CAST + to), from, to};
  }
  return from == LW_F64 && to == LW_F16 ? (hop){KERNEL_CAST_TO_ODD, from, LW_F32}
                                        : next_cast(table, from, hub_between(from, to));
}

#endif
