/* The drivers that order elements. Each takes checked operands. */
#ifndef LW_SORT_H
#define LW_SORT_H

#include "algorithms/job/job.h"

/* These two take x and the output. An index sort's axis has at most 2^32 elements. */
lw_status lw__sort(job *j, int axis, bool descending);
lw_status lw__argsort(job *j, int axis, bool descending);

/* Takes x, q and the output, whose first axis is q's if that has one. It gives LW_ERROR_OPTION for
 * a q outside 0 to 1. */
lw_status lw__quantile(job *j, lw_axes axes, bool skip_nan);

/* Takes x, the values and the indices. */
lw_status lw__top(job *j, int axis, bool smallest, bool skip_nan);

#endif
