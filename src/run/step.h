/* Calls a map kernel on exactly `count` elements. */
#ifndef LW_STEP_H
#define LW_STEP_H

#include "plan/plan.h"

/* Room for one turn of any kernel's operand. */
typedef struct turn {
  _Alignas(MAX_VECTOR_BYTES) char bytes[MAX_TURN_BYTES];
} turn;

/* Runs the elements from `done` on, fewer than a turn, through padded copies. */
void lw__run_tail(const step *s, size_t done, size_t count, char *out, const char *const in[3]);

INLINE void run_step(const step *s, size_t count, char *out, const char *a, const char *b,
                     const char *c) {
  const size_t whole = count & -(size_t)s->turn_length;
  if (whole) {
    s->kernel(whole, out, a, b, c, s->uniform);
  }
  if (whole != count) {
    lw__run_tail(s, whole, count, out, (const char *const[]){a, b, c});
  }
}

#endif
