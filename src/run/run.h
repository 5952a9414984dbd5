/* Runs plans. */
#ifndef LW_RUN_H
#define LW_RUN_H

#include "run/pass.h"

/* `operands` is indexed as the request's were. `frame` is aligned to MAX_VECTOR_BYTES, and holds
 * nothing between runs. */
void lw__run(const plan *p, const binding operands[], char *frame);

/* The length of a slice, in both dtypes that a step may load it in. */
typedef struct slice_terms {
  double f64;
  float f32;
} slice_terms;

typedef struct plan_run plan_run;

/* Takes a batch of these lengths through one pass. The operands start at the batch. */
typedef void pass_runner(const plan_run *run, const pass *p, const binding operands[],
                         const int64_t batch_length[]);

/* The same in steps, for a run with other lengths than the plan's, or in parts. */
struct plan_run {
  const plan *plan;
  const binding *operands;
  char *frame;
  char *carried; /* The frame that holds what the passes carry and park. */
  pass_runner *run_pass;
  const slice_terms *terms; /* Only if a reduced axis is flexible. */
};

pass_runner lw__run_pass;

INLINE plan_run new_run(const plan *p, const binding operands[], char *frame) {
  return (plan_run){.plan = p,
                    .operands = operands,
                    .frame = frame,
                    .carried = frame + p->carried_offset,
                    .run_pass = lw__run_pass};
}

/* Runs the part of the call's shape that has these lengths, from index `first` of `axis` on. */
void lw__run_batches(const plan_run *run, const int64_t length[], int axis, int64_t first);

/* Readies `run` for the first block of a batch. */
void lw__start_pass(pass_run *run, const plan_run *outer, const pass *p, const binding operands[],
                    const int64_t batch_length[]);

#endif
