/* Look-ups, counts and scans. An axis is not negative. */
#ifndef LW_INDEX_H
#define LW_INDEX_H

#include "algorithms/job/job.h"

/* Copies `count` runs of `bytes` from a host's array, in which run i starts `positions[i]` strides
 * after `from`. They go end to end into the array `to_host`, or if that is 0, into memory. */
typedef void host_gather(int from_host, double from, double stride, const uint32_t *positions,
                         size_t count, size_t bytes, int to_host, double to);

/* On x, indices and out. `gather` may be null if x is not a host's. */
lw_status lw__take(job *j, int axis, bool clamps, host_gather *gather);

/* On a mask. The answer is how many of its elements aren't 0. */
lw_status lw__count_nonzero(job *j);
/* These two take an out that has just that many entries: on mask and out, and on mask, x and out.
 */
lw_status lw__nonzero(job *j);
lw_status lw__compress(job *j, int axis, host_gather *gather);

/* On keys, which must be from 0 to below `limit`. The answer is one more than the largest. */
lw_status lw__measure_keys(job *j, int64_t limit);
/* On keys, any weights, and an out of at most INT32_MAX rows. */
lw_status lw__bincount(job *j, bool has_weights);
/* On x, 1 to INT32_MAX counts, and any edges. `range` may be null. Edges that aren't finite and
 * increasing are LW_ERROR_OPTION, with an answer of 1. */
lw_status lw__histogram(job *j, const double *range, bool has_edges);

/* On x and out. */
lw_status lw__cumsum(job *j, int axis);

#endif
