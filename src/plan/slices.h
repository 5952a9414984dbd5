/* The functions that take several passes over each slice. They keep what one pass tells the next
 * for a bounded batch of slices at a time. */
#ifndef LW_SLICES_H
#define LW_SLICES_H

#include "plan/plan.h"

enum { MAX_GIVEN = 3, MAX_BATCH_OPERANDS = 6, MAX_PASSES = 3, BATCH_BYTES = 2048 };

/* The batches of one shape: `count` of them along the cut axis, each `part` long, from `start`. */
typedef struct batch_run {
  int64_t start, part, count;
  size_t slice_count, pass_count;
  lw_plan *passes[MAX_PASSES];
} batch_run;

/* A planned call. A batch has the closest kept axes whole, part of the next, which is the cut axis,
 * and one index of each outer one. */
typedef struct batch_plan {
  void (*run)(struct batch_plan *plan, const batch_run *batches);
  void *job;
  /* The caller's operands, and after them the function's own buffers. */
  uint64_t addresses[MAX_BATCH_OPERANDS];
  size_t given_count;
  int rank; /* Of these two, which have the cut axis first. */
  int64_t length[LW_MAX_RANK];
  int64_t stride[LW_MAX_RANK][MAX_GIVEN];
  batch_run whole, rest;
} batch_plan;

/* The operands, the input first, are checked and have the input's rank. */
lw_status lw__plan_variance(context *call, const view operands[2], lw_axes axes, bool skip_nan,
                            double ddof, batch_plan **plan);
lw_status lw__plan_softmax(context *call, const view operands[2], lw_axes axis, batch_plan **plan);
/* Takes what lw_topk_workspace_size asks for from `workspace` or, if that is null, from the
 * scratch. */
lw_status lw__plan_topk(context *call, const view operands[3], lw_axes axis, bool smallest,
                        pool *workspace, batch_plan **plan);

void lw__run_batches(batch_plan *plan, const uint64_t addresses[]);

/* The rest is for those three functions. */

typedef struct batch_planner {
  context *call;
  batch_plan *plan;
  batch_run *batches;                /* Those being planned. */
  view operands[MAX_BATCH_OPERANDS]; /* Cut to one batch. */
  lw_axes axes;
  int64_t slice_stride[LW_MAX_RANK]; /* Numbers a batch's slices from 0. */
} batch_planner;

/* Makes a plan whose `run` runs the passes in order. False if there is no room. */
bool lw__start_batches(batch_planner *p, context *call, const view operands[], size_t count,
                       lw_axes axes);
/* Calls `plan_passes` for each shape of batch. */
lw_status lw__plan_batches(batch_planner *p, size_t most_slices, const void *job,
                           lw_status (*plan_passes)(batch_planner *p, const void *job));

/* Sets scratch aside for the whole call. */
INLINE void *keep_scratch(const batch_planner *p, size_t bytes) {
  return take(&p->call->scratch, bytes, MAX_VECTOR_BYTES);
}

/* Makes operand `index` a buffer with `length` elements for each slice, `pitch` elements apart. */
void lw__batch_buffer(batch_planner *p, size_t index, lw_dtype dtype, void *data, size_t length,
                      size_t pitch);
/* Starts a pass over the shape of operand `index`. */
void lw__start_pass(graph *g, const batch_planner *p, size_t index, lw_axes axes);
lw_status lw__add_pass(batch_planner *p, graph *g);

#endif
