/* Which other requests a plan can serve. */
#ifndef LW_REUSE_H
#define LW_REUSE_H

#include "plan/plan.h"

/* The axes that callers are likely to shorten, and that cost little speed to make flexible: the
 * outermost in memory, which counts the records, and the longest, which may count the frames of
 * each plane. */
lw_axes lw__likely_flexible(const request *r);

/* Whether `given` is a corner of `planned`, but for its addresses and scales. Both are checked, and
 * have the same instructions. A plan also needs the axes that differ to be flexible. */
bool lw__covers(const request *planned, const request *given);

/* Whether the operands that the plan took as channels of one record still lie so. */
bool lw__keeps_groups(const plan *p, const binding operands[]);

#endif
