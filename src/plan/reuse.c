#include "plan/reuse.h"

#include "graph/unroll.h"

enum { LONG_AXIS = 256 };

/* Of those with the call's rank. An output always has it. */
static const view *largest_operand(const request *r) {
  const view *largest = &r->operands[r->input_count];
  for (const view *at = r->operands; at < r->operands + operand_count(r); at++) {
    if (at->shape.rank == r->shape.rank &&
        lw__count(&at->shape, LW_ALL_AXES) > lw__count(&largest->shape, LW_ALL_AXES)) {
      largest = at;
    }
  }
  return largest;
}

lw_axes lw__likely_flexible(const request *r) {
  const int64_t *length = r->shape.length;
  const view *largest = largest_operand(r);
  const int64_t *stride = largest->stride;
  int outermost = -1;
  int longest = -1;
  for (int axis = 0; axis < r->shape.rank; axis++) {
    if (length[axis] > MOST_CHANNELS &&
        (outermost < 0 || magnitude(stride[axis]) > magnitude(stride[outermost]))) {
      outermost = axis;
    }
    if (!largest->anchor && length[axis] >= LONG_AXIS &&
        (longest < 0 || length[axis] > length[longest])) {
      longest = axis;
    }
  }
  lw_axes flexible = 0;
  for (int axis = 0; axis < r->shape.rank; axis++) {
    /* The rows of a slice are summed fastest as one. */
    const bool is_within_slice =
        has_axis(r->axes, axis) && lw__count(&r->shape, r->axes & every_axis(axis)) > 1;
    flexible |= (axis == outermost || axis == longest) && !is_within_slice ? LW_AXIS(axis) : 0;
  }
  return flexible;
}

/* Whether the code and the addressing for one operand serve another, within a call's new shape. */
static bool is_like(const view *planned, const view *given, const shape *whole) {
  bool like = given->dtype == planned->dtype && value_dtype(given) == value_dtype(planned) &&
              given->shape.rank == planned->shape.rank;
  const int missing = whole->rank - given->shape.rank;
  for (int axis = MAX(-missing, 0); like && axis < given->shape.rank; axis++) {
    like = whole->length[missing + axis] <= 1 ||
           (given->stride[axis] == planned->stride[axis] &&
            (given->shape.length[axis] == 1) == (planned->shape.length[axis] == 1));
  }
  return like;
}

/* An operand that was broadcast or reduced is whole once those axes have length 1. It may then be
 * in place, which the passes don't allow for. */
static bool is_newly_in_place(const request *planned, const request *given) {
  const int64_t whole = lw__count(&planned->shape, LW_ALL_AXES);
  for (size_t out = given->input_count; out < operand_count(given); out++) {
    for (size_t in = 0; in < given->input_count; in++) {
      if (given->operands[in].address == given->operands[out].address &&
          (lw__count(&planned->operands[in].shape, LW_ALL_AXES) != whole ||
           lw__count(&planned->operands[out].shape, LW_ALL_AXES) != whole)) {
        return true;
      }
    }
  }
  return false;
}

bool lw__covers(const request *planned, const request *given) {
  bool covered = given->shape.rank == planned->shape.rank;
  for (int axis = 0; covered && axis < given->shape.rank; axis++) {
    covered = given->shape.length[axis] <= planned->shape.length[axis];
  }
  for (size_t index = 0; covered && index < operand_count(given); index++) {
    covered = is_like(&planned->operands[index], &given->operands[index], &given->shape);
  }
  /* Slices that are too long for 32-bit indices and totals are lowered in other ways. */
  const int64_t terms = lw__count(&given->shape, given->axes);
  const int64_t planned_terms = lw__count(&planned->shape, planned->axes);
  return covered && (terms == planned_terms || planned_terms <= INT32_MAX) &&
         !is_newly_in_place(planned, given);
}

/* Groups must still lie side by side. A channel that had no address may now have neighbours. */
static bool suits_groups(const walk *w, const view planned[], const view given[]) {
  bool suits = true;
  EACH_STREAM(s, w) {
    const stream *leader = &w->streams[s->leader];
    if (s != leader) {
      suits &= given[s->at].address + (uint64_t)(s->offset - leader->offset) ==
               given[leader->at].address + (uint64_t)s->channel * s->size;
    } else if (s->area == AREA_OPERAND &&
               (int64_t)record_bytes(s) < magnitude(s->stride[w->rank - 1])) {
      suits &= planned[s->at].anchor != 0;
    }
  }
  return suits;
}

bool lw__suits_data(const plan *p, const request *planned, const request *given) {
  bool suits = true;
  for (size_t index = 0; index < operand_count(given); index++) {
    suits &= has_unit_scale(&given->operands[index]) || !has_unit_scale(&planned->operands[index]);
  }
  for (const pass *one = p->passes; one < p->passes + p->pass_count; one++) {
    suits &= suits_groups(&one->blocks, planned->operands, given->operands);
  }
  return suits;
}
