/* Checks indices and keys before anything is written. Another thread may change them afterwards, so
 * whatever uses them must still keep them in range. */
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

#endif
