/* A reducer goes in the first pass over the terms that has all it needs, and a map of reduced
 * values in the first pass over the slices. A map of the terms belongs to no pass: each one that
 * needs it computes it, unless park.c has kept it. */
#include "graph/cut_notes.h"

pass_id lw__find_pass(cut *c, size_t from, pass_kind kind) {
  size_t pass = from;
  while (pass < c->pass_count &&
         (c->passes[pass].extent != kind.extent || c->passes[pass].guard != kind.guard)) {
    pass++;
  }
  if (pass == c->pass_count) {
    c->passes[c->pass_count++] = kind;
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
    notes->pass =
        lw__find_pass(c, from, (pass_kind){at->guard, maps_slices ? EXTENT_SLICES : EXTENT_TERMS});
    notes->ready = notes->pass + 1;
  } else if (is_stored(at)) {
    notes->pass = lw__find_pass(c, from, (pass_kind){NO_GUARD, at->extent});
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
    node *last_operand = &g->nodes[at->operands[2]];
    if (at->kind == NODE_FIELD) {
      const place *state = &g->nodes[at->operands[0]].place;
      at->place =
          (place){state->at + at->place.at, state->slice_bytes, at->place.pitch, state->area};
    } else if (at->place.area == AREA_CARRIED && !at->is_draft) {
      at->place.at = round_up(used, MAX_VECTOR_BYTES);
      used = (size_t)at->place.at + slices * at->place.slice_bytes;
    }
    /* If its passes are skipped, a repair's place must hold the draft. */
    if (at->uses && at->arity == 3 && last_operand->is_draft) {
      last_operand->place = at->place;
    }
  }
  return lw__park_values(c, terms, used, spare_bytes);
}

void lw__extract_pass(const cut *c, pass_id pass, graph *part) {
  const graph *g = c->whole;
  *part = *g;
  lw__start_graph(part, c->scratch);
  for (size_t id = 0; id < g->count; id++) {
    c->notes[id].is_wanted = c->notes[id].pass == pass && is_stored(&g->nodes[id]);
  }
  for (size_t id = g->count; id-- > 0;) {
    const node *at = &g->nodes[id];
    const bool is_computed = c->notes[id].is_wanted && c->notes[id].pass >= pass;
    for (size_t index = 0; is_computed && index < at->arity; index++) {
      c->notes[at->operands[index]].is_wanted = true;
    }
  }
  for (size_t id = 0; id < g->count; id++) {
    node_notes *notes = &c->notes[id];
    if (!notes->is_wanted) {
      continue;
    }
    node twin = g->nodes[id];
    if (notes->pass < pass) {
      twin = (node){.place = twin.place, .kind = NODE_LOAD, .size = twin.size};
    } else if (notes->pass > pass && twin.kind != NODE_LOAD) {
      twin.place.area = AREA_NONE;
    }
    for (size_t index = 0; index < twin.arity; index++) {
      twin.operands[index] = c->notes[twin.operands[index]].twin;
    }
    notes->twin = lw__append_node(part, &twin);
  }
}
