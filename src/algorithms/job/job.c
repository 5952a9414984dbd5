#include "algorithms/job/job.h"

/* More than any memory, and far from overflow. */
#define MOST_CLAIMED (UINT64_C(1) << 62)

void *lw__claim(job *j, uint64_t bytes) {
  char *start = j->memory + MIN(j->claimed, j->room);
  const uint64_t end = MIN(j->claimed + MIN(bytes, MOST_CLAIMED), MOST_CLAIMED);
  j->claimed = (end + MAX_VECTOR_BYTES - 1) & -(uint64_t)MAX_VECTOR_BYTES;
  return start;
}
