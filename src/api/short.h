/* The short cuts of the C API. Each checks and runs a call with no plan, and gives a plan's bits.
 * It returns false, with nothing written, for any call that it doesn't take, valid or not.
 * `tensors` are the inputs and then the output. */
#ifndef LW_SHORT_H
#define LW_SHORT_H

#include "lanewise.h"

/* Any element-wise op, to a row-major output. Only a short call may have an input that is neither
 * laid out like the output nor one value, or take several kernels. It must pass is_readable. */
bool lw__try_elementwise(lw_op op, size_t arity, const lw_tensor *const tensors[],
                         const lw_options *options);
/* The same for a short cast, whose output must have a dtype too. */
bool lw__try_cast(const lw_tensor *x, const lw_tensor *out);

/* Quantised arithmetic that is one formula. It too must pass is_readable. */
bool lw__try_quantized(lw_op op, const lw_tensor *const tensors[], const lw_options *options);

/* A whole-array reduction that is one reducer. */
bool lw__try_reduction(lw_op op, const lw_tensor *const tensors[], lw_axes axes);

/* The long way, for any call. It gives every error. */
lw_status lw__plan_elementwise(lw_op op, size_t arity, const lw_tensor *const tensors[],
                               const lw_options *options);
lw_status lw__plan_cast(const lw_tensor *const tensors[], const lw_options *options);

#endif
