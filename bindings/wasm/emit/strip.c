/* Emits the body of a loop: its loads, maps, sums and stores for one strip. */
#include "emit/recipes.h"
#include "emit/writer.h"

/* The guard that the node can be skipped by. One from outside the loop is not worth its load. */
static node_id skipping_guard(const writer *w, const node *at) {
  return at->guard != NO_GUARD && is_member(w, at->guard) ? at->guard : NO_GUARD;
}

/* With `keeps_loads`, an operand is loaded once for all its users. Under a guard, that load would
 * not always happen. */
static void emit_node(const writer *w, size_t id, bool keeps_loads) {
  const node *at = &w->loop->g->nodes[id];
  lanes operands[3] = {{0}};
  for (size_t index = 0; index < at->arity; index++) {
    operands[index] = w->entries[at->operands[index]].value;
  }
  for (size_t index = 0; keeps_loads && index < at->arity; index++) {
    lanes *x = &w->entries[at->operands[index]].value;
    if (!x->is_mask && !lw__converts_operand(at, operands, index)) {
      operands[index] = *x = lw__in_register(*x);
    }
  }
  w->entries[id].value = lw__emit_map(w->loop->g, at, operands);
}

/* Emits the members from `first` on that share its guard, under one test. Returns the last. A
 * repair's local holds the draft unless they run. */
static size_t emit_guarded(const writer *w, size_t first, node_id guard) {
  const graph *g = w->loop->g;
  size_t last = first;
  for (size_t id = first; id <= w->loop->last && !is_repair(g, &g->nodes[last]); id++) {
    if (is_member(w, id) && g->nodes[id].guard != guard) {
      break;
    }
    last = is_member(w, id) ? id : last;
  }
  const node *end = &g->nodes[last];
  lanes repaired = {0};
  if (is_repair(g, end)) {
    lw__push_packed(w->entries[end->operands[2]].value);
    repaired = lw__keep_lanes(end->size, end->size);
  }
  const lanes mask = w->entries[guard].value;
  lw__get(mask.vector);
  if (lw__strip * mask.pitch < VECTOR) {
    /* Lanes past the strip hold anything. */
    uint8_t in_strip[VECTOR] = {0};
    memset(in_strip, UINT8_MAX, lw__strip * mask.pitch);
    lw__get_constant(in_strip);
    lw__put_simd(V_AND);
  }
  lw__put_simd(V_ANY_TRUE);
  lw__put_block(OP_IF);
  for (size_t id = first; id <= last; id++) {
    if (is_member(w, id)) {
      emit_node(w, id, false);
    }
  }
  if (repaired.pitch) {
    lw__get(w->entries[last].value.vector);
    lw__put_op(OP_LOCAL_SET, repaired.vector);
    w->entries[last].value = repaired;
  }
  lw__put(OP_END);
  return last;
}

static void emit_sum(const writer *w, size_t id, size_t first_element) {
  const node *at = &w->loop->g->nodes[id];
  const entry *e = &w->entries[id];
  const lanes in_memory = {.size = at->size, .memory = e->memory};
  const local total = e->totals + first_element / lw__strip;
  if (lw__strip == 1) {
    lw__push_packed(in_memory);
  } else {
    lw__get(total);
  }
  for (size_t index = 0; index < at->arity; index++) {
    lw__push_packed(w->entries[at->operands[index]].value);
  }
  lw__emit_add_term(at);
  if (lw__strip == 1) {
    lw__store_channels(e->memory, (const lanes[]){lw__keep_lanes(at->size, at->size)}, 1);
  } else {
    lw__put_op(OP_LOCAL_SET, total);
  }
}

static void emit_stores(const writer *w, size_t first_element) {
  /* A value may still be in memory that a store is about to overwrite. */
  for (size_t id = w->loop->first; id <= w->loop->last; id++) {
    entry *e = &w->entries[id];
    if (is_member(w, id) && e->memory.pointer && !is_sum(w, id)) {
      e->value = lw__in_register(e->value);
    }
  }
  for (size_t id = w->loop->first; id <= w->loop->last; id++) {
    const entry *e = &w->entries[id];
    if (!is_member(w, id) || !e->owns_pointer || is_sum(w, id)) {
      continue;
    }
    const size_t size = w->loop->g->nodes[id].size;
    lanes channels[MOST_GROUPED];
    for (size_t other = id; other <= w->loop->last; other++) {
      const entry *member = &w->entries[other];
      if (member->memory.pointer == e->memory.pointer) {
        channels[member->offset / size] = member->value;
      }
    }
    lw__store_channels(strip_of(e, first_element), channels, e->memory.bytes / size);
  }
}

static bool is_input(const writer *w, size_t id) {
  return w->entries[id].memory.pointer && !is_member(w, id);
}

static lanes input_at(const writer *w, size_t id, size_t first_element) {
  const entry *e = &w->entries[id];
  return (lanes){.size = w->loop->g->nodes[id].size,
                 .offset = e->offset,
                 .memory = strip_of(e, first_element)};
}

void lw__emit_row_start(const writer *w) {
  for (size_t id = 0; id < w->count; id++) {
    if (is_input(w, id) && w->entries[id].memory.step == 0) {
      w->entries[id].value = lw__in_register(input_at(w, id, 0));
    }
  }
}

void lw__emit_strip(const writer *w, size_t first_element) {
  const graph *g = w->loop->g;
  for (size_t id = 0; id < w->count; id++) {
    if (is_input(w, id) && w->entries[id].memory.step != 0) {
      w->entries[id].value = input_at(w, id, first_element);
    }
  }
  for (size_t id = w->loop->first; id <= w->loop->last; id++) {
    const node_id guard = skipping_guard(w, &g->nodes[id]);
    if (is_sum(w, id)) {
      emit_sum(w, id, first_element);
    } else if (is_member(w, id) && guard != NO_GUARD) {
      id = emit_guarded(w, id, guard);
    } else if (is_member(w, id)) {
      emit_node(w, id, true);
    }
  }
  emit_stores(w, first_element);
}
