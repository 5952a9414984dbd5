/* The block runner. */
#include "plan/plan.h"
#include "run/copy.h"

typedef struct block {
  ptrdiff_t start[LW_MAX_RANK]; /* From the origin of the walk. It may wrap, as addresses do. */
  size_t length[LW_MAX_RANK];
  bool reshaped; /* Its lengths differ from the last block's. */
} block;

INLINE char *position_of(const stream *s, int rank, const block *at) {
  ptrdiff_t offset = 0;
  for (int d = 0; d < rank; d++) {
    offset += at->start[d] * (ptrdiff_t)s->stride[d];
  }
  return s->origin + offset;
}

/* Copies a block, over `dimensions`, between a stream and its buffer. */
static void move_block(const lw_plan *plan, const stream *s, const block *at, lw_axes dimensions,
                       bool to_buffer) {
  copy_axis axes[LW_MAX_RANK];
  int count = 0;
  ptrdiff_t packed = s->size;
  for (int d = plan->rank - 1; d >= 0; d--) {
    if (at->length[d] > 1 && has_axis(dimensions, d)) {
      const ptrdiff_t stride = (ptrdiff_t)s->stride[d];
      axes[count++] =
          (copy_axis){at->length[d], to_buffer ? packed : stride, to_buffer ? stride : packed};
      packed *= (ptrdiff_t)at->length[d];
    }
  }
  lw__copy(plan->backend, to_buffer ? s->buffer : s->position, to_buffer ? s->position : s->buffer,
           s->size, axes, count);
}

/* A buffer is filled again only if its source has moved, so a small broadcast operand is tiled
 * once. */
static void load_inputs(const lw_plan *plan, const block *at) {
  for (stream *s = plan->streams; s < plan->streams + plan->input_count; s++) {
    char *const position = position_of(s, plan->rank, at);
    if (!s->buffer) {
      plan->slots[s->slot] = position;
    } else if (position != s->position || at->reshaped) {
      s->position = position;
      if (s->uniform) {
        fill_bytes(s->buffer, repeated(position, s->size), plan->backend->step_bytes);
      } else {
        move_block(plan, s, at, LW_ALL_AXES, true);
      }
    }
  }
}

INLINE void aim_outputs(const lw_plan *plan, const phase *part, const block *at) {
  for (stream *s = part->outputs; s < part->outputs + part->output_count; s++) {
    s->position = position_of(s, plan->rank, at);
    plan->slots[s->slot] = s->buffer ? s->buffer : s->position;
  }
}

INLINE void store_outputs(const lw_plan *plan, const phase *part, const block *at,
                          lw_axes dimensions) {
  for (const stream *s = part->outputs; s < part->outputs + part->output_count; s++) {
    if (s->buffer) {
      move_block(plan, s, at, dimensions, false);
    }
  }
}

static void run_steps(const phase *part, char *const slots[], size_t count) {
  for (const step *s = part->steps; s < part->steps + part->step_count; s++) {
    run_step(s, s->once ? s->granule : count, slots[s->out], slots[s->in[0]], slots[s->in[1]],
             slots[s->in[2]]);
  }
}

static void run_block(lw_plan *plan, const block *at, size_t slices, size_t terms) {
  const bool ends_slices = plan->terms_seen + (int64_t)terms == plan->slice_length;
  load_inputs(plan, at);
  aim_outputs(plan, &plan->early, at);
  run_steps(&plan->early, plan->slots, slices * terms);
  if (plan->reduction_count) {
    aim_outputs(plan, &plan->late, at);
    for (size_t index = 0; index < plan->reduction_count; index++) {
      lw__feed(&plan->reductions[index], plan, slices, terms);
    }
    plan->terms_seen = ends_slices ? 0 : plan->terms_seen + (int64_t)terms;
    if (ends_slices) {
      run_steps(&plan->late, plan->slots, slices);
      store_outputs(plan, &plan->late, at, ~plan->reduced);
    }
  }
  store_outputs(plan, &plan->early, at, LW_ALL_AXES);
}

void lw__walk(lw_plan *plan, const int64_t length[]) {
  const int rank = plan->rank;
  int64_t left[LW_MAX_RANK];
  block at;
  at.reshaped = true;
  for (int d = 0; d < rank; d++) {
    at.start[d] = 0;
    left[d] = length[d];
    at.length[d] = (size_t)MIN(left[d], (int64_t)plan->tile[d]);
  }
  size_t slices = 0;
  size_t terms = 0;
  for (int level = 0; level < rank;) {
    if (at.reshaped) {
      slices = tile_product(plan, at.length, ~plan->reduced);
      terms = tile_product(plan, at.length, plan->reduced);
    }
    run_block(plan, &at, slices, terms);
    at.reshaped = false;
    for (level = 0; level < rank; level++) {
      const int d = plan->grid[level];
      const bool wraps = left[d] == (int64_t)at.length[d];
      at.start[d] = wraps ? 0 : at.start[d] + (ptrdiff_t)at.length[d];
      left[d] = wraps ? length[d] : left[d] - (int64_t)at.length[d];
      const size_t next = (size_t)MIN(left[d], (int64_t)plan->tile[d]);
      at.reshaped |= next != at.length[d];
      at.length[d] = next;
      if (!wraps) {
        break;
      }
    }
  }
}

void lw__run(lw_plan *plan, const uint64_t addresses[]) {
  if (plan->length[0] == 0) {
    return;
  }
  for (stream *s = plan->streams; s < plan->streams + plan->stream_count; s++) {
    s->origin = s->operand == NO_OPERAND ? (char *)&s->constant : pointer_to(addresses[s->operand]);
  }
  if (plan->stager) {
    plan->stager->run(plan, addresses);
  } else {
    lw__walk(plan, plan->length);
  }
}
