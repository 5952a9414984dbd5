/* Calls a map kernel on exactly `count` elements. */
#ifndef LW_STEP_H
#define LW_STEP_H

#include "plan/plan.h"

/* Room for one turn of any kernel's operand. */
typedef struct turn {
  _Alignas(MAX_VECTOR_BYTES) char bytes[MAX_TURN_BYTES];
} turn;

/* Fills the bytes from `start` up to `end`, and perhaps more, in pieces of the widest vector. */
INLINE void fill_turn(turn *room, uint64_t pattern, size_t start, size_t end) {
  size_t at = start & -(size_t)MAX_VECTOR_BYTES;
#ifdef __OPTIMIZE_SIZE__ /* A piece would be a call of memset. */
  fill_bytes(room->bytes + at, pattern, end - at);
#else
  do {
    chunk *piece = (chunk *)(room->bytes + at);
    piece[0] = piece[1] = piece[2] = piece[3] = (chunk){pattern, pattern};
    __asm__ volatile("" ::: "memory"); /* Or the compiler turns the loop into memset. */
    at += MAX_VECTOR_BYTES;
  } while (at < end);
#endif
}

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
