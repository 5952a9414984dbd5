/* Where a host can compile, a run of cheap steps becomes one loop that keeps its values in
 * registers. See bindings/wasm/emit/. */
#ifndef LW_EMITTER_H
#define LW_EMITTER_H

#include "plan/plan.h"

/* What the scheduler knows of a node. */
typedef struct assignment {
  stream *stream; /* That it is loaded from or stored to. */
  /* The node at whose place in the order it is computed: itself, or the last of its loop. */
  node_id position;
  node_id last_use; /* A position. */
  uint16_t slot;   /* A reducer has the next too, where a loop may leave the lanes of its leaves. */
  bool is_uniform; /* It has one value throughout a block. */
  bool needs_block; /* It must fill a block even so. */
  bool is_in_loop;
  bool leaves_loop; /* Something outside its own loop reads it, or for a load, outside any. */
} assignment;

/* The nodes whose position is `last` make one loop. */
typedef struct loop_request {
  const pass *pass;
  const graph *g;
  const assignment *nodes;
  node_id first, last;
} loop_request;

/* A loop has a pointer for each operand in memory, and registers are few. */
enum { MOST_LOOP_NODES = 96, MOST_LOOP_OPERANDS = 48 };

typedef struct emitter {
  bool (*takes)(const graph *g, const node *at, const assignment nodes[]);
  /* Null if the host refuses. */
  loop_kernel *(*emit)(const loop_request *loop, pool scratch);
} emitter;

#endif
