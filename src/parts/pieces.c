/* Shares out a few long slices. A piece of a slice is a power of two of leaves, so its total is a
 * subtree of the slice's pairwise sum, and merging the pieces pairwise gives the usual order. */
#include "parts/share.h"

enum { MOST_PIECES_A_PART = 16 };

typedef struct pieces_task {
  const shared_pass *shared;
  pass without_totals;
  box slices;    /* Those in hand, with all their terms. */
  int dimension; /* The outermost reduced one, of which a piece has `length` indices. */
  int64_t length, inner_terms, count;
  size_t parts;
  /* Each piece has a row of `pitch` bytes for each reducer, and a second for an index's value. */
  char *subtotals;
  size_t pitch, piece_bytes;
} pieces_task;

static size_t rows_of(const reducer *r) { return r->indexed ? 2 : 1; }

static void run_piece(const pieces_task *task, size_t part, int64_t piece) {
  const pass *p = task->shared->pass;
  pass_run blocks;
  start_part(&blocks, task->shared, part);
  for (int d = 0; d < p->blocks.rank; d++) {
    narrow_run(&blocks, d, task->slices.start[d], task->slices.length[d]);
  }
  const int64_t first = piece * task->length;
  const int64_t length = MIN(task->length, blocks.length[task->dimension] - first);
  narrow_run(&blocks, task->dimension, first, length);
  blocks.slice_length = length * task->inner_terms;
  blocks.pass = &task->without_totals;

  char *row = task->subtotals + (size_t)piece * task->piece_bytes;
  EACH_REDUCER(r, p) {
    blocks.slots[r->out] = row;
    row += rows_of(r) * task->pitch;
  }
  lw__walk_blocks(&blocks, blocks.length);
  const size_t width = count_in(&p->blocks, blocks.length, ~p->blocks.reduced);
  EACH_REDUCER(r, p) {
    if (r->indexed) {
      memcpy(blocks.slots[r->out] + task->pitch, blocks.frame + r->lanes, width * r->size);
    }
  }
}

static void run_pieces(void *work, size_t part) {
  const pieces_task *task = work;
  const int64_t end = first_of_part(task->count, task->parts, part + 1);
  for (int64_t piece = first_of_part(task->count, task->parts, part); piece < end; piece++) {
    run_piece(task, part, piece);
  }
}

/* Both leave the results in `row`, which is the first piece's. */
static void merge_values(const pieces_task *task, const reducer *r, char *row, size_t width) {
  const size_t count = (size_t)task->count;
  for (size_t apart = 1; apart < count; apart *= 2) {
    for (size_t at = 0; at + apart < count; at += 2 * apart) {
      r->columns(&(column_totals){.values = row + at * task->piece_bytes},
                 &(terms){.a = row + (at + apart) * task->piece_bytes, .rows = 1, .count = width});
    }
  }
}

static void merge_indices(const pieces_task *task, const reducer *r, char *row, size_t width) {
  char *frame = task->shared->whole.frame;
  const column_totals best = {frame + r->lanes, frame + r->indices, 0, true};
  r->columns(&best, &(terms){.a = row + task->pitch,
                             .a_stride = (ptrdiff_t)task->piece_bytes,
                             .rows = (size_t)task->count,
                             .count = width});
  for (size_t at = 0; at < width * r->size; at += r->size) {
    const uint64_t piece = unsigned_at(best.indices + at, r->size);
    const uint64_t within = unsigned_at(row + (size_t)piece * task->piece_bytes + at, r->size);
    store_unsigned(row + at, piece * (uint64_t)(task->length * task->inner_terms) + within,
                   r->size);
  }
}

static void write_totals(const pieces_task *task) {
  const pass_run *whole = &task->shared->whole;
  const walk *w = &whole->pass->blocks;
  const size_t width = count_in(w, task->slices.length, ~w->reduced);
  char *row = task->subtotals;
  EACH_REDUCER(r, whole->pass) {
    (r->indexed ? merge_indices : merge_values)(task, r, row, width);
    whole->slots[r->out] = row;
    row += rows_of(r) * task->pitch;
  }
  for (size_t index = w->stream_count - w->total_count; index < w->stream_count; index++) {
    const stream *s = &w->streams[index];
    const uint64_t offset = (uint64_t)offset_of(&task->slices, w->rank, s->stride);
    lw__move_block(whole, s, pointer_to(whole->cursors[index].origin + offset), &task->slices,
                   ~w->reduced, false);
  }
}

/* Sizes the pieces. False if there can't be two. */
static bool cut_slices(pieces_task *task, size_t parts) {
  const pass_run *whole = &task->shared->whole;
  const pass *p = whole->pass;
  const int64_t length = whole->length[task->dimension];
  task->inner_terms = whole->slice_length / length;
  size_t rows = 0;
  size_t widest = 1;
  EACH_REDUCER(r, p) {
    /* Without lanes, an index's reducer keeps no value to compare. */
    if (!r->columns || (r->indexed && !r->has_lanes) ||
        (r->ordered && (task->inner_terms & (task->inner_terms - 1)))) {
      return false;
    }
    rows += rows_of(r);
    widest = MAX(widest, r->size);
  }
  const size_t width = count_in(&p->blocks, p->blocks.tile, ~p->blocks.reduced);
  task->pitch = round_up(width * widest, MAX_VECTOR_BYTES);
  task->piece_bytes = rows * task->pitch;
  const size_t room = task->shared->workers->threads->parts * SUBTOTAL_BYTES;
  const size_t most = MIN(parts * MOST_PIECES_A_PART, room / MAX(task->piece_bytes, 1));
  task->length = 1;
  while (task->length * task->inner_terms < LEAF_TERMS ||
         divide_up(length, task->length) > (int64_t)MAX(most, 1)) {
    task->length *= 2;
  }
  task->count = divide_up(length, task->length);
  task->parts = MIN(parts, (size_t)task->count);
  return task->count > 1;
}

bool lw__run_in_pieces(shared_pass *shared, size_t parts) {
  const team *workers = shared->workers;
  const walk *w = &shared->pass->blocks;
  const int64_t *length = shared->whole.length;
  pieces_task task = {
      .shared = shared,
      .without_totals = *shared->pass,
      .dimension = __builtin_ctz(w->reduced),
      .subtotals = workers->frames + workers->threads->parts * workers->frame_bytes,
  };
  if (!can_narrow(shared->pass, task.dimension) || !cut_slices(&task, parts)) {
    return false;
  }
  task.without_totals.blocks.stream_count -= w->total_count;
  task.without_totals.blocks.total_count = 0;

  int64_t tile[LW_MAX_RANK];
  for (int d = 0; d < w->rank; d++) {
    tile[d] = has_axis(w->reduced, d) ? length[d] : w->tile[d];
  }
  first_box(&task.slices, w, tile, length);
  do {
    workers->threads->run(workers->threads->pool, task.parts, run_pieces, &task);
    write_totals(&task);
  } while (next_box(&task.slices, w, tile, length));
  return true;
}
