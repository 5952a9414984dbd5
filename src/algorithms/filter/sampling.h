/* Where the outputs of a resized axis lie, and how they weigh its elements. Positions are exact:
 * from n elements to m, they are whole numbers of steps of 1 / 2m. */
#ifndef LW_FILTER_SAMPLING_H
#define LW_FILTER_SAMPLING_H

#include "algorithms/filter/kernels.h"

/* One output. */
typedef struct cursor {
  int64_t first, excess; /* The first element that its filter reaches, and the steps left over. */
  int64_t resume; /* If only some of its terms are listed so far, the next element. Else 0. */
  double scale;   /* Makes its weights add up to 1. */
} cursor;

typedef struct sampling {
  int64_t length;                             /* n. */
  int64_t element, whole_stride, part_stride; /* 2m; and n / m, in elements and steps. */
  int64_t width, reach; /* In steps: the filter's unit, and how far from its centre it ends. */
  int64_t taps;         /* The most elements that an output weighs. */
  lw_filter filter;
  cursor start;
  size_t piece;      /* The most elements that are listed at once. */
  term *terms, *end; /* The latest list. The term before it is spare. */
  /* The elements that the list spans. Its offsets count from the first. */
  int64_t first;
  size_t count;
} sampling;

/* Lists a piece of the terms of each of the next `outputs`, and moves the cursor past them. A term
 * with a weight of 0 is left out.  Elements are
 * `stride` bytes apart, and a weight has `size` bytes. */
void lw__list_terms(sampling *s, cursor *at, size_t outputs, size_t stride, size_t size);

/* The record kernel of LW_FILTER_NEAREST, for any dtype. */
record_kernel lw__pick_records;

#endif
