#include "api/flat.h"

#include "check/signature.h"
#include "run/step.h"

#include <float.h>

/* From this size it pays to align the output, so that no store straddles two cache lines. */
enum { ALIGNING_BYTES = 8192 };

/* Out of line, so that the simplest calls don't make this stack frame. */
static __attribute__((noinline)) void run_any_flat(const backend *table, map_kernel *kernel,
                                                   signature rules, lw_dtype dtype, size_t count,
                                                   char *out, const void *const in[3],
                                                   unsigned uniform) {
  step s = {.kernel = kernel, .uniform = (uint8_t)uniform};
  s.out_size = (uint8_t)size_of(elementwise_dtype(rules, dtype));
  for (int index = 0; index < rules.arity; index++) {
    s.in_size[index] = (uint8_t)size_of(operand_dtype(rules, index, dtype));
  }
  finish_step(&s, table);

  turn filled[3];
  const char *operands[3];
  for (size_t index = 0; index < 3; index++) {
    operands[index] = in[index < rules.arity ? index : 0];
    if ((uniform >> index) & 1) {
      fill_bytes(filled[index].bytes, repeated(in[index], s.in_size[index]), table->turn_bytes);
      operands[index] = filled[index].bytes;
    }
  }
  const size_t misalignment = -(uintptr_t)out & (table->vector_bytes - 1);
  if (misalignment && count * s.out_size >= ALIGNING_BYTES && rules.form != FORM_MASK) {
    const size_t head = misalignment / s.out_size;
    lw__run_tail(&s, 0, head, out, operands);
    for (size_t index = 0; index < 3; index++) {
      operands[index] += (uniform >> index) & 1 ? 0 : head * s.in_size[index];
    }
    out += misalignment;
    count -= head;
  }
  run_step(&s, count, out, operands[0], operands[1], operands[2]);
}

bool lw__run_flat(const backend *table, lw_op op, lw_dtype dtype, size_t count, void *out,
                  const void *const in[3], unsigned uniform, bool relu) {
  const signature rules = lw__signature(op);
  const kernel_id id =
      relu ? kernel_with_relu(rules.kernel) : kernel_for_operands(rules.kernel, uniform);
  map_kernel *kernel = id == KERNEL_LIMIT ? NULL : lw__map_kernel(table, id, dtype);
  if (!kernel) {
    return false;
  }
  /* Short arrays of whole turns need no filling, aligning or tail. */
  const size_t bytes = count * size_of(dtype);
  if (!uniform && rules.form != FORM_WIDE && bytes < ALIGNING_BYTES &&
      (bytes & (table->turn_bytes - 1)) == 0) {
    kernel(count, out, in[0], in[rules.arity > 1], in[rules.arity - 1], 0);
  } else {
    run_any_flat(table, kernel, rules, dtype, count, out, in, uniform);
  }
  return true;
}

/* The bytes of a plain, row-major, addressable tensor of `dtype`, or 0. */
INLINE size_t plain_bytes(const lw_tensor *tensor, lw_dtype dtype) {
  const uintptr_t address = (uintptr_t)tensor->data;
  if (tensor->dtype != dtype || tensor->scale != 0 || tensor->zero_point != 0 || !address ||
      (address & (size_of(dtype) - 1)) || (uint32_t)tensor->rank > LW_MAX_RANK) {
    return 0;
  }
  int64_t count = 1;
  for (int axis = tensor->rank - 1; axis >= 0; axis--) {
    const int64_t length = tensor->shape[axis];
    if (length < 1 || length > INT32_MAX || count > INT32_MAX ||
        (length > 1 && tensor->stride[axis] != count)) {
      return 0;
    }
    count *= length;
  }
  const uint64_t bytes = (uint64_t)count * size_of(dtype);
  return count <= INT32_MAX && bytes <= UINTPTR_MAX - address ? (size_t)bytes : 0;
}

INLINE bool has_shape_of(const lw_tensor *a, const lw_tensor *b) {
  bool same = a->rank == b->rank;
  for (int axis = 0; same && axis < a->rank; axis++) {
    same = a->shape[axis] == b->shape[axis];
  }
  return same;
}

INLINE bool overlap(const lw_tensor *a, size_t a_bytes, const lw_tensor *b, size_t b_bytes) {
  return (uintptr_t)a->data < (uintptr_t)b->data + b_bytes &&
         (uintptr_t)b->data < (uintptr_t)a->data + a_bytes;
}

