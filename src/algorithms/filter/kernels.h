/* The weighted sums that filters are made of. Each starts from +0 and adds its terms in order, in a
 * lane of its own, so the width of a vector has no effect on the bits. */
#ifndef LW_FILTER_KERNELS_H
#define LW_FILTER_KERNELS_H

#include "algorithms/job/job.h"

enum {
  PIXEL_BYTES = 16, /* The vector for a record's channels: it holds float32 RGBA. */
  ROW_GROUP = 4,    /* The rows of records that share the loads of each term. */
};

typedef struct term {
  union {
    float f32;
    double f64;
  } weight;
  uintptr_t offset; /* In bytes. It may wrap, and so reach any other buffer. */
} term;

/* Adds up runs of `bytes`, one for each term up to `end`, of which there is at least one. A run
 * that is shorter than MAX_TURN_BYTES may be read and written up to that length. */
typedef void run_kernel(char *to, const char *from, size_t bytes, const term *first,
                        const term *end);

/* In a list of the terms of several sums, each offset is doubled, and a sum's last has 1 added. */
INLINE uintptr_t listed_offset(const term *t) { return t->offset >> 1; }
INLINE bool ends_sum(const term *t) { return t->offset & 1; }

/* Rows of records, and the rows that they become. Steps and pitches are in bytes. */
typedef struct record_rows {
  char *to;
  const char *from;
  size_t to_step, to_pitch;
  ptrdiff_t from_pitch;
  size_t rows, channels;
  bool continues; /* The first sum starts from what `to` holds. */
} record_rows;

/* Gives each row a record for each sum in a list. It may read and write up to PIXEL_BYTES past a
 * row's end. */
typedef void record_kernel(const record_rows *rows, const term *first, const term *end);

typedef struct filter_kernels {
  run_kernel *sum_runs[2]; /* For float32, then float64. */
  record_kernel *sum_records[2];
  record_kernel *sum_byte_records; /* From uint8 to float32. Null without vectors. */
} filter_kernels;

DECLARE_KERNELS(filter_kernels)

INLINE void set_weight(term *t, double weight, size_t size) {
  if (size == sizeof(float)) {
    t->weight.f32 = (float)weight;
  } else {
    t->weight.f64 = weight;
  }
}

#endif
