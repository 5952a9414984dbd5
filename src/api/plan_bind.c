/* Points a plan at other tensors, and makes its passes again only if they can't serve them. */
#include "api/call.h"
#include "api/plan.h"
#include "plan/reuse.h"

lw_status lw__accept_tensors(const report *to, request *r, pool scratch) {
  EXPECT(to, to->inputs[0], LW_ERROR_NULL, NO_OPERAND, "inputs is null");
  EXPECT(to, to->outputs[0], LW_ERROR_NULL, NO_OPERAND, "outputs is null");
  for (size_t index = 0; index < operand_count(r); index++) {
    view *read = &r->operands[index];
    TRY(read_outline(to, index, tensor_of(to, index), read));
    read->host = read->anchor ? 0 : (uint16_t)(index + 1); /* No two hosts' arrays overlap. */
  }
  TRY(accept_request(to, r, scratch));
  for (size_t index = 0; index < operand_count(r); index++) {
    r->operands[index].host = 0;
  }
  return LW_OK;
}

static bool lacks_data(const view *operand) {
  return !operand->anchor && lw__count(&operand->shape, LW_ALL_AXES) > 0;
}

lw_status lw__expect_data(const report *to, const request *checked) {
  for (size_t index = 0; index < operand_count(checked); index++) {
    if (lacks_data(&checked->operands[index])) {
      view discarded;
      return read_tensor(to, index, tensor_of(to, index), &discarded);
    }
  }
  return LW_OK;
}

void lw__point_plan(lw_plan *made, const request *r) {
  made->shape = r->shape;
  const double terms = (double)lw__count(&r->shape, r->axes);
  made->terms = (slice_terms){terms, (float)terms};
  made->has_slices = lw__count(&r->shape, ~r->axes) > 0;
  made->has_data = true;
  for (size_t index = 0; index < operand_count(r); index++) {
    made->operands[index] = binding_of(&r->operands[index]);
    made->has_data &= !lacks_data(&r->operands[index]);
  }
}

static lw_axes changed_axes(const shape *before, const shape *after) {
  lw_axes changed = 0;
  for (int axis = 0; before->rank == after->rank && axis < after->rank; axis++) {
    changed |= before->length[axis] != after->length[axis] ? LW_AXIS(axis) : 0;
  }
  return changed;
}

/* Sees that the passes serve `given`, to which the plan already points. */
static lw_status refit(lw_plan *bound, const request *given) {
  request *planned = &bound->planned;
  lw_axes *flexible = &bound->planning.flexible;
  const lw_axes changed = changed_axes(&planned->shape, &given->shape);
  if (!lw__covers(planned, given)) {
    memcpy(planned->operands, given->operands, operand_count(given) * sizeof(view));
    planned->shape = given->shape;
    planned->axes = given->axes;
    *flexible = lw__likely_flexible(planned) | changed;
    return lw__make_passes(bound);
  }
  if (!(changed & ~*flexible) && lw__keeps_groups(bound->passes, bound->operands)) {
    return LW_OK;
  }
  /* The lengths stay, so that the new passes serve all that the old ones did. */
  for (size_t index = 0; index < operand_count(given); index++) {
    planned->operands[index].address = given->operands[index].address;
    planned->operands[index].anchor = given->operands[index].anchor;
  }
  *flexible |= changed;
  return lw__make_passes(bound);
}

lw_status lw_bind(lw_plan *plan, const lw_tensor *inputs, const lw_tensor *outputs,
                  const lw_options *options) {
  report to;
  TRY(begin_report(&to, NULL, options));
  to = lw__program_report(NULL, inputs, outputs, to.error);
  EXPECT_POINTER(&to, plan);
  to.input_count = plan->planned.input_count;

  request given = plan->planned;
  pool scratch = plan->planning.scratch;
  given.operands = TAKE(&scratch, view, operand_count(&given));
  TRY(lw__accept_tensors(&to, &given, scratch));
  TRY(lw__expect_data(&to, &given));
  lw__point_plan(plan, &given);
  return plan->has_slices ? pass_on(&to, refit(plan, &given)) : LW_OK;
}
