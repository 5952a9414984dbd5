/* What the files of the cut note down about each node. */
#ifndef LW_CUT_NOTES_H
#define LW_CUT_NOTES_H

#include "graph/cut.h"

enum { NO_PASS = UINT16_MAX };

typedef struct node_notes {
  pass_id pass;  /* That computes it. A value of the terms has one only if it is stored. */
  pass_id ready; /* The first pass over the terms that could use it. */
  /* The first and last unguarded passes that use it, and the last of any kind. */
  pass_id first_use, last_use, last_possible_use;
  node_id twin; /* Its copy in the graph of pass `wanted_by`. */
  pass_id wanted_by;
  uint8_t cost; /* Of computing it again, in light kernels. */
} node_notes;

/* The first pass of this kind from `from` on, which is added if there is none. */
pass_id lw__find_pass(cut *c, size_t from, node_id guard, extent size);

/* Lets values of the terms outlast their pass. Returns the new end of the memory in use. */
size_t lw__park_values(cut *c, uint64_t terms, size_t used_bytes, size_t spare_bytes);

#endif
