#include "algorithms/filter/resampler.h"

enum {
  MOST_STRIP_BYTES = 256 * 1024,
  MOST_PIECE = 4096,
  /* Past this ratio, antialiasing adds so many terms that float32 would drift. */
  MOST_FLOAT32_RATIO = 128,
  /* Below these, a strip gives up other things before more of its width. */
  NARROW_ELEMENTS = 256,
  FEW_COLUMNS = 16,
  FEW_ROWS = 32,
};

/* Planes that are a view of interleaved pixels become channels again, on a new last axis. */
static void regain_channels(view *x, view *out, lw_axes axes) {
  const int rank = x->shape.rank;
  for (int axis = 0; LW_AXIS(axis) < axes && rank < LW_MAX_RANK; axis++) {
    const int64_t length = x->shape.length[axis];
    if (!has_axis(axes, axis) && x->stride[axis] == 1 && length > 1 && length <= MOST_INTERLEAVED) {
      for (view *each = x; each; each = each == x ? out : NULL) {
        each->shape.rank++;
        each->shape.length[rank] = length;
        each->shape.length[axis] = 1;
        each->stride[rank] = each->stride[axis];
      }
      return;
    }
  }
}

/* Chooses the order of the axes and the dtype of the sums. The strides have no effect on either. */
static void see_images(resampler *r, const job *j, lw_axes axes, lw_filter filter, bool antialias) {
  view *x = &r->x;
  view *out = &r->out_view;
  memcpy(x, &j->operands[0], sizeof *x);
  memcpy(out, &j->operands[1], sizeof *out);
  regain_channels(x, out, axes);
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
  lw__see_images(&r->im, j, x, out, axes ^ second, second, dtype);
}

/* Where x has some of each pixel's channels, such as RGB of RGBA, it is cheaper to read the rest
 * too than to pack it. So the columns become one axis of all the elements that a row spans. */
static void span_gaps(resampler *r) {
  view *x = &r->x;
  const int last = x->shape.rank - 1;
  const int axis = __builtin_ctz(r->im.axes[COLUMNS]);
  const int64_t channels = (int64_t)r->im.channels;
  const int64_t step = x->stride[axis];
  const bool are_neighbours = x->shape.length[last] == channels && x->stride[last] == 1;
  if (step > channels && step <= MOST_INTERLEAVED && (channels == 1 || are_neighbours)) {
    r->im.gap = (size_t)(step - channels);
    x->shape.length[last] /= channels;
    x->shape.length[axis] = (x->shape.length[axis] - 1) * step + channels;
    x->stride[axis] = 1;
  }
}

static void choose_record_kernel(resampler *r, const job *j) {
  images *im = &r->im;
  lw_dtype dtype = im->x.converts ? im->x.dtype : NO_DTYPE;
  if (im->stacked == 1) {
    span_gaps(r);
  }
  r->sum_records = lw__pick_records;
  if (r->columns.filter != LW_FILTER_NEAREST) {
    const bool uses_most_of_x = r->rows.whole_stride < MAX(r->rows.taps, 2) &&
                                r->columns.whole_stride < 2 * r->columns.taps;
    r->turns = im->channels <= 2 && im->stacked == 1 && !im->gap && uses_most_of_x &&
               r->rows.length >= TURNED_ROWS;
    r->sum_records = r->kernels->sum_records[im->out.size == sizeof(double)];
    /* Pixels are read as bytes, so those that no term needs are never converted. */
    if (r->kernels->sum_byte_records && dtype == LW_F32 && r->x.dtype == LW_U8 &&
        has_unit_scale(&r->x)) {
      dtype = NO_DTYPE;
      r->sum_records = r->kernels->sum_byte_records;
    }
  }
  lw__make_grid(&im->x, j, &r->x, im->axes[ROWS], im->axes[COLUMNS], dtype);
  im->x.length[COLUMNS] = r->columns.length;
}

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
  /* A batch has only rows that are needed, and more of them if they are short. */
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
    r->window =
        lw__claim(j, span * (r->channels + r->im.gap) * r->im.x.size * r->batch + PIXEL_BYTES);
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
    const bool is_narrow = r->width * r->channels <= NARROW_ELEMENTS;
    size_t *count = is_narrow && r->rows.piece > 2 * r->columns.piece + FEW_ROWS ? &r->rows.piece
                    : r->im.stacked > (r->width > FEW_COLUMNS ? r->im.kept_stacked : 1)
                        ? &r->im.stacked
                    : r->width > 1 ? &r->width
                                   : &r->columns.piece;
    *count = fewer(*count);
  }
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

void lw__plan_resampler(resampler *r, job *j, lw_axes axes, lw_filter filter, bool antialias) {
  r->kernels = filter_kernels_for(j->backend);
  images *im = &r->im;
  see_images(r, j, axes, filter, antialias);
  begin_sampling(&r->rows, im->x.length[ROWS], im->out.length[ROWS], filter, antialias);
  begin_sampling(&r->columns, im->x.length[COLUMNS], im->out.length[COLUMNS], filter, antialias);
  r->keeps_columns = im->x.length[COLUMNS] == im->out.length[COLUMNS];
  if (!r->keeps_columns) {
    choose_record_kernel(r, j);
  }
  choose_strip(r, j);
  /* Strips of whole periods can share their terms. */
  const uint64_t period = period_of(&r->columns);
  if (period < r->width && (int64_t)r->width < im->out.length[COLUMNS]) {
    r->width -= r->width % (size_t)period;
  }
}
