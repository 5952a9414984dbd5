/* A tile of outputs is a sum of shifted copies of a window of x, one for each tap. Many taps come
 * in pieces, each with its own window. A piece's terms are added in the taps' row-major order, and
 * then the total of the pieces before it. Pieces depend on the taps' shape alone. */
#include "algorithms/filter/edges.h"
#include "algorithms/filter/filter.h"
#include "algorithms/filter/kernels.h"

enum { PIECE_TAPS = 64, MOST_TILE_BYTES = 192 * 1024, ROW_COST = 1024 };

/* The rows or the columns. */
typedef struct sliding {
  int64_t origin, step;          /* Output i is value origin + i * step of the full convolution. */
  size_t piece, tile;            /* The most taps and outputs at once. */
  int64_t first_wild, last_wild; /* Taps that aren't finite lie from one to the other. */
} sliding;

typedef struct convolution {
  sliding along[GRID_RANK];
  lw_edge edge;
  run_kernel *sum_runs;
  size_t record; /* In bytes. */
  bool has_pieces;
  bool has_weights;
  term *terms; /* A piece's, and then one for the total so far. */
  char *window, *spare, *totals[2];
  block tile, piece;
  images im;
  grid taps;
} convolution;

/* With a step along the columns, a window is parted into phases, each of every step-th column. A
 * tap's terms are then neighbours in one of them. */
typedef struct phases {
  size_t step, count, length;
  size_t span; /* The window's columns. */
} phases;

static NOINLINE phases phases_of(int64_t step, size_t outputs, size_t taps) {
  phases p = {.step = outputs > 1 ? (size_t)step : 1};
  p.count = MIN(p.step, taps);
  p.length = outputs + (taps - 1) / p.step;
  p.span = (p.length - 1) * p.step + p.count;
  return p;
}

static void claim_buffers(convolution *c, job *j) {
  const sliding *rows = &c->along[ROWS];
  const sliding *columns = &c->along[COLUMNS];
  const phases p = phases_of(columns->step, columns->tile, columns->piece);
  c->record = c->im.channels * c->im.stacked * c->im.x.size;
  const uint64_t height = (uint64_t)((int64_t)(rows->tile - 1) * rows->step) + rows->piece;
  const uint64_t window = height * p.span * c->record + MAX_TURN_BYTES;
  const size_t width = c->has_pieces ? columns->tile : p.length;
  const uint64_t totals = (uint64_t)rows->tile * width * c->record + MAX_TURN_BYTES;
  j->claimed = 0;
  c->terms = lw__claim(j, (PIECE_TAPS + 1) * sizeof(term));
  c->window = lw__claim(j, window);
  /* With neither phases nor pieces, the spare is done with before there are totals. */
  c->spare = c->totals[0] = lw__claim(j, window);
  if (c->has_pieces || p.step > 1) {
    c->totals[0] = lw__claim(j, totals);
    c->totals[1] = lw__claim(j, c->has_pieces ? totals : 0);
  }
}

/* Shrinks the tile until it fits, each time where that adds least to what is read twice. One output
 * does fit: its two windows have 64 records of at most 128 bytes. */
static void choose_tile(convolution *c, job *j) {
  sliding *rows = &c->along[ROWS];
  sliding *columns = &c->along[COLUMNS];
  for (;;) {
    claim_buffers(c, j);
    if (j->claimed <= MIN(j->room, MOST_TILE_BYTES)) {
      return;
    }
    const uint64_t across = (uint64_t)columns->tile * c->record * (rows->piece - 1);
    const uint64_t down = (uint64_t)rows->tile * (c->record * (columns->piece - 1) + ROW_COST);
    const bool cuts_rows = rows->tile > 1 && (down >= across || columns->tile == 1);
    sliding *cut = cuts_rows ? rows : columns;
    size_t *count = c->im.stacked > (cut->tile > 2 * cut->piece ? c->im.kept_stacked : 1)
                        ? &c->im.stacked
                        : &cut->tile;
    *count = fewer(*count);
  }
}

/* Steps through the pieces that have the taps from `from` up to `to`, and reads each. It starts
 * from a piece with no rows, and returns to that and false after the last. */
static NOINLINE bool next_piece(convolution *c, const int64_t from[], const int64_t to[]) {
  block *piece = &c->piece;
  const bool is_first = !piece->count[ROWS];
  bool restarts = true;
  for (int d = COLUMNS; d >= ROWS && restarts; d--) {
    const int64_t most = (int64_t)c->along[d].piece;
    piece->first[d] += most;
    restarts = is_first || piece->first[d] >= to[d];
    piece->first[d] = restarts ? from[d] - from[d] % most : piece->first[d];
    piece->count[d] = (size_t)MIN(most, c->taps.length[d] - piece->first[d]);
  }
  if (restarts && !is_first) {
    piece->count[ROWS] = 0;
    return false;
  }
  if (c->has_pieces || !c->has_weights) {
    const ptrdiff_t pitch[] = {0, (ptrdiff_t)(piece->count[COLUMNS] * sizeof(term)), sizeof(term)};
    lw__read_block(&c->taps, piece, &c->terms->weight, pitch);
    c->has_weights = true;
  }
  return true;
}

