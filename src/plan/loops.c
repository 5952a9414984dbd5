/* Decides which steps of a pass become emitted loops, and which streams those use where they lie.
 */
#include "plan/planner.h"

/* Shorter rows are better packed into one line. */
enum { LEAST_ROW = 8 };

typedef struct run {
  node_id first, last;
  size_t nodes, operands;
  bool has_strided_stream;
} run;

static bool is_strided(const pass *p, const assignment *own) {
  return own->stream && !own->is_uniform && !lw__is_dense(p, own->stream, LW_ALL_AXES);
}

/* A loop of one step on plain rows would only be that step's kernel again. */
static void close_run(const graph *g, assignment nodes[], const run *r) {
  for (size_t id = r->first; (r->nodes > 1 || r->has_strided_stream) && id <= r->last; id++) {
    if (g->nodes[id].uses && g->nodes[id].kind == NODE_MAP && !nodes[id].is_uniform) {
      nodes[id].is_in_loop = true;
      nodes[id].position = r->last;
    }
  }
}

static void extend_run(const pass *p, const graph *g, const assignment nodes[], run *r,
                       node_id id) {
  const node *at = &g->nodes[id];
  r->first = r->nodes++ ? r->first : id;
  r->last = id;
  r->operands += is_stored(at);
  r->has_strided_stream |= is_strided(p, &nodes[id]);
  for (size_t index = 0; index < at->arity; index++) {
    const node_id operand = at->operands[index];
    const bool is_load = g->nodes[operand].kind == NODE_LOAD;
    r->operands += (is_load || operand < r->first) && !nodes[operand].is_uniform;
    r->has_strided_stream |= is_load && is_strided(p, &nodes[operand]);
  }
}

void lw__find_loops(const pass *p, const graph *g, assignment nodes[], const emitter *host) {
  run r = {0};
  for (size_t id = 0; id < g->count; id++) {
    const node *at = &g->nodes[id];
    if (!at->uses || at->kind != NODE_MAP || nodes[id].is_uniform) {
      continue;
    }
    const bool is_taken = host->takes(g, at, nodes);
    if (!is_taken || r.nodes == MOST_LOOP_NODES || r.operands >= MOST_LOOP_OPERANDS) {
      close_run(g, nodes, &r);
      r = (run){0};
    }
    if (is_taken) {
      extend_run(p, g, nodes, &r, (node_id)id);
    }
  }
  close_run(g, nodes, &r);
}

/* The one dimension that a block spans besides the innermost: -1 if none, and -2 if several. */
static int outer_dimension(const walk *w) {
  int found = -1;
  for (int d = 0; d < w->rank - 1; d++) {
    found = w->tile[d] == 1 ? found : found == -1 ? d : -2;
  }
  return found;
}

/* Whether a block's elements are evenly spaced in the stream. */
static bool is_one_line(const pass *p, const stream *s) {
  stream scaled = *s;
  const int64_t step = s->stride[p->blocks.rank - 1];
  for (int d = 0; d < p->blocks.rank; d++) {
    if (!step || s->stride[d] % step) {
      return false;
    }
    scaled.stride[d] = s->stride[d] / step * s->size;
  }
  return lw__is_dense(p, &scaled, LW_ALL_AXES);
}

void lw__choose_loop_rows(pass *p) {
  const walk *w = &p->blocks;
  const int outer = outer_dimension(w);
  p->loop_rows = -1;
  EACH_STREAM(s, w) {
    const bool moves_in_block = outer >= 0 && (s->stride[outer] || s->stride[w->rank - 1]);
    if (moves_in_block && w->tile[w->rank - 1] >= LEAST_ROW && !is_one_line(p, s) &&
        s < w->streams + w->stream_count - w->total_count) {
      p->loop_rows = outer;
    }
  }
}

bool lw__suits_loop(const pass *p, const stream *s) {
  const walk *w = &p->blocks;
  const int64_t step = s->stride[w->rank - 1];
  const int64_t row_step = p->loop_rows < 0 ? 0 : s->stride[p->loop_rows];
  /* A loop has its strides as 32-bit constants. */
  if (magnitude(step) > MOST_LOOP_STRIDE || magnitude(row_step) > MOST_LOOP_STRIDE) {
    return false;
  }
  /* A transposed block is packed by squares, faster than a loop could gather it. */
  if (p->loop_rows >= 0) {
    return !step || !is_farther(step, row_step);
  }
  return outer_dimension(w) == -1 ? step != 0 : is_one_line(p, s);
}
