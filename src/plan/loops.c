/* Decides which steps of a pass become emitted loops, and which streams those use directly. */
#include "plan/planner.h"

/* A row this long hides the cost of starting it. */
enum { LONG_ROW_BYTES = 256 };

/* A loop that sums is unrolled to cover all the lanes, and keeps them in registers. */
enum { MOST_SUMS = 3, MOST_SUMMING_NODES = 32 };

enum { NO_DIMENSION = -1, SEVERAL_DIMENSIONS = -2 };

typedef struct run {
  node_id first, last;
  size_t nodes, operands, sums;
  bool has_strided_stream;
} run;

/* The one dimension that a block spans besides the innermost. */
static int outer_dimension(const walk *w) {
  int found = NO_DIMENSION;
  for (int d = 0; d < w->rank - 1; d++) {
    if (w->tile[d] > 1) {
      found = found == NO_DIMENSION ? d : SEVERAL_DIMENSIONS;
    }
  }
  return found;
}

/* Whether a loop that computes the terms could add them to their lanes too. It must then take the
 * block a slice at a time, from the start of a leaf. */
static bool is_sum_of_rows(const pass *p, const node *at) {
  const walk *w = &p->blocks;
  const int64_t terms = w->tile[w->rank - 1];
  return at->kind == NODE_REDUCE && is_float(at->dtype) &&
         (at->code == REDUCER_SUM || at->code == REDUCER_DOT) &&
         w->reduced == LW_AXIS(w->rank - 1) && p->layout == LAYOUT_ROWS &&
         outer_dimension(w) != SEVERAL_DIMENSIONS && terms >= SHORT_SLICE &&
         (terms == p->slice_length || terms >= LEAF_TERMS);
}

static bool is_strided(const pass *p, const assignment *own) {
  return own->stream && !own->is_uniform && !lw__is_dense(p, own->stream, LW_ALL_AXES);
}

/* A loop of one step on plain rows would only be that step's kernel again. */
static void close_run(assignment nodes[], const run *r) {
  for (size_t id = r->first; r->nodes && id <= r->last; id++) {
    nodes[id].is_in_loop &= r->nodes > 1 || r->has_strided_stream;
    nodes[id].position = nodes[id].is_in_loop ? r->last : nodes[id].position;
  }
}

static void extend_run(const pass *p, const graph *g, assignment nodes[], run *r, node_id id) {
  const node *at = &g->nodes[id];
  r->first = r->nodes++ ? r->first : id;
  r->last = id;
  r->sums += at->kind == NODE_REDUCE;
  nodes[id].is_in_loop = true;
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
    if (at->uses && r.nodes && r.nodes < MOST_SUMMING_NODES && r.sums < MOST_SUMS &&
        is_sum_of_rows(p, at)) {
      extend_run(p, g, nodes, &r, (node_id)id);
    }
    if (!at->uses || at->kind != NODE_MAP || nodes[id].is_uniform) {
      continue;
    }
    const bool is_taken = host->takes(g, at, nodes);
    if (!is_taken || r.nodes >= (r.sums ? MOST_SUMMING_NODES : MOST_LOOP_NODES) ||
        r.operands >= MOST_LOOP_OPERANDS) {
      close_run(nodes, &r);
      r = (run){0};
    }
    if (is_taken) {
      extend_run(p, g, nodes, &r, (node_id)id);
    }
  }
  close_run(nodes, &r);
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

/* A loop takes the end of a row one element at a time, so shorter rows are better packed. */
static bool has_rows_for_loops(const walk *w, const graph *g, size_t widest) {
  const size_t row = (size_t)w->tile[w->rank - 1];
  const size_t strip = g->backend->vector_bytes / widest;
  return row >= 2 * strip && row % strip <= 2 * (row / strip);
}

void lw__choose_loop_rows(pass *p, const graph *g, const assignment nodes[]) {
  const walk *w = &p->blocks;
  const int outer = outer_dimension(w);
  size_t widest = 1;
  bool sums = false;
  EACH_NODE(at, g) {
    if (nodes[at - g->nodes].is_in_loop) {
      widest = MAX(widest, MAX(at->size, g->nodes[at->operands[0]].size));
      sums |= at->kind == NODE_REDUCE;
    }
  }
  /* A short row that only repeats is tiled once, which costs less than stepping by rows. */
  const bool is_long = w->tile[w->rank - 1] * (int64_t)widest >= LONG_ROW_BYTES;
  bool saves_packing = false;
  for (size_t index = 0; outer >= 0 && index < w->stream_count - w->total_count; index++) {
    const stream *s = &w->streams[index];
    saves_packing |=
        (s->stride[outer] || (is_long && s->stride[w->rank - 1])) && !is_one_line(p, s);
  }
  if (sums || (saves_packing && has_rows_for_loops(w, g, widest))) {
    p->loop_rows = outer;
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
  return outer_dimension(w) == NO_DIMENSION ? step != 0 : is_one_line(p, s);
}
