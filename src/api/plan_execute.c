/* The public functions that run a plan, on one thread or in parts. */
#include "api/options.h"
#include "api/plan.h"
#include "parts/parts.h"

static size_t frame_bytes_of(const lw_plan *bound) {
  return round_up(room_in(&bound->planning.scratch), MAX_VECTOR_BYTES);
}

static uint64_t workspace_bytes(const lw_plan *bound, const lw_threads *threads) {
  if (!threads || threads->parts == 1) {
    return 0;
  }
  return (uint64_t)threads->parts * (frame_bytes_of(bound) + SUBTOTAL_BYTES) + MAX_VECTOR_BYTES;
}

static plan_run run_of(const lw_plan *bound) {
  pool scratch = bound->planning.scratch;
  plan_run run = new_run(bound->passes, bound->operands, take(&scratch, 0, MAX_VECTOR_BYTES));
  run.terms = &bound->terms;
  return run;
}

void lw__execute(const lw_plan *bound, const lw_options *options, uint64_t least_work) {
  if (!bound->has_slices) {
    return;
  }
  const plan_run run = run_of(bound);
  if (!options || !workspace_bytes(bound, options->threads)) {
    lw__run_batches(&run, bound->shape.length, 0, 0);
    return;
  }
  pool workspace = pool_of(options->workspace, options->workspace_size);
  const team workers = {options->threads, take(&workspace, 0, MAX_VECTOR_BYTES),
                        frame_bytes_of(bound), least_work};
  lw__run_in_parts(&run, bound->shape.length, &workers);
}

static lw_status check_arguments(report *to, const lw_plan *plan, const lw_options *options) {
  static const interface names = {.function = "lw_execute_with"};
  TRY(begin_report(to, &names, options));
  EXPECT_POINTER(to, plan);
  return options ? lw__check_threads(to, options) : LW_OK;
}

size_t lw_execute_workspace_size(const lw_plan *plan, const lw_options *options) {
  report to;
  if (!options || check_arguments(&to, plan, options) != LW_OK) {
    return 0;
  }
  return (size_t)MIN(workspace_bytes(plan, options->threads), SIZE_MAX);
}

lw_status lw_execute_with(lw_plan *plan, const lw_options *options) {
  report to;
  TRY(check_arguments(&to, plan, options));
  EXPECT(&to, plan->has_data, LW_ERROR_NULL, NO_OPERAND,
         "the plan was made for tensors with no data, and lw_bind has given it none");
  const uint64_t needed = options ? workspace_bytes(plan, options->threads) : 0;
  EXPECT(&to, !needed || (options->workspace && options->workspace_size >= needed),
         LW_ERROR_WORKSPACE, NO_OPERAND,
         "options->workspace has {size} bytes, but these threads need {limit}",
         .size = options->workspace ? options->workspace_size : 0, .limit = (int64_t)needed);
  lw__execute(plan, options, LEAST_WORK);
  return LW_OK;
}

lw_status lw_execute(lw_plan *plan) {
  REQUIRE(plan && plan->has_data, LW_ERROR_NULL);
  lw__execute(plan, NULL, LEAST_WORK);
  return LW_OK;
}
