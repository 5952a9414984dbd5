/* Runs plans. */
#ifndef LW_RUN_H
#define LW_RUN_H

#include "plan/plan.h"

/* `operands` is indexed as the request's were. `frame` is aligned to MAX_VECTOR_BYTES, and holds
 * nothing between runs. `carried` is the memory that the context promised apart. */
void lw__run_carrying(const plan *p, const binding operands[], char *frame, char *carried);

INLINE void lw__run(const plan *p, const binding operands[], char *frame) {
  lw__run_carrying(p, operands, frame, frame + p->carried_offset);
}

#endif
