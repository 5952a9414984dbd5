#include "api/job_call.h"

#include "pool.h"

/* Stands for the data of a tensor that is only measured. Nothing is read there. */
#define NOWHERE ((uint64_t)UINTPTR_MAX / 2 + 1)

static fault view_to_measure(const lw_tensor *tensor, view *operand) {
  REQUIRE(tensor, LW_ERROR_NULL);
  lw_tensor placed = *tensor;
  placed.data = placed.data ? placed.data : pointer_to(NOWHERE);
  return lw__view_of(&placed, operand);
}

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

lw_status lw__begin_job(job_call *call, const lw_tensor *const tensors[], size_t input_count,
                        size_t output_count, bool allows_in_place, const lw_options *options) {
  const bool only_measures = call->job.only_measures;
  call->job = (job){
      .backend = lw__current_backend(), .operands = call->operands, .only_measures = only_measures};
  static const interface unnamed = {0};
  call->report = report_for(&unnamed, options && !only_measures ? options->error : NULL);
  call->options = options ? options : &lw__default_options;
  for (size_t index = 0; index < input_count + output_count; index++) {
    TRY(status_of(
        (only_measures ? view_to_measure : lw__view_of)(tensors[index], &call->operands[index])));
  }
  REQUIRE(!options || lw__has_valid_reserve(options), LW_ERROR_OPTION);
  for (size_t index = 0; index < output_count && !only_measures; index++) {
    TRY(status_of(lw__check_overlap(call->operands, input_count, call->operands + input_count,
                                    index, allows_in_place)));
  }
  choose_memory(call);
  return LW_OK;
}

size_t lw__workspace_size(const job_call *call, lw_status outcome) {
  const uint64_t claimed = call->job.claimed;
  if (outcome != LW_ERROR_WORKSPACE || claimed <= sizeof call->memory) {
    return 0;
  }
  return (size_t)MIN(claimed + MAX_VECTOR_BYTES, SIZE_MAX);
}

lw_status lw__check_same_storage(const view *out, const view *x) {
  if (x->dtype == LW_F32 && value_dtype(out) == LW_F32) {
    return LW_OK;
  }
  REQUIRE(out->dtype == x->dtype, LW_ERROR_DTYPE);
  REQUIRE(out->scale == x->scale && out->zero_point == x->zero_point, LW_ERROR_QUANTIZATION);
  return LW_OK;
}
