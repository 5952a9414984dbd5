/* The first short cut, for the commonest calls: one kernel, on operands that are alike. They are
 * row-major and have one shape, and the inputs have one dtype. Checking is most of what a small
 * call costs, so this is inline, and each public function has a copy with its loops unrolled. */
#ifndef LW_ALIKE_H
#define LW_ALIKE_H

#include "api/flat.h"
#include "api/plain.h"
#include "check/signature.h"

#include <stdatomic.h>

/* The elements in each, or 0 if they aren't alike. */
INLINE size_t count_alike(size_t arity, lw_dtype from, lw_dtype to,
                          const lw_tensor *const tensors[]) {
  const lw_tensor *out = tensors[arity];
  if ((uint32_t)out->rank > LW_MAX_RANK) {
    return 0;
  }
  EACH_INDEX(index, arity + 1) {
    if (tensors[index]->rank != out->rank || !is_plain(tensors[index], index < arity ? from : to)) {
      return 0;
    }
  }
  uint64_t count = 1;
  for (size_t axis = (uint32_t)out->rank; axis-- > 0;) {
    const int64_t length = out->shape[axis];
    EACH_INDEX(index, arity + 1) {
      if (tensors[index]->shape[axis] != length || tensors[index]->stride[axis] != (int64_t)count) {
        return 0;
      }
    }
    if (!count_axis(&count, length)) {
      return 0;
    }
  }
  return (size_t)count;
}

/* As copy_bytes, but with no loop for one or two of AVX's vectors. */
INLINE void copy_short(char *to, const char *from, size_t bytes) {
  enum { WIDTH = 2 * sizeof(chunk), TWICE = 2 * WIDTH };
  if (bytes >= WIDTH && bytes <= TWICE) {
    copy_ends(to, from, bytes, WIDTH);
  } else {
    copy_bytes(to, from, bytes);
  }
}

/* Less than a turn. The inputs' copies lie end to end, so that one run of zeros pads them all. */
INLINE void run_padded(const backend *table, map_kernel *kernel, size_t arity, size_t count,
                       size_t in_bytes, size_t out_bytes, const lw_tensor *const tensors[]) {
  enum { USUAL_TURN_BYTES = 256 };
  _Alignas(uint64_t) char padded[4 * MAX_TURN_BYTES], result[MAX_TURN_BYTES];
  EACH_INDEX(index, arity) {
    copy_short(padded + index * in_bytes, tensors[index]->data, in_bytes);
  }
  char *padding = padded + arity * in_bytes;
  EACH_INDEX(index, USUAL_TURN_BYTES / sizeof(chunk)) { ((chunk *)padding)[index] = (chunk){0}; }
  if (table->turn_bytes > USUAL_TURN_BYTES) {
    fill_bytes(padding, 0, MAX_TURN_BYTES);
  }
  char *out = tensors[arity]->data;
  kernel(count, result, padded, padded + (arity > 1) * in_bytes, padding - in_bytes, 0);
  copy_short(out, result, out_bytes);
}

/* `from` and `to` are dtypes. A table has no kernel for one that the op doesn't take. */
INLINE bool try_alike(kernel_id id, size_t arity, lw_dtype from, lw_dtype to,
                      const lw_tensor *const tensors[]) {
  const backend *table = atomic_load_explicit(&lw__chosen_backend, memory_order_relaxed);
  map_kernel *kernel = table ? LOOK_UP(table, map[id], from) : NULL;
  const size_t count = kernel ? count_alike(arity, from, to, tensors) : 0;
  if (!count) {
    return false;
  }
  const span written = span_of(tensors[arity], size_of(to), count);
  if (!is_addressable(written, size_of(to))) {
    return false;
  }
  EACH_INDEX(index, arity) {
    const span read = span_of(tensors[index], size_of(from), count);
    if (!is_addressable(read, size_of(from)) ||
        !(are_apart(read, written) || are_same(read, written))) {
      return false;
    }
  }
  const size_t in_bytes = count * size_of(from);
  if (MAX(in_bytes, written.bytes) < table->turn_bytes) {
    run_padded(table, kernel, arity, count, in_bytes, written.bytes, tensors);
    return true;
  }
  step s = {.kernel = kernel, .out_size = (uint8_t)size_of(to)};
  const void *in[3];
  EACH_INDEX(index, arity) {
    s.in_size[index] = (uint8_t)size_of(from);
    in[index] = tensors[index]->data;
  }
  lw__run_flat_step(table, &s, count, tensors[arity]->data, in);
  return true;
}

/* The call must pass is_readable. */
INLINE bool try_elementwise_alike(lw_op op, size_t arity, const lw_tensor *const tensors[],
                                  const lw_options *options) {
  if ((options && options->activation != LW_ACTIVATION_NONE) || (unsigned)op >= OP_LIMIT) {
    return false;
  }
  const signature *rules = &lw__signatures[op];
  const lw_dtype dtype = tensors[0]->dtype;
  return rules->form == FORM_SAME && rules->arity == arity &&
         try_alike(rules->kernel, arity, dtype, dtype, tensors);
}

/* The same, and the output must have a dtype too. */
INLINE bool try_cast_alike(const lw_tensor *const tensors[]) {
  const lw_dtype from = tensors[0]->dtype;
  const lw_dtype to = tensors[1]->dtype;
  /* A kernel between integers doesn't saturate. */
  return (is_float(to) || is_float(from) || holds_every_value(to, from)) &&
         try_alike((kernel_id)(KERNEL_CAST + to), 1, from, to, tensors);
}

#endif
