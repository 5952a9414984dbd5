/* Indices and keys. They are checked before anything is written, and limited again as they are
 * used, since another thread may have changed them. */
#ifndef LW_INDEX_INDICES_H
#define LW_INDEX_INDICES_H

#include "algorithms/index/reader.h"

/* Whether the dtype has no value below `low`, or from `limit` up. */
INLINE bool stays_within(lw_dtype dtype, int64_t low, int64_t limit) {
  return lowest_of(dtype) >= low && highest_of(dtype) < (uint64_t)limit;
}

/* Checks that all are from `low`, which isn't positive, to below `limit`. If `low` is 0, the answer
 * is one more than the largest. */
lw_status lw__check_indices(job *j, reader *r, int64_t low, int64_t limit);

/* Reads the next block of indices, whose low 32 bits must say all, as positions in the buffer. */
bool lw__read_positions(reader *r, const index_rule *rule);

#endif
