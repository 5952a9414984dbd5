/* The weighted sums that filters are made of. Each starts from +0 and adds its terms in order, in a
 * lane of its own, so the width of a vector has no effect on the bits. */
#ifndef LW_FILTER_KERNELS_H
#define LW_FILTER_KERNELS_H

#include "algorithms/job/job.h"

enum { PIXEL_BYTES = 16 }; /* The vector for a record's channels: it holds float32 RGBA. */

typedef struct term_list {
  void *weights;
  uintptr_t *offsets; /* In bytes. They may wrap, and so reach any other buffer. */
  size_t *ends;       /* For each output, the number of terms up to its last. */
  size_t outputs;
} term_list;

/* Adds up runs of `bytes`, one for each of the first `count` terms, of which there is at least one.
 * A run that is shorter than MAX_TURN_BYTES may be read and written up to that length. */
typedef void run_kernel(char *to, const char *from, size_t bytes, const term_list *terms,
                        size_t count);

/* Rows of records, and the rows that they become. Steps and pitches are in bytes. */
typedef struct record_rows {
  char *to;
  const char *from;
  size_t to_step, to_pitch;
  ptrdiff_t from_pitch;
  size_t rows, channels;
  bool continues; /* The sums start from what `to` holds. There is then just one output a row. */
} record_rows;

/* Gives each row a record for each of the list's outputs. It may read and write up to PIXEL_BYTES
 * past a row's end. */
typedef void record_kernel(const record_rows *rows, const term_list *terms);

typedef struct filter_kernels {
  run_kernel *sum_runs[2]; /* For float32, then float64. */
  record_kernel *sum_records[2];
  record_kernel *sum_byte_records; /* From uint8 to float32. Null without vectors. */
} filter_kernels;

DECLARE_KERNELS(filter_kernels)

INLINE void set_weight(const term_list *terms, size_t index, double weight, size_t size) {
  if (size == sizeof(float)) {
    ((float *)terms->weights)[index] = (float)weight;
  } else {
    ((double *)terms->weights)[index] = weight;
  }
}

#endif
