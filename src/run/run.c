/* Takes each batch through a plan's passes. */
#include "run/run.h"

static uint64_t address_of(const plan_run *run, const stream *s, const binding operands[]) {
  if (s->area == AREA_OPERAND) { /* The usual case is spared the jump table. */
    return operands[s->at].address + (uint64_t)s->offset;
  }
  switch (s->area) {
  case AREA_CONSTANT:
    return (uintptr_t)&s->at;
  case AREA_SCALE:
    return (uintptr_t)&operands[s->at].scale;
  case AREA_ZERO_POINT:
    return (uintptr_t)&operands[s->at].zero_point;
  case AREA_TERM_COUNT:
    return s->size == sizeof(float) ? (uintptr_t)&run->terms->f32 : (uintptr_t)&run->terms->f64;
  default:
    return (uintptr_t)run->carried + s->at;
  }
}

static void start_walk(const plan *whole, const walk *w, const int64_t length[], cursor cursors[],
                       part_walker *visit, void *run) {
  if (w->staging) {
    whole->stager->run(w, length, cursors, visit, run);
  } else {
    visit(run, length);
  }
}

static void shorten(pass_run *run, const int64_t batch_length[]) {
  const pass *p = run->pass;
  run->slice_length = 1;
  for (int d = 0; d < p->blocks.rank; d++) {
    if (has_axis(p->flexible, d)) {
      run->length[d] = batch_length[p->axis[d]] * p->scale[d];
    }
    run->slice_length *= has_axis(p->blocks.reduced, d) ? run->length[d] : 1;
  }
}

void lw__start_pass(pass_run *run, const plan_run *outer, const pass *p, const binding operands[],
                    const int64_t batch_length[]) {
  const walk *w = &p->blocks;
  char *const frame = outer->frame;
  cursor *place = (cursor *)(frame + outer->plan->pass_offset);
  char **slot = (char **)(place + w->stream_count);
  run->pass = p;
  run->backend = outer->plan->backend;
  run->frame = frame;
  run->cursors = place;
  run->slots = slot;
  memcpy(run->length, w->length, sizeof run->length);
  run->slice_length = p->slice_length;
  run->terms_seen = 0;
  run->blocks_seen = 0;
  for (const stream *s = w->streams, *end = s + w->stream_count; s < end; s++) {
    place++->origin = address_of(outer, s, operands);
  }
  for (const size_t *buffer = p->buffers, *end = buffer + p->slot_count; buffer < end; buffer++) {
    *slot++ = frame + *buffer;
  }
  if (p->flexible) {
    shorten(run, batch_length);
  }
}

void lw__run_pass(const plan_run *run, const pass *p, const binding operands[],
                  const int64_t batch_length[]) {
  pass_run blocks;
  lw__start_pass(&blocks, run, p, operands, batch_length);
  start_walk(run->plan, &p->blocks, blocks.length, blocks.cursors, lw__walk_blocks, &blocks);
}

static void run_passes(const plan_run *run, const binding operands[], const int64_t length[]) {
  const plan *whole = run->plan;
  const pass *const end = whole->passes + whole->pass_count;
  /* A short batch leaves some of each mask unwritten. */
  if (length != whole->batches.length &&
      count_in(&whole->batches, length, ~whole->batches.reduced) < whole->slices) {
    for (const pass *p = whole->passes; p < end; p++) {
      memset(run->carried + p->guard, 0, p->is_guarded ? whole->slices : 0);
    }
  }
  for (const pass *p = whole->passes; p < end; p++) {
    if (!p->is_guarded || lw__marks_any(run->carried + p->guard, whole->slices)) {
      run->run_pass(run, p, operands, length);
    }
  }
}

/* The frame starts with a cursor for each operand, and then its binding for the current batch. */
static void walk_batches(void *state, const int64_t length[]) {
  const plan_run *run = state;
  const walk *w = &run->plan->batches;
  const cursor *cursors = (const cursor *)run->frame;
  binding *operands = (binding *)(cursors + w->stream_count);
  box at;
  first_box(&at, w, w->tile, length);
  do {
    for (size_t index = 0; index < w->stream_count; index++) {
      operands[index] = run->operands[index];
      operands[index].address =
          cursors[index].origin + (uint64_t)offset_of(&at, w->rank, w->streams[index].stride);
    }
    run_passes(run, operands, at.length);
  } while (next_box(&at, w, w->tile, length));
}

void lw__run_batches(const plan_run *run, const int64_t length[], int axis, int64_t first) {
  const walk *w = &run->plan->batches;
  if (!w->stream_count) {
    run_passes(run, run->operands, length);
    return;
  }
  cursor *cursors = (cursor *)run->frame;
  for (size_t index = 0; index < w->stream_count; index++) {
    cursors[index].origin =
        run->operands[index].address + (uint64_t)(first * w->streams[index].stride[axis]);
  }
  start_walk(run->plan, w, length, cursors, walk_batches, (void *)run);
}

void lw__run(const plan *p, const binding operands[], char *frame) {
  const plan_run run = new_run(p, operands, frame);
  if (p->pass_count == 1 && !p->batches.stream_count) { /* Most short calls. */
    lw__run_pass(&run, p->passes, operands, p->batches.length);
  } else {
    lw__run_batches(&run, p->batches.length, 0, 0);
  }
}
