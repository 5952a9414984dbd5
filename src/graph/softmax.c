/* Softmax in three passes: the maximum, the sum of exp(x - maximum), and the scaling. */
#include "graph/lower.h"
#include "plan/slices.h"
#include "status.h"

enum { INPUT, OUTPUT, MAXIMUM, SCALE };

typedef struct softmax_job {
  void *maxima, *scales;
} softmax_job;

static lw_dtype real_dtype(const view *x) { return x->dtype == LW_F64 ? LW_F64 : LW_F32; }

static value weights(graph *g) {
  const value x = widen_half(g, lw__load(g, INPUT));
  return map1(g, KERNEL_EXP, map2(g, KERNEL_SUB, x, lw__load(g, MAXIMUM)));
}

static lw_status plan_passes(batch_planner *p, const void *shared) {
  const softmax_job *job = shared;
  const view *out = &p->operands[OUTPUT];
  const lw_dtype real = real_dtype(out);
  lw__batch_buffer(p, MAXIMUM, real, job->maxima, 1, 1);
  lw__batch_buffer(p, SCALE, real, job->scales, 1, 1);

  graph g;
  lw__start_pass(&g, p, INPUT, p->axes);
  lw__store(&g, MAXIMUM, lw__reduce_node(&g, REDUCER_MAX, widen_half(&g, lw__load(&g, INPUT))));
  TRY(lw__add_pass(p, &g));

  /* An output that would round the weights can't keep them for the last pass. */
  const bool keeps_weights = out->dtype == real;
  lw__start_pass(&g, p, INPUT, p->axes);
  if (keeps_weights) {
    lw__store(&g, OUTPUT, weights(&g));
  }
  lw__store(&g, SCALE, map1(&g, KERNEL_RECIPROCAL, lw__sum(&g, weights(&g), false)));
  TRY(lw__add_pass(p, &g));

  lw__start_pass(&g, p, INPUT, 0);
  const value unscaled = keeps_weights ? lw__load(&g, OUTPUT) : weights(&g);
  const value scaled = map2(&g, KERNEL_MUL, unscaled, lw__load(&g, SCALE));
  lw__store(&g, OUTPUT, lw__convert(&g, scaled, value_dtype(out)));
  return lw__add_pass(p, &g);
}

lw_status lw__plan_softmax(context *call, const view operands[2], lw_axes axis, batch_plan **plan) {
  batch_planner p;
  REQUIRE(lw__start_batches(&p, call, operands, 2, axis), LW_ERROR_WORKSPACE);
  *plan = p.plan;
  char *buffers = keep_scratch(&p, 2 * BATCH_BYTES);
  const softmax_job job = {buffers, buffers + BATCH_BYTES};
  return lw__plan_batches(&p, BATCH_BYTES / size_of(real_dtype(operands)), &job, plan_passes);
}
