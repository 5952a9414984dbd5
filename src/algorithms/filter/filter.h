/* The drivers of lw_convolve and lw_resize, for outputs that have elements. Neither ever needs more
 * than the least room, but both use more if there is some. */
#ifndef LW_FILTER_H
#define LW_FILTER_H

#include "algorithms/job/job.h"

/* Beside those that meet x, about this many taps a value are multiplied by a zero edge. */
enum { ZERO_MARGIN = 256 };

/* The operands are x, the taps and the output. */
lw_status lw__convolve(job *j, lw_axes axes, lw_mode mode, lw_edge edge, int64_t step);

/* The operands are x and the output. */
lw_status lw__resample(job *j, lw_axes axes, lw_filter filter, bool antialias);

#endif
