/* Softmax in three passes: the maximum, the sum of exp(x - maximum), and the scaling. */
#include "lower.h"
#include "slices.h"
#include "status.h"

enum { INPUT, OUTPUT, MAXIMUM, SCALE };

typedef struct softmax_job {
  uint64_t maxima[BATCH_BYTES / 8], scales[BATCH_BYTES / 8];
} softmax_job;

static lw_dtype real_dtype(const view *x) { return x->dtype == LW_F64 ? LW_F64 : LW_F32; }

static value weights(graph *g) {
  const value x = widen_half(g, lw__load(g, INPUT));
  return map1(g, KERNEL_EXP, map2(g, KERNEL_SUB, x, lw__load(g, MAXIMUM)));
}

static lw_status plan_passes(context *call, batch *slices) {
  softmax_job *job = slices->job;
  const view *out = &slices->operands[OUTPUT];
  const lw_dtype real = real_dtype(out);
  lw__batch_buffer(slices, MAXIMUM, real, job->maxima, 1, 1);
  lw__batch_buffer(slices, SCALE, real, job->scales, 1, 1);

  graph g;
  lw__start_pass(&g, call, slices, INPUT, slices->axes);
  lw__store(&g, MAXIMUM, lw__reduce_node(&g, REDUCER_MAX, widen_half(&g, lw__load(&g, INPUT))));
  TRY(lw__add_pass(call, slices, &g));

  /* An output that would round the weights can't keep them for the last pass. */
  const bool keeps_weights = out->dtype == real;
  lw__start_pass(&g, call, slices, INPUT, slices->axes);
  if (keeps_weights) {
    lw__store(&g, OUTPUT, weights(&g));
  }
  lw__store(&g, SCALE, map1(&g, KERNEL_RECIPROCAL, lw__sum(&g, weights(&g), false)));
  TRY(lw__add_pass(call, slices, &g));

  lw__start_pass(&g, call, slices, INPUT, 0);
  const value unscaled = keeps_weights ? lw__load(&g, OUTPUT) : weights(&g);
  const value scaled = map2(&g, KERNEL_MUL, unscaled, lw__load(&g, SCALE));
  lw__store(&g, OUTPUT, lw__convert(&g, scaled, value_dtype(out)));
  return lw__add_pass(call, slices, &g);
}

lw_status lw__softmax(context *call, const view *x, const view *out, lw_axes axis) {
  softmax_job job;
  batch slices = {.operands = {*x, *out}, .given_count = 2, .axes = axis, .job = &job};
  return lw__run_batches(call, &slices, BATCH_BYTES / size_of(real_dtype(x)),
                         (batch_handlers){plan_passes, lw__run_passes});
}
