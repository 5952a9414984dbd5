/* What the parts of the emitter share while they write one loop. */
#ifndef LW_EMIT_WRITER_H
#define LW_EMIT_WRITER_H

#include "emit/lanes.h"
#include "plan/emitter.h"

/* The elements left for the turns to take, and those after them in the row. */
enum { LOCAL_LEFT = PARAMETER_COUNT, LOCAL_LATER, FIRST_POINTER };

/* What the loop knows of a node. */
typedef struct entry {
  records memory;   /* With pointer 0 if the loop neither loads nor stores it. */
  int32_t row_step; /* If it `has_rows`. */
  uint8_t offset;   /* Of its channel in a record. */
  bool is_used, is_uniform, owns_pointer, has_rows;
  lanes value;  /* In the current strip. */
  local totals; /* The first of a sum's lanes, with a local for each strip of a turn. */
} entry;

typedef struct writer {
  const loop_request *loop;
  entry *entries;
  size_t count; /* Of entries. */
  size_t pointers, widest, nodes;
  bool sums;
} writer;

INLINE bool is_member(const writer *w, size_t id) {
  return w->loop->nodes[id].is_in_loop && w->loop->nodes[id].position == w->loop->last;
}

INLINE bool is_sum(const writer *w, size_t id) {
  return is_member(w, id) && w->loop->g->nodes[id].kind == NODE_REDUCE;
}

INLINE records strip_of(const entry *e, size_t first_element) {
  records strip = e->memory;
  strip.start = (int32_t)first_element * strip.step;
  return strip;
}

/* Fills in the entries. */
void lw__find_operands(writer *w);
/* Sets the pointers from the slots, and loads the values that are uniform. */
void lw__emit_prologue(const writer *w);
/* Loads the inputs that have one value for the row. */
void lw__emit_row_start(const writer *w);
/* Emits the loop's nodes for the strip that starts this far into a turn. */
void lw__emit_strip(const writer *w, size_t first_element);

#endif
