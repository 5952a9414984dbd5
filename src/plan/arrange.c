/* Orders and merges a pass's dimensions. Only addressing changes: the terms of a float sum stay in
 * row-major order. */
#include "plan/planner.h"

enum { FEW_SLICES = 8 };

typedef struct axis_list {
  uint8_t axis[LW_MAX_RANK];
  int count;
} axis_list;

/* The axes of a set that are longer than 1, farthest first in `order` if that is given. */
static axis_list list_axes(const graph *g, lw_axes axes, const stream *order) {
  axis_list list = {.count = 0};
  for (int axis = 0; axis < g->shape.rank; axis++) {
    if (!has_axis(axes, axis) || g->shape.length[axis] == 1) {
      continue;
    }
    int at = list.count++;
    for (; order && at > 0 && is_farther(order->stride[axis], order->stride[list.axis[at - 1]]);
         at--) {
      list.axis[at] = list.axis[at - 1];
    }
    list.axis[at] = (uint8_t)axis;
  }
  return list;
}

static bool continues(const walk *w, int outer, int inner, int64_t inner_length) {
  EACH_STREAM(s, w) {
    if (s->stride[outer] != s->stride[inner] * inner_length) {
      return false;
    }
  }
  return true;
}

/* The axes after merging, where an inner one stands for those that it has joined. */
typedef struct merged_axes {
  int64_t length[LW_MAX_RANK];
  uint8_t outermost[LW_MAX_RANK];
} merged_axes;

/* Joins neighbours that every stream steps through as one. A flexible axis may be cut short, so no
 * outer one continues it. */
static void merge_axes(const walk *w, const graph *g, lw_axes flexible, axis_list *list,
                       merged_axes *merged) {
  int count = 0;
  for (int index = 0; index < list->count; index++) {
    const uint8_t axis = list->axis[index];
    merged->length[axis] = g->shape.length[axis];
    merged->outermost[axis] = axis;
    if (count && !has_axis(flexible, axis) &&
        continues(w, list->axis[count - 1], axis, merged->length[axis])) {
      const uint8_t outer = list->axis[--count];
      merged->length[axis] *= merged->length[outer];
      merged->outermost[axis] = merged->outermost[outer];
    }
    list->axis[count++] = axis;
  }
  list->count = count;
}

/* What a pass's reducers ask of its layout. */
typedef struct demands {
  size_t shortest_row; /* That all of them take by bands. */
  bool indexed, keeps_order, needs_rows, takes_any_layout;
} demands;

static size_t shortest_row_of(const backend *table, const node *at) {
  if (!lw__band_kernel(table, at->code, at->dtype)) {
    return SHORT_SLICE;
  }
  return is_indexed(at->code) ? shortest_searched_row(table) : SHORTEST_ROW;
}

static demands demands_of(const graph *g) {
  demands all = {0};
  EACH_NODE(at, g) {
    if (at->uses && at->kind == NODE_REDUCE) {
      all.shortest_row = MAX(all.shortest_row, shortest_row_of(g->backend, at));
      all.indexed |= is_indexed(at->code);
      all.takes_any_layout |= takes_whole_slices(at);
      all.keeps_order |= is_indexed(at->code) || is_ordered(at);
    }
    all.needs_rows |= at->uses && at->kind == NODE_ROUTINE;
  }
  return all;
}

static layout choose_layout(const pass *p, const graph *g, const stream *lead,
                            const axis_list *kept, const axis_list *reduced, const int64_t length[],
                            const demands *asked) {
  if (!kept->count || asked->needs_rows) {
    return LAYOUT_ROWS;
  }
  int64_t slices = 1;
  for (int index = 0; index < kept->count; index++) {
    slices *= length[kept->axis[index]];
  }
  if (p->slice_length < SHORT_SLICE && !asked->takes_any_layout) {
    const bool has_plain_rows = p->slice_length >= (int64_t)asked->shortest_row &&
                                reduced->count == 1 && lead->stride[reduced->axis[0]] == lead->size;
    return slices < FEW_SLICES || has_plain_rows ? LAYOUT_ROWS : LAYOUT_COLUMNS;
  }
  const int inner = kept->axis[kept->count - 1];
  const int64_t across = magnitude(lead->stride[inner]);
  const int64_t along = magnitude(lead->stride[reduced->axis[reduced->count - 1]]);
  /* A few columns of indices would leave lanes idle, so shuffles make rows of them. */
  const bool too_narrow = asked->indexed && length[inner] <= MOST_INTERLEAVED &&
                          length[inner] * lead->size < g->backend->vector_bytes;
  return across && across < along && !too_narrow ? LAYOUT_COLUMNS : LAYOUT_ROWS;
}

/* Renumbers the dimensions as `outer`, then `inner`. */
static void adopt(pass *p, const axis_list *outer, const axis_list *inner,
                  const merged_axes *merged) {
  walk *w = &p->blocks;
  uint8_t axis[LW_MAX_RANK];
  w->rank = outer->count + inner->count;
  for (int d = 0; d < w->rank; d++) {
    axis[d] = d < outer->count ? outer->axis[d] : inner->axis[d - outer->count];
    w->length[d] = merged->length[axis[d]];
    p->axis[d] = merged->outermost[axis[d]];
  }
  EACH_STREAM(s, w) {
    int64_t stride[LW_MAX_RANK] = {0};
    for (int d = 0; d < w->rank; d++) {
      stride[d] = s->stride[axis[d]];
    }
    memcpy(s->stride, stride, sizeof stride);
  }
  if (w->rank == 0) {
    w->rank = 1;
    w->length[0] = 1;
  }
}

void lw__arrange(pass *p, const graph *g, lw_axes flexible) {
  walk *w = &p->blocks;
  const demands asked = demands_of(g);

  /* The stream whose order in memory matters most. */
  const bool reduces = w->total_count > 0;
  const stream *lead = reduces ? lw__largest_input(w, &g->shape) : &w->streams[w->input_count];
  const lw_axes axes = reduces ? g->axes : 0;
  axis_list kept = list_axes(g, ~axes, lead);
  axis_list reduced = list_axes(g, axes, asked.keeps_order || asked.needs_rows ? NULL : lead);

  merged_axes merged;
  merge_axes(w, g, flexible, &kept, &merged);
  merge_axes(w, g, flexible, &reduced, &merged);
  p->slice_length = reduces ? g->slice_length : 1;
  if (reduces) {
    p->layout = choose_layout(p, g, lead, &kept, &reduced, merged.length, &asked);
  }
  if (p->layout == LAYOUT_COLUMNS) {
    adopt(p, &reduced, &kept, &merged);
    w->reduced = every_axis(reduced.count);
  } else {
    adopt(p, &kept, &reduced, &merged);
    w->reduced = every_axis(reduced.count) << kept.count;
  }
  for (int d = 0; d < kept.count + reduced.count; d++) {
    if (has_axis(flexible, p->axis[d])) {
      p->flexible |= LW_AXIS(d);
      p->scale[d] = w->length[d] / g->shape.length[p->axis[d]];
    }
  }
}
