/* The way from a caller's tensors to a job. A function and its `_workspace_size` twin share one
 * static function, which begins the call, checks what is particular to it, and calls the driver. */
#ifndef LW_JOB_CALL_H
#define LW_JOB_CALL_H

#include "algorithms/job/job.h"
#include "api/options.h"

enum { MOST_JOB_OPERANDS = 4 };

typedef struct job_call {
  job job;
  view operands[MOST_JOB_OPERANDS];
  report report;
  const lw_options *options; /* Never null. */
  _Alignas(MAX_VECTOR_BYTES) char memory[LEAST_ROOM];
} job_call;

INLINE job_call *running(job_call *call) {
  call->job.only_measures = false;
  return call;
}

INLINE job_call *measuring(job_call *call) {
  call->job.only_measures = true;
  return call;
}

/* Checks the options and the tensors, which are the inputs and then the outputs, and how they
 * overlap. The job gets the workspace, if that has more room than the stack. */
lw_status lw__begin_job(job_call *call, const lw_tensor *const tensors[], size_t input_count,
                        size_t output_count, bool allows_in_place, const lw_options *options);

/* What a `_workspace_size` function returns, given the outcome of a call that was measuring. */
size_t lw__workspace_size(const job_call *call, lw_status outcome);

/* A function that only moves elements keeps their dtype and quantisation, or quantises float32. */
lw_status lw__check_same_storage(const view *out, const view *x);

#endif
