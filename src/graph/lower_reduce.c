/* Lowers a reduction to element-wise steps, then reducers, then steps on their results. */
#include "graph/lower.h"

static value constant(graph *g, lw_dtype dtype, int integer) {
  return is_float(dtype) ? lw__real_node(g, dtype, integer)
                         : lw__integer_node(g, dtype, (uint64_t)integer);
}

/* For a sum or a product. */
static value total(graph *g, reducer_id reducer, value terms, bool skip_nan) {
  const value identity = constant(g, terms.dtype, reducer == REDUCER_PROD);
  if (g->slice_length == 0) {
    return identity;
  }
  if (skip_nan) {
    terms = map2(g, KERNEL_REPLACE_NAN, terms, identity);
  }
  return lw__reduce_node(g, reducer, terms);
}

value lw__sum(graph *g, value terms, bool skip_nan) {
  return total(g, REDUCER_SUM, terms, skip_nan);
}

value lw__term_count(graph *g, value terms, bool skip_nan) {
  return skip_nan ? lw__sum(g, map1(g, KERNEL_IS_NUMBER, terms), false)
                  : lw__real_node(g, terms.dtype, (double)g->slice_length);
}

static value extreme(graph *g, bool largest, value x, bool skip_nan) {
  if (g->slice_length) {
    return lw__reduce_node(g, (skip_nan ? REDUCER_MIN_NUMBER : REDUCER_MIN) + largest, x);
  }
  if (is_float(x.dtype)) {
    return lw__real_node(g, x.dtype, largest ? -__builtin_inf() : __builtin_inf());
  }
  return lw__integer_node(g, x.dtype, largest ? (uint64_t)lowest_of(x.dtype) : highest_of(x.dtype));
}

/* The kernels take floats and signed integers, at least as wide as the index must be. */
static value index_of_extreme(graph *g, bool largest, value x, bool skip_nan) {
  const size_t size = MAX(size_of(x.dtype), g->slice_length > UINT32_MAX ? 8 : 4);
  if (is_float(x.dtype)) {
    x = lw__convert(g, x, size == 4 ? LW_F32 : LW_F64);
  } else if (x.dtype == integer_dtype(size, false)) {
    x = map2(g, KERNEL_BITWISE_XOR, x, lw__integer_node(g, x.dtype, highest_of(x.dtype) / 2 + 1));
  }
  if (!is_float(x.dtype)) {
    x = lw__resize(g, x, integer_dtype(size, true));
  }
  return lw__reduce_node(g, (skip_nan ? REDUCER_ARGMIN_NUMBER : REDUCER_ARGMIN) + largest, x);
}

/* The sum of a, or of a * b, as a float64. It is exact in integers while those can't overflow. */
static value integer_sum(graph *g, value a, const value *b) {
  const size_t bits = 8 * size_of(a.dtype) * (b ? 2 : 1);
  if (bits >= 64 || g->slice_length >> (63 - bits)) {
    const value real = lw__convert(g, a, LW_F64);
    const value terms = b ? map2(g, KERNEL_MUL, real, lw__convert(g, *b, LW_F64)) : real;
    /* Adding 0 clears the sign of a product such as 0 * -1. */
    return map2(g, KERNEL_ADD, lw__sum(g, terms, false), constant(g, LW_F64, 0));
  }
  if (b) {
    a = lw__map_node(g, KERNEL_MUL_WIDE, a.dtype, twice_as_wide(a.dtype), 2,
                     (const value[]){a, *b});
  }
  /* Short slices fit in 32-bit lanes. Long rows have a faster way to 64 bits. */
  const bool fits = bits <= 16 && g->slice_length <= 1024;
  const value terms = lw__resize(g, a, fits ? LW_I32 : LW_I64);
  return lw__convert(g, lw__sum(g, terms, false), LW_F64);
}

/* The only NaN here is an overflow times zero, and adding 0 clears a zero's sign. */
static value integer_product(graph *g, value x) {
  const value zero = constant(g, LW_F64, 0);
  const value product = total(g, REDUCER_PROD, lw__convert(g, x, LW_F64), false);
  return map2(g, KERNEL_ADD, map2(g, KERNEL_REPLACE_NAN, product, zero), zero);
}

static value lower(graph *g, lw_op op, value x, const value *factor, bool skip_nan,
                   lw_dtype result) {
  const bool to_real = !is_float(x.dtype) && is_float(result);
  switch (op) {
  case LW_MIN:
  case LW_MAX:
    return extreme(g, op == LW_MAX, x, skip_nan);
  case LW_ARGMIN:
  case LW_ARGMAX:
    return index_of_extreme(g, op == LW_ARGMAX, x, skip_nan);
  case LW_PROD:
    return to_real ? integer_product(g, x) : total(g, REDUCER_PROD, x, skip_nan);
  case LW_MEAN: {
    const value sum = lower(g, LW_SUM, x, NULL, skip_nan, result);
    return map2(g, KERNEL_DIV, sum, lw__term_count(g, skip_nan ? x : sum, skip_nan));
  }
  case LW_NORM:
    return map1(g, KERNEL_SQRT, lower(g, LW_DOT, x, &x, skip_nan, result));
  case LW_SUM_SQUARES:
    return lower(g, LW_DOT, x, &x, skip_nan, result);
  default:
    return to_real ? integer_sum(g, x, factor)
                   : lw__sum(g, factor ? map2(g, KERNEL_MUL, x, *factor) : x, skip_nan);
  }
}

value lw__lower_reduction(graph *g, lw_op op, const value operands[], bool skip_nan,
                          lw_dtype result) {
  const value x = widen_half(g, operands[0]);
  const value factor = op == LW_DOT ? widen_half(g, operands[1]) : x;
  const value reduced =
      lower(g, op, x, op == LW_DOT ? &factor : NULL, skip_nan && is_float(x.dtype), result);
  return result == LW_F16 ? lw__convert(g, reduced, LW_F16) : reduced;
}
