/* The drivers that order elements. Each takes checked operands. */
#ifndef LW_SORT_H
#define LW_SORT_H

#include "algorithms/job/job.h"

/* Takes x and the output. For indices, the axis has at most MOST_POSITIONS elements. */
lw_status lw__sort(job *j, int axis, bool descending, bool gives_indices);

/* Takes x, q and the output, whose first axis is q's if that has one. It gives LW_ERROR_OPTION for
 * a q outside 0 to 1. */
lw_status lw__quantile(job *j, lw_axes axes, bool skip_nan);

/* Takes x, the values and the indices. */
lw_status lw__top(job *j, int axis, bool smallest, bool skip_nan);

#endif