static void find_wild_taps(convolution *c) {
  const int64_t from[GRID_RANK] = {0};

  while (next_piece(c, from, c->taps.length)) {
    const size_t width = c->piece.count[COLUMNS];
    for (size_t at = 0; at < c->piece.count[ROWS] * width; at++) {
      const term *t = &c->terms[at];
      const double tap = c->taps.size == sizeof(float) ? t->weight.f32 : t->weight.f64;
      for (int d = ROWS; d <= COLUMNS && !__builtin_isfinite(tap); d++) {
        const int64_t index = c->piece.first[d] + (int64_t)(d == ROWS ? at / width : at % width);
        c->along[d].first_wild = MIN(c->along[d].first_wild, index);
        c->along[d].last_wild = MAX(c->along[d].last_wild, index);
      }
    }
  }
}

/* Finds or makes the window of the current tile and piece, and gives each tap its offset in it. */
static const char *fetch_window(convolution *c, bool has_long_runs, ptrdiff_t *pitch) {
  const images *im = &c->im;
  const size_t record = c->record;
  const size_t *taps = c->piece.count;
  const phases p = phases_of(c->along[COLUMNS].step, c->tile.count[COLUMNS], taps[COLUMNS]);
  block window = c->tile;
  window.count[ROWS] =
      (size_t)((int64_t)(window.count[ROWS] - 1) * c->along[ROWS].step) + taps[ROWS];
  window.count[COLUMNS] = p.span;
  bool may_stay = has_long_runs || p.step > 1;
  for (int d = ROWS; d <= COLUMNS; d++) {
    const int64_t first = c->along[d].origin + window.first[d] * c->along[d].step -
                          c->piece.first[d] - (int64_t)(taps[d] - 1);
    may_stay &= first >= 0 && first + (int64_t)window.count[d] <= im->x.length[d];
    window.first[d] = first;
  }
  const char *from = may_stay ? lw__image_tile_in_place(im, &im->x, &window) : NULL;
  *pitch = im->x.stride[ROWS];
  if (!from) {
    lw__read_with_edges(im, &window, c->edge, c->window, c->spare);
    from = c->window;
    *pitch = (ptrdiff_t)(p.span * record);
  }
  const size_t phase_row = p.length * record;
  const size_t phase_bytes = window.count[ROWS] * phase_row;
  if (p.step > 1) {
    /* A stereo frame moves as one element. */
    const size_t size = record % sizeof(double) ? sizeof(float) : sizeof(double);
    copy_axis axes[] = {{record / size, (ptrdiff_t)size, (ptrdiff_t)size},
                        {p.length, (ptrdiff_t)record, (ptrdiff_t)(p.step * record)},
                        {p.count, (ptrdiff_t)phase_bytes, (ptrdiff_t)record},
                        {window.count[ROWS], (ptrdiff_t)phase_row, *pitch}};
    lw__rearrange(im, c->spare, from, size, axes, 4);
    from = c->spare;
    *pitch = (ptrdiff_t)phase_row;
  }
  term *t = c->terms + taps[ROWS] * taps[COLUMNS];
  for (size_t row = 0; row < taps[ROWS]; row++) {
    uintptr_t start = row * (uintptr_t)*pitch;
    for (size_t column = 0, phase = 0; column < taps[COLUMNS]; column++) {
      (--t)->offset = start + phase * phase_bytes;
      if (++phase == p.step) {
        phase = 0;
        start += record;
      }
    }
  }
  return from;
}

/* Narrows the taps to those that meet x somewhere in the tile. The others would add 0, or else NaN,
 * in which case this returns false. */
static bool skip_zeros(const convolution *c, int64_t from[], int64_t to[]) {
  bool is_finite = true;
  for (int d = ROWS; d <= COLUMNS; d++) {
    const sliding *s = &c->along[d];
    const int64_t first = s->origin + c->tile.first[d] * s->step;
    from[d] = MAX(first + 1 - c->im.x.length[d], 0);
    to[d] = MIN(first + 1 + (int64_t)(c->tile.count[d] - 1) * s->step, to[d]);
    is_finite &= from[d] <= s->first_wild && s->last_wild < to[d];
  }
  return is_finite;
}

