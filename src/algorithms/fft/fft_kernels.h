/* A sweep reads some rows of points, and writes what it makes of them elsewhere. */
#ifndef LW_FFT_KERNELS_H
#define LW_FFT_KERNELS_H

#include "algorithms/job/job.h"

/* A length with a larger prime factor is quicker as a convolution. */
enum { LARGEST_RADIX = 31 };

typedef struct sweep {
  char *to;
  const char *from;
  ptrdiff_t to_pitch, from_pitch; /* From row to row, in bytes. */
  size_t rows;
  /* Points. A forward sweep multiplies by their conjugates, and an inverse one by them. */
  const char *factors;
  bool is_inverse;
  bool has_weights; /* The factors of a product are reals instead, one for each part. */
  size_t count;
  size_t radix, span; /* Of a pass. */
  double scale;       /* What the last pass multiplies by. */
} sweep;

typedef void sweep_kernel(const sweep *s);

typedef struct sweep_kernels {
  /* One of Stockham's passes, decimating in frequency. A row is `span` interleaved transforms of
   * radix * count points, and becomes span * radix of `count`. With e(x) = exp(2 pi i x), the
   * factors are e(j / radix) for each j < radix, and then for each j from 1, e(j p / (radix *
   * count)) for each p < count. */
  sweep_kernel *pass;
  /* From the transform of 2 * count reals taken in pairs, to twice the count + 1 points of their
   * own, or back. The factors are e(k / (2 * count)), up to k = count / 2. */
  sweep_kernel *untangle;
  sweep_kernel *multiply; /* Each of `count` points by its factor. */
} sweep_kernels;

typedef struct fft_kernels {
  sweep_kernels f32, f64;
} fft_kernels;

DECLARE_KERNELS(fft_kernels)

#endif
