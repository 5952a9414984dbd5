/* Bounds the memory that a request needs, whatever its operands' shapes and strides. */
#ifndef LW_MEMORY_H
#define LW_MEMORY_H

#include "check/request.h"

/* What the bounds depend on. */
typedef struct request_size {
  size_t operands;
  /* Any pass over the terms may compute the shared nodes again, and load the shared values. The
   * other nodes belong to the passes of one instruction. */
  size_t shared_nodes, shared_values, own_nodes;
  size_t reducers;
  size_t extra_term_passes, extra_slice_passes;
  bool is_staged; /* Some operands may be a host's. */
} request_size;

/* `reduced_operands` is how many of the instruction's operands are reductions. */
void lw__add_to_size(request_size *size, lw_op op, size_t reduced_operands);

typedef struct memory_needs {
  uint64_t plan_bytes, scratch_bytes;
} memory_needs;

memory_needs lw__needs_of_size(const request_size *size);
/* For a checked request of a host's. */
memory_needs lw__memory_needs(const request *r);

#endif
