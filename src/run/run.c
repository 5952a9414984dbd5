/* Takes each batch through a plan's passes. */
#include "run/run.h"

#include "run/pass.h"

typedef struct plan_run {
  const plan *plan;
  const binding *given;
  char *frame, *carried;
} plan_run;

static uint64_t address_of(const stream *s, const binding operands[], const char *carried) {
  switch (s->area) {
  case AREA_OPERAND:
    return operands[s->at].address + (uint64_t)s->offset;
  case AREA_CONSTANT:
    return (uintptr_t)&s->at;
  case AREA_SCALE:
    return (uintptr_t)&operands[s->at].scale;
  case AREA_ZERO_POINT:
    return (uintptr_t)&operands[s->at].zero_point;
  default:
    return (uintptr_t)carried + s->at;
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

/* `cut_length` is the batch's along the cut axis. */
static void run_pass(const plan_run *outer, const pass *p, const binding operands[],
                     int64_t cut_length) {
  const walk *w = &p->blocks;
  cursor *cursors = (cursor *)(outer->frame + outer->plan->pass_offset);
  pass_run run = {.pass = p,
                  .backend = outer->plan->backend,
                  .frame = outer->frame,
                  .cursors = cursors,
                  .slots = (char **)(cursors + w->stream_count)};
  for (size_t index = 0; index < w->stream_count; index++) {
    cursors[index].origin = address_of(&w->streams[index], operands, outer->carried);
  }
  for (size_t slot = 0; slot < p->slot_count; slot++) {
    run.slots[slot] = outer->frame + p->buffers[slot];
  }
  int64_t length[LW_MAX_RANK];
  for (int d = 0; d < w->rank; d++) {
    length[d] = d == p->cut_dimension ? cut_length * p->cut_scale : w->length[d];
  }
  start_walk(outer->plan, w, length, cursors, lw__walk_blocks, &run);
}

static void run_passes(const plan_run *run, const binding operands[], size_t slices,
                       int64_t cut_length) {
  const plan *whole = run->plan;
  for (const pass *p = whole->passes; p < whole->passes + whole->pass_count; p++) {
    if (!p->is_guarded || lw__marks_any(run->carried + p->guard, slices)) {
      run_pass(run, p, operands, cut_length);
    }
  }
}

/* The frame starts with a cursor for each operand, and then its binding for the current batch. */
static void walk_batches(void *state, const int64_t length[]) {
  const plan_run *run = state;
  const plan *whole = run->plan;
  const walk *w = &whole->batches;
  const cursor *cursors = (const cursor *)run->frame;
  binding *operands = (binding *)(cursors + w->stream_count);
  box at;
  first_box(&at, w, w->tile, length);
  do {
    for (size_t index = 0; index < w->stream_count; index++) {
      operands[index] = run->given[index];
      operands[index].address =
          cursors[index].origin + (uint64_t)offset_of(&at, w->rank, w->streams[index].stride);
    }
    run_passes(run, operands, count_in(w, at.length, ~w->reduced),
               whole->cut_axis < 0 ? 0 : at.length[whole->cut_axis]);
  } while (next_box(&at, w, w->tile, length));
}

void lw__run(const plan *p, const binding operands[], char *frame) {
  plan_run run = {p, operands, frame, frame + p->carried_offset};
  const walk *w = &p->batches;
  if (!w->stream_count) {
    run_passes(&run, operands, p->slices, 0);
    return;
  }
  cursor *cursors = (cursor *)frame;
  for (size_t index = 0; index < w->stream_count; index++) {
    cursors[index].origin = operands[index].address;
  }
  start_walk(p, w, w->length, cursors, walk_batches, &run);
}
