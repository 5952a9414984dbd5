/* Plans one pass: its streams, the order of its dimensions, its blocks and its buffers. */
#include "plan/planner.h"
#include "status.h"

enum {
  BLOCK_BYTES = 4096,   /* One buffer, as a rule. */
  UNIFORM_BYTES = 1024, /* And some more for the small ones of uniform values. */
  /* A host puts its optimised code to use only between calls of a loop. */
  LOOP_BLOCK_BYTES = 65536,
  TALL_BLOCK_BYTES = 65536, /* Buffers in the second cache cost less than reading lines again. */
  MOST_STATE_BYTES = 65536,
  ROW_STATE_BYTES = 5120, /* The most that one reducer needs in the row layout. */
};

/* How many live nodes there are of each kind. */
typedef struct census {
  size_t all, loads, steps, reducers, stores, paired_extremes;
  size_t widest; /* Of the elements that fill a block. */
  bool has_routine, takes_whole_slices, keeps_order;
} census;

static census take_census(const graph *g) {
  census live = {.widest = 1};
  EACH_NODE(at, g) {
    if (!at->uses) {
      continue;
    }
    live.all++;
    live.loads += at->kind == NODE_LOAD;
    live.steps += at->kind == NODE_MAP;
    live.reducers += takes_slices(at);
    live.stores += is_stored(at);
    live.paired_extremes += at->kind == NODE_REDUCE && lw__opposite_extreme(g, at);
    live.has_routine |= at->kind == NODE_ROUTINE;
    live.keeps_order |= at->kind == NODE_REDUCE && is_ordered(at);
    live.takes_whole_slices |= takes_whole_slices(at);
    if (!takes_slices(at) && at->place.area != AREA_CONSTANT) {
      live.widest = MAX(live.widest, at->size);
    }
  }
  return live;
}

static stream stream_for(const graph *g, const batch *b, const node *at) {
  const place *where = &at->place;
  if (where->area == AREA_OPERAND && b->walk->staging) {
    stream copy = b->walk->streams[where->at];
    copy.host = 0;
    return copy;
  }
  if (where->area == AREA_OPERAND) {
    stream channel = lw__operand_stream(g->operands, (size_t)where->at, g->shape.rank);
    channel.offset = where->offset;
    return channel;
  }
  stream s = {.at = where->at, .area = where->area, .size = at->size, .channels = 1};
  for (int axis = 0; axis < g->shape.rank; axis++) {
    if (where->area == AREA_PARKED) {
      s.stride[axis] = b->term_stride[axis] * at->size;
    } else if (where->area == AREA_CARRIED && !has_axis(g->axes, axis)) {
      s.stride[axis] = b->slice_stride[axis] * (int64_t)where->slice_bytes;
    }
  }
  return s;
}

static void add_streams(walk *w, const graph *g, const batch *b, assignment nodes[]) {
  stream *next_input = w->streams;
  stream *next_output = w->streams + w->input_count;
  stream *next_total = w->streams + w->stream_count - w->total_count;
  EACH_NODE(at, g) {
    stream *own = NULL;
    if (at->uses && at->place.area != AREA_NONE) {
      own = at->kind == NODE_LOAD ? next_input++ : takes_slices(at) ? next_total++ : next_output++;
      *own = stream_for(g, b, at);
      own->leader = (uint16_t)(own - w->streams);
    }
    nodes[at - g->nodes].stream = own;
  }
}

static size_t most_columns(const pass *p, const graph *g, size_t state_bytes) {
  size_t per_column = 1;
  EACH_NODE(at, g) {
    per_column += at->uses && at->kind == NODE_REDUCE ? lw__state_per_column(p, at) : 0;
  }
  return MAX(MIN(state_bytes, MOST_STATE_BYTES) / per_column, 1);
}

static bool has_loop(const graph *g, const assignment nodes[]) {
  bool found = false;
  for (size_t id = 0; id < g->count; id++) {
    found |= nodes[id].is_in_loop;
  }
  return found;
}

static bool packs_a_stream(const walk *w) {
  bool found = false;
  EACH_STREAM(s, w) {
    found |= !s->is_direct && !s->is_uniform && s < w->streams + w->stream_count - w->total_count;
  }
  return found;
}

/* Tries ever smaller blocks until the buffers fit in the cache or, failing that, in the frame.
 * Loops and formulas need few buffers, so they first try larger blocks, if those need no packing.
 */
