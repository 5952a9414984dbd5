/* One call of the API as data, so that one harness can make, check, spoil and print any of them. */
#ifndef TEST_CALL_H
#define TEST_CALL_H

#include "support/operations.h"
#include "support/values.h"

enum { MAX_CALL_INPUTS = 32, MAX_CALL_OUTPUTS = 16 };

typedef struct api_call {
  const operation *op;
  lw_op code;
  size_t input_count, output_count;
  lw_tensor inputs[MAX_CALL_INPUTS], outputs[MAX_CALL_OUTPUTS];
  lw_axes axes;       /* Of a reduction, or of a program's reductions. */
  int axis;           /* Of softmax and topk. */
  lw_options options; /* Also holds a program's workspace. */
  lw_program program;
  bool prepared;          /* A program goes through lw_prepare and lw_execute. */
  size_t spare_workspace; /* Bytes past those that a program needs. */
  /* If set, a program's plan is made as for this call, and then bound to the tensors. */
  const struct api_call *earlier;
  /* If set, a program runs on these, in parts that may be of any size. */
  const lw_threads *threads;
} api_call;

/* Row-major operands with no data yet. A reduction takes all axes, and softmax and topk the last,
 * with k as large as it can be. */
api_call new_call(const operation *op, lw_dtype dtype, lw_tensor shape);
/* Float32 operands that all have one shape. */
api_call new_program_call(lw_program program, lw_tensor shape);
void set_axes(api_call *call, lw_axes axes, bool keep_dims);
void set_axis(api_call *call, int axis, int64_t k);

void fill_input(const api_call *call, size_t input, flavour kind);
/* Allocates the operands that have no data and the workspace, and fills those inputs. */
void supply_data(api_call *call, flavour kind);

/* The dtype that the op is applied to. */
lw_dtype call_dtype(const api_call *call);
/* The axes that the call works along, as a set. */
lw_axes call_axes(const api_call *call);

lw_status perform(const api_call *call);
void print_call(const api_call *call);

#endif