static void convolve_tile(convolution *c) {
  const images *im = &c->im;
  const size_t size = im->x.size;
  const size_t rows = c->tile.count[ROWS];
  const size_t bytes = c->tile.count[COLUMNS] * c->record;
  const bool has_long_runs = bytes >= MAX_TURN_BYTES;
  const size_t row_step = rows > 1 ? (size_t)c->along[ROWS].step : 1;
  int64_t from[GRID_RANK] = {0};
  int64_t to[GRID_RANK] = {0, c->taps.length[ROWS], c->taps.length[COLUMNS]};
  const bool is_nan = c->has_pieces && c->edge == LW_EDGE_ZERO && !skip_zeros(c, from, to);
  char *own =
      has_long_runs && !c->has_pieces ? lw__image_tile_in_place(im, &im->out, &c->tile) : NULL;
  char *totals = NULL;
  size_t totals_pitch = 0;
  while (next_piece(c, from, to)) {
    ptrdiff_t pitch;
    const char *window = fetch_window(c, has_long_runs, &pitch);
    term *carry = c->terms + c->piece.count[ROWS] * c->piece.count[COLUMNS];
    const char *earlier = totals;
    set_weight(carry, 1, size);
    if (is_nan) {
      set_weight(c->terms, __builtin_nan(""), size);
    }
    totals = own ? own : c->totals[totals == c->totals[0]];
    /* Short rows make one run, with the window's pitch, unless most of that would be wasted. */
    const bool joins_rows = !has_long_runs && row_step == 1 &&
                            pitch < (ptrdiff_t)bytes + MAX_TURN_BYTES / 4 &&
                            (!c->has_pieces || c->taps.length[COLUMNS] == 1);
    totals_pitch = own ? (size_t)im->out.stride[ROWS] : joins_rows ? (size_t)pitch : bytes;
    for (size_t row = 0; row < (joins_rows ? 1 : rows); row++) {
      const char *run = window + (ptrdiff_t)(row * row_step) * pitch;
      carry->offset = (uintptr_t)earlier + row * totals_pitch - (uintptr_t)run;
      c->sum_runs(totals + (ptrdiff_t)(row * totals_pitch), run,
                  bytes + (joins_rows ? (rows - 1) * totals_pitch : 0), c->terms,
                  carry + (earlier != NULL));
    }
  }
  if (!own) {
    lw__move_image_tile(im, &im->out, &c->tile, totals, totals_pitch, im->stacked);
  }
}

lw_status lw__convolve(job *j, lw_axes axes, lw_mode mode, lw_edge edge, int64_t step) {
  convolution c = {.edge = edge, .piece.count[LAYERS] = 1};
  images *im = &c.im;
  const lw_dtype dtype = working_dtype(j->operands);
  const lw_axes second = last_axis(axes);
  lw__see_images(im, j, j->operands, &j->operands[2], axes ^ second, second, dtype);
  const lw_axes tap_rows = im->axes[ROWS] & axes ? LW_AXIS(0) : 0;
  lw__make_grid(&c.taps, j, &j->operands[1], tap_rows, ~tap_rows, dtype);
  c.sum_runs = filter_kernels_for(j->backend)->sum_runs[dtype == LW_F64];
  size_t piece_room = PIECE_TAPS;
  for (int d = COLUMNS; d >= ROWS; d--) {
    sliding *s = &c.along[d];
    const int64_t taps = c.taps.length[d];
    s->origin = mode == LW_MODE_FULL ? 0 : (taps - 1) >> (mode == LW_MODE_SAME);
    s->step = im->axes[d] & axes ? step : 1;
    s->piece = (size_t)MIN(taps, (int64_t)piece_room);
    piece_room /= s->piece;
    c.has_pieces |= (int64_t)s->piece < taps;
    /* A tile that spans much more than x would keep its zeros from being skipped. */
    const int64_t span = MIN(im->x.length[d] + ZERO_MARGIN, MOST_TILE_BYTES / 8);
    s->tile = (size_t)MIN(im->out.length[d], (span - 1) / s->step + 1);
    s->first_wild = taps;
    s->last_wild = -1;
  }
  choose_tile(&c, j);
  TRY(start_job(j));
  if (c.has_pieces && edge == LW_EDGE_ZERO) {
    find_wild_taps(&c);
  }
  while (lw__next_image_tile(im, &c.tile, LAYERS, im->stacked)) {
    while (lw__next_image_tile(im, &c.tile, ROWS, c.along[ROWS].tile)) {
      while (lw__next_image_tile(im, &c.tile, COLUMNS, c.along[COLUMNS].tile)) {
        convolve_tile(&c);
      }
    }
  }
  return LW_OK;
}
