/* Unrolls short axes into channels. Each value becomes one for each index of those axes, so that a
 * reduction along them, or a broadcast, is plain element-wise work on the other axes. */
#include "graph/unroll.h"

enum {
  LEAST_RECORDS = 32, /* With fewer, the longer graph costs more to plan than it saves. */
  MOST_NODES = 2048,
};

static bool is_operand(const node *at) { return at->uses && at->place.area == AREA_OPERAND; }

/* Planes that are only reduced need no help: a column kernel reads them where they lie. */
static lw_axes reduced_axes_to_unroll(const graph *g) {
  bool gains = false;
  EACH_NODE(at, g) {
    if (at->uses && takes_slices(at) &&
        (at->kind == NODE_ROUTINE || is_indexed(at->code) || takes_whole_slices(at))) {
      return 0;
    }
    if (at->uses && at->extent == EXTENT_TERMS) {
      gains |= at->kind == NODE_MAP ||
               lw__closest_axis(g, at, g->axes) == lw__closest_axis(g, at, LW_ALL_AXES);
    }
  }
  return gains && g->slice_length <= MOST_CHANNELS ? g->axes : 0;
}

/* An operand such as RGB in RGBA keeps a short axis from merging with the next. One that is
 * broadcast along either doesn't count, since spreading it is cheaper than splitting the rest. And
 * unless splits are done in registers, one with whole records is best left as it is. */
static bool gains_by_channels(const graph *g, int axis, int next, bool splits_cheaply) {
  bool is_broken = false;
  bool has_whole_records = false;
  EACH_NODE(at, g) {
    const int64_t within = is_operand(at) ? lw__stride_along(g, at, axis) : 0;
    const int64_t between = is_operand(at) ? lw__stride_along(g, at, next) : 0;
    if (within && between) {
      const bool merges = between == within * g->shape.length[axis];
      has_whole_records |= merges;
      is_broken |= !merges;
    }
  }
  return is_broken && (splits_cheaply || !has_whole_records);
}

static lw_axes elementwise_axis_to_unroll(const graph *g, bool splits_cheaply) {
  EACH_NODE(at, g) {
    const int axis = is_operand(at) ? lw__closest_axis(g, at, LW_ALL_AXES) : -1;
    if (axis >= 0 && g->shape.length[axis] <= MOST_CHANNELS) {
      const int next = lw__closest_axis(g, at, ~LW_AXIS(axis));
      if (next >= 0 && g->shape.length[next] > MOST_CHANNELS &&
          gains_by_channels(g, axis, next, splits_cheaply)) {
        return LW_AXIS(axis);
      }
    }
  }
  return 0;
}

static lw_axes axes_to_unroll(const graph *g, bool splits_cheaply) {
  bool reduces = false;
  EACH_NODE(at, g) { reduces |= at->uses && takes_slices(at); }
  if (g->count > MOST_NODES || g->slice_length == 0) {
    return 0;
  }
  const lw_axes axes =
      reduces ? reduced_axes_to_unroll(g) : elementwise_axis_to_unroll(g, splits_cheaply);
  return lw__count(&g->shape, ~axes) >= LEAST_RECORDS && !(axes & g->flexible) ? axes : 0;
}

typedef struct unroller {
  const graph *rolled;
  graph *g;
  lw_axes axes;
  size_t channels;
  node_id (*twins)[MOST_CHANNELS];
} unroller;

/* Where a channel of an operand starts. Channels count in row-major order. */
static place place_of_channel(const unroller *u, const node *at, size_t channel) {
  const shape *whole = &u->rolled->shape;
  place where = at->place;
  for (int axis = whole->rank - 1; axis >= 0 && where.area == AREA_OPERAND; axis--) {
    if (has_axis(u->axes, axis)) {
      const size_t length = (size_t)whole->length[axis];
      where.offset +=
          (int64_t)(channel % length) * lw__stride_along(u->rolled, at, axis) * at->size;
      channel /= length;
    }
  }
  return where;
}

