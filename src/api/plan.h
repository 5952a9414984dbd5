/* A caller's plan: passes that serve any tensors like those that it was made for, and the tensors
 * that it is now bound to. */
#ifndef LW_API_PLAN_H
#define LW_API_PLAN_H

#include "api/program.h"
#include "run/run.h"

struct lw_plan {
  request planned;  /* Its views are the largest that the passes take. */
  context planning; /* Its pools are as they were before the passes were made. */
  const plan *passes;
  bool is_for_empty_slices; /* The passes are, and not for `planned`. */

  binding *operands;
  shape shape;
  slice_terms terms;
  bool has_data, has_slices;
};

/* Reads and checks the report's tensors, as the operands of `r`. One with no data is checked as if
 * it lay apart from all others. */
lw_status lw__accept_tensors(const report *to, request *r, pool scratch);
lw_status lw__expect_data(const report *to, const request *checked);

/* Makes the passes for `planned`. */
lw_status lw__make_passes(lw_plan *made);
/* Binds the operands of a checked request, which the passes must serve. */
void lw__point_plan(lw_plan *made, const request *r);

/* Runs a plan that has data. The caller has checked the options, which may be null. A part has at
 * least `least_work`, as parts/parts.h counts it. */
void lw__execute(const lw_plan *bound, const lw_options *options, uint64_t least_work);

#endif
