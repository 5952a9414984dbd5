#include "algorithms/filter/filter.h"
#include "algorithms/filter/resampler.h"

static NOINLINE void list_columns(resampler *r) {
  lw__list_terms(&r->columns, &r->next_strip, r->tile.count[COLUMNS],
                 (r->channels + r->im.gap) * (r->turns ? TURNED_ROWS : 1) * r->im.x.size,
                 r->im.out.size);
}

/* Keeps the previous strip's terms, if both lie inside x and start at one point of the period. */
static bool repeat_columns(resampler *r, const cursor *previous) {
  sampling *s = &r->columns;
  const int64_t shift = r->strip.first - previous->first;
  if (!r->tile.first[COLUMNS] || r->tile.count[COLUMNS] < r->width || previous->first < 0 ||
      previous->excess != r->strip.excess || (int64_t)s->piece < s->taps ||
      r->strip.first + (int64_t)s->count >= s->length) {
    return false;
  }
  s->first += shift;
  r->next_strip.first += shift;
  return true;
}

/* Resizes the rows that `window` names into `to`, or adds the current piece of their terms. */
static void resize_window(resampler *r, block *window, char *to, bool continues) {
  const images *im = &r->im;
  const grid *x = &im->x;
  const size_t record = r->channels * im->out.size;
  window->first[COLUMNS] = r->columns.first;
  window->count[COLUMNS] = r->columns.count;
  record_rows rows = {
      to,          NULL,     record, r->ring_pitch, x->stride[ROWS], window->count[ROWS],
      r->channels, continues};
  /* The kernels read past a row's end, so more of x must follow it. */
  const bool is_followed =
      r->columns.first + (int64_t)r->columns.count + PIXEL_BYTES <= x->length[COLUMNS] ||
      (r->ring_end < x->length[ROWS] && x->stride[ROWS] >= PIXEL_BYTES);
  rows.from = is_followed && !r->turns ? lw__image_tile_in_place(im, x, window) : NULL;
  if (!rows.from) {
    const size_t pitch = r->turns ? x->size : r->columns.count * (r->channels + im->gap) * x->size;
    lw__move_image_tile(im, x, window, r->window, pitch, r->turns ? TURNED_ROWS : im->stacked);
    rows.from = r->window;
    rows.from_pitch = (ptrdiff_t)pitch;
  }
  if (r->turns) {
    rows.to = r->turned;
    rows.to_step *= TURNED_ROWS;
    rows.channels *= TURNED_ROWS;
    rows.rows = 1;
  }
  /* The quarters of a lone row's records make a group of rows. */
  if (rows.rows == 1 && rows.channels % TURNED_ROWS == 0 &&
      r->columns.filter != LW_FILTER_NEAREST) {
    rows.rows = ROW_GROUP;
    rows.channels /= ROW_GROUP;
    rows.to_pitch = rows.to_step / ROW_GROUP;
    rows.from_pitch = (ptrdiff_t)(rows.channels * x->size);
  }
  r->sum_records(&rows, r->columns.terms, r->columns.end);
}

/* Adds the next batch of rows to the ring. */
static void resize_batch(resampler *r) {
  const images *im = &r->im;
  char *to =
      r->ring + (size_t)((r->ring_end - r->ring_first) % (int64_t)r->ring_rows) * r->ring_pitch;
  block window = r->tile;
  window.first[ROWS] = r->ring_end;
  window.count[ROWS] = (size_t)MIN((int64_t)r->batch, r->rows.length - r->ring_end);
  r->ring_end += (int64_t)r->batch;
  if (r->keeps_columns) {
    lw__move_image_tile(im, &im->x, &window, to, r->ring_pitch, im->stacked);
    return;
  }
  const bool has_pieces = (int64_t)r->columns.piece < r->columns.taps;
  bool continues = false;
  do {
    if (has_pieces) {
      r->next_strip = continues ? r->next_strip : r->strip;
      list_columns(r);
    }
    resize_window(r, &window, to, continues);
    continues = true;
  } while (r->next_strip.resume);
  if (r->turns) {
    const ptrdiff_t size = (ptrdiff_t)im->out.size;
    copy_axis axes[] = {{r->tile.count[COLUMNS] * r->channels, size, TURNED_ROWS * size},
                        {window.count[ROWS], (ptrdiff_t)r->ring_pitch, size}};
    lw__rearrange(im, to, r->turned, im->out.size, axes, 2);
  }
}

/* Brings the rows of the latest terms into the ring, and returns the offset of the first. */
static size_t fill_ring(resampler *r) {
  const int64_t first = r->rows.first;
  if (first >= r->ring_end || first < MAX(r->ring_first, r->ring_end - (int64_t)r->ring_rows)) {
    r->ring_first = r->ring_end = first;
  }
  while (r->ring_end < first + (int64_t)r->rows.count) {
    resize_batch(r);
  }
  return (size_t)((first - r->ring_first) % (int64_t)r->ring_rows) * r->ring_pitch;
}

static void make_row(resampler *r, cursor *at, char *to, size_t bytes) {
  const size_t size = r->im.out.size;
  const size_t ring_bytes = r->ring_rows * r->ring_pitch;
  const char *earlier = NULL;
  do {
    lw__list_terms(&r->rows, at, 1, r->ring_pitch, size);
    const size_t start = fill_ring(r);
    if (r->rows.filter == LW_FILTER_NEAREST) {
      memcpy(to, r->ring + start, bytes);
      return;
    }
    term *first = r->rows.terms;
    for (term *t = first; t < r->rows.end; t++) {
      const size_t offset = start + listed_offset(t);
      t->offset = offset < ring_bytes ? offset : offset - ring_bytes;
    }
    if (earlier) {
      (--first)->offset = (uintptr_t)earlier - (uintptr_t)r->ring;
      set_weight(first, 1, size);
    }
    char *total = at->resume ? r->totals + (earlier == r->totals ? bytes + MAX_TURN_BYTES : 0) : to;
    r->kernels->sum_runs[size == sizeof(double)](total, r->ring, bytes, first, r->rows.end);
    earlier = total;
  } while (at->resume);
}

static void make_strip(resampler *r) {
  const images *im = &r->im;
  const size_t bytes = r->tile.count[COLUMNS] * r->channels * im->out.size;
  cursor at = r->rows.start;
  r->ring_end = 0;
  while (lw__next_image_tile(im, &r->tile, ROWS, r->out_rows)) {
    char *own = bytes >= MAX_TURN_BYTES ? lw__image_tile_in_place(im, &im->out, &r->tile) : NULL;
    for (size_t row = 0; row < r->tile.count[ROWS]; row++) {
      make_row(r, &at, own ? own + (ptrdiff_t)row * im->out.stride[ROWS] : r->out + row * bytes,
               bytes);
    }
    if (!own) {
      lw__move_image_tile(im, &im->out, &r->tile, r->out, bytes, im->stacked);
    }
  }
}

lw_status lw__resample(job *j, lw_axes axes, lw_filter filter, bool antialias) {
  resampler r = {0};
  const images *im = &r.im;
  lw__plan_resampler(&r, j, axes, filter, antialias);
  TRY(start_job(j));
  r.next_strip = r.columns.start;
  while (lw__next_image_tile(im, &r.tile, COLUMNS, r.width)) {
    const cursor previous = r.strip;
    r.strip = r.next_strip;

    if (!r.keeps_columns && !repeat_columns(&r, &previous)) {
      list_columns(&r);
    }
    while (lw__next_image_tile(im, &r.tile, LAYERS, im->stacked)) {
      make_strip(&r);
    }
  }
  return LW_OK;
}
