/* Lowering: public ops and dtypes become the kernels that the back ends have. */
#ifndef LW_LOWER_H
#define LW_LOWER_H

#include "check/request.h"
#include "graph/graph.h"

/* Builds the graph of a checked request in `scratch`. False if it doesn't fit. Unless `is_roomy`,
 * the graph can run in the least blocks. */
bool lw__lower_request(graph *g, const request *r, const backend *table, lw_axes flexible,
                       pool scratch, bool is_roomy);

/* An input's values, dequantised if need be. */
value lw__load(graph *g, size_t operand);
/* Writes an output, quantising if need be. An index takes the output's dtype. */
void lw__store(graph *g, size_t operand, value result);

/* As lw_cast converts. */
value lw__convert(graph *g, value x, lw_dtype to);
/* Between integers, by extending or by dropping high bits. */
value lw__resize(graph *g, value x, lw_dtype to);
/* Float16 computes as float32. */
value lw__widen_half(graph *g, value x);

/* `result` is the dtype that lw__result_dtype gives. */
value lw__lower_elementwise(graph *g, lw_op op, const value operands[], lw_dtype result);
value lw__lower_activation(graph *g, value x, const lw_options *options);
value lw__lower_reduction(graph *g, const instruction *step, const value operands[],
                          lw_dtype result);
value lw__lower_normalization(graph *g, lw_op op, value x);

/* The parts of reductions. Terms are not float16, and `skip_nan` is set only for floats. */
value lw__sum(graph *g, value terms, bool skip_nan);
/* Of integers, or of their products with `b`, as a float64. */
value lw__exact_total(graph *g, value a, const value *b);
value lw__wrapping_total(graph *g, value a, const value *b, lw_dtype result);
value lw__mean(graph *g, value terms, bool skip_nan);
value lw__extreme(graph *g, bool largest, value terms, bool skip_nan);
value lw__term_count(graph *g, value real_terms, bool skip_nan);
/* Divides by a count of terms, which if it is a constant is the length of a slice. */
value lw__over_count(graph *g, value x, value count);
/* The length of a slice times a power of two. */
value lw__slice_length(graph *g, lw_dtype dtype, double factor);

/* These three can leave the normal range on the way to an answer that is within it. */
value lw__norm(graph *g, value real_terms, bool skip_nan);
value lw__product(graph *g, value real_terms);
value lw__variance(graph *g, value terms, bool skip_nan, double ddof);

#endif
