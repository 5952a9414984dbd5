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

/* The lengths stay, so that the new passes serve all that the old ones did. */
static void adopt_data(request *planned, const request *given) {
  for (size_t index = 0; index < operand_count(given); index++) {
    view *old = &planned->operands[index];
    const view *next = &given->operands[index];
    old->address = next->address;
    old->anchor = next->anchor;
    if (has_unit_scale(old)) {
      old->scale = next->scale;
      old->zero_point = next->zero_point;
    }
  }
}

/* Sees that the passes serve `given`, to which the plan already points. */
static lw_status refit(lw_plan *bound, const request *given) {
  request *planned = &bound->planned;
  lw_axes *flexible = &bound->planning.flexible;
  const lw_axes changed = changed_axes(&planned->shape, &given->shape);
  if (!lw__covers(planned, given)) {
    const lw_axes kept = planned->shape.rank == given->shape.rank ? *flexible : 0;
    memcpy(planned->operands, given->operands, operand_count(given) * sizeof(view));
    planned->shape = given->shape;
    planned->axes = given->axes;
    *flexible = kept | changed | lw__likely_flexible(planned);
  } else if (bound->is_for_empty_slices || (changed & ~*flexible) ||
             !lw__suits_data(bound->passes, planned, given)) {
    adopt_data(planned, given);
    *flexible |= changed;
  } else {
    return LW_OK;
  }
  return lw__make_passes(bound);
}

/* Empty slices need other passes. The planned request stays, for the next binding to go back to. */
static lw_status plan_for_empty_slices(lw_plan *bound, const request *given, pool scratch) {
  context call = {
      .backend = bound->planning.backend, .memory = bound->planning.memory, .scratch = scratch};
  bound->is_for_empty_slices = true;
  return lw__plan_request(&call, given, &bound->passes);
}

lw_status lw_bind(lw_plan *plan, const lw_tensor *inputs, const lw_tensor *outputs,
                  const lw_options *options) {
  REQUIRE(!options || lw__has_valid_reserve(options), LW_ERROR_OPTION);
  report to = lw__program_report(NULL, inputs, outputs, options ? options->error : NULL);
  EXPECT_POINTER(&to, plan);
  to.input_count = plan->planned.input_count;

  request given = plan->planned;
  pool scratch = plan->planning.scratch;
  given.operands = TAKE(&scratch, view, operand_count(&given));
  TRY(lw__accept_tensors(&to, &given, scratch));
  TRY(lw__expect_data(&to, &given));
  lw__point_plan(plan, &given);
  if (!plan->has_slices) {
    return LW_OK;
  }
  return pass_on(&to, plan->terms.f64 > 0 ? refit(plan, &given)
                                          : plan_for_empty_slices(plan, &given, scratch));
}
