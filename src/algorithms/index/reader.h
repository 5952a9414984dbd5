/* Reads all of an operand in row-major order, a block at a time. */
#ifndef LW_INDEX_READER_H
#define LW_INDEX_READER_H

#include "algorithms/index/kernels.h"
#include "algorithms/job/grid.h"

typedef struct reader {
  grid grid;
  char *buffer; /* It has room for `most` elements of any dtype. */
  size_t most;
  uint8_t padding; /* The byte that fills the last block to a whole granule. */

  /* The current block. */
  int64_t first;
  size_t count, padded_count;
  void *elements;
} reader;

/* The most elements that a block should have, if each takes this much of the spare room. It is a
 * whole number of granules, and never tiny. */
size_t lw__index_block_length(const job *j, size_t bytes);

/* Claims the buffer. */
void lw__index_open(reader *r, job *j, const view *operand, size_t most);
/* Goes back to before the first block, and reads in this dtype from now on. */
void lw__index_rewind(reader *r, lw_dtype dtype);
/* False after the last block. */
bool lw__index_read_next(reader *r);

/* A grid of all the operand's elements, as one row. */
void lw__index_row_grid(grid *g, const job *j, const view *operand, lw_dtype dtype);

INLINE lw_axes axes_from(int axis) { return ~every_axis(axis); }

/* The length of the block that starts `done` into `length`. */
INLINE size_t part_of(int64_t length, int64_t done, size_t most) {
  return (size_t)MIN(length - done, (int64_t)most);
}

/* Moves a block on to the next `most` of a dimension's `length`. Past the end it is false, and the
 * block is again as it must start: empty, at 0. */
bool lw__index_next_part(block *b, int dimension, int64_t length, size_t most);

/* The dtype in which to hold an integer operand's low 32 bits, with no conversion if it can be. */
INLINE lw_dtype as_words(const view *operand) { return operand->dtype == LW_I32 ? LW_I32 : LW_U32; }

#endif
