/* Rows on their way through sweeps, each of which reads what the one before wrote. */
#ifndef LW_FFT_FLOW_H
#define LW_FFT_FLOW_H

#include "algorithms/fft/fft.h"
#include "algorithms/fft/fft_kernels.h"

typedef struct flow {
  sweep sweep; /* Its `from` is where the rows are now. */
  const lw_fft_tables *tables;
  const sweep_kernels *kernels;
  char *buffers[2]; /* They take turns. */
  char *end;        /* Where the last sweep writes, or null for a buffer. */
  ptrdiff_t end_pitch;
} flow;

INLINE void begin_flow(flow *f, const lw_fft_tables *t, const backend *table) {
  const fft_kernels *kernels = fft_kernels_for(table);
  f->tables = t;
  f->kernels = t->dtype == LW_F32 ? &kernels->f32 : &kernels->f64;
}

/* Runs a kernel whose rows come out `points` long. */
void lw__fft_sweep(flow *f, sweep_kernel *kernel, size_t points, bool is_last);

/* Transforms rows of the tables' `padded` points. */
void lw__fft_passes(flow *f, bool is_last);

/* Transforms rows of the tables' `points`. */
void lw__fft_points(flow *f, bool is_last);

#endif
