#include "graph/graph.h"

void lw__start_graph(graph *g, const context *call, const view *operands, const shape *whole,
                     lw_axes axes) {
  pool scratch = call->scratch;
  g->backend = call->backend;
  g->capacity = MIN(room_in(&scratch) / sizeof(node) - 1, UINT16_MAX);
  g->nodes = TAKE(&scratch, node, g->capacity);
  g->count = 0;
  g->overflowed = false;
  g->operands = operands;
  g->output_count = 0;
  g->shape = *whole;
  g->axes = axes;
  g->slice_length = lw__count(whole, axes);
}

static node_id append(graph *g, node added) {
  if (g->count == g->capacity) {
    g->overflowed = true;
    return 0;
  }
  g->nodes[g->count] = added;
  return (node_id)g->count++;
}

static bool same_node(const node *a, const node *b) {
  return a->operands[0] == b->operands[0] && a->operands[1] == b->operands[1] &&
         a->operands[2] == b->operands[2] && a->kind == b->kind && a->code == b->code &&
         a->dtype == b->dtype && a->bits == b->bits && a->reduced == b->reduced;
}

static value share(graph *g, node wanted, lw_dtype result) {
  wanted.size = (uint8_t)size_of(result);
  for (size_t index = 0; index < wanted.arity; index++) {
    wanted.reduced |= g->nodes[wanted.operands[index]].reduced;
  }
  for (size_t id = wanted.operands[0]; id < g->count; id++) {
    if (same_node(&g->nodes[id], &wanted)) {
      return (value){(node_id)id, (uint8_t)result};
    }
  }
  return (value){append(g, wanted), (uint8_t)result};
}

value lw__input_node(graph *g, size_t operand) {
  return share(g, (node){.kind = NODE_INPUT, .bits = operand}, g->operands[operand].dtype);
}

value lw__integer_node(graph *g, lw_dtype dtype, uint64_t integer) {
  const uint64_t mask = highest_of(integer_dtype(size_of(dtype), false));
  const uint64_t bits = (integer & mask) * (UINT64_MAX / mask);
  return share(g, (node){.kind = NODE_CONSTANT, .dtype = (uint8_t)dtype, .bits = bits}, dtype);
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
  }
  return share(g, added, result);
}

value lw__reduce_node(graph *g, reducer_id reducer, value terms) {
  const node added = {.kind = NODE_REDUCE,
                      .code = (uint8_t)reducer,
                      .dtype = terms.dtype,
                      .arity = 1,
                      .operands = {terms.id},
                      .reduced = true};
  return share(g, added,
               is_indexed(reducer) ? integer_dtype(size_of(terms.dtype), false)
                                   : (lw_dtype)terms.dtype);
}

/* Each output needs a kernel of its own to write it. */
void lw__add_output(graph *g, size_t operand, value result) {
  bool needs_copy = g->nodes[result.id].kind < NODE_MAP;
  for (size_t index = 0; index < g->output_count; index++) {
    needs_copy |= g->results[index] == result.id;
  }
  if (needs_copy) {
    const size_t size = size_of(result.dtype);
    result.id = append(g, (node){.kind = NODE_MAP,
                                 .code = KERNEL_COPY,
                                 .dtype = (uint8_t)integer_dtype(size, false),
                                 .size = (uint8_t)size,
                                 .arity = 1,
                                 .operands = {result.id},
                                 .reduced = g->nodes[result.id].reduced});
  }
  g->outputs[g->output_count] = (uint16_t)operand;
  g->results[g->output_count++] = result.id;
}

void lw__count_uses(graph *g) {
  for (size_t id = 0; id < g->count; id++) {
    g->nodes[id].uses = 0;
  }
  for (size_t index = 0; index < g->output_count; index++) {
    g->nodes[g->results[index]].uses++;
  }
  for (size_t id = g->count; id-- > 0;) {
    const node *user = &g->nodes[id];
    for (size_t index = 0; user->uses && index < user->arity; index++) {
      g->nodes[user->operands[index]].uses++;
    }
  }
}