static lw_status fit_blocks(context *call, pass *p, const graph *g, const census *live,
                            assignment nodes[], size_t first_byte, size_t room) {
  const size_t usual_block = BLOCK_BYTES / live->widest;
  const size_t tall_block = IS_NATIVE ? 1 : lw__tall_block(p, TALL_BLOCK_BYTES / live->widest);
  /* In WebAssembly, feeding a block to a reducer costs as much as a few hundred terms. */
  const size_t first_block = MAX(
      !IS_NATIVE && live->reducers ? CACHED_BUFFER_BYTES / live->widest : usual_block, tall_block);
  const size_t least_block =
      MAX(live->takes_whole_slices ? (size_t)p->slice_length : 0, LEAST_BLOCK);
  const bool is_staged = has_host(&p->blocks);
  const size_t loop_bytes = is_staged ? CACHED_BUFFER_BYTES : LOOP_BLOCK_BYTES;
  const bool may_loop = IS_NATIVE ? p->has_formula : call->emitter && live->steps;
  tile_limits limits = {
      .block = may_loop ? loop_bytes / live->widest : first_block,
      .columns = most_columns(p, g, live->steps ? room / 3 : room / 4 * 3),
      .widest = live->widest,
      .steps = live->steps,
      .readings = live->reducers - (p->layout == LAYOUT_ROWS ? live->paired_extremes : 0),
      .is_staged = is_staged,
      .is_for_loops = may_loop,
      .has_routine = live->has_routine,
      .keeps_order = live->keeps_order,
      .takes_whole_slices = live->takes_whole_slices,
  };
  for (;; limits.block /= 2) {
    if (limits.is_for_loops &&
        (limits.block <= MAX(usual_block, tall_block) || limits.block < least_block)) {
      limits.is_for_loops = false;
      limits.block = first_block;
    }
    REQUIRE(limits.block >= least_block, LW_ERROR_WORKSPACE);
    limits.is_tall = limits.block > usual_block && limits.block <= tall_block;
    lw__choose_tile(p, &limits);
    lw__assign(p, g, nodes, call->emitter, limits.block == LEAST_BLOCK);
    if (limits.is_for_loops && (packs_a_stream(&p->blocks) || !has_loop(g, nodes))) {
      continue;
    }
    size_t frame_bytes = first_byte;
    const bool may_shrink =
        !limits.is_tall && limits.block > LEAF_TERMS && limits.block >= 2 * least_block;
    const size_t budget = may_shrink ? CACHED_BUFFER_BYTES + UNIFORM_BYTES : room;
    if (lw__schedule(p, g, nodes, &frame_bytes, budget) && frame_bytes <= first_byte + room &&
        (!limits.is_staged || call->stager->prepare(&p->blocks, &call->memory))) {
      return LW_OK;
    }
    limits.columns = MIN(limits.columns, MAX(limits.columns * limits.block / LEAF_TERMS / 2, 1));
  }
}

/* The scheduler has left each loop's first and last nodes in its step. */
static lw_status emit_loops(const emitter *host, pass *p, const graph *g, const assignment nodes[],
                            pool scratch) {
  for (step *s = p->steps; s < p->steps + p->step_count; s++) {
    if (s->kind == STEP_LOOP && IS_NATIVE) {
      *s = lw__formula_step(p, g, nodes, s->in[1]);
    } else if (s->kind == STEP_LOOP) {
      s->loop = host->emit(&(loop_request){p, g, nodes, s->in[0], s->in[1]}, scratch);
      REQUIRE(s->loop, LW_ERROR_BACKEND);
    }
  }
  return LW_OK;
}

lw_status lw__plan_pass(context *call, pass *p, graph *g, const batch *b, size_t first_byte,
                        size_t end_byte) {
  lw__merge_maps(g);
  census live = take_census(g);
  pool *memory = &call->memory;
  pool scratch = scratch_after(g);
  *p = (pass){.blocks = {.input_count = live.loads,
                         .total_count = live.reducers,
                         .stream_count = live.loads + live.stores}};
  p->blocks.streams = TAKE(memory, stream, p->blocks.stream_count);
  p->steps = TAKE(memory, step, live.steps);
  p->reducers = TAKE(memory, reducer, live.reducers);
  p->buffers = TAKE(memory, size_t, live.all + live.reducers);
  assignment *nodes = TAKE(&scratch, assignment, g->count);
  first_byte +=
      p->blocks.stream_count * sizeof(cursor) + (live.all + live.reducers) * sizeof(char *);
  REQUIRE(!memory->exhausted && nodes && first_byte <= end_byte, LW_ERROR_WORKSPACE);

  add_streams(&p->blocks, g, b, nodes);
  lw__arrange(p, g, b->flexible);
  if (!b->walk->staging) {
    lw__group_channels(&p->blocks, g);
  }

  /* Only row kernels can do the merged reducers, and they need whole leaves. Short rows gain more
   * from the bands of a plain sum. */
  const size_t room = end_byte - first_byte;
  const size_t bytes_for_leaves =
      live.all * LEAF_TERMS * MAX(live.widest, 4) + live.reducers * ROW_STATE_BYTES;
  if (p->layout == LAYOUT_ROWS && p->slice_length >= SHORT_SLICE && bytes_for_leaves <= room) {
    lw__merge_into_row_reducers(g, __builtin_popcount(p->blocks.reduced) == 1);
    live = take_census(g);
  }
  p->has_formula = IS_NATIVE && lw__has_formula(g);
  TRY(fit_blocks(call, p, g, &live, nodes, first_byte, room));
  return emit_loops(call->emitter, p, g, nodes, scratch);
}
