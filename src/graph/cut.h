/* Cuts a graph into passes, wherever a value needs a whole slice to have been seen. */
#ifndef LW_CUT_H
#define LW_CUT_H

#include "graph/graph.h"

typedef uint16_t pass_id;

/* What a pass walks over, and the mask that says whether a batch needs it. */
typedef struct pass_kind {
  node_id guard;
  uint8_t extent;
  node_id first_stored, last_stored; /* The span of the nodes that it stores. */
} pass_kind;

typedef struct cut {
  graph *whole;
  struct node_notes *notes;
  pass_kind *passes;
  size_t pass_count;
  bool rereads;       /* More than one unguarded pass walks the terms. */
  size_t slice_bytes; /* What the passes carry between them for each slice. */
  pool scratch;       /* What is left of it. */
} cut;

/* Gives each node a pass. False if the scratch after the graph is too small. */
bool lw__cut(cut *c, graph *whole);

/* Gives a place to each value that a later pass loads, for batches of this size. Values that are
 * costly to compute again may take up to `spare_bytes` more. Returns the bytes taken in all. */
size_t lw__place_values(cut *c, size_t slices, uint64_t terms, size_t spare_bytes);

/* Makes the graph of one pass, in which the values of earlier ones are loads. The caller sets its
 * shape. */
void lw__extract_pass(const cut *c, pass_id pass, graph *part);

#endif
