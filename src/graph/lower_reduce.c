/* Lowers reductions and softmax to element-wise steps and reducers. */
#include "check/signature.h"
#include "graph/lower.h"
#include "graph/unroll.h"

static value constant(graph *g, lw_dtype dtype, int integer) {
  return is_float(dtype) ? lw__real_node(g, dtype, integer)
                         : lw__integer_node(g, dtype, (uint64_t)integer);
}

static value replace_nan(graph *g, value x, int integer) {
  return lw__map2(g, KERNEL_REPLACE_NAN, x, constant(g, x.dtype, integer));
}

/* Makes a zero +0, as an integer's is. */
static value clear_sign_of_zero(graph *g, value x) {
  return lw__map2(g, KERNEL_ADD, x, constant(g, x.dtype, 0));
}

value lw__sum(graph *g, value terms, bool skip_nan) {
  if (g->slice_length == 0) {
    return constant(g, terms.dtype, 0);
  }
  return lw__reduce_node(g, REDUCER_SUM, skip_nan ? replace_nan(g, terms, 0) : terms);
}

value lw__slice_length(graph *g, lw_dtype dtype, double factor) {
  if (!(g->axes & g->flexible)) {
    return lw__real_node(g, dtype, factor * (double)g->slice_length);
  }
  const node load = {.place.area = AREA_TERM_COUNT, .dtype = (uint8_t)dtype};
  const value length = lw__share_node(g, load, dtype);
  return factor == 1 ? length : lw__map2(g, KERNEL_MUL, length, lw__real_node(g, dtype, factor));
}

value lw__term_count(graph *g, value real_terms, bool skip_nan) {
  return skip_nan ? lw__sum(g, lw__map1(g, KERNEL_IS_NUMBER, real_terms), false)
                  : lw__slice_length(g, real_terms.dtype, 1);
}

value lw__over_count(graph *g, value x, value count) {
  const bool has_exact_reciprocal = g->nodes[count.id].place.area == AREA_CONSTANT &&
                                    __builtin_popcountll((uint64_t)g->slice_length) == 1;
  return has_exact_reciprocal
             ? lw__map2(g, KERNEL_MUL, x, lw__real_node(g, x.dtype, 1 / (double)g->slice_length))
             : lw__map2(g, KERNEL_DIV, x, count);
}

value lw__extreme(graph *g, bool largest, value terms, bool skip_nan) {
  static const uint8_t reducers[2][2] = {{REDUCER_MIN, REDUCER_MIN_NUMBER},
                                         {REDUCER_MAX, REDUCER_MAX_NUMBER}};
  const lw_dtype dtype = terms.dtype;
  if (g->slice_length) {
    return lw__reduce_node(g, reducers[largest][skip_nan], terms);
  }
  if (is_float(dtype)) {
    return lw__real_node(g, dtype, largest ? -__builtin_inf() : __builtin_inf());
  }
  return lw__integer_node(g, dtype, largest ? (uint64_t)lowest_of(dtype) : highest_of(dtype));
}

/* The kernels take floats and signed integers, at least as wide as the index must be. */
static value index_of_extreme(graph *g, bool largest, value x, bool skip_nan) {
  static const uint8_t reducers[2][2] = {{REDUCER_ARGMIN, REDUCER_ARGMIN_NUMBER},
                                         {REDUCER_ARGMAX, REDUCER_ARGMAX_NUMBER}};
  const size_t size = MAX(size_of(x.dtype), g->slice_length > UINT32_MAX ? 8 : 4);
  if (is_float(x.dtype)) {
    x = lw__convert(g, x, size == 4 ? LW_F32 : LW_F64);
  } else if (x.dtype == integer_dtype(size, false)) {
    const value top_bit = lw__integer_node(g, x.dtype, highest_of(x.dtype) / 2 + 1);
    x = lw__map2(g, KERNEL_BITWISE_XOR, x, top_bit);
  }
  if (!is_float(x.dtype)) {
    x = lw__resize(g, x, integer_dtype(size, true));
  }
  return lw__reduce_node(g, reducers[largest][skip_nan], x);
}

static value wide_product(graph *g, value a, value b) {
  return lw__map_node(g, KERNEL_MUL_WIDE, a.dtype, twice_as_wide(a.dtype), 2,
                      (const value[]){a, b});
}

/* The sum of a, or of a * b, as a float64. It is exact in integers while those can't overflow. */
value lw__exact_total(graph *g, value a, const value *b) {
  const size_t bits = 8 * size_of(a.dtype) * (b ? 2 : 1);
  /* Float64 is as exact for a few terms, and is where their total has to end. */
  const bool are_few = bits == 32 && g->slice_length <= MOST_CHANNELS;
  if (bits >= 64 || g->slice_length >> (63 - bits) || are_few) {
    const value real = lw__convert(g, a, LW_F64);
    const value terms = b ? lw__map2(g, KERNEL_MUL, real, lw__convert(g, *b, LW_F64)) : real;
    return clear_sign_of_zero(g, lw__sum(g, terms, false));
  }
  /* Long rows have a faster way to 64 bits than to 32. */
  const bool fits = bits <= 16 && g->slice_length <= INT32_MAX >> bits &&
                    (g->slice_length <= 1024 || lw__has_columns(g));
  const value terms = lw__resize(g, b ? wide_product(g, a, *b) : a, fits ? LW_I32 : LW_I64);
  return lw__convert(g, lw__sum(g, terms, false), LW_F64);
}

