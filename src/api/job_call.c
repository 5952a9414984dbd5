#include "api/job_call.h"

#include "pool.h"

static void choose_memory(job_call *call) {
  job *j = &call->job;
  j->memory = call->memory;
  j->room = sizeof call->memory;
  if (!j->only_measures && call->options->workspace &&
      call->options->workspace_size >= j->room + MAX_VECTOR_BYTES) {
    pool workspace = pool_of(call->options->workspace, call->options->workspace_size);
    j->memory = take(&workspace, 0, MAX_VECTOR_BYTES);
    j->room = room_in(&workspace);
  }
}

lw_status lw__begin_job(job_call *call, const interface *names, const lw_tensor *const tensors[],
                        size_t input_count, size_t output_count, bool allows_in_place,
                        const lw_options *options) {
  const bool only_measures = call->job.only_measures;
  call->job = (job){
      .backend = lw__current_backend(), .operands = call->operands, .only_measures = only_measures};
  call->options = options ? options : &lw__default_options;
  TRY(begin_report(&call->report, names, options));
  add_tensors(&call->report, tensors, input_count, output_count);
  for (size_t index = 0; index < input_count + output_count; index++) {
    view *read = &call->operands[index];
    TRY(only_measures ? read_outline(&call->report, index, tensors[index], read)
                      : read_tensor(&call->report, index, tensors[index], read));
  }
  for (size_t index = 0; index < output_count && !only_measures; index++) {
    const fault found = lw__check_overlap(call->operands, input_count, call->operands + input_count,
                                          index, allows_in_place);
    if (found) {
      lw__refuse_overlap(&call->report, place_of(found), other_place_of(found), allows_in_place);
      return LW_ERROR_OVERLAP;
    }
  }
  choose_memory(call);
  return LW_OK;
}

lw_status lw__refuse_workspace(const job_call *call, size_t size) {
  const lw_options *options = call->options;
  const char *words =
      options->workspace ? "needs {size} bytes of workspace, but options->workspace_size is {given}"
                         : "needs {size} bytes of workspace, but options->workspace is null";
  return REFUSE(&call->report, LW_ERROR_WORKSPACE, NO_OPERAND, words, .size = size,
                .given = (int64_t)options->workspace_size);
}

lw_status lw__end_job(const job_call *call, lw_status outcome) {
  if (outcome != LW_ERROR_WORKSPACE) {
    return pass_on(&call->report, outcome);
  }
  return call->job.only_measures ? outcome
                                 : lw__refuse_workspace(call, lw__workspace_size(call, outcome));
}

size_t lw__workspace_size(const job_call *call, lw_status outcome) {
  const uint64_t claimed = call->job.claimed;
  if (outcome != LW_ERROR_WORKSPACE || claimed <= sizeof call->memory) {
    return 0;
  }
  return (size_t)MIN(claimed + MAX_VECTOR_BYTES, SIZE_MAX);
}
