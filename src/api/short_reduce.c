/* Recognises a reduction that is flat. */
#include "api/flat.h"
#include "api/plain.h"
#include "api/short.h"
#include "check/signature.h"

bool lw__try_reduction(lw_op op, const lw_tensor *const tensors[], lw_axes axes) {
  const lw_tensor *a = tensors[0];
  const lw_tensor *b = tensors[op == LW_DOT];
  const lw_tensor *out = tensors[1 + (op == LW_DOT)];
  if (!a || !b || !out || !is_dtype(a->dtype) || out->rank != 0) {
    return false;
  }
  const lw_dtype dtype = a->dtype;
  const size_t size = size_of(dtype);
  const size_t count = row_major_count(a);
  const span written = span_of(out, size, 1);
  if (!count || (axes != LW_ALL_AXES && axes != LW_AXIS(a->rank) - 1) ||
      (b != a && !(has_same_shape(a, b) && row_major_count(b))) ||
      !is_plain(out, gives_index(op) ? integer_dtype(size, true) : dtype) ||
      !is_addressable(written, size)) {
    return false;
  }
  for (int index = 0; index <= (op == LW_DOT); index++) {
    const span read = span_of(tensors[index], size, count);
    if (!is_plain(tensors[index], dtype) || !is_addressable(read, size) ||
        !are_apart(read, written)) {
      return false;
    }
  }
  return lw__reduce_flat(lw__current_backend(), op, dtype, count, out->data, a->data, b->data);
}
