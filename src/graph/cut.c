/* A reducer goes in the first pass over the terms that has all it needs, and a map of reduced
 * values in the first pass over the slices. A map of the terms belongs to no pass: each one that
 * needs it computes it, unless park.c has kept it. */
#include "graph/cut_notes.h"

pass_id lw__find_pass(cut *c, size_t from, node_id guard, extent size) {
  size_t pass = from;
  while (pass < c->pass_count &&
         (c->passes[pass].extent != size || c->passes[pass].guard != guard)) {
    pass++;
  }
  if (pass == c->pass_count) {
    c->passes[c->pass_count++] = (pass_kind){guard, (uint8_t)size, UINT16_MAX, 0};
  }
  return (pass_id)pass;
}

static void assign_pass(cut *c, const node *at, node_notes *notes) {
  const graph *g = c->whole;
  const bool maps_slices = at->kind == NODE_MAP && at->extent == EXTENT_SLICES;
  size_t from = at->guard == NO_GUARD ? 0 : c->notes[at->guard].ready;
  for (size_t index = 0; index < at->arity; index++) {
    const node_notes *operand = &c->notes[at->operands[index]];
    const bool may_share = maps_slices && g->nodes[at->operands[index]].extent == EXTENT_SLICES;
    from = MAX(from, may_share ? operand->pass : operand->ready);
  }
  *notes = (node_notes){.pass = NO_PASS, .ready = (pass_id)from};
  if (at->kind == NODE_FIELD) {
    notes->pass = c->notes[at->operands[0]].pass;
  } else if (at->extent == EXTENT_SLICES) {
    notes->pass = lw__find_pass(c, from, at->guard, maps_slices ? EXTENT_SLICES : EXTENT_TERMS);
    notes->ready = notes->pass + 1;
  } else if (is_stored(at)) {
    notes->pass = lw__find_pass(c, from, NO_GUARD, at->extent);
  }
}

/* Marks the values of slices that `user` takes from an earlier pass. One that is a result is loaded
 * from its output. */
static void carry_operands(cut *c, const node *user, pass_id pass) {
  for (size_t index = 0; index < user->arity; index++) {
    node *operand = &c->whole->nodes[user->operands[index]];
    if (operand->extent == EXTENT_SLICES && operand->kind != NODE_FIELD && !is_stored(operand) &&
        (user->kind == NODE_FIELD || c->notes[user->operands[index]].pass != pass)) {
      operand->place.area = AREA_CARRIED;
      if (operand->kind != NODE_ROUTINE) {
        operand->place.slice_bytes = operand->size;
      }
      c->slice_bytes += operand->is_draft ? 0 : operand->place.slice_bytes;
    }
  }
}

bool lw__cut(cut *c, graph *whole) {
  /* Parking may add a store for each result. */
  const size_t most_nodes = whole->count + LW_MAX_RESULTS;
  *c = (cut){.whole = whole, .scratch = scratch_after(whole)};
  TAKE(&c->scratch, node, LW_MAX_RESULTS);
  c->notes = TAKE(&c->scratch, node_notes, most_nodes);
  c->passes = TAKE(&c->scratch, pass_kind, most_nodes);
  if (c->scratch.exhausted || most_nodes >= UINT16_MAX) {
    return false;
  }
  EACH_NODE(at, whole) {
    node_notes *notes = &c->notes[at - whole->nodes];
    *notes = (node_notes){.pass = NO_PASS};
    if (at->uses) {
      assign_pass(c, at, notes);
      carry_operands(c, at, notes->pass);
    }
  }
  size_t readings = 0;
  for (const pass_kind *pass = c->passes; pass < c->passes + c->pass_count; pass++) {
    readings += pass->extent == EXTENT_TERMS && pass->guard == NO_GUARD;
  }
  c->rereads = readings > 1;
  return true;
}

size_t lw__place_values(cut *c, size_t slices, uint64_t terms, size_t spare_bytes) {
  graph *g = c->whole;
  size_t used = 0;
  EACH_NODE(at, g) {
    if (at->kind == NODE_FIELD) {
      at->place = g->nodes[at->operands[0]].place;
    } else if (at->place.area == AREA_CARRIED && !at->is_draft) {
      at->place.at = round_up(used, MAX_VECTOR_BYTES);
      used = (size_t)at->place.at + slices * at->place.slice_bytes;
    }
    /* If its passes are skipped, a repair's place must hold the draft. */
    if (at->uses && is_repair(g, at)) {
      g->nodes[at->operands[2]].place = at->place;
    }
  }
  used = lw__park_values(c, terms, used, spare_bytes);
  for (size_t id = 0; id < g->count; id++) {
    c->notes[id].wanted_by = NO_PASS;
    if (is_stored(&g->nodes[id])) {
      pass_kind *pass = &c->passes[c->notes[id].pass];
      pass->first_stored = MIN(pass->first_stored, (node_id)id);
      pass->last_stored = (node_id)id;
    }
  }
  return used;
}

/* Says that a pass needs a node. One that it only has to load goes into its graph at once. Returns
 * whether the pass has to compute it. */
static bool want(const cut *c, pass_id pass, node_id id, graph *part) {
  const node *at = &c->whole->nodes[id];
  node_notes *notes = &c->notes[id];
  const bool is_loaded = at->kind == NODE_LOAD || notes->pass < pass;
  if (is_loaded && notes->wanted_by != pass) {
    notes->twin = lw__append_node(part, &(node){.place = at->place, .size = at->size});
  }
  notes->wanted_by = pass;
  return !is_loaded;
}

static bool is_computed_by(const cut *c, pass_id pass, size_t id) {
  const node *at = &c->whole->nodes[id];
  const node_notes *notes = &c->notes[id];
  return notes->pass == pass
             ? at->kind != NODE_FIELD
             : notes->pass > pass && notes->wanted_by == pass && at->kind != NODE_LOAD;
}

void lw__extract_pass(const cut *c, pass_id pass, graph *part) {
  const graph *g = c->whole;
  *part = *g;
  lw__start_graph(part, c->scratch);
  const size_t last = c->passes[pass].last_stored;
  size_t first = c->passes[pass].first_stored;
  for (size_t id = last + 1; id-- > first;) {
    const node *at = &g->nodes[id];
    for (size_t index = 0; index < at->arity && is_computed_by(c, pass, id); index++) {
      if (want(c, pass, at->operands[index], part)) {
        first = MIN(first, at->operands[index]);
      }
    }
  }
  for (size_t id = first; id <= last; id++) {
    if (is_computed_by(c, pass, id)) {
      node twin = g->nodes[id];
      twin.guard = NO_GUARD;
      twin.place.area = c->notes[id].pass == pass ? twin.place.area : AREA_NONE;
      for (size_t index = 0; index < twin.arity; index++) {
        twin.operands[index] = c->notes[twin.operands[index]].twin;
      }
      c->notes[id].twin = lw__append_node(part, &twin);
    }
  }
}
