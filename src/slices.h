/* The functions that take several passes over each slice. They keep what one pass tells the next
 * for a bounded batch of slices at a time. */
#ifndef LW_SLICES_H
#define LW_SLICES_H

#include "plan.h"

/* The operands are checked, and have the input's rank. */
lw_status lw__variance(context *call, const view *x, const view *out, lw_axes axes, bool skip_nan,
                       double ddof);
lw_status lw__softmax(context *call, const view *x, const view *out, lw_axes axis);
/* `workspace` holds lw_topk_workspace_size bytes. */
lw_status lw__topk(context *call, const view operands[3], lw_axes axis, bool smallest,
                   pool workspace);

enum { MAX_BATCH_OPERANDS = 7, MAX_PASSES = 4, BATCH_BYTES = 2048 };

typedef struct batch {
  /* The caller's operands, cut to the batch, and after them the function's own buffers. */
  view operands[MAX_BATCH_OPERANDS];
  uint64_t addresses[MAX_BATCH_OPERANDS];
  size_t given_count;
  lw_axes axes;
  int64_t slice_stride[LW_MAX_RANK]; /* Numbers the batch's slices from 0. */
  size_t slice_count;
  lw_plan *passes[MAX_PASSES];
  size_t pass_count;
  void *job;
} batch;

/* `plan` is called for each shape of batch, and `run` for each batch. */
typedef struct batch_handlers {
  lw_status (*plan)(context *call, batch *slices);
  void (*run)(batch *slices);
} batch_handlers;

/* Operand 0 is the input. */
lw_status lw__run_batches(context *call, batch *slices, size_t most_slices,
                          batch_handlers handlers);

/* Makes operand `index` a buffer with `length` elements for each slice, `pitch` elements apart. */
void lw__batch_buffer(batch *slices, size_t index, lw_dtype dtype, void *data, size_t length,
                      size_t pitch);
/* Starts a pass over the shape of operand `index`. */
void lw__start_pass(graph *g, const context *call, const batch *slices, size_t index, lw_axes axes);
lw_status lw__add_pass(context *call, batch *slices, graph *g);
/* A `run` handler that runs the passes in order. */
void lw__run_passes(batch *slices);

#endif
