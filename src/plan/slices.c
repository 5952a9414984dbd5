#include "plan/slices.h"

#include "status.h"

enum { CACHED_TERMS = 8192 };

/* The kept axes of `x`, the closest in memory first. Returns how many there are. */
static int kept_axes(const view *x, lw_axes axes, int kept[]) {
  int count = 0;
  for (int axis = x->shape.rank - 1; axis >= 0; axis--) {
    if (has_axis(axes, axis) || x->shape.length[axis] == 1) {
      continue;
    }
    int at = count++;
    for (; at > 0 && magnitude(x->stride[kept[at - 1]]) > magnitude(x->stride[axis]); at--) {
      kept[at] = kept[at - 1];
    }
    kept[at] = axis;
  }
  return count;
}

/* Slices that are rows are best taken a few at a time, so that later passes find them in the cache.
 */
static size_t batch_limit(const view *x, lw_axes axes, int closest_kept, size_t most_slices) {
  for (int axis = 0; axis < x->shape.rank; axis++) {
    if (has_axis(axes, axis) && x->shape.length[axis] > 1 &&
        magnitude(x->stride[axis]) < magnitude(x->stride[closest_kept])) {
      return MIN(most_slices, (size_t)(CACHED_TERMS / MAX(lw__count(&x->shape, axes), 1)) + 1);
    }
  }
  return most_slices;
}

static void run_passes(batch_plan *plan, const batch_run *batches) {
  for (size_t pass = 0; pass < batches->pass_count; pass++) {
    lw__run(batches->passes[pass], plan->addresses);
  }
}

bool lw__start_batches(batch_planner *p, context *call, const view operands[], size_t count,
                       lw_axes axes) {
  *p = (batch_planner){.call = call, .plan = TAKE(&call->memory, batch_plan, 1), .axes = axes};
  memcpy(p->operands, operands, count * sizeof *operands);
  if (p->plan) {
    *p->plan = (batch_plan){.run = run_passes, .given_count = count};
  }
  return p->plan;
}

/* Gives a kept axis its length in a batch. */
static void cut_axis(batch_planner *p, int axis, int64_t length) {
  p->slice_stride[axis] = (int64_t)p->batches->slice_count;
  p->batches->slice_count *= (size_t)length;
  for (size_t operand = 0; operand < p->plan->given_count; operand++) {
    p->operands[operand].shape.length[axis] = length;
  }
}

lw_status lw__plan_batches(batch_planner *p, size_t most_slices, const void *job,
                           lw_status (*plan_passes)(batch_planner *p, const void *job)) {
  REQUIRE(!p->call->scratch.exhausted, LW_ERROR_WORKSPACE);
  if (lw__count(&p->operands[1].shape, LW_ALL_AXES) == 0) {
    return LW_OK;
  }
  batch_plan *plan = p->plan;
  const shape whole = p->operands[0].shape;
  int kept[LW_MAX_RANK];
  const int kept_count = kept_axes(p->operands, p->axes, kept);
  int64_t room = kept_count ? (int64_t)batch_limit(p->operands, p->axes, kept[0], most_slices) : 1;
  int cut = 0;
  for (; cut < kept_count && whole.length[kept[cut]] <= room; cut++) {
    room /= whole.length[kept[cut]];
  }
  plan->rank = kept_count - cut;
  for (int d = 0; d < plan->rank; d++) {
    plan->length[d] = whole.length[kept[cut + d]];
    for (size_t operand = 0; operand < plan->given_count; operand++) {
      const view *given = &p->operands[operand];
      plan->stride[d][operand] = given->stride[kept[cut + d]] * (int64_t)size_of(given->dtype);
    }
  }

  /* A round part leaves the kernels no tails. */
  const int64_t part = room > SUM_LANES ? room & -SUM_LANES : room;
  const int64_t length = plan->rank ? plan->length[0] : part;
  plan->whole = (batch_run){.part = part, .count = length / part};
  plan->rest =
      (batch_run){.start = length / part * part, .part = length % part, .count = length % part > 0};
  for (int is_rest = 0; is_rest <= plan->rest.count; is_rest++) {
    p->batches = is_rest ? &plan->rest : &plan->whole;
    p->batches->slice_count = 1;
    for (int index = 0; index < kept_count; index++) {
      cut_axis(p, kept[index],
               index < cut    ? whole.length[kept[index]]
               : index == cut ? p->batches->part
                              : 1);
    }
    TRY(plan_passes(p, job));
  }
  return LW_OK;
}

static void run_all(batch_plan *plan, const batch_run *batches, const uint64_t addresses[]) {
  int64_t index[LW_MAX_RANK] = {batches->start};
  const int64_t end = batches->start + batches->count * batches->part;
  for (bool more = batches->count > 0; more;) {
    for (size_t operand = 0; operand < plan->given_count; operand++) {
      plan->addresses[operand] = addresses[operand];
      for (int d = 0; d < plan->rank; d++) {
        plan->addresses[operand] += (uint64_t)(index[d] * plan->stride[d][operand]);
      }
    }
    plan->run(plan, batches);
    index[0] += batches->part;
    more = index[0] < end;
    for (int d = 1; d < plan->rank && !more; d++) {
      index[d - 1] = d == 1 ? batches->start : 0;
      more = ++index[d] < plan->length[d];
    }
  }
}

void lw__run_batches(batch_plan *plan, const uint64_t addresses[]) {
  run_all(plan, &plan->whole, addresses);
  run_all(plan, &plan->rest, addresses);
}

void lw__batch_buffer(batch_planner *p, size_t index, lw_dtype dtype, void *data, size_t length,
                      size_t pitch) {
  view *buffer = &p->operands[index];
  *buffer = (view){.address = (uintptr_t)data, .dtype = dtype, .shape = p->operands[0].shape};
  for (int axis = 0; axis < buffer->shape.rank; axis++) {
    const bool along = has_axis(p->axes, axis);
    buffer->shape.length[axis] = along ? (int64_t)length : buffer->shape.length[axis];
    buffer->stride[axis] = (int64_t)pitch * (along ? 1 : p->slice_stride[axis] * (int64_t)length);
  }
  p->plan->addresses[index] = buffer->address;
}

void lw__start_pass(graph *g, const batch_planner *p, size_t index, lw_axes axes) {
  lw__start_graph(g, p->call, p->operands, &p->operands[index].shape, axes);
}

lw_status lw__add_pass(batch_planner *p, graph *g) {
  return lw__plan(p->call, g, &p->batches->passes[p->batches->pass_count++]);
}
