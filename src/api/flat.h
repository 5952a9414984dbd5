/* The short way, with no plan, for operands that are each contiguous or one value. */
#ifndef LW_FLAT_H
#define LW_FLAT_H

#include "run/step.h"

/* The one kernel that does an op, and ReLU if asked, or null. */
INLINE map_kernel *flat_kernel(const backend *table, kernel_id op, lw_dtype dtype, unsigned uniform,
                               bool relu) {
  const kernel_id id = relu ? kernel_with_relu(op) : kernel_for_operands(op, uniform);
  return id == KERNEL_LIMIT ? NULL : lw__map_kernel(table, id, dtype);
}

/* Finishes a step that has its kernel and sizes, and runs it. A uniform operand is one element. */
void lw__run_flat_step(const backend *table, step *s, size_t count, char *out,
                       const void *const in[]);

/* Runs a public element-wise op whose operands have been checked. Bit n of `uniform` says that
 * operand n is one value, and `relu` adds that activation. False, with nothing written, if the op
 * takes more than one kernel for this dtype. */
bool lw__run_flat(const backend *table, lw_op op, lw_dtype dtype, size_t count, void *out,
                  const void *const in[3], unsigned uniform, bool relu);

/* The same for a whole-array reduction that is one reducer. An index comes back as a uint32_t or a
 * uint64_t, whichever is as wide as a term. */
bool lw__reduce_flat(const backend *table, lw_op op, lw_dtype dtype, size_t count, void *out,
                     const void *a, const void *b);

#endif
