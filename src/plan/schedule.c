/* Gives each live node of a pass a kernel and a place for its block. */
#include "plan/planner.h"

enum { MOST_SPARE = 16 };

typedef struct scheduler {
  pass *pass;
  const graph *g;
  assignment *nodes;
  size_t *frame_bytes;
  size_t block_slices;
  /* Buffers whose values are no longer needed. */
  struct spare {
    size_t offset, bytes;
  } spare[MOST_SPARE];
  size_t spare_count;
} scheduler;

static assignment *of(const scheduler *s, const node *at) { return &s->nodes[at - s->g->nodes]; }

static size_t bytes_for(const scheduler *s, const node *at) {
  if (of(s, at)->is_uniform) {
    return s->g->backend->turn_bytes;
  }
  return (takes_slices(at) ? s->block_slices : s->pass->block_terms) * at->size;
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

/* Frees the buffers that `user` is the last to read: those of its element size, or the others. */
static void release_operands(scheduler *s, const node *user, bool same_size) {
  for (size_t index = 0; index < user->arity; index++) {
    const node *operand = &s->g->nodes[user->operands[index]];
    assignment *own = of(s, operand);
    if (!own->stream && !own->is_uniform && (!own->is_in_loop || own->leaves_loop) &&
        own->last_use == of(s, user)->position && (operand->size == user->size) == same_size &&
        s->spare_count < MOST_SPARE) {
      s->spare[s->spare_count++] =
          (struct spare){s->pass->buffers[own->slot], bytes_for(s, operand)};
      own->last_use = 0;
    }
  }
}

/* A group has one buffer, with a plane for each channel. */
static void add_planes(const scheduler *s) {
  const pass *p = s->pass;
  const walk *w = &p->blocks;
  EACH_STREAM(leader, w) {
    if (leader->channels < 2 || leader->is_direct) {
      continue;
    }
    const size_t first = reserve(s->frame_bytes, leader->channels * plane_bytes(p, leader));
    EACH_STREAM(member, w) {
      if (member->leader == leader->leader) {
        p->buffers[member->slot] = first + member->channel * plane_bytes(p, leader);
      }
    }
  }
}

static bool needs_own_buffer(const assignment *own) {
  if (own->stream) {
    return own->stream->channels == 1 && !own->stream->is_direct;
  }
  return !own->is_in_loop || own->leaves_loop;
}

/* A kernel can overwrite an operand only if their elements have one size. A loop's operands stay
 * until it ends. */
static void add_buffer(scheduler *s, const node *at) {
  const assignment *own = of(s, at);
  const bool is_lasting = own->is_uniform || at->kind == NODE_LOAD;
  if (!own->is_in_loop) {
    release_operands(s, at, true);
  }
  if (needs_own_buffer(own)) {
    s->pass->buffers[own->slot] = is_lasting ? new_buffer(s, at) : any_buffer(s, at);
  }
  if (!own->is_in_loop) {
    release_operands(s, at, false);
  }
}

static void add_loop(scheduler *s, node_id last) {
  node_id first = last;
  for (size_t id = last + 1; id-- > 0;) {
    if (s->nodes[id].is_in_loop && s->nodes[id].position == last) {
      first = (node_id)id;
      release_operands(s, &s->g->nodes[id], true);
      release_operands(s, &s->g->nodes[id], false);
    }
  }
  s->pass->steps[s->pass->step_count++] = (step){.in = {first, last}, .kind = STEP_LOOP};
}

/* A guard that a loop keeps to itself, or that has no block, can't be read. Its steps then always
 * run, which changes no result. */
static step_kind kind_of(const scheduler *s, const node *at) {
  const assignment *guard = &s->nodes[at->guard];
  if (of(s, at)->is_uniform) {
    return STEP_UNIFORM;
  }
  if (at->guard == NO_GUARD || guard->is_uniform || guard->is_in_loop) {
    return STEP_PLAIN;
  }
  return is_repair(s->g, at) ? STEP_REPAIR : STEP_GUARDED;
}

static void add_step(const scheduler *s, const node *at) {
  const backend *table = s->g->backend;
  step *added = &s->pass->steps[s->pass->step_count++];
  *added = (step){.out = of(s, at)->slot,
                  .guard = s->nodes[at->guard].slot,
                  .out_size = at->size,
                  .kind = (uint8_t)kind_of(s, at)};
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
  if (added->kind == STEP_UNIFORM) {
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
  if (of(s, at)->is_in_loop) {
    const size_t leaves = round_up(p->block_terms / s->block_slices, LEAF_TERMS) / LEAF_TERMS;
    added->takes_leaves = true;
    added->rows = lw__row_kernel(s->g->backend, REDUCER_SUM, at->dtype);
    added->in[0] = added->out + 1;
    /* The loop needs the lanes of each leaf aligned to their size. */
    *s->frame_bytes = round_up(*s->frame_bytes, SUM_LANES * at->size);
    p->buffers[added->in[0]] =
        reserve(s->frame_bytes, s->block_slices * leaves * SUM_LANES * at->size);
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
                 .block_slices = count_in(w, w->tile, ~w->reduced)};
  p->step_count = p->reducer_count = 0;
  memset(p->buffers, 0, p->slot_count * sizeof *p->buffers);
  add_planes(&s);
  EACH_NODE(at, g) {
    const assignment *own = of(&s, at);
    if (!at->uses) {
      continue;
    }
    add_buffer(&s, at);
    if (at->kind == NODE_MAP && !own->is_in_loop) {
      add_step(&s, at);
    } else if (own->is_in_loop && own->position == at - g->nodes) {
      add_loop(&s, own->position);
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