static value combine(graph *g, reducer_id reducer, value a, value b) {
  static const uint8_t kernels[] = {
      [REDUCER_SUM] = KERNEL_ADD,
      [REDUCER_PROD] = KERNEL_MUL,
      [REDUCER_MIN] = KERNEL_MINIMUM,
      [REDUCER_MAX] = KERNEL_MAXIMUM,
      [REDUCER_MIN_NUMBER] = KERNEL_MINIMUM,
      [REDUCER_MAX_NUMBER] = KERNEL_MAXIMUM,
  };
  if (reducer == REDUCER_MIN_NUMBER || reducer == REDUCER_MAX_NUMBER) {
    const value number = lw__map2(g, KERNEL_REPLACE_NAN, a, b);
    b = lw__map2(g, KERNEL_REPLACE_NAN, b, a);
    a = number;
  }
  return lw__map2(g, kernels[reducer], a, b);
}

/* Folds by halves, which is the order of a short sum. */
static node_id fold_channels(const unroller *u, const node *at) {
  value terms[MOST_CHANNELS] = {{0}};
  for (size_t channel = 0; channel < u->channels; channel++) {
    terms[channel] = (value){u->twins[at->operands[0]][channel], at->dtype};
  }
  for (size_t half = MOST_CHANNELS / 2; half; half /= 2) {
    for (size_t low = 0; low < half && low + half < u->channels; low++) {
      terms[low] = combine(u->g, at->code, terms[low], terms[low + half]);
    }
  }
  return terms[0].id;
}

/* A map of the terms had no guard, since a guarded pass computed it. Now it takes its operands'. */
static node_id guard_for(const unroller *u, const node *at) {
  node_id guard = at->guard == NO_GUARD ? NO_GUARD : u->twins[at->guard][0];
  for (size_t index = 0; index < at->arity; index++) {
    const node *operand = &u->g->nodes[u->twins[at->operands[index]][0]];
    guard = guard == NO_GUARD && !is_repair(u->g, operand) ? operand->guard : guard;
  }
  return guard;
}

static node_id twin_of(const unroller *u, const node *at, size_t channel) {
  if (at->kind == NODE_REDUCE) {
    return fold_channels(u, at);
  }
  if (at->kind == NODE_MAP && at->code == KERNEL_COPY) {
    return u->twins[at->operands[0]][channel];
  }
  node twin = *at;
  twin.place = at->kind == NODE_LOAD ? place_of_channel(u, at, channel) : (place){0};
  twin.extent = EXTENT_SLICES;
  for (size_t index = 0; index < at->arity; index++) {
    twin.operands[index] = u->twins[at->operands[index]][channel];
  }
  return lw__share_node(u->g, twin, integer_dtype(at->size, false)).id;
}

static void unroll_node(const unroller *u, const node *at, node_id twins[]) {
  const size_t different = at->extent == EXTENT_TERMS ? u->channels : 1;
  u->g->guard = guard_for(u, at);
  for (size_t channel = 0; channel < u->channels; channel++) {
    twins[channel] = channel < different ? twin_of(u, at, channel) : twins[0];
  }
  for (size_t channel = 0; is_stored(at) && channel < different; channel++) {
    lw__append_store(u->g, twins[channel], place_of_channel(u, at, channel));
  }
}

bool lw__unroll(graph *g, const graph *rolled, bool splits_cheaply) {
  unroller u = {.rolled = rolled, .g = g, .axes = axes_to_unroll(rolled, splits_cheaply)};
  pool scratch = scratch_after(rolled);
  u.channels = (size_t)lw__count(&rolled->shape, u.axes);
  u.twins = take(&scratch, rolled->count * sizeof *u.twins, _Alignof(node_id));
  if (!u.axes || !u.twins) {
    return false;
  }
  *g = *rolled;
  lw__start_graph(g, scratch);
  g->axes = 0;
  g->slice_length = 1;
  for (int axis = 0; axis < g->shape.rank; axis++) {
    g->shape.length[axis] = has_axis(u.axes, axis) ? 1 : g->shape.length[axis];
  }
  for (size_t id = 0; id < rolled->count && g->capacity; id++) {
    if (rolled->nodes[id].uses) {
      unroll_node(&u, &rolled->nodes[id], u.twins[id]);
    }
  }
  lw__merge_stores(g);
  return g->capacity && !g->overflowed;
}
