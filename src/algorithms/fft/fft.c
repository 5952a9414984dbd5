/* Takes a batch through its sweeps, a block of rows at a time. */
#include "algorithms/fft/flow.h"
#include "algorithms/job/grid.h"

enum {
  NEAR_BLOCK_BYTES = 8 * 1024,          /* Both buffers stay in the first cache. */
  COPIED_BLOCK_BYTES = 64 * 1024,       /* This repays the start of a copy. */
  TRANSPOSED_BLOCK_BYTES = 256 * 1024,  /* Long rows still share whole cache lines. */
  STAGGER_BYTES = 5 * MAX_VECTOR_BYTES, /* Keeps the buffers from sharing the cache's sets. */
};

/* The input, the window or the output. */
typedef struct side {
  grid grid;
  view joined;                /* The grid's operand, if that has a point as one element. */
  ptrdiff_t pitch[GRID_RANK]; /* In a buffer. */
  bool is_direct;             /* Sweeps can use its rows where they lie. */
} side;

static size_t row_bytes(const lw_fft_tables *t) {
  return ((size_t)t->padded + is_halved(t)) * t->point_bytes;
}

static char *claim_window(job *j, const lw_fft_tables *t) {
  return lw__claim(j, t->kind == LW_FFT_REAL ? t->points * t->point_bytes : 0);
}

static char *claim_buffer(job *j, size_t bytes) { return lw__claim(j, bytes + STAGGER_BYTES); }

void lw__claim_for_fft(job *j, const lw_fft_tables *t) {
  claim_window(j, t);
  claim_buffer(j, row_bytes(t));
  claim_buffer(j, row_bytes(t));
}

/* If its parts are neighbours, a float32 point can be transposed as one float64 element. */
static bool join_parts(view *joined, const view *points) {
  const int last = points->shape.rank - 1;
  bool suits = points->dtype == LW_F32 && points->stride[last] == 1;
  *joined = *points;
  joined->dtype = LW_F64;
  joined->shape.length[last] = 1;
  for (int axis = 0; axis < last; axis++) {
    suits &= points->stride[axis] % 2 == 0;
    joined->stride[axis] /= 2;
  }
  return suits;
}

static void make_side(side *s, const job *j, const view *operand, const lw_fft_tables *t,
                      bool is_real) {
  const lw_axes batch = every_axis(operand->shape.rank - (is_real ? 1 : 2));
  grid *g = &s->grid;
  lw__make_grid(g, j, operand, batch, ~batch, t->dtype);
  s->is_direct = !is_widened(t) && g->data && g->stride[COLUMNS] == (ptrdiff_t)g->size;
  if (!s->is_direct && !is_real && join_parts(&s->joined, operand)) {
    lw__make_grid(g, j, &s->joined, batch, ~batch, NO_DTYPE);
  }
  s->pitch[LAYERS] = 0;
  s->pitch[ROWS] = (ptrdiff_t)(t->points + (is_halved(t) && !is_real)) * (ptrdiff_t)t->point_bytes;
  s->pitch[COLUMNS] = (ptrdiff_t)(is_widened(t) && is_real ? t->point_bytes : g->size);
}

static size_t block_bytes(const side *s) {
  const bool is_transposed = magnitude(s->grid.stride[ROWS]) < magnitude(s->grid.stride[COLUMNS]);
  return s->is_direct    ? NEAR_BLOCK_BYTES
         : is_transposed ? TRANSPOSED_BLOCK_BYTES
                         : COPIED_BLOCK_BYTES;
}

static block rows_of(const side *s, int64_t first, size_t count) {
  return (block){{0, first, 0}, {1, count, (size_t)s->grid.length[COLUMNS]}};
}

static char *row_at(const side *s, int64_t row) {
  return s->grid.data + (ptrdiff_t)row * s->grid.stride[ROWS];
}

/* Gives a sweep its rows. What the operand doesn't fill of them is 0. */
static void fetch(sweep *into, const side *s, int64_t first, char *buffer) {
  if (s->is_direct) {
    into->from = row_at(s, first);
    into->from_pitch = s->grid.stride[ROWS];
    return;
  }
  const block b = rows_of(s, first, into->rows);
  if (b.count[COLUMNS] * s->grid.size < (size_t)s->pitch[ROWS]) {
    memset(buffer, 0, into->rows * (size_t)s->pitch[ROWS]);
  }
  lw__read_block(&s->grid, &b, buffer, s->pitch);
  into->from = buffer;
  into->from_pitch = s->pitch[ROWS];
}

