/* Variance by the corrected two-pass method: the deviations from a rounded mean still sum to that
 * rounding error, which is then taken out. */
#include "graph/lower.h"
#include "plan/slices.h"
#include "status.h"

enum { INPUT, OUTPUT, MEAN, LEAST };

typedef struct variance_job {
  void *means, *least;
  bool skip_nan;
  double ddof;
} variance_job;

/* Float64 can't hold 64-bit integers, so they are measured from their slice's least. */
static bool needs_least(const view *x) { return x->dtype == LW_I64 || x->dtype == LW_U64; }

static lw_dtype real_dtype(const view *x) {
  return value_dtype(x) == LW_F16 || value_dtype(x) == LW_F32 ? LW_F32 : LW_F64;
}

static value real_terms(graph *g) {
  value x = lw__load(g, INPUT);
  if (needs_least(&g->operands[INPUT])) {
    x = seen_as(map2(g, KERNEL_SUB, x, lw__load(g, LEAST)), LW_U64);
  }
  return lw__convert(g, x, real_dtype(&g->operands[INPUT]));
}

static value variance_about_mean(graph *g, bool skip_nan, double ddof) {
  const value deviation = map2(g, KERNEL_SUB, real_terms(g), lw__load(g, MEAN));
  const lw_dtype dtype = deviation.dtype;
  const value squares = lw__sum(g, map2(g, KERNEL_MUL, deviation, deviation), skip_nan);
  const value drift = lw__sum(g, deviation, skip_nan);
  const value count = lw__term_count(g, deviation, skip_nan);
  const value excess = map2(g, KERNEL_MUL, drift, map2(g, KERNEL_DIV, drift, count));
  const value spread = map1(g, KERNEL_RELU, map2(g, KERNEL_SUB, squares, excess));
  const value freedom =
      map1(g, KERNEL_RELU, map2(g, KERNEL_SUB, count, lw__real_node(g, dtype, ddof)));
  /* This is 1, or NaN where no freedom is left. */
  const value defined = map2(g, KERNEL_DIV, freedom, freedom);
  return map2(g, KERNEL_MUL, map2(g, KERNEL_DIV, spread, freedom), defined);
}

static lw_status plan_passes(batch_planner *p, const void *shared) {
  const variance_job *job = shared;
  const view *x = &p->operands[INPUT];
  const bool skip_nan = job->skip_nan && is_float(value_dtype(x));
  lw__batch_buffer(p, MEAN, real_dtype(x), job->means, 1, 1);
  lw__batch_buffer(p, LEAST, x->dtype, job->least, 1, 1);
  graph g;
  if (needs_least(x)) {
    lw__start_pass(&g, p, INPUT, p->axes);
    const value terms = lw__load(&g, INPUT);
    lw__store(&g, LEAST, lw__lower_reduction(&g, LW_MIN, &terms, false, x->dtype));
    TRY(lw__add_pass(p, &g));
  }

  lw__start_pass(&g, p, INPUT, p->axes);
  const value terms = needs_least(x) ? real_terms(&g) : lw__load(&g, INPUT);
  lw__store(&g, MEAN, lw__lower_reduction(&g, LW_MEAN, &terms, skip_nan, real_dtype(x)));
  TRY(lw__add_pass(p, &g));

  lw__start_pass(&g, p, INPUT, p->axes);
  const value variance = variance_about_mean(&g, skip_nan, job->ddof);
  lw__store(&g, OUTPUT, lw__convert(&g, variance, value_dtype(&p->operands[OUTPUT])));
  return lw__add_pass(p, &g);
}

lw_status lw__plan_variance(context *call, const view operands[2], lw_axes axes, bool skip_nan,
                            double ddof, batch_plan **plan) {
  batch_planner p;
  REQUIRE(lw__start_batches(&p, call, operands, 2, axes), LW_ERROR_WORKSPACE);
  *plan = p.plan;
  char *buffers = keep_scratch(&p, 2 * BATCH_BYTES);
  const variance_job job = {buffers, buffers + BATCH_BYTES, skip_nan, ddof};
  return lw__plan_batches(&p, BATCH_BYTES / size_of(real_dtype(operands)), &job, plan_passes);
}
