/* Gives each live node of a pass a kernel and a place for its block. */
#include "plan/planner.h"

enum { MOST_SPARE = 16, READ_BY_REDUCER = UINT16_MAX };

typedef struct scheduler {
  pass *pass;
  const graph *g;
  assignment *nodes;
  size_t *frame_bytes;
  size_t block_terms, block_slices;
  /* Buffers whose values are no longer needed. */
  struct spare {
    size_t offset, bytes;
  } spare[MOST_SPARE];
  size_t spare_count;
} scheduler;

static assignment *of(const scheduler *s, const node *at) { return &s->nodes[at - s->g->nodes]; }

static bool is_still_in_block(const walk *w, const stream *s) {
  for (int d = 0; d < w->rank; d++) {
    if (w->tile[d] > 1 && s->stride[d]) {
      return false;
    }
  }
  return true;
}

/* Whether every block of the stream, over `dimensions`, is row-major without gaps. */
static bool is_dense(const pass *p, const stream *s, lw_axes dimensions) {
  const walk *w = &p->blocks;
  int64_t expected = s->size;
  for (int d = w->rank - 1; d >= 0; d--) {
    if (has_axis(dimensions, d) && w->tile[d] > 1) {
      if (s->stride[d] != expected || !expected) {
        return false;
      }
      const bool is_always_whole = w->tile[d] == w->length[d] && d != p->cut_dimension;
      expected = is_always_whole ? expected * w->length[d] : 0;
    }
  }
  return true;
}

/* Finds which values are uniform, and when each is last needed. */
static void analyse(const scheduler *s) {
  EACH_NODE(at, s->g) {
    of(s, at)->needs_block = is_stored(at);
    of(s, at)->last_use = 0;
    for (size_t index = 0; at->uses && index < at->arity; index++) {
      assignment *operand = &s->nodes[at->operands[index]];
      /* Reducers are fed after all the steps. */
      operand->needs_block |= takes_slices(at);
      operand->last_use =
          MAX(operand->last_use, takes_slices(at) ? READ_BY_REDUCER : (node_id)(at - s->g->nodes));
    }
  }
  EACH_NODE(at, s->g) {
    assignment *own = of(s, at);
    own->is_uniform = at->uses && !own->needs_block &&
                      (at->kind == NODE_MAP || is_still_in_block(&s->pass->blocks, own->stream));
    for (size_t index = 0; index < at->arity; index++) {
      own->is_uniform &= s->nodes[at->operands[index]].is_uniform;
    }
  }
}

static size_t bytes_for(const scheduler *s, const node *at) {
  if (of(s, at)->is_uniform) {
    return s->g->backend->turn_bytes;
  }
  return (takes_slices(at) ? s->block_slices : s->block_terms) * at->size;
}

static size_t new_buffer(const scheduler *s, const node *at) {
  return reserve(s->frame_bytes, bytes_for(s, at));
}

static size_t any_buffer(scheduler *s, const node *at) {
  for (size_t index = s->spare_count; index-- > 0;) {
    if (s->spare[index].bytes == bytes_for(s, at)) {
      const size_t offset = s->spare[index].offset;
      s->spare[index] = s->spare[--s->spare_count];
      return offset;
    }
  }
  return new_buffer(s, at);
}

/* Frees the temporaries that `user` is the last to read, and that have or haven't its element size.
 */
static void release_operands(scheduler *s, const node *user, bool same_size) {
  for (size_t index = 0; index < user->arity; index++) {
    const node *operand = &s->g->nodes[user->operands[index]];
    assignment *own = of(s, operand);
    if (!own->stream && !own->is_uniform && own->last_use == user - s->g->nodes &&
        (operand->size == user->size) == same_size && s->spare_count < MOST_SPARE) {
      s->spare[s->spare_count++] =
          (struct spare){s->pass->buffers[own->slot], bytes_for(s, operand)};
      own->last_use = 0;
    }
  }
}

/* Returns the last node that reads an input where it lies. */
static size_t place_inputs(const scheduler *s) {
  size_t last_read = 0;
  EACH_NODE(at, s->g) {
    const assignment *own = of(s, at);
    if (at->uses && at->kind == NODE_LOAD) {
      stream *input = own->stream;
      input->is_uniform = own->is_uniform;
      input->is_direct = !own->is_uniform && input->area != AREA_CONSTANT &&
                         (s->pass->row_dimension >= 0 || is_dense(s->pass, input, LW_ALL_AXES));
      last_read = input->is_direct ? MAX(last_read, own->last_use) : last_read;
    }
  }
  return last_read;
}

