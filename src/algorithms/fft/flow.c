#include "algorithms/fft/flow.h"

void lw__fft_sweep(flow *f, sweep_kernel *kernel, size_t points, bool is_last) {
  sweep *s = &f->sweep;
  const bool ends = is_last && f->end;
  s->to = ends ? f->end : f->buffers[s->from == f->buffers[0]];
  s->to_pitch = ends ? f->end_pitch : (ptrdiff_t)(points * f->tables->point_bytes);
  kernel(s);
  s->from = s->to;
  s->from_pitch = s->to_pitch;
}

void lw__fft_passes(flow *f, bool is_last) {
  const lw_fft_tables *t = f->tables;
  sweep *s = &f->sweep;
  s->span = 1;
  s->count = t->padded;
  for (uint32_t pass = 0; pass < t->pass_count; pass++) {
    s->radix = t->passes[pass].radix;
    s->count /= s->radix;
    s->factors = (const char *)t + t->passes[pass].offset;
    lw__fft_sweep(f, f->kernels->pass, t->padded, is_last && s->count == 1);
    s->span *= s->radix;
  }
}

static void multiply(flow *f, uint32_t offset, size_t count, size_t points, bool is_last) {
  f->sweep.factors = (const char *)f->tables + offset;
  f->sweep.has_weights = false;
  f->sweep.count = count;
  lw__fft_sweep(f, f->kernels->multiply, points, is_last);
}

/* Bluestein: as 2jk = j^2 + k^2 - (k - j)^2, a transform is a convolution with a chirp, between two
 * products with its conjugate. Any longer transform can do the convolution. */
static void convolve_with_chirp(flow *f, bool is_last) {
  const lw_fft_tables *t = f->tables;
  sweep *s = &f->sweep;
  const double scale = s->scale;
  const size_t filled = (size_t)t->points * t->point_bytes;
  multiply(f, t->chirp, t->points, t->padded, false);
  for (size_t row = 0; row < s->rows; row++) {
    memset(s->to + row * (size_t)s->to_pitch + filled, 0, (size_t)s->to_pitch - filled);
  }
  s->scale = 1;
  lw__fft_passes(f, false);
  s->scale = scale;
  s->is_inverse = !s->is_inverse;
  multiply(f, t->filter, t->padded, t->padded, false);
  lw__fft_passes(f, false);
  s->is_inverse = !s->is_inverse;
  multiply(f, t->chirp, t->points, t->points, is_last);
}

void lw__fft_points(flow *f, bool is_last) {
  if (is_padded(f->tables)) {
    convolve_with_chirp(f, is_last);
  } else {
    lw__fft_passes(f, is_last);
  }
}
