/* The short way, with no plan, for operands that are each contiguous or one value. */
#ifndef LW_FLAT_H
#define LW_FLAT_H

#include "backend.h"

/* Runs a public element-wise op whose operands have been checked. Bit n of `uniform` says that
 * operand n is one value, and `relu` adds that activation. False, with nothing written, if the op
 * takes more than one kernel for this dtype. */
bool lw__run_flat(const backend *table, lw_op op, lw_dtype dtype, size_t count, void *out,
                  const void *const in[3], unsigned uniform, bool relu);

/* Checks and runs such a call: the inputs, then the output. False, with nothing written, for any
 * other call, valid or not. */
bool lw__try_flat(lw_op op, const lw_tensor *const tensors[], bool relu);

/* The same for a whole-array reduction that is one reducer. An index comes back as a uint32_t or a
 * uint64_t, whichever is as wide as a term. */
bool lw__reduce_flat(const backend *table, lw_op op, lw_dtype dtype, size_t count, void *out,
                     const void *a, const void *b);
bool lw__try_flat_reduction(lw_op op, const lw_tensor *const tensors[], lw_axes axes);

#endif