/* The same in an integer dtype. It may add in wider lanes, as low bits don't depend on high. */
value lw__wrapping_total(graph *g, value a, const value *b, lw_dtype result) {
  if (b) {
    a = size_of(a.dtype) < size_of(result) ? wide_product(g, a, *b)
                                           : lw__map2(g, KERNEL_MUL, a, *b);
  }
  const value terms = lw__resize(g, a, size_of(result) == 8 ? LW_U64 : LW_U32);
  return lw__resize(g, lw__sum(g, terms, false), result);
}

static value total(graph *g, value a, const value *b, bool skip_nan, lw_dtype result) {
  if (is_float(a.dtype)) {
    return lw__sum(g, b ? lw__map2(g, KERNEL_MUL, a, *b) : a, skip_nan);
  }
  return is_float(result) ? lw__exact_total(g, a, b) : lw__wrapping_total(g, a, b, result);
}

value lw__mean(graph *g, value terms, bool skip_nan) {
  const value sum = total(g, terms, NULL, skip_nan, LW_F64);
  return lw__over_count(g, sum, lw__term_count(g, skip_nan ? terms : sum, skip_nan));
}

static value product(graph *g, value x, bool skip_nan, lw_dtype result) {
  if (g->slice_length == 0) {
    return constant(g, is_float(x.dtype) ? x.dtype : result, 1);
  }
  if (is_float(x.dtype)) {
    return lw__product(g, skip_nan ? replace_nan(g, x, 1) : x);
  }
  const value all = lw__reduce_node(g, REDUCER_PROD, lw__convert(g, x, result));
  /* Whole numbers never underflow, so the only NaN here is an overflow times zero. */
  return is_float(result) ? clear_sign_of_zero(g, replace_nan(g, all, 0)) : all;
}

/* An operand in the dtype of the arithmetic. Integers reach float64 exactly only after they add. */
static value terms_for(graph *g, value x, lw_dtype result) {
  const bool converts = is_float(result) && (is_float(x.dtype) || result != LW_F64);
  return lw__widen_half(g, converts ? lw__convert(g, x, result) : x);
}

static value reduce(graph *g, const instruction *step, const value operands[], lw_dtype result) {
  const value x = terms_for(g, operands[0], result);
  const value factor = step->op == LW_DOT ? terms_for(g, operands[1], result) : x;
  const bool skip_nan = step->skip_nan && is_float(x.dtype);
  switch (step->op) {
  case LW_MIN:
  case LW_MAX:
    return lw__extreme(g, step->op == LW_MAX, x, skip_nan);
  case LW_ARGMIN:
  case LW_ARGMAX:
    return lw__resize(g, index_of_extreme(g, step->op == LW_ARGMAX, x, skip_nan), result);
  case LW_PROD:
    return product(g, x, skip_nan, result);
  case LW_MEAN:
    return lw__mean(g, x, skip_nan);
  case LW_NORM:
    /* The squares of integers and of float16 stay well inside the range of their arithmetic. */
    return TYPES_FULL & TYPE_BIT(operands[0].dtype)
               ? lw__norm(g, x, skip_nan)
               : lw__map1(g, KERNEL_SQRT, total(g, x, &x, skip_nan, result));
  case LW_VARIANCE:
    return lw__variance(g, x, skip_nan, step->ddof);
  case LW_STD:
    return lw__map1(g, KERNEL_SQRT, lw__variance(g, x, skip_nan, step->ddof));
  default:
    return total(g, x, step->op == LW_SUM ? NULL : &factor, skip_nan, result);
  }
}

value lw__lower_reduction(graph *g, const instruction *step, const value operands[],
                          lw_dtype result) {
  return lw__convert(g, reduce(g, step, operands, result), result);
}

value lw__lower_normalization(graph *g, lw_op op, value x) {
  const value real = lw__widen_half(g, x);
  const value shifted = lw__map2(g, KERNEL_SUB, real, lw__extreme(g, true, real, false));
  const value weights = lw__map1(g, KERNEL_EXP, shifted);
  const value sum = lw__sum(g, weights, false);
  const value result = op == LW_SOFTMAX
                           ? lw__map2(g, KERNEL_MUL, weights, lw__map1(g, KERNEL_RECIPROCAL, sum))
                           : lw__map2(g, KERNEL_SUB, shifted, lw__map1(g, KERNEL_LOG, sum));
  return lw__convert(g, result, x.dtype);
}
