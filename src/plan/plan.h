/* A plan walks a grid of blocks. For each block it loads the input streams, runs its steps, feeds
 * its reductions and stores the output streams. When a block ends a slice, the late steps follow.
 */
#ifndef LW_PLAN_H
#define LW_PLAN_H

#include "graph/graph.h"
#include "run/step.h"

#define NO_OPERAND UINT16_MAX

/* A slice under this long is reduced as a column, since a row kernel would be mostly overhead. */
enum { SHORT_SLICE = 32 };

/* An operand or a constant, as the walk sees it. */
typedef struct stream {
  int64_t stride[LW_MAX_RANK]; /* In bytes, by the plan's dimensions. */
  uint64_t constant;
  char *origin;   /* Its element at the start of the walk. */
  char *position; /* Its element at the start of the block. */
  char *buffer;   /* Holds the block in row-major order. Null if kernels use the operand itself. */
  uint16_t operand, host, slot;
  uint8_t size;
  bool uniform, shared_gaps;
} stream;

typedef struct reduction {
  row_kernel *rows; /* Null if an earlier reduction's kernel does its work too. */
  column_kernel *columns;
  column_kernel *fold;             /* Makes one row of the lanes, or of a whole short slice. */
  const struct reduction *partner; /* The later one whose work `rows` does. */
  const stream *sources[2];        /* The streams that it reads where they lie, if any. */
  char *lanes;                     /* Running results: `lane_count` rows of one a column. */
  char *indices;
  char *stack; /* Subtotals for the pairwise merge, `pitch` bytes apart. */
  size_t pitch, depth;
  uint64_t leaves;
  uint16_t in[2], out; /* Slots. */
  uint8_t code, dtype; /* The reducer's. */
  uint8_t size, lane_count;
  bool ordered, indexed, paired, by_columns;
} reduction;

/* Where the reduced dimensions are in a block. */
typedef enum layout { LAYOUT_ELEMENTWISE, LAYOUT_ROWS, LAYOUT_COLUMNS } layout;

/* The work before a reduction, or after it. */
typedef struct phase {
  step *steps;
  stream *outputs;
  size_t step_count, output_count;
} phase;

struct lw_plan {
  const backend *backend;
  layout layout;

  /* Dimensions are merged, and ordered as in a block. There is at least one. */
  int rank;
  int64_t length[LW_MAX_RANK];
  size_t tile[LW_MAX_RANK];  /* A whole block's lengths. */
  uint8_t grid[LW_MAX_RANK]; /* The dimensions as the walk steps them, fastest first. */
  lw_axes reduced;
  int64_t slice_length;
  /* Reductions read inputs where they lie, with this dimension's stride between rows; or -1. */
  int row_dimension;

  stream *streams; /* The inputs, then the early outputs, then the late. */
  size_t input_count, stream_count;
  phase early, late;
  reduction *reductions;
  size_t reduction_count;
  char **slots; /* Where each value of the current block is. */

  int64_t terms_seen;        /* Of the current slice. */
  const uint64_t *addresses; /* Of the operands that lw_prepare was given. */
  const stager *stager;      /* Null unless a host holds an operand. */
  void *staging;
};

/* Ends the graph: its nodes' memory becomes the plan's buffers. */
lw_status lw__plan(context *call, graph *g, lw_plan **made);

/* Orders and merges the dimensions, and picks the layout. */
void lw__arrange(lw_plan *plan, const graph *g);

/* What the shape of a block depends on, besides the strides. */
typedef struct tile_limits {
  size_t block;   /* Elements in a buffer: a power of two. */
  size_t columns; /* Columns that the reductions have room for. */
  size_t widest;  /* The largest element size. */
  size_t early_steps;
  size_t passes; /* That the reductions make over a block. */
} tile_limits;

void lw__choose_tile(lw_plan *plan, const tile_limits *limits);

/* Gives the graph's nodes their kernels and buffers. False if they don't fit in `scratch`, or take
 * more than `budget` bytes of it. */
bool lw__schedule(lw_plan *plan, graph *g, pool scratch, size_t budget);

/* Runs the plan on operands at these addresses, which are indexed as the graph's operands were. */
void lw__run(lw_plan *plan, const uint64_t addresses[]);
/* Runs the blocks of a box with these lengths, from each stream's origin. */
void lw__walk(lw_plan *plan, const int64_t length[]);

/* The bytes of state that a reducer needs for each column. */
size_t lw__state_per_column(const lw_plan *plan, const node *reducer);
void lw__start_reduction(reduction *r, const lw_plan *plan, const node *reducer, pool *scratch);
/* For a float minimum or maximum, the earlier reducer that finds the other of the same terms, or
 * null. */
const node *lw__opposite_extreme(const graph *g, const node *reducer);
/* Lets one row kernel do the work of two such reductions, so that it reads the terms once. */
void lw__pair_extremes(const lw_plan *plan, reduction *first, reduction *second);
/* Takes a block of `width` slices with `term_count` terms each, and writes their results if it ends
 * them. */
void lw__feed(reduction *r, const lw_plan *plan, size_t width, size_t term_count);

INLINE size_t tile_product(const lw_plan *plan, const size_t lengths[], lw_axes dimensions) {
  size_t product = 1;
  for (int d = 0; d < plan->rank; d++) {
    product *= has_axis(dimensions, d) ? lengths[d] : 1;
  }
  return product;
}

/* The dimension along which a stream's elements are closest, or -1 if it doesn't move. */
INLINE int closest_dimension(const lw_plan *plan, const stream *s) {
  int closest = -1;
  for (int d = plan->rank - 1; d >= 0; d--) {
    if (s->stride[d] && (closest < 0 || magnitude(s->stride[d]) < magnitude(s->stride[closest]))) {
      closest = d;
    }
  }
  return closest;
}

#endif
