/* One product, as its stages see it: matmul.c picks the way, sizes.c the blocks, and share.c what a
 * part computes. walk.c multiplies the blocks, and totals.c takes them to the result. */
#ifndef LW_MATMUL_PRODUCT_H
#define LW_MATMUL_PRODUCT_H

#include "algorithms/job/grid.h"
#include "algorithms/matmul/kernels.h"
#include "algorithms/matmul/matmul.h"

/* A product's dimensions are those of its result's grid, and the one that is summed over. */
enum { DEPTH = GRID_RANK, PRODUCT_RANK };

/* A sum's leaves are totalled a section at a time, and the sections then in turn. No chain of
 * additions is then longer than a leaf, up to 2^24 terms. */
enum { SECTION_TERMS = LEAF_TERMS * LEAF_TERMS };

/* The first leaf of a section, and the first section of a sum, go straight to the level above. */
enum { OF_SUM, OF_SECTION, OF_LEAF, LEVEL_COUNT };

/* Up to this many rows or columns are multiplied as separate vectors. */
enum { FEW_VECTORS = 4 };

/* Named for the kernel that does the work. `tiny` stands in for `tiles`, on the same blocks. */
typedef enum way { BY_TILES, BY_DOTS, BY_WEIGHTED_ROWS } way;

/* An input, and the block of it that is in its buffer. */
typedef struct source {
  int rows, columns; /* The product's dimensions that its own run along. */
  char *buffer;
  block held;
  grid grid;
} source;

typedef struct product {
  job *job;
  const matmul_arguments *arguments;
  const matmul_kernels *kernels;
  way way;
  product_kernel *kernel;
  const typed_kernels *typed;
  size_t panel_columns; /* 1 for a kernel that has no panels. */
  lw_dtype total_dtype;
  char *totals[LEVEL_COUNT];
  char *converted; /* The totals in the result's dtype, if that is another. */
  char *panels;    /* b, if it is packed. */
  char *folds;

  size_t most[PRODUCT_RANK]; /* The lengths of a whole block. */
  int64_t length[PRODUCT_RANK];
  int64_t start[PRODUCT_RANK], end[PRODUCT_RANK]; /* The box that this call computes. */
  /* The block in hand. */
  size_t count[PRODUCT_RANK];
  int64_t first[PRODUCT_RANK];

  source a, b, bias;
  grid result;
  view stretched[3]; /* The factors and the bias with the result's batch axes, for their grids. */
} product;

/* Every back end's panels divide this many columns. */
enum { MOST_PANEL_COLUMNS = MOST_PANEL_BYTES / sizeof(float) };

/* Keeps packed panels out of each other's cache sets. */
enum { PANEL_GAP = 64 };

INLINE bool has_packed_rows(const grid *g) {
  return g->data && g->stride[COLUMNS] == (ptrdiff_t)g->size;
}

/* Whether the operand's rows lie closer together than its columns. */
INLINE bool is_transposed(const grid *g) {
  return magnitude(g->stride[ROWS]) < magnitude(g->stride[COLUMNS]);
}

/* Picks the way, claims the memory and starts the job. The box is then the whole product. */
lw_status lw__start_product(product *p, job *j, const matmul_arguments *arguments);

/* Sets `most`, and claims the buffers. */
void lw__size_product_blocks(product *p);

void lw__walk_product(product *p);

/* Makes `held` the source's part of the block in hand, and says whether it was another. */
bool lw__follow_product(const product *p, source *s);

/* `totals` += `terms`, for the block in hand, unless they are one buffer. */
void lw__add_product_totals(const product *p, char *totals, const char *terms);
/* Adds the bias, applies the activation, and writes the block. */
void lw__finish_product_block(product *p, const block *b, char *totals);

#endif