/* An output may be an input too, so it is written directly only once no input is left to read. */
static bool can_write_directly(const scheduler *s, const node *at, size_t last_read) {
  const stream *output = of(s, at)->stream;
  if (takes_slices(at)) {
    return at->kind == NODE_ROUTINE || is_dense(s->pass, output, ~s->pass->blocks.reduced);
  }
  return (size_t)(at - s->g->nodes) >= last_read && is_dense(s->pass, output, LW_ALL_AXES);
}

/* A kernel can overwrite an operand only if their elements have one size. */
static size_t buffer_for(scheduler *s, const node *at) {
  const assignment *own = of(s, at);
  if (own->is_uniform || (at->kind == NODE_LOAD && !own->stream->is_direct)) {
    return new_buffer(s, at);
  }
  release_operands(s, at, true);
  const size_t offset = own->stream && own->stream->is_direct ? 0 : any_buffer(s, at);
  release_operands(s, at, false);
  return offset;
}

static void add_step(const scheduler *s, const node *at) {
  const backend *table = s->g->backend;
  step *added = &s->pass->steps[s->pass->step_count++];
  *added = (step){.out = of(s, at)->slot, .out_size = at->size, .once = of(s, at)->is_uniform};
  for (size_t index = 0; index < 3; index++) {
    const node *operand = &s->g->nodes[at->operands[index < at->arity ? index : 0]];
    added->in[index] = of(s, operand)->slot;
    if (index < at->arity) {
      added->in_size[index] = operand->size;
      added->uniform |= (uint8_t)(of(s, operand)->is_uniform << index);
    }
  }
  added->kernel = lw__map_kernel(table, kernel_for_operands(at->code, added->uniform), at->dtype);
  finish_step(added, table);
  if (added->once) {
    /* A later step may read a whole turn of the result, even if this one narrows. */
    added->turn_length = (uint16_t)(table->turn_bytes / at->size);
  }
}

/* False for a merged reducer in blocks too small for its row kernel. */
static bool add_reducer(const scheduler *s, const node *at) {
  pass *p = s->pass;
  reducer *added = &p->reducers[p->reducer_count++];
  lw__start_reducer(added, p, s->g, at, s->frame_bytes);
  added->out = of(s, at)->slot;
  for (size_t index = 0; index < at->arity; index++) {
    const assignment *operand = &s->nodes[at->operands[index]];
    added->in[index] = operand->slot;
    added->sources[index] = p->row_dimension >= 0 ? operand->stream : NULL;
  }
  if (at->kind == NODE_ROUTINE) {
    const int last_kept = p->blocks.rank - 1 - __builtin_popcount(p->blocks.reduced);
    added->state_stride = last_kept < 0 ? 0 : (ptrdiff_t)of(s, at)->stream->stride[last_kept];
    return true;
  }
  const node *opposite = added->by_columns ? NULL : lw__opposite_extreme(s->g, at);
  for (reducer *earlier = p->reducers; opposite && earlier < added; earlier++) {
    if (earlier->out == of(s, opposite)->slot) {
      lw__pair_extremes(s->g->backend, earlier, added);
    }
  }
  return !(added->paired && added->by_columns);
}

bool lw__schedule(pass *p, const graph *g, assignment nodes[], size_t *frame_bytes, size_t budget) {
  const walk *w = &p->blocks;
  const size_t first_byte = *frame_bytes;
  scheduler s = {.pass = p,
                 .g = g,
                 .nodes = nodes,
                 .frame_bytes = frame_bytes,
                 .block_terms = count_in(w, w->tile, LW_ALL_AXES),
                 .block_slices = count_in(w, w->tile, ~w->reduced)};
  p->step_count = p->reducer_count = p->slot_count = 0;
  analyse(&s);
  const size_t last_read = place_inputs(&s);

  EACH_NODE(at, g) {
    assignment *own = of(&s, at);
    if (!at->uses) {
      continue;
    }
    own->slot = (uint16_t)p->slot_count++;
    if (own->stream) {
      own->stream->slot = own->slot;
    }
    if (is_stored(at)) {
      own->stream->is_direct = can_write_directly(&s, at, last_read);
    }
    p->buffers[own->slot] = buffer_for(&s, at);
    if (at->kind == NODE_MAP) {
      add_step(&s, at);
    }
  }
  bool fits = *frame_bytes - first_byte <= budget;
  EACH_NODE(at, g) {
    if (at->uses && takes_slices(at)) {
      fits &= add_reducer(&s, at);
    }
  }
  return fits;
}
