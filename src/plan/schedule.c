/* Gives each live node a kernel and a place for its block. */
#include "plan/plan.h"

enum { MOST_SPARE = 16 };

typedef struct scheduler {
  lw_plan *plan;
  graph *g;
  pool scratch;
  size_t elements[2]; /* In a block, before and after reduction. */
  /* Buffers whose values are no longer needed. */
  struct spare {
    char *buffer;
    size_t bytes;
  } spare[MOST_SPARE];
  size_t spare_count;
} scheduler;

static stream *stream_of(const scheduler *s, const node *at) {
  return at->stream ? &s->plan->streams[at->stream - 1] : NULL;
}

static bool is_still_in_block(const lw_plan *plan, const stream *s) {
  for (int d = 0; d < plan->rank; d++) {
    if (plan->tile[d] > 1 && s->stride[d]) {
      return false;
    }
  }
  return true;
}

/* Whether every block of the stream, over `dimensions`, is row-major without gaps. */
static bool is_dense(const lw_plan *plan, const stream *s, lw_axes dimensions) {
  int64_t expected = s->size;
  for (int d = plan->rank - 1; d >= 0; d--) {
    if (has_axis(dimensions, d) && plan->tile[d] > 1) {
      if (s->stride[d] != expected || !expected) {
        return false;
      }
      expected = (int64_t)plan->tile[d] == plan->length[d] ? expected * plan->length[d] : 0;
    }
  }
  return true;
}

/* Finds which values are uniform, and when each is last needed. */
static void analyse(scheduler *s) {
  graph *g = s->g;
  for (node *at = g->nodes; at < g->nodes + g->count; at++) {
    at->needs_block = at->kind == NODE_REDUCE || (at->kind == NODE_MAP && at->stream);
    at->last_use = 0;
    for (size_t index = 0; at->uses && index < at->arity; index++) {
      node *operand = &g->nodes[at->operands[index]];
      /* Reductions are fed after all the early steps. */
      operand->needs_block |= at->kind == NODE_REDUCE;
      operand->last_use = at->kind == NODE_REDUCE || operand->last_use == UINT16_MAX
                              ? UINT16_MAX
                              : (node_id)(at - g->nodes);
    }
  }
  for (node *at = g->nodes; at < g->nodes + g->count; at++) {
    at->uniform = at->uses && !at->needs_block &&
                  (at->kind == NODE_MAP || is_still_in_block(s->plan, stream_of(s, at)));
    for (size_t index = 0; index < at->arity; index++) {
      at->uniform &= g->nodes[at->operands[index]].uniform;
    }
  }
}

static size_t bytes_for(const scheduler *s, const node *at) {
  return at->uniform ? s->plan->backend->step_bytes : s->elements[at->reduced] * at->size;
}

static char *new_buffer(scheduler *s, const node *at) {
  return take(&s->scratch, bytes_for(s, at), MAX_VECTOR_BYTES);
}

static char *any_buffer(scheduler *s, const node *at) {
  for (size_t index = s->spare_count; index-- > 0;) {
    if (s->spare[index].bytes == bytes_for(s, at)) {
      char *buffer = s->spare[index].buffer;
      s->spare[index] = s->spare[--s->spare_count];
      return buffer;
    }
  }
  return new_buffer(s, at);
}

/* Frees the temporaries that `user` is the last to read, and that have or haven't its element size.
 */
static void release_operands(scheduler *s, const node *user, bool same_size) {
  for (size_t index = 0; index < user->arity; index++) {
    node *operand = &s->g->nodes[user->operands[index]];
    if (operand->kind == NODE_MAP && !operand->stream && !operand->uniform &&
        operand->reduced == user->reduced && operand->last_use == user - s->g->nodes &&
        (operand->size == user->size) == same_size && s->spare_count < MOST_SPARE) {
      s->spare[s->spare_count++] =
          (struct spare){s->plan->slots[operand->slot], bytes_for(s, operand)};
      operand->last_use = 0;
    }
  }
}

/* Returns the last node that reads an input where it lies. */
static size_t place_inputs(scheduler *s) {
  const lw_plan *plan = s->plan;
  size_t last_read = 0;
  for (node *at = s->g->nodes; at < s->g->nodes + s->g->count; at++) {
    if (!at->uses || at->kind >= NODE_MAP) {
      continue;
    }
    stream *input = stream_of(s, at);
    const bool direct = !at->uniform && at->kind == NODE_INPUT &&
                        (plan->row_dimension >= 0 || is_dense(plan, input, LW_ALL_AXES));
    input->uniform = at->uniform;
    input->buffer = direct ? NULL : new_buffer(s, at);
    last_read = direct ? MAX(last_read, at->last_use) : last_read;
  }
  return last_read;
}

