#include "graph/graph.h"

void lw__start_graph(graph *g, pool scratch) {
  take(&scratch, 0, _Alignof(node));
  g->capacity = room_in(&scratch) / sizeof(node);
  g->nodes = (node *)scratch.next;
  g->count = 0;
  g->overflowed = false;
  g->guard = NO_GUARD;
}

node_id lw__append_node(graph *g, const node *added) {
  if (g->count == MIN(g->capacity, UINT16_MAX)) {
    g->overflowed = true;
    return 0;
  }
  g->nodes[g->count] = *added;
  return (node_id)g->count++;
}

node_id lw__append_store(graph *g, node_id source, place target) {
  const node *stored = &g->nodes[source];
  return lw__append_node(g, &(node){.place = target,
                                    .operands = {source},
                                    .kind = NODE_MAP,
                                    .arity = 1,
                                    .extent = stored->extent,
                                    .code = KERNEL_COPY,
                                    .dtype = (uint8_t)integer_dtype(stored->size, false),
                                    .size = stored->size});
}

static bool same_node(const node *a, const node *b) {
  return a->operands[0] == b->operands[0] && a->code == b->code && a->place.at == b->place.at &&
         a->operands[1] == b->operands[1] && a->operands[2] == b->operands[2] &&
         a->kind == b->kind && a->dtype == b->dtype && a->place.area == b->place.area &&
         a->place.offset == b->place.offset && a->guard == b->guard && a->is_draft == b->is_draft &&
         a->routine == b->routine && a->ddof == b->ddof;
}

value lw__share_node(graph *g, node wanted, lw_dtype result) {
  wanted.size = (uint8_t)size_of(result);
  wanted.guard = wanted.extent == EXTENT_SLICES ? g->guard : NO_GUARD;
  for (size_t id = wanted.operands[0]; id < g->count; id++) {
    if (same_node(&g->nodes[id], &wanted)) {
      return (value){(node_id)id, (uint8_t)result};
    }
  }
  return (value){lw__append_node(g, &wanted), (uint8_t)result};
}

/* A slice of one term is not reduced, so then every operand has an element for each term. */
static bool has_terms(const graph *g, const view *input) {
  const int missing = g->shape.rank - input->shape.rank;
  return g->slice_length == 1 ||
         (missing >= 0 && lw__count(&input->shape, g->axes >> missing) != 1);
}

value lw__load_node(graph *g, area from, size_t operand) {
  const view *source = &g->operands[operand];
  const bool is_data = from == AREA_OPERAND;
  const node added = {.place = {.at = operand, .area = (uint8_t)from},
                      .extent = is_data && has_terms(g, source) ? EXTENT_TERMS : EXTENT_ANY};
  return lw__share_node(g, added, is_data ? source->dtype : LW_F32);
}

value lw__integer_node(graph *g, lw_dtype dtype, uint64_t integer) {
  const uint64_t mask = highest_of(integer_dtype(size_of(dtype), false));
  const place constant = {.at = (integer & mask) * (UINT64_MAX / mask), .area = AREA_CONSTANT};
  return lw__share_node(g, (node){.place = constant, .dtype = (uint8_t)dtype}, dtype);
}

value lw__real_node(graph *g, lw_dtype dtype, double real) {
  const uint64_t bits = dtype == LW_F32 ? repeated(&(float){(float)real}, 4) : repeated(&real, 8);
  return lw__integer_node(g, dtype, bits);
}

value lw__map_node(graph *g, kernel_id kernel, lw_dtype dtype, lw_dtype result, size_t arity,
                   const value operands[]) {
  node added = {
      .kind = NODE_MAP, .code = (uint8_t)kernel, .dtype = (uint8_t)dtype, .arity = (uint8_t)arity};
  for (size_t index = 0; index < arity; index++) {
    added.operands[index] = operands[index].id;
    added.extent = MAX(added.extent, g->nodes[operands[index].id].extent);
  }
  return lw__share_node(g, added, result);
}

value lw__map1(graph *g, kernel_id kernel, value x) {
  return lw__map_node(g, kernel, x.dtype, x.dtype, 1, &x);
}

value lw__map2(graph *g, kernel_id kernel, value a, value b) {
  return lw__map_node(g, kernel, a.dtype, a.dtype, 2, (const value[]){a, b});
}

static node over_slices(node_kind kind, unsigned code, value terms) {
  return (node){.operands = {terms.id},
                .kind = (uint8_t)kind,
                .arity = 1,
                .extent = EXTENT_SLICES,
                .code = (uint8_t)code,
                .dtype = terms.dtype};
}

value lw__reduce_node(graph *g, reducer_id reducer, value terms) {
  const lw_dtype index = integer_dtype(size_of(terms.dtype), false);
  if (g->slice_length == 1) {
    return is_indexed(reducer) ? lw__integer_node(g, index, 0) : terms;
  }
  return lw__share_node(g, over_slices(NODE_REDUCE, reducer, terms),
                        is_indexed(reducer) ? index : (lw_dtype)terms.dtype);
}

value lw__variance_node(graph *g, value terms, uint8_t ddof) {
  node added = over_slices(NODE_REDUCE, REDUCER_VARIANCE, terms);
  added.ddof = ddof;
  return lw__share_node(g, added, terms.dtype == LW_F32 ? LW_F32 : LW_F64);
}

value lw__routine_node(graph *g, routine *run, size_t state_bytes, value terms, lw_dtype result) {
  node state = over_slices(NODE_ROUTINE, 0, terms);
  state.routine = run;
  state.place.slice_bytes = state_bytes;
  const node field = {.operands = {lw__share_node(g, state, LW_U8).id},
                      .kind = NODE_FIELD,
                      .arity = 1,
                      .extent = EXTENT_SLICES};
  return lw__share_node(g, field, result);
}

int64_t lw__stride_along(const graph *g, const node *at, int axis) {
  const view *operand = &g->operands[at->place.at];
  const int own = axis - (g->shape.rank - operand->shape.rank);
  return own >= 0 && operand->shape.length[own] > 1 ? operand->stride[own] : 0;
}

int lw__closest_axis(const graph *g, const node *at, lw_axes axes) {
  int closest = -1;
  for (int axis = 0; axis < g->shape.rank; axis++) {
    const int64_t distance = magnitude(lw__stride_along(g, at, axis));
    if (has_axis(axes, axis) && distance &&
        (closest < 0 || distance <= magnitude(lw__stride_along(g, at, closest)))) {
      closest = axis;
    }
  }
  return closest;
}

bool lw__has_columns(const graph *g) {
  bool has_columns = false;
  EACH_NODE(at, g) {
    if (at->kind == NODE_LOAD && at->extent == EXTENT_TERMS) {
      const int closest = lw__closest_axis(g, at, LW_ALL_AXES);
      has_columns |= closest >= 0 && !has_axis(g->axes, closest);
    }
  }
  return has_columns;
}

void lw__count_uses(graph *g) {
  EACH_NODE(at, g) { at->uses = is_stored(at); }
  for (size_t id = g->count; id-- > 0;) {
    const node *user = &g->nodes[id];
    for (size_t index = 0; user->uses && index < user->arity; index++) {
      g->nodes[user->operands[index]].uses++;
    }
  }
}