bool lw__try_flat(lw_op op, const lw_tensor *const tensors[], bool relu) {
  const signature rules = lw__signature(op);
  const lw_tensor *lead = tensors[rules.form == FORM_CHOOSE];
  const lw_tensor *out = tensors[rules.arity];
  if (!lead || !out || !is_dtype(lead->dtype) || !(rules.dtypes & TYPE_BIT(lead->dtype))) {
    return false;
  }
  const size_t out_bytes = plain_bytes(out, elementwise_dtype(rules, lead->dtype));
  const void *in[3] = {NULL};
  unsigned uniform = 0;
  for (int index = 0; index < rules.arity; index++) {
    const lw_tensor *input = tensors[index];
    const size_t bytes = input ? plain_bytes(input, operand_dtype(rules, index, lead->dtype)) : 0;
    if (!bytes || !out_bytes || (input->rank > 0 && !has_shape_of(input, out))) {
      return false;
    }
    if (overlap(input, bytes, out, out_bytes) && (input->data != out->data || bytes != out_bytes ||
                                                  size_of(input->dtype) != size_of(out->dtype))) {
      return false;
    }
    uniform |= (unsigned)(input->rank == 0) << index;
    in[index] = input->data;
  }
  const size_t count = out_bytes >> __builtin_ctz((unsigned)size_of(out->dtype));
  return uniform != (1U << rules.arity) - 1 &&
         lw__run_flat(lw__current_backend(), op, lead->dtype, count, out->data, in, uniform, relu);
}

/* REDUCER_LIMIT if the op takes more than one. */
static reducer_id sole_reducer(lw_op op) {
  switch (op) {
  case LW_SUM:
  case LW_MEAN:
    return REDUCER_SUM;
  case LW_PROD:
    return REDUCER_PROD;
  case LW_MIN:
    return REDUCER_MIN;
  case LW_MAX:
    return REDUCER_MAX;
  case LW_ARGMIN:
    return REDUCER_ARGMIN;
  case LW_ARGMAX:
    return REDUCER_ARGMAX;
  case LW_SUM_SQUARES:
  case LW_DOT:
  case LW_NORM:
    return REDUCER_DOT;
  default:
    return REDUCER_LIMIT;
  }
}

/* Makes a mean, a norm or a product of a float total, as lowering does. False if it needs a repair.
 * A float32 quotient or root that goes by way of float64 is still correctly rounded. */
static bool finish_total(lw_op op, lw_dtype dtype, size_t count, const void *reduced, void *out) {
  const bool is_single = dtype == LW_F32;
  const double total = is_single ? *(const float *)reduced : *(const double *)reduced;
  const double n = is_single ? (float)count : (double)count;
  const double least_trusted = (is_single ? FLT_MIN : DBL_MIN) * (op == LW_NORM ? 2 * n : 1);
  if (op != LW_MEAN && !(__builtin_fabs(total) >= least_trusted && __builtin_isfinite(total))) {
    return false;
  }
  const double result = op == LW_MEAN ? total / n : op == LW_NORM ? __builtin_sqrt(total) : total;
  if (is_single) {
    *(float *)out = (float)result;
  } else {
    *(double *)out = result;
  }
  return true;
}

bool lw__reduce_flat(const backend *table, lw_op op, lw_dtype dtype, size_t count, void *out,
                     const void *a, const void *b) {
  const reducer_id reducer = sole_reducer(op);
  /* Sums and products of most integers change their dtype. */
  if (reducer == REDUCER_LIMIT ||
      (!is_float(dtype) && (reducer == REDUCER_SUM || reducer == REDUCER_PROD))) {
    return false;
  }
  row_kernel *kernel = lw__row_kernel(table, reducer, dtype);
  if (!kernel) {
    return false;
  }
  const terms row = {.a = a, .b = op == LW_DOT ? b : a, .rows = 1, .count = count};
  if (op != LW_MEAN && op != LW_NORM && op != LW_PROD) {
    kernel(out, &row);
    return true;
  }
  union {
    float single;
    double twice;
  } total;
  kernel(&total, &row);
  return finish_total(op, dtype, count, &total, out);
}

bool lw__try_flat_reduction(lw_op op, const lw_tensor *const tensors[], lw_axes axes) {
  const lw_tensor *a = tensors[0];
  const lw_tensor *b = tensors[op == LW_DOT];
  const lw_tensor *out = tensors[1 + (op == LW_DOT)];
  if (!a || !b || !out || !is_dtype(a->dtype) || out->rank != 0) {
    return false;
  }
  /* A flat tensor's indices all fit in an int32. */
  const lw_dtype result = gives_index(op) ? integer_dtype(size_of(a->dtype), true) : a->dtype;
  const size_t bytes = plain_bytes(a, a->dtype);
  const size_t out_bytes = plain_bytes(out, result);
  return bytes && out_bytes && plain_bytes(b, a->dtype) && has_shape_of(a, b) &&
         (axes == LW_ALL_AXES || axes == LW_AXIS(a->rank) - 1) &&
         !overlap(out, out_bytes, a, bytes) && !overlap(out, out_bytes, b, bytes) &&
         lw__reduce_flat(lw__current_backend(), op, a->dtype, bytes / size_of(a->dtype), out->data,
                         a->data, b->data);
}
