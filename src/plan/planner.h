/* What the files of the planner share. */
#ifndef LW_PLANNER_H
#define LW_PLANNER_H

#include "graph/cut.h"
#include "plan/plan.h"

/* A slice under this long is reduced as a column, since a row kernel would be mostly overhead. */
enum { SHORT_SLICE = 32 };

/* The slices that the passes take together. */
typedef struct batch {
  shape shape;
  int cut_axis;
  size_t slices;
  /* These number its slices, and its terms, in the order that the largest input has in memory. */
  int64_t slice_stride[LW_MAX_RANK], term_stride[LW_MAX_RANK];
  const walk *walk; /* If it has streams, passes see the operands as those say. */
} batch;

/* Makes the stream of an operand that is broadcast to `rank`. */
stream lw__operand_stream(const view *operands, size_t index, int rank);
/* The input of a walk that has the most different elements. */
const stream *lw__largest_input(const walk *w, const shape *lengths);

/* Sets the batch's shape, and plans the walk over the batches. */
lw_status lw__plan_batches(context *call, plan *made, batch *b, const cut *c, const request *r);

/* Plans a pass from its graph. It may use the frame from `first_byte` up to `end_byte`. */
lw_status lw__plan_pass(context *call, pass *p, graph *g, const batch *b, size_t first_byte,
                        size_t end_byte);

/* Orders and merges the dimensions, and picks the layout. */
void lw__arrange(pass *p, const graph *g, int cut_axis);

/* What the shape of a block depends on, besides the strides. */
typedef struct tile_limits {
  size_t block;   /* Elements in a buffer: a power of two. */
  size_t columns; /* Columns that the reducers have room for. */
  size_t widest;  /* The largest element size. */
  size_t steps;
  size_t readings; /* That the reducers make of a block. */
  bool is_staged, has_routine;
} tile_limits;

void lw__choose_tile(pass *p, const tile_limits *limits);

/* What the scheduler knows of a node. */
typedef struct assignment {
  stream *stream; /* That it is loaded from or stored to. */
  node_id last_use;
  uint16_t slot;
  bool is_uniform;  /* It has one value throughout a block. */
  bool needs_block; /* It must fill a block even so. */
} assignment;

/* Gives the nodes their kernels, and buffers from `*frame_bytes` on, which it advances. False if
 * the buffers take more than `budget` bytes, or the blocks are too small for a reducer. */
bool lw__schedule(pass *p, const graph *g, assignment nodes[], size_t *frame_bytes, size_t budget);

/* Takes aligned bytes of the frame, and returns their offset. */
INLINE size_t reserve(size_t *frame_bytes, size_t bytes) {
  const size_t offset = round_up(*frame_bytes, MAX_VECTOR_BYTES);
  *frame_bytes = offset + bytes;
  return offset;
}

/* The bytes of state that a reducer needs for each column. */
size_t lw__state_per_column(const pass *p, const node *at);
void lw__start_reducer(reducer *r, const pass *p, const graph *g, const node *at,
                       size_t *frame_bytes);
/* For a float minimum or maximum, the earlier reducer that finds the other of the same terms, or
 * null. */
const node *lw__opposite_extreme(const graph *g, const node *at);
/* Lets one row kernel do the work of two such reducers, so that it reads the terms once. */
void lw__pair_extremes(const backend *table, reducer *first, reducer *second);

#endif
