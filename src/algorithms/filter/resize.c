/* The output is made in strips of columns. Down a strip, the rows of x that are needed are resized
 * a batch at a time into a ring, and each row of the output is a weighted sum of rows of the ring.
 * A sum that comes in pieces carries on where it left off, so their size has no effect on it. */
#include "algorithms/filter/filter.h"
#include "algorithms/filter/image.h"
#include "algorithms/filter/sampling.h"

enum {
  MOST_STRIP_BYTES = 256 * 1024,
  MOST_PIECE = 4096,
  TURNED_ROWS = ROW_GROUP * PIXEL_BYTES / sizeof(float),
  /* Past this ratio, antialiasing adds so many terms that float32 would drift. */
  MOST_FLOAT32_RATIO = 128,
};

typedef struct resampler {
  const filter_kernels *kernels;
  record_kernel *sum_records;
  size_t width;    /* A strip's most columns. */
  size_t channels; /* With the stacked layers. */
  size_t batch, ring_rows, ring_pitch, out_rows;
  bool keeps_columns;
  bool turns; /* One or two channels can't fill a vector, so a batch's rows become channels. */
  char *window, *turned, *ring, *totals, *out;
  int64_t ring_first, ring_end; /* The rows that have entered the ring since it was last emptied. */
  cursor strip, next_strip;
  block tile;
  sampling rows, columns;
  images im;
} resampler;

static NOINLINE void begin_sampling(sampling *s, int64_t n, int64_t m, lw_filter filter,
                                    bool antialias) {
  s->filter = n == m ? LW_FILTER_NEAREST : filter;
  s->length = n;
  s->element = 2 * m;
  s->whole_stride = n / m;
  s->part_stride = 2 * (n % m);
  s->width = 2 * (antialias && s->filter != LW_FILTER_NEAREST ? MAX(n, m) : m);
  /* The nearest element is the one whose centre is within half an element. */
  s->reach = s->filter == LW_FILTER_NEAREST ? m : s->width << (s->filter == LW_FILTER_CUBIC);
  s->taps = (s->reach - 1) / m + 1;
  s->piece = (size_t)MIN(s->taps, MOST_PIECE);

  /* Adding `taps` elements, and taking them off again, keeps the dividend positive. */
  const int64_t position = n + m - s->reach + s->taps * s->element;
  s->start.first = position / s->element - s->taps;
  s->start.excess = position % s->element;
}

static NOINLINE void claim_terms(job *j, sampling *s, size_t outputs) {
  s->terms = (term *)lw__claim(j, ((uint64_t)outputs * s->piece + 1) * sizeof(term)) + 1;
}

static void claim_buffers(resampler *r, job *j, size_t room) {
  const size_t size = r->im.out.size;
  r->channels = r->im.channels * r->im.stacked;
  const size_t row = r->width * r->channels * size;
  const bool skips_rows = r->rows.whole_stride > r->rows.taps - (r->rows.taps > 1);
  r->batch = skips_rows ? r->rows.piece : r->turns || row < room / 256 ? TURNED_ROWS : ROW_GROUP;
  r->batch = (size_t)MIN((int64_t)r->batch, r->rows.length);
  r->ring_rows = (r->rows.piece + 2 * r->batch - 2) / r->batch * r->batch;
  r->ring_pitch = round_up(row + PIXEL_BYTES, MAX_VECTOR_BYTES);
  r->out_rows = room / 8 / row + 1;
  const uint64_t span =
      (uint64_t)((int64_t)(r->width - 1) * (r->columns.whole_stride + 1)) + r->columns.piece;
  j->claimed = 0;
  claim_terms(j, &r->rows, 1);
  if (!r->keeps_columns) {
    claim_terms(j, &r->columns, r->width);
    r->window = lw__claim(j, span * r->channels * r->im.x.size * r->batch + PIXEL_BYTES);
    r->turned = lw__claim(j, r->turns ? row * TURNED_ROWS : 0);
  }
  r->ring = lw__claim(j, (uint64_t)r->ring_rows * r->ring_pitch + MAX_TURN_BYTES);
  r->totals = lw__claim(j, (int64_t)r->rows.piece < r->rows.taps ? 2 * (row + MAX_TURN_BYTES) : 0);
  r->out = lw__claim(j, r->out_rows * row + MAX_TURN_BYTES);
}

