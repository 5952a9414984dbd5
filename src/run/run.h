/* Runs plans. */
#ifndef LW_RUN_H
#define LW_RUN_H

#include "plan/plan.h"

/* `operands` is indexed as the request's were. `frame` is aligned to MAX_VECTOR_BYTES, and holds
 * nothing between runs. */
void lw__run(const plan *p, const binding operands[], char *frame);

#endif