/* For widened reals: makes each row's first point real, and multiplies it by `factor`. */
static void mend_first_points(const flow *f, char *rows, double factor) {
  for (size_t row = 0; row < f->sweep.rows; row++) {
    void *start = rows + row * (size_t)f->sweep.from_pitch;
    if (f->tables->dtype == LW_F32) {
      float *point = start;
      point[0] *= (float)factor;
      point[1] = 0;
    } else {
      double *point = start;
      point[0] *= factor;
      point[1] = 0;
    }
  }
}

static void untangle(flow *f, bool is_last) {
  const lw_fft_tables *t = f->tables;
  f->sweep.factors = (const char *)t + t->untangling;
  f->sweep.count = t->points;
  lw__fft_sweep(f, f->kernels->untangle, t->points + is_last, is_last);
}

static void transform_rows(flow *f, const char *window) {
  const lw_fft_tables *t = f->tables;
  sweep *s = &f->sweep;
  if (s->is_inverse) {
    s->scale = (is_widened(t) ? 2.0 : 1.0) / t->length;
    if (is_halved(t)) {
      untangle(f, false);
    } else if (is_widened(t)) {
      /* The missing points would only double the real parts that those after the first give. */
      mend_first_points(f, f->buffers[0], 0.5);
    }
    lw__fft_points(f, true);
    return;
  }
  if (window) {
    s->factors = window;
    s->has_weights = true;
    s->count = t->points;
    lw__fft_sweep(f, f->kernels->multiply, t->points, false);
  }
  s->scale = is_halved(t) ? 0.5 : 1;
  lw__fft_points(f, !is_halved(t));
  if (is_halved(t)) {
    untangle(f, true);
  } else if (is_widened(t)) {
    mend_first_points(f, s->to, 1);
  }
}

lw_status lw__fft(job *j, const lw_fft_tables *t, bool is_inverse, bool has_window) {
  const bool is_real = t->kind == LW_FFT_REAL;
  side in;
  side out;
  make_side(&in, j, &j->operands[0], t, is_real && !is_inverse);
  make_side(&out, j, &j->operands[1 + has_window], t, is_real && is_inverse);
  const int64_t rows = in.grid.length[ROWS];

  char *window_buffer = has_window ? claim_window(j, t) : NULL;
  const size_t wanted = MAX(block_bytes(&in), block_bytes(&out));
  /* A third leaves room for the stagger whenever it holds two rows. */
  const size_t most_rows = MAX(MIN(wanted, spare_room(j) / 3) / row_bytes(t), 1);
  flow f;
  f.buffers[0] = claim_buffer(j, most_rows * row_bytes(t));
  f.buffers[1] = claim_buffer(j, most_rows * row_bytes(t));
  TRY(start_job(j));

  begin_flow(&f, t, j->backend);
  f.sweep.is_inverse = is_inverse;
  /* A lone pass can't work in place. */
  out.is_direct &= t->pass_count > 1 || out.grid.data != in.grid.data;
  f.end_pitch = out.grid.stride[ROWS];
  const char *window = NULL;
  if (has_window) {
    side weights;
    make_side(&weights, j, &j->operands[1], t, true);
    f.sweep.rows = 1;
    fetch(&f.sweep, &weights, 0, window_buffer);
    window = f.sweep.from;
  }
  for (int64_t first = 0; first < rows; first += (int64_t)most_rows) {
    f.sweep.rows = (size_t)MIN((int64_t)most_rows, rows - first);
    f.end = out.is_direct ? row_at(&out, first) : NULL;
    fetch(&f.sweep, &in, first, f.buffers[0]);
    transform_rows(&f, window);
    if (!out.is_direct) {
      const block b = rows_of(&out, first, f.sweep.rows);
      lw__write_block(&out.grid, &b, f.sweep.from, out.pitch);
    }
  }
  return LW_OK;
}
