/* The way from a caller's tensors to a run, for a single op. Its memory is on the stack. */
#ifndef LW_CALL_H
#define LW_CALL_H

#include "api/expect.h"
#include "api/options.h"
#include "run/run.h"

enum { MOST_CALL_OPERANDS = 4 };

typedef struct single_call {
  instruction step;
  view operands[MOST_CALL_OPERANDS];
  request request;
  report report;
  const lw_options *options; /* Never null. */
} single_call;

/* Checks that `op` is of this kind and takes these inputs, and checks the options and the
 * tensors, which are the inputs and then the output. Starts an instruction of `op` on all the
 * inputs, for the caller to finish. */
lw_status lw__begin_call(single_call *call, const interface *names, lw_kind kind, lw_op op,
                         const lw_tensor *const tensors[], size_t input_count,
                         const lw_options *options);
/* Checks, plans and runs. */
lw_status lw__finish_call(single_call *call);

INLINE binding binding_of(const view *operand) {
  return (binding){operand->address, operand->scale, (float)operand->zero_point};
}

#endif
