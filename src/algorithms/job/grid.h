/* An operand as an algorithm sees it: layers of rows of columns, in a dtype of its choice. Blocks
 * of that are read into packed memory and written from it, so an algorithm knows nothing of
 * strides, storage or hosts. */
#ifndef LW_GRID_H
#define LW_GRID_H

#include "algorithms/job/job.h"

/* The dimensions of a grid. Each runs over some of the operand's axes, in row-major order. */
enum { LAYERS, ROWS, COLUMNS, GRID_RANK };

typedef struct grid_axis {
  int64_t length, stride; /* The stride is in bytes. */
} grid_axis;

typedef struct grid {
  int64_t length[GRID_RANK];
  lw_dtype dtype;
  size_t size; /* Of an element of that dtype. */
  /* The first element, if kernels can use the operand where it lies: it is in reach, needs no
   * conversion, and has one stride, in bytes, for each dimension. Else null. A dimension of length
   * 1 has the stride that it would if packed. */
  char *data;
  ptrdiff_t stride[GRID_RANK];

  const job *job;
  const view *operand;
  bool converts;
  uint8_t end[GRID_RANK]; /* Of each dimension's axes. They are listed from the last column axis. */
  grid_axis axes[LW_MAX_RANK];
} grid;

typedef struct block {
  int64_t first[GRID_RANK];
  size_t count[GRID_RANK];
} block;

/* The axes in neither set make the layers. With NO_DTYPE the elements are moved as they are stored.
 * Otherwise they convert as in lw_cast, except that a value which an integer dtype can't hold may
 * lose its high bits instead of saturating. `operand` must outlive the grid. */
void lw__make_grid(grid *g, const job *j, const view *operand, lw_axes rows, lw_axes columns,
                   lw_dtype dtype);

/* `pitch` has the packed side's strides in bytes, which may transpose or pad the block. Null means
 * row-major with no gaps. A call costs about as much as a few hundred elements do, and in a host's
 * array a few thousand. */
void lw__read_block(const grid *g, const block *b, void *to, const ptrdiff_t pitch[GRID_RANK]);
void lw__write_block(const grid *g, const block *b, const void *from,
                     const ptrdiff_t pitch[GRID_RANK]);

/* The block's own memory if it lies there row-major with no gaps, else `buffer`. */
void *lw__place_block(const grid *g, const block *b, void *buffer);
/* An input's block, in that place. */
const void *lw__fetch_block(const grid *g, const block *b, void *buffer);
/* Writes an output's block, unless `from` is its own memory. */
void lw__deliver_block(const grid *g, const block *b, const void *from);

#endif
