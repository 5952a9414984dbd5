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
/* The same for the reader's block. It may overwrite the buffer if there is a negative or bad one.
 */
lw_status lw__check_index_block(job *j, const reader *r, int64_t low, int64_t limit);

/* Turns the reader's block of 32-bit indices into positions. */
void lw__resolve_indices(reader *r, const index_rule *rule);

#endif
