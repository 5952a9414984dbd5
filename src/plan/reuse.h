/* Which other requests a plan can serve. */
#ifndef LW_REUSE_H
#define LW_REUSE_H

#include "plan/plan.h"

/* The axes that callers are likely to shorten. The outermost in memory counts the records, and
 * costs little speed to make flexible. The longest may count the frames of each plane, but then its
 * rows can't merge, so it is only for a request with no data, which is sure to be bound. */
lw_axes lw__likely_flexible(const request *r);

/* Whether `given` is a corner of `planned`, but for its addresses and scales. Both are checked, and
 * have the same instructions, and `given` is not empty. A plan also
 * needs the axes that differ to be flexible. */
bool lw__covers(const request *planned, const request *given);

/* Whether what a plan took from its operands' addresses and scales holds for the given ones. */
bool lw__suits_data(const plan *p, const request *planned, const request *given);

#endif
