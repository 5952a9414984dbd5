/* Orders and merges a plan's dimensions. Only addressing changes: the terms of a float sum stay in
 * row-major order. */
#include "plan/plan.h"

enum { FEW_SLICES = 8 };

typedef struct dimension_list {
  uint8_t axis[LW_MAX_RANK];
  int count;
} dimension_list;

/* The stream whose order in memory matters most: an element-wise output, or the largest input. */
static const stream *leading_stream(const lw_plan *plan, const graph *g) {
  if (!plan->late.output_count) {
    return plan->early.outputs;
  }
  const stream *lead = plan->streams;
  int64_t most = 0;
  for (const stream *s = plan->streams; s < plan->streams + plan->input_count; s++) {
    lw_axes moving = 0;
    for (int axis = 0; axis < g->shape.rank; axis++) {
      moving |= s->stride[axis] ? LW_AXIS(axis) : 0;
    }
    if (lw__count(&g->shape, moving) > most) {
      most = lw__count(&g->shape, moving);
      lead = s;
    }
  }
  return lead;
}

/* The axes of a set that are longer than 1, with the widest stride of `order` first if it is given.
 */
static dimension_list list_axes(const graph *g, lw_axes axes, const stream *order) {
  dimension_list list = {.count = 0};
  for (int axis = 0; axis < g->shape.rank; axis++) {
    if (!has_axis(axes, axis) || g->shape.length[axis] == 1) {
      continue;
    }
    int at = list.count++;
    /* Taking 1 away wraps a stride of 0 to the widest of all. */
    for (; order && at > 0 &&
           (uint64_t)magnitude(order->stride[list.axis[at - 1]]) - 1 <
               (uint64_t)magnitude(order->stride[axis]) - 1;
         at--) {
      list.axis[at] = list.axis[at - 1];
    }
    list.axis[at] = (uint8_t)axis;
  }
  return list;
}

static bool continues(const lw_plan *plan, int outer, int inner, int64_t inner_length) {
  for (const stream *s = plan->streams; s < plan->streams + plan->stream_count; s++) {
    if (s->stride[outer] != s->stride[inner] * inner_length) {
      return false;
    }
  }
  return true;
}

/* Joins neighbours that every stream steps through as one. The inner axis stands for both. */
static void merge_axes(const lw_plan *plan, dimension_list *list, int64_t length[]) {
  int count = 0;
  for (int index = 0; index < list->count; index++) {
    const uint8_t axis = list->axis[index];
    if (count && continues(plan, list->axis[count - 1], axis, length[axis])) {
      length[axis] *= length[list->axis[--count]];
    }
    list->axis[count++] = axis;
  }
  list->count = count;
}

static layout choose_layout(const lw_plan *plan, const stream *lead, const dimension_list *kept,
                            const dimension_list *reduced, const int64_t length[], bool indexed) {
  if (!kept->count) {
    return LAYOUT_ROWS;
  }
  int64_t slices = 1;
  for (int index = 0; index < kept->count; index++) {
    slices *= length[kept->axis[index]];
  }
  if (plan->slice_length < SHORT_SLICE) {
    return slices >= FEW_SLICES || !reduced->count ? LAYOUT_COLUMNS : LAYOUT_ROWS;
  }
  const int inner = kept->axis[kept->count - 1];
  const int64_t across = magnitude(lead->stride[inner]);
  const int64_t along = magnitude(lead->stride[reduced->axis[reduced->count - 1]]);
  /* A few columns of indices would leave lanes idle, so shuffles make rows of them. */
  const bool too_narrow = indexed && length[inner] <= MOST_INTERLEAVED;
  return across && across < along && !too_narrow ? LAYOUT_COLUMNS : LAYOUT_ROWS;
}

/* Renumbers the dimensions as `outer`, then `inner`. */
static void adopt(lw_plan *plan, const dimension_list *outer, const dimension_list *inner,
                  const int64_t length[]) {
  uint8_t axis[LW_MAX_RANK];
  plan->rank = outer->count + inner->count;
  for (int d = 0; d < plan->rank; d++) {
    axis[d] = d < outer->count ? outer->axis[d] : inner->axis[d - outer->count];
    plan->length[d] = length[axis[d]];
  }
  for (stream *s = plan->streams; s < plan->streams + plan->stream_count; s++) {
    int64_t stride[LW_MAX_RANK] = {0};
    for (int d = 0; d < plan->rank; d++) {
      stride[d] = s->stride[axis[d]];
    }
    memcpy(s->stride, stride, sizeof stride);
  }
  if (plan->rank == 0) {
    plan->rank = 1;
    plan->length[0] = 1;
  }
}

void lw__arrange(lw_plan *plan, const graph *g) {
  bool reduces = false;
  bool indexed = false;
  bool keeps_order = false;
  for (const node *at = g->nodes; at < g->nodes + g->count; at++) {
    if (at->uses && at->kind == NODE_REDUCE) {
      reduces = true;
      indexed |= is_indexed(at->code);
      keeps_order |= is_indexed(at->code) || is_ordered(at);
    }
  }
  shape lengths = g->shape;
  const lw_axes kept_axes = ~g->axes;
  if (!g->output_count || lw__count(&lengths, kept_axes) == 0) {
    plan->rank = 1;
    return; /* The one dimension has length 0. */
  }

  /* Empty slices have no reducers: their results are constants, spread over the kept axes. */
  const stream *lead = leading_stream(plan, g);
  dimension_list kept = list_axes(g, kept_axes, lead);
  dimension_list reduced = list_axes(g, reduces ? g->axes : 0, keeps_order ? NULL : lead);
  merge_axes(plan, &kept, lengths.length);
  merge_axes(plan, &reduced, lengths.length);
  plan->slice_length = reduces ? g->slice_length : 1;
  if (reduces) {
    plan->layout = choose_layout(plan, lead, &kept, &reduced, lengths.length, indexed);
  }
  if (plan->layout == LAYOUT_COLUMNS) {
    adopt(plan, &reduced, &kept, lengths.length);
    plan->reduced = every_axis(reduced.count);
  } else {
    adopt(plan, &kept, &reduced, lengths.length);
    plan->reduced = every_axis(reduced.count) << kept.count;
  }
}
