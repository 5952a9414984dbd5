/* What tests do to a plan that callers can't. */
#ifndef TEST_PLANS_H
#define TEST_PLANS_H

#include "lanewise.h"

/* As lw_execute_with, but as a rule no part is too small to be worth a thread. */
void execute_in_parts(lw_plan *bound, const lw_threads *threads);

/* Takes away the memory for passes, so that a binding that would plan again is LW_ERROR_WORKSPACE.
 */
void forbid_planning(lw_plan *bound);

size_t channels_in_first_stream(const lw_plan *bound);

#endif
