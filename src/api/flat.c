#include "api/flat.h"

#include "check/signature.h"

#include <float.h>

/* From this size it pays to align the output, so that no store straddles two cache lines. */
enum { ALIGNING_BYTES = 8192 };

void lw__run_flat_step(const backend *table, step *s, size_t count, char *out,
                       const void *const in[]) {
  finish_step(s, table);
  turn filled[3];
  const char *operands[3];
  for (size_t index = 0; index < 3; index++) {
    operands[index] = in[s->in_size[index] ? index : 0];
    if ((s->uniform >> index) & 1) {
      fill_turn(&filled[index], repeated(in[index], s->in_size[index]), 0, table->turn_bytes);
      operands[index] = filled[index].bytes;
    }
  }
  const size_t misalignment = -(uintptr_t)out & (table->vector_bytes - 1);
  /* The head of an output that is narrower than an input might be longer than a turn. */
  if (misalignment && count * s->out_size >= ALIGNING_BYTES &&
      s->turn_length * s->out_size == table->turn_bytes) {
    const size_t head = misalignment / s->out_size;
    lw__run_tail(s, 0, head, out, operands);
    for (size_t index = 0; index < 3; index++) {
      operands[index] += (s->uniform >> index) & 1 ? 0 : head * s->in_size[index];
    }
    out += misalignment;
    count -= head;
  }
  run_step(s, count, out, operands[0], operands[1], operands[2]);
}

/* Out of line, so that the simplest calls don't make this stack frame. */
static NOINLINE void run_any_flat(const backend *table, map_kernel *kernel, signature rules,
                                  lw_dtype dtype, size_t count, char *out, const void *const in[3],
                                  unsigned uniform) {
  step s = {.kernel = kernel, .uniform = (uint8_t)uniform};
  s.out_size = (uint8_t)size_of(elementwise_dtype(rules, dtype));
  for (int index = 0; index < rules.arity; index++) {
    s.in_size[index] = (uint8_t)size_of(operand_dtype(rules, index, dtype));
  }
  lw__run_flat_step(table, &s, count, out, in);
}

bool lw__run_flat(const backend *table, lw_op op, lw_dtype dtype, size_t count, void *out,
                  const void *const in[3], unsigned uniform, bool relu) {
  const signature rules = lw__signature(op);
  map_kernel *kernel = flat_kernel(table, rules.kernel, dtype, uniform, relu);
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
