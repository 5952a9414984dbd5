/* Lowering: public ops and dtypes become the kernels that the back ends have. */
#ifndef LW_LOWER_H
#define LW_LOWER_H

#include "graph/graph.h"

/* An input's values, dequantised if need be. */
value lw__load(graph *g, size_t operand);
/* Writes an output, quantising if need be. An index takes the output's dtype. */
void lw__store(graph *g, size_t operand, value result);

/* As lw_cast converts. */
value lw__convert(graph *g, value x, lw_dtype to);
/* Between integers, by extending or by dropping high bits. */
value lw__resize(graph *g, value x, lw_dtype to);

/* Float16 computes as float32. */
INLINE value widen_half(graph *g, value x) {
  // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it assumes an arity over 3.
  return x.dtype == LW_F16 ? lw__convert(g, x, LW_F32) : x;
}

/* `result` is the dtype that lw__result_dtype gives. */
value lw__lower_elementwise(graph *g, lw_op op, const value operands[], lw_dtype result);
value lw__lower_activation(graph *g, value x, const lw_options *options);
value lw__lower_reduction(graph *g, lw_op op, const value operands[], bool skip_nan,
                          lw_dtype result);

/* For float32 and float64 terms. */
value lw__sum(graph *g, value terms, bool skip_nan);
value lw__term_count(graph *g, value terms, bool skip_nan);

#endif
