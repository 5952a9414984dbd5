/* Works out, for the blocks of a pass, which values are uniform, how long each lives, and which
 * streams kernels can use where they lie. */
#include "plan/planner.h"

/* Reducers are fed after all the steps. */
enum { READ_BY_REDUCER = UINT16_MAX };

static bool is_still_in_block(const walk *w, const stream *s) {
  for (int d = 0; d < w->rank; d++) {
    if (w->tile[d] > 1 && s->stride[d]) {
      return false;
    }
  }
  return s->channels == 1;
}

bool lw__is_dense(const pass *p, const stream *s, lw_axes dimensions) {
  const walk *w = &p->blocks;
  int64_t expected = s->size;
  for (int d = w->rank - 1; d >= 0; d--) {
    if (has_axis(dimensions, d) && w->tile[d] > 1) {
      if (s->stride[d] != expected || !expected) {
        return false;
      }
      const bool is_always_whole = w->tile[d] == w->length[d] && !has_axis(p->flexible, d);
      expected = is_always_whole ? expected * w->length[d] : 0;
    }
  }
  return true;
}

static void find_uniform_values(pass *p, const graph *g, assignment nodes[], bool is_cramped) {
  p->slot_count = 0;
  for (size_t id = 0; id < g->count; id++) {
    const node *at = &g->nodes[id];
    nodes[id] = (assignment){.stream = nodes[id].stream,
                             .position = (node_id)id,
                             .slot = (uint16_t)p->slot_count,
                             .needs_block = is_stored(at)};
    p->slot_count += at->uses ? 1 + takes_slices(at) : 0;
    for (size_t index = 0; at->uses && takes_slices(at) && index < at->arity; index++) {
      nodes[at->operands[index]].needs_block = true;
    }
  }
  EACH_NODE(at, g) {
    assignment *own = &nodes[at - g->nodes];
    own->is_uniform = at->uses && !own->needs_block && !is_cramped &&
                      (at->kind == NODE_MAP || is_still_in_block(&p->blocks, own->stream));
    for (size_t index = 0; index < at->arity; index++) {
      own->is_uniform &= nodes[at->operands[index]].is_uniform;
    }
  }
}

static void find_last_uses(const graph *g, assignment nodes[]) {
  EACH_NODE(at, g) {
    const assignment *user = &nodes[at - g->nodes];
    for (size_t index = 0; at->uses && index < at->arity; index++) {
      assignment *operand = &nodes[at->operands[index]];
      operand->last_use =
          MAX(operand->last_use,
              takes_slices(at) && !user->is_in_loop ? READ_BY_REDUCER : user->position);
      operand->leaves_loop |=
          !user->is_in_loop || (operand->is_in_loop && operand->position != user->position);
    }
  }
}

/* Whether loops alone touch a stream's group and, for an output, whether one loop writes it all. */
static bool is_left_to_loops(const graph *g, const assignment nodes[], const assignment *own) {
  for (size_t id = 0; id < g->count; id++) {
    const assignment *member = &nodes[id];
    if (member->stream && member->stream->leader == own->stream->leader &&
        (member->leaves_loop || (is_stored(&g->nodes[id]) &&
                                 !(member->is_in_loop && member->position == own->position)))) {
      return false;
    }
  }
  return true;
}

static bool can_be_direct(const pass *p, const graph *g, const assignment nodes[], size_t id,
                          bool has_loops) {
  const stream *s = nodes[id].stream;
  if (takes_slices(&g->nodes[id])) {
    return g->nodes[id].kind == NODE_ROUTINE || lw__is_dense(p, s, ~p->blocks.reduced);
  }
  if (nodes[id].is_uniform || s->area == AREA_CONSTANT) {
    return false;
  }
  if (s->channels == 1 && (p->row_dimension >= 0 || lw__is_dense(p, s, LW_ALL_AXES))) {
    return true;
  }
  const bool suits =
      has_loops ? lw__suits_loop(p, s) : IS_NATIVE && p->has_formula && lw__suits_formula(p, g, s);
  return suits && is_left_to_loops(g, nodes, &nodes[id]);
}

/* An output may be an input too, so it is written directly only once no input is left to read. */
static void place_streams(const pass *p, const graph *g, const assignment nodes[], bool has_loops) {
  size_t last_read = 0;
  for (size_t id = 0; id < g->count; id++) {
    stream *s = nodes[id].stream;
    if (s) {
      s->slot = nodes[id].slot;
      s->is_uniform = nodes[id].is_uniform;
      s->is_direct = can_be_direct(p, g, nodes, id, has_loops);
      if (s->is_direct && g->nodes[id].kind == NODE_LOAD) {
        last_read = MAX(last_read, nodes[id].last_use);
      }
    }
  }
  for (size_t id = 0; id < g->count; id++) {
    if (nodes[id].stream && g->nodes[id].kind == NODE_MAP && nodes[id].position < last_read) {
      nodes[id].stream->is_direct = false;
    }
  }
}

void lw__assign(pass *p, const graph *g, assignment nodes[], const emitter *host, bool is_cramped) {
  p->block_terms = count_in(&p->blocks, p->blocks.tile, LW_ALL_AXES);
  p->loop_rows = -1;
  find_uniform_values(p, g, nodes, is_cramped);
  if (host) {
    lw__find_loops(p, g, nodes, host);
    lw__choose_loop_rows(p, g, nodes);
  } else if (IS_NATIVE && p->has_formula) {
    lw__find_formulas(g, nodes);
  }
  find_last_uses(g, nodes);
  place_streams(p, g, nodes, host);
}
