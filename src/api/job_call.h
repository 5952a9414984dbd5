/* The way from a caller's tensors to a job. A function and its `_workspace_size` twin share one
 * static function, which begins the call, checks what is particular to it, and calls the driver. */
#ifndef LW_JOB_CALL_H
#define LW_JOB_CALL_H

#include "algorithms/job/job.h"
#include "api/expect.h"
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
lw_status lw__begin_job(job_call *call, const interface *names, const lw_tensor *const tensors[],
                        size_t input_count, size_t output_count, bool allows_in_place,
                        const lw_options *options);

/* For a call that needs a workspace of `size` bytes, and lacks it. */
lw_status lw__refuse_workspace(const job_call *call, size_t size);

/* Returns a driver's outcome, and reports it if the driver lacked memory. */
lw_status lw__end_job(const job_call *call, lw_status outcome);

/* What a `_workspace_size` function returns, given the outcome of a call that was measuring. */
size_t lw__workspace_size(const job_call *call, lw_status outcome);

#endif
