/* Turns a graph into a plan. */
#include "plan/plan.h"

#include "status.h"

enum {
  BLOCK_BYTES = 4096,   /* One buffer, at most. */
  CACHED_BYTES = 16384, /* All the buffers: half of a common L1 cache. */
  LEAST_BLOCK = 16,
  MOST_STATE_BYTES = 65536,
  ROW_STATE_BYTES = 5120, /* The most that one reducer needs in the row layout. */
};

static void add_stream(lw_plan *plan, const graph *g, node *at, size_t operand) {
  stream *s = &plan->streams[plan->stream_count++];
  *s = (stream){.constant = at->bits, .operand = (uint16_t)operand, .size = at->size};
  at->stream = (uint16_t)plan->stream_count;
  if (operand == NO_OPERAND) {
    return;
  }
  const view *source = &g->operands[operand];
  const int missing = g->shape.rank - source->shape.rank;
  s->host = source->host;
  s->shared_gaps = source->shared_gaps;
  for (int axis = 0; axis < source->shape.rank; axis++) {
    s->stride[missing + axis] = source->shape.length[axis] > 1 ? source->stride[axis] * s->size : 0;
  }
}

static void add_outputs(lw_plan *plan, const graph *g, phase *part, bool reduced) {
  part->outputs = plan->streams + plan->stream_count;
  for (size_t index = 0; index < g->output_count; index++) {
    node *result = &g->nodes[g->results[index]];
    if (result->reduced == reduced) {
      add_stream(plan, g, result, g->outputs[index]);
      part->output_count++;
    }
  }
}

/* How many live nodes there are of each kind. */
typedef struct census {
  size_t of[NODE_REDUCE + 1];
  size_t all, early_maps, paired_extremes, widest;
} census;

static census take_census(const graph *g) {
  census live = {.widest = 1};
  for (const node *at = g->nodes; at < g->nodes + g->count; at++) {
    if (at->uses) {
      live.of[at->kind]++;
      live.all++;
      live.paired_extremes += at->kind == NODE_REDUCE && lw__opposite_extreme(g, at);
      live.early_maps += at->kind == NODE_MAP && !at->reduced;
      live.widest =
          at->reduced || at->kind == NODE_CONSTANT ? live.widest : MAX(live.widest, at->size);
    }
  }
  return live;
}

static lw_plan *allocate(context *call, graph *g, const census *live) {
  pool *memory = &call->memory;
  lw_plan *plan = TAKE(memory, lw_plan, 1);
  stream *streams =
      TAKE(memory, stream, live->of[NODE_INPUT] + live->of[NODE_CONSTANT] + g->output_count);
  step *steps = TAKE(memory, step, live->of[NODE_MAP]);
  reduction *reductions = TAKE(memory, reduction, live->of[NODE_REDUCE]);
  char **slots = TAKE(memory, char *, live->all);
  if (memory->exhausted) {
    return NULL;
  }
  *plan = (lw_plan){.backend = call->backend,
                    .streams = streams,
                    .early.steps = steps,
                    .late.steps = steps + live->early_maps,
                    .reductions = reductions,
                    .slots = slots};
  for (node *at = g->nodes; at < g->nodes + g->count; at++) {
    if (at->uses && at->kind < NODE_MAP) {
      add_stream(plan, g, at, at->kind == NODE_INPUT ? at->bits : NO_OPERAND);
    }
  }
  plan->input_count = plan->stream_count;
  add_outputs(plan, g, &plan->early, false);
  add_outputs(plan, g, &plan->late, true);
  for (size_t index = 0; index < plan->stream_count; index++) {
    plan->stager = streams[index].host ? call->stager : plan->stager;
  }
  return plan;
}

static size_t most_columns(const lw_plan *plan, const graph *g, size_t state_bytes) {
  size_t per_column = 1;
  for (const node *at = g->nodes; at < g->nodes + g->count; at++) {
    per_column += at->uses && at->kind == NODE_REDUCE ? lw__state_per_column(plan, at) : 0;
  }
  return MAX(MIN(state_bytes, MOST_STATE_BYTES) / per_column, 1);
}

/* Tries ever smaller blocks until the buffers fit in the cache or, failing that, in the scratch. */
static lw_status fit_blocks(context *call, graph *g, lw_plan *plan) {
  const census live = take_census(g);
  const size_t room = room_in(&call->scratch);
  tile_limits limits = {
      .block = BLOCK_BYTES / live.widest,
      .columns = most_columns(plan, g, live.early_maps ? room / 3 : room / 4 * 3),
      .widest = live.widest,
      .early_steps = live.early_maps,
      .passes = live.of[NODE_REDUCE] - (plan->layout == LAYOUT_ROWS ? live.paired_extremes : 0),
  };
  for (; limits.block >= LEAST_BLOCK; limits.block /= 2) {
    lw__choose_tile(plan, &limits);
    const size_t budget = limits.block > LEAF_TERMS ? CACHED_BYTES : room;
    pool memory = call->memory;
    if (lw__schedule(plan, g, call->scratch, budget) &&
        (!plan->stager || plan->stager->prepare(plan, &memory))) {
      call->memory = memory;
      return LW_OK;
    }
    limits.columns = MIN(limits.columns, MAX(limits.columns * limits.block / LEAF_TERMS / 2, 1));
  }
  return LW_ERROR_WORKSPACE;
}

lw_status lw__plan(context *call, graph *g, lw_plan **made) {
  REQUIRE(!g->overflowed, LW_ERROR_WORKSPACE);
  lw__merge_maps(g);
  const census live = take_census(g);
  lw_plan *plan = allocate(call, g, &live);
  REQUIRE(plan, LW_ERROR_WORKSPACE);
  *made = plan;
  lw__arrange(plan, g);

  /* Only row kernels can do the merged reducers, and they need whole leaves. */
  const size_t bytes_for_leaves =
      live.all * LEAF_TERMS * MAX(live.widest, 4) + live.of[NODE_REDUCE] * ROW_STATE_BYTES;
  if (plan->layout == LAYOUT_ROWS && __builtin_popcount(plan->reduced) == 1 &&
      bytes_for_leaves <= room_in(&call->scratch)) {
    lw__merge_into_row_reducers(g);
  }
  return fit_blocks(call, g, plan);
}
