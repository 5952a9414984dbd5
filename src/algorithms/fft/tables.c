/* Chooses the passes for a length, and makes their factors. */
#include "algorithms/fft/flow.h"
#include "algorithms/fft/roots.h"

/* Appends room for some points, and returns its offset. */
static uint32_t reserve(lw_fft_tables *t, uint32_t points) {
  const uint32_t offset = (uint32_t)round_up(t->bytes, MAX_VECTOR_BYTES);
  t->bytes = offset + points * t->point_bytes;
  return offset;
}

/* Even radices come first, as only they fill vectors in a first pass. One point has a pass of radix
 * 1. Returns false if a prime factor is too large. */
static bool choose_passes(lw_fft_tables *t, uint32_t points) {
  t->padded = points;
  t->bytes = sizeof *t;
  t->pass_count = 0;
  uint32_t prime = MIN(points, 2);
  do {
    while (points % prime) {
      if (++prime > LARGEST_RADIX) {
        return false;
      }
    }
    const uint32_t radix = points % 4 ? prime : 4;
    points /= radix;
    t->passes[t->pass_count].radix = radix;
    t->passes[t->pass_count++].offset = reserve(t, radix + (radix - 1) * points);
  } while (points > 1);
  return true;
}

/* The first of 4, 5, 6, 8, 10, 12, 16 and so on that is long enough. More odd factors would pad
 * less, but add to the error. */
static uint32_t quick_length(uint32_t least) {
  uint32_t unit = 1;
  while (8 * unit < least) {
    unit *= 2;
  }
  return unit * (5 * unit >= least ? 5 : 6 * unit >= least ? 6 : 8);
}

void lw__plan_fft(lw_fft_tables *t, lw_fft_kind kind, lw_dtype dtype, uint32_t length) {
  *t = (lw_fft_tables){.kind = kind,
                       .dtype = dtype,
                       .length = length,
                       .points = kind == LW_FFT_REAL && length % 2 == 0 ? length / 2 : length,
                       .point_bytes = dtype == LW_F32 ? 2 * sizeof(float) : 2 * sizeof(double)};
  if (!choose_passes(t, t->points)) {
    choose_passes(t, quick_length(2 * t->points - 1));
    t->filter = reserve(t, t->padded);
    t->chirp = reserve(t, t->padded); /* Making the filter takes all of this. */
  }
  if (is_halved(t)) {
    t->untangling = reserve(t, t->points / 2 + 1);
  }
}

/* Point k is e(k^2 / (2 * points)). */
static void make_chirp(const lw_fft_tables *t, char *to) {
  lw__fft_roots(to, t->point_bytes, t->points, 2 * t->points, 1, 2);
}

/* The transform of the chirp, wrapped round so that its point -k is its point k. */
static void make_filter(lw_fft_tables *t, const backend *table) {
  const size_t size = t->point_bytes;
  flow f = {.sweep = {.rows = 1, .scale = 1.0 / t->padded},
            .buffers = {(char *)t + t->filter, (char *)t + t->chirp}};
  char *start = f.buffers[t->pass_count % 2];
  memset(start, 0, t->padded * size);
  make_chirp(t, start);
  for (size_t k = 1; k < t->points; k++) {
    copy_ends(start + (t->padded - k) * size, start + k * size, size, 2 * sizeof(float));
  }
  f.sweep.from = start;
  begin_flow(&f, t, table);
  lw__fft_passes(&f, false);
}

void lw__fill_fft_tables(lw_fft_tables *t, const backend *table) {
  const size_t size = t->point_bytes;
  uint32_t whole = t->padded;
  for (uint32_t pass = 0; pass < t->pass_count; pass++) {
    const uint32_t radix = t->passes[pass].radix;
    const uint32_t count = whole / radix;
    char *to = lw__fft_roots((char *)t + t->passes[pass].offset, size, radix, radix, 1, 0);
    for (uint32_t j = 1; j < radix; j++) {
      to = lw__fft_roots(to, size, count, whole, j, 0);
    }
    whole = count;
  }
  if (is_padded(t)) {
    make_filter(t, table);
    make_chirp(t, (char *)t + t->chirp);
  }
  if (is_halved(t)) {
    lw__fft_roots((char *)t + t->untangling, size, t->points / 2 + 1, t->length, 1, 0);
  }
}
