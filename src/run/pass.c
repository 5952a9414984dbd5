/* The block runner. */
#include "run/pass.h"

#include "run/copy.h"
#include "run/formula.h"
#include "run/step.h"

void lw__move_block(const pass_run *run, const stream *s, char *position, const box *at,
                    lw_axes dimensions, bool to_buffer) {
  copy_axis axes[LW_MAX_RANK + 1];
  int count = 0;
  if (s->channels > 1) {
    const ptrdiff_t plane = (ptrdiff_t)plane_bytes(run->pass, s);
    axes[count++] =
        (copy_axis){s->channels, to_buffer ? plane : s->size, to_buffer ? s->size : plane};
  }
  ptrdiff_t packed = s->size;
  for (int d = run->pass->blocks.rank - 1; d >= 0; d--) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the rank never changes.
    if (at->length[d] > 1 && has_axis(dimensions, d)) {
      const ptrdiff_t stride = (ptrdiff_t)s->stride[d];
      axes[count++] = (copy_axis){(size_t)at->length[d], to_buffer ? packed : stride,
                                  to_buffer ? stride : packed};
      packed *= (ptrdiff_t)at->length[d];
    }
  }
  char *buffer = run->slots[s->slot];
  lw__copy(run->backend, to_buffer ? buffer : position, to_buffer ? position : buffer, s->size,
           axes, count);
}

/* A buffer is filled again only if its source has moved, so a small broadcast operand is tiled
 * once. */
INLINE void aim_streams(const pass_run *run, const box *at) {
  const walk *w = &run->pass->blocks;
  const int stepped = at->stepped;
  const ptrdiff_t distance = stepped < 0 ? 0 : (ptrdiff_t)w->tile[stepped];
  const bool is_reshaped = at->is_reshaped;
  const stream *const end = w->streams + w->stream_count;
  char **const slots = run->slots;
  cursor *place = run->cursors;
  for (const stream *s = w->streams; s < end; s++, place++) {
    char *const position =
        stepped >= 0 ? place->position + distance * (ptrdiff_t)s->stride[stepped]
        : stepped == STEPPED_NONE
            ? pointer_to(place->origin)
            : pointer_to(place->origin + (uint64_t)offset_of(at, w->rank, s->stride));
    if (position == place->position && !is_reshaped) {
      continue;
    }
    place->position = position;
    if (s->is_direct) {
      slots[s->slot] = position;
    } else if (s->is_uniform) {
      fill_bytes(slots[s->slot], repeated(position, s->size), run->backend->turn_bytes);
    } else if (s->channels && s < w->streams + w->input_count) {
      lw__move_block(run, s, position, at, LW_ALL_AXES, true);
    }
  }
}

INLINE void unpack_outputs(const pass_run *run, const box *at, bool ends_slices) {
  const walk *w = &run->pass->blocks;
  const size_t first_total = w->stream_count - w->total_count;
  for (size_t index = w->input_count; index < (ends_slices ? w->stream_count : first_total);
       index++) {
    if (!w->streams[index].is_direct && w->streams[index].channels) {
      lw__move_block(run, &w->streams[index], run->cursors[index].position, at,
                     index < first_total ? LW_ALL_AXES : ~w->reduced, false);
    }
  }
}

bool lw__marks_any(const char *mask, size_t count) {
  uint64_t found = 0;
  size_t at = 0;
  for (uint64_t word; at + sizeof word <= count; at += sizeof word) {
    memcpy(&word, mask + at, sizeof word);
    found |= word;
  }
  for (; at < count; at++) {
    found |= (uint8_t)mask[at];
  }
  return found;
}

/* Runs the steps from `s` on that share its guard, if that marks anything. Returns the last. */
static const step *run_guarded(const pass *p, const step *s, char *const slots[], size_t count) {
  const bool is_needed = lw__marks_any(slots[s->guard], count);
  for (;; s++) {
    if (is_needed) {
      run_step(s, count, slots[s->out], slots[s->in[0]], slots[s->in[1]], slots[s->in[2]]);
    } else if (s->kind == STEP_REPAIR && slots[s->out] != slots[s->in[2]]) {
      copy_bytes(slots[s->out], slots[s->in[2]], count * s->out_size);
    }
    const step *next = s + 1;
    if (s->kind == STEP_REPAIR || next == p->steps + p->step_count || next->guard != s->guard ||
        (next->kind != STEP_GUARDED && next->kind != STEP_REPAIR)) {
      return s;
    }
  }
}

static void run_steps(const pass_run *run, const box *at, size_t count) {
  const pass *p = run->pass;
  char *const *const slots = run->slots;
  for (const step *s = p->steps; s < p->steps + p->step_count; s++) {
    if (s->kind == STEP_PLAIN || s->kind == STEP_UNIFORM) {
      run_step(s, s->kind == STEP_UNIFORM ? s->turn_length : count, slots[s->out], slots[s->in[0]],
               slots[s->in[1]], slots[s->in[2]]);
    } else if (IS_NATIVE && s->kind == STEP_FORMULA) {
      lw__run_formula(run, s, at, count);
    } else if (s->kind != STEP_LOOP) {
      s = run_guarded(p, s, slots, count);
    } else if (p->loop_rows < 0) {
      s->loop(1, count, slots);
    } else {
      s->loop((size_t)at->length[p->loop_rows], (size_t)at->length[p->blocks.rank - 1], slots);
    }
  }
}

INLINE void run_block(pass_run *run, const box *at, size_t slices, size_t terms) {
  const pass *p = run->pass;
  const bool ends_slices = run->terms_seen + (int64_t)terms == run->slice_length;
  aim_streams(run, at);
  run_steps(run, at, slices * terms);
  for (size_t index = 0; index < p->reducer_count; index++) {
    lw__feed(run, &p->reducers[index], slices, terms);
  }
  run->terms_seen = ends_slices ? 0 : run->terms_seen + (int64_t)terms;
  run->blocks_seen = ends_slices ? 0 : run->blocks_seen + 1;
  unpack_outputs(run, at, ends_slices);
}

void lw__walk_blocks(void *state, const int64_t length[]) {
  pass_run *run = state;
  const walk *w = &run->pass->blocks;
  size_t slices = 0;
  size_t terms = 0;
  box at;
  first_box(&at, w, w->tile, length);
  do {
    if (at.is_reshaped) {
      slices = terms = 1;
      for (int d = 0; d < w->rank; d++) {
        slices *= has_axis(w->reduced, d) ? 1 : (size_t)at.length[d];
        terms *= has_axis(w->reduced, d) ? (size_t)at.length[d] : 1;
      }
    }
    run_block(run, &at, slices, terms);
  } while (next_box(&at, w, w->tile, length));
}
