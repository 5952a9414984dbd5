/* The output is made in strips of columns. Down a strip, the rows of x that are needed are resized
 * a batch at a time into a ring, and each row of the output is a weighted sum of rows of the ring.
 * A sum that comes in pieces carries on where it left off, so their size has no effect on it. */
#ifndef LW_FILTER_RESAMPLER_H
#define LW_FILTER_RESAMPLER_H

#include "algorithms/filter/image.h"
#include "algorithms/filter/sampling.h"

/* As many as make a group of rows of full vectors. */
enum { TURNED_ROWS = ROW_GROUP * PIXEL_BYTES / sizeof(float) };

typedef struct resampler {
  const filter_kernels *kernels;
  record_kernel *sum_records;
  size_t width;    /* A strip's most columns. */
  size_t channels; /* With the stacked layers. */
  size_t batch, ring_rows, ring_pitch, out_rows;
  bool keeps_columns;
  bool turns;   /* One or two channels can't fill a vector, so a batch's rows become channels. */
  char *window; /* A batch as it is in x. */
  char *turned; /* A batch of turned rows, resized. */
  char *ring;
  char *totals; /* Two rows, for the sums of earlier pieces. */
  char *out;
  int64_t ring_first, ring_end; /* The rows that have entered the ring since it was last emptied. */
  cursor strip, next_strip;
  block tile;
  sampling rows, columns;
  images im;
  view x, out_view;
} resampler;

/* Makes every choice, and claims the memory. `r` starts as zeros. */
void lw__plan_resampler(resampler *r, job *j, lw_axes axes, lw_filter filter, bool antialias);

#endif