/* Shrinks the strip until it fits. The columns' terms come in pieces only if it has one column. */
static void choose_strip(resampler *r, job *j) {
  const size_t room = MIN(j->room, MOST_STRIP_BYTES);
  const int64_t widest = MOST_STRIP_BYTES / 8 / (r->columns.whole_stride + 1) + 1;
  r->width = r->columns.taps > MOST_PIECE ? 1 : (size_t)MIN(r->im.out.length[COLUMNS], widest);
  for (;;) {
    claim_buffers(r, j, room);
    if (j->claimed <= room) {
      return;
    }
    const bool is_narrow = r->width * r->channels <= 256;
    size_t *count = is_narrow && r->rows.piece > 2 * r->columns.piece + 32     ? &r->rows.piece
                    : r->im.stacked > (r->width > 16 ? r->im.kept_stacked : 1) ? &r->im.stacked
                    : r->width > 1                                             ? &r->width
                                                                               : &r->columns.piece;
    *count = fewer(*count);
  }
}

static NOINLINE void list_columns(resampler *r) {
  lw__list_terms(&r->columns, &r->next_strip, r->tile.count[COLUMNS],
                 r->channels * (r->turns ? TURNED_ROWS : 1) * r->im.x.size, r->im.out.size);
}

/* The outputs after which the weights recur: m over its greatest common divisor with n. */
static uint64_t period_of(const sampling *s) {
  uint64_t divisor = (uint64_t)s->element;
  for (uint64_t rest = (uint64_t)s->part_stride; rest;) {
    const uint64_t next = divisor % rest;
    divisor = rest;
    rest = next;
  }
  return (uint64_t)s->element / divisor;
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
    const size_t pitch = r->turns ? x->size : r->columns.count * r->channels * x->size;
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

/* Chooses the order of the axes and the dtype of the sums, from the shapes alone. */
static void see_images(resampler *r, const job *j, lw_axes axes, lw_filter filter, bool antialias) {
  const view *x = &j->operands[0];
  const view *out = &j->operands[1];
  lw_axes second = last_axis(axes);
  lw_dtype dtype = working_dtype(x);
  if (filter == LW_FILTER_NEAREST) {
    const bool only_moves =
        x->dtype == out->dtype && x->scale == out->scale && x->zero_point == out->zero_point;
    dtype = only_moves ? NO_DTYPE : dtype;
  } else if (antialias) {
    const lw_axes first = axes & -axes;
    const double down = (double)length_of(x, first) / (double)length_of(out, first);
    const double across = (double)length_of(x, second) / (double)length_of(out, second);
    dtype = MAX(down, across) > MOST_FLOAT32_RATIO ? LW_F64 : dtype;
    /* Widening every row, only to add them all up, could take far more than either image holds. */
    second = down > 4 && across < 0.25 ? first : second;
  }
  lw__see_images(&r->im, j, out, axes ^ second, second, dtype);
}

lw_status lw__resample(job *j, lw_axes axes, lw_filter filter, bool antialias) {
  resampler r = {.kernels = filter_kernels_for(j->backend)};
  images *im = &r.im;
  see_images(&r, j, axes, filter, antialias);
  begin_sampling(&r.rows, im->x.length[ROWS], im->out.length[ROWS], filter, antialias);
  begin_sampling(&r.columns, im->x.length[COLUMNS], im->out.length[COLUMNS], filter, antialias);
  r.keeps_columns = im->x.length[COLUMNS] == im->out.length[COLUMNS];
  r.sum_records = lw__pick_records;
  if (r.columns.filter != LW_FILTER_NEAREST) {
    r.sum_records = r.kernels->sum_records[im->out.size == sizeof(double)];
    r.turns = im->channels <= 2 && im->stacked == 1 && r.rows.length >= TURNED_ROWS &&
              r.rows.whole_stride < MAX(r.rows.taps, 2) &&
              r.columns.whole_stride < 2 * r.columns.taps;
    /* Pixels are read as bytes, so those that no term needs are never converted. */
    if (r.kernels->sum_byte_records && im->out.dtype == LW_F32 && j->operands->dtype == LW_U8 &&
        has_unit_scale(j->operands)) {
      lw__make_grid(&im->x, j, j->operands, im->axes[ROWS], im->axes[COLUMNS], NO_DTYPE);
      im->x.length[COLUMNS] = r.columns.length;
      r.sum_records = r.kernels->sum_byte_records;
    }
  }
  choose_strip(&r, j);
  const uint64_t period = period_of(&r.columns);
  if (period < r.width && (int64_t)r.width < im->out.length[COLUMNS]) {
    r.width -= r.width % (size_t)period;
  }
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
