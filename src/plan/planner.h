/* What the files of the planner share. */
#ifndef LW_PLANNER_H
#define LW_PLANNER_H

#include "graph/cut.h"
#include "plan/emitter.h"

/* A slice under this long is reduced as a column, since a row kernel would be mostly overhead. */
enum { SHORT_SLICE = 32 };
/* In elements. A pass has blocks this small only if the frame has no room for others. */
enum { LEAST_BLOCK = 16 };
/* All of a pass's buffers: half of a common L1 cache. */
enum { CACHED_BUFFER_BYTES = 16384 };

/* The slices that the passes take together. */
typedef struct batch {
  shape shape;
  lw_axes flexible; /* The call's, and the axis that batches take a part of. */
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
void lw__arrange(pass *p, const graph *g, lw_axes flexible);

void lw__group_channels(walk *w, const graph *g);

/* What the shape of a block depends on, besides the strides. */
typedef struct tile_limits {
  size_t block;   /* Elements in a buffer: a power of two. */
  size_t columns; /* Columns that the reducers have room for. */
  size_t widest;  /* The largest element size. */
  size_t steps;
  size_t readings; /* That the reducers make of a block. */
  bool is_staged, has_routine, takes_whole_slices, keeps_order;
  bool is_tall;      /* The block is larger than usual for the sake of a transposed input. */
  bool is_for_loops; /* Emitted loops will take the block, and they can step from row to row. */
} tile_limits;

/* The block, of up to `most` elements, that reads whole cache lines of a reduction's transposed
 * inputs; or 1 if it has none that would gain. */
size_t lw__tall_block(const pass *p, size_t most);
void lw__choose_tile(pass *p, const tile_limits *limits);

/* Whether every block of the stream, over `dimensions`, is row-major without gaps. */
bool lw__is_dense(const pass *p, const stream *s, lw_axes dimensions);

/* Works out how long each value lives, and which streams are used where they lie. In a cramped
 * frame no value is uniform, as a turn is larger than the least block. */
void lw__assign(pass *p, const graph *g, assignment nodes[], const emitter *host, bool is_cramped);
/* Gives the nodes their kernels, and buffers from `*frame_bytes` on, which it advances. False if
 * the buffers take more than `budget` bytes, or the blocks are too small for a reducer. */
bool lw__schedule(pass *p, const graph *g, assignment nodes[], size_t *frame_bytes, size_t budget);

enum { MOST_LOOP_STRIDE = 1 << 24 };

/* Sets `is_in_loop` and `position`, once `is_uniform` is set. */
void lw__find_loops(const pass *p, const graph *g, assignment nodes[], const emitter *host);
void lw__choose_loop_rows(pass *p, const graph *g, const assignment nodes[]);
/* Whether a loop can use the stream where it lies. */
bool lw__suits_loop(const pass *p, const stream *s);

bool lw__has_formula(const graph *g);
/* Sets `is_in_loop` and `position`, once `is_uniform` is set. */
void lw__find_formulas(const graph *g, assignment nodes[]);
/* Whether a formula can use the stream where it lies. */
bool lw__suits_formula(const pass *p, const graph *g, const stream *s);
step lw__formula_step(const pass *p, const graph *g, const assignment nodes[], node_id last);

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