/* An output may be an input too, so it is written directly only once no input is left to read. */
static char *place_result(scheduler *s, const node *at, size_t last_read) {
  stream *output = stream_of(s, at);
  if (output) {
    const bool direct = at->reduced ? is_dense(s->plan, output, ~s->plan->reduced)
                                    : (size_t)(at - s->g->nodes) >= last_read &&
                                          is_dense(s->plan, output, LW_ALL_AXES);
    output->buffer = direct ? NULL : new_buffer(s, at);
    release_operands(s, at, true);
    release_operands(s, at, false);
    return output->buffer;
  }
  /* Steps run in the order of their phases, not of the nodes, so only early ones share buffers. A
   * kernel can overwrite an operand only if their elements have one size. */
  if (at->reduced || at->uniform) {
    return new_buffer(s, at);
  }
  release_operands(s, at, true);
  char *buffer = any_buffer(s, at);
  release_operands(s, at, false);
  return buffer;
}

static void add_step(const scheduler *s, const node *at) {
  phase *part = at->reduced ? &s->plan->late : &s->plan->early;
  step *added = &part->steps[part->step_count++];
  *added = (step){.out = at->slot, .out_size = at->size, .once = at->uniform};
  for (size_t index = 0; index < 3; index++) {
    const node *operand = &s->g->nodes[at->operands[index < at->arity ? index : 0]];
    added->in[index] = operand->slot;
    if (index < at->arity) {
      added->in_size[index] = operand->size;
      added->uniform |= (uint8_t)(operand->uniform << index);
    }
  }
  const backend *table = s->plan->backend;
  added->kernel = lw__map_kernel(table, kernel_for_operands(at->code, added->uniform), at->dtype);
  finish_step(added, table);
  if (added->once) {
    /* A later step may read a whole turn of the result, even if this one narrows. */
    added->granule = (uint16_t)(table->step_bytes / at->size);
  }
}

/* False for a merged reducer in blocks too small for its row kernel. */
static bool add_reduction(scheduler *s, const node *at) {
  lw_plan *plan = s->plan;
  reduction *added = &plan->reductions[plan->reduction_count++];
  lw__start_reduction(added, plan, at, &s->scratch);
  added->out = at->slot;
  for (size_t index = 0; index < at->arity; index++) {
    const node *operand = &s->g->nodes[at->operands[index]];
    added->in[index] = operand->slot;
    added->sources[index] = plan->row_dimension >= 0 ? stream_of(s, operand) : NULL;
  }
  const node *opposite = added->by_columns ? NULL : lw__opposite_extreme(s->g, at);
  for (reduction *earlier = plan->reductions; opposite && earlier < added; earlier++) {
    if (earlier->out == opposite->slot) {
      lw__pair_extremes(plan, earlier, added);
    }
  }
  return !(added->paired && added->by_columns);
}

bool lw__schedule(lw_plan *plan, graph *g, pool scratch, size_t budget) {
  scheduler s = {.plan = plan, .g = g, .scratch = scratch};
  s.elements[0] = tile_product(plan, plan->tile, LW_ALL_AXES);
  s.elements[1] = tile_product(plan, plan->tile, ~plan->reduced);
  plan->early.step_count = plan->late.step_count = plan->reduction_count = 0;
  analyse(&s);
  const size_t last_read = place_inputs(&s);

  uint16_t slot_count = 0;
  for (node *at = g->nodes; at < g->nodes + g->count; at++) {
    if (!at->uses) {
      continue;
    }
    stream *own = stream_of(&s, at);
    at->slot = slot_count++;
    plan->slots[at->slot] = at->kind < NODE_MAP ? own->buffer : place_result(&s, at, last_read);
    if (own) {
      own->slot = at->slot;
    }
    if (at->kind == NODE_MAP) {
      add_step(&s, at);
    }
  }
  bool fits = (size_t)(s.scratch.next - scratch.next) <= budget;
  for (const node *at = g->nodes; at < g->nodes + g->count; at++) {
    if (at->uses && at->kind == NODE_REDUCE) {
      fits &= add_reduction(&s, at);
    }
  }
  return fits && !s.scratch.exhausted;
}
