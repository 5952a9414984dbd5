/* Runs a plan in parts, on a caller's threads. Parts write different elements, and each element
 * comes from the same arithmetic as on one thread, so the count of parts changes no bit. */
#ifndef LW_PARTS_H
#define LW_PARTS_H

#include "run/run.h"

enum {
  /* In terms times steps. A part with less is not worth waking a thread for. */
  LEAST_WORK = 1 << 17,
  SUBTOTAL_BYTES = 16384, /* For each part. */
};

typedef struct team {
  const lw_threads *threads;
  /* A frame for each part, and then their subtotals. Both are multiples of MAX_VECTOR_BYTES. */
  char *frames;
  size_t frame_bytes;
  uint64_t least_work;
} team;

/* Does what lw__run_batches does for the whole of `length`. */
void lw__run_in_parts(const plan_run *run, const int64_t length[], const team *workers);

#endif
