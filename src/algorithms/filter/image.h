/* A filter sees its operands as layers of images, whose pixels are records of channels. It works
 * along the rows and columns, a tile at a time.
 *
 * Where rows are too short to fill vectors, layers are stacked: in a packed tile, each channel of a
 * record is followed by the same channel of the next layers. They are then just more channels. */
#ifndef LW_FILTER_IMAGE_H
#define LW_FILTER_IMAGE_H

#include "algorithms/job/grid.h"

typedef struct images {
  grid x, out;             /* Their lengths count the columns in records. */
  lw_axes axes[GRID_RANK]; /* Of the rows and the columns. */
  size_t channels;
  size_t gap;     /* Elements after each record of x that are read along with it. Usually none. */
  size_t stacked; /* The layers that a packed tile has room for. A driver may lower it. */
  size_t kept_stacked; /* Down to this many, fewer layers cost less than smaller images. */
} images;

/* The filtered axes `first` and `second` become the rows and the columns. With no `first`, `second`
 * becomes whichever suits it. The views must outlive `im`. */
void lw__see_images(images *im, const job *j, const view *x, const view *out, lw_axes first,
                    lw_axes second, lw_dtype dtype);

/* Copies a tile from x or to the output. Its columns count records. In packed memory its rows are
 * `pitch` bytes apart, and a row's channels are `spacing` elements apart. */
void lw__move_image_tile(const images *im, const grid *g, const block *tile, char *packed,
                         size_t pitch, size_t spacing);

/* The tile's own memory if its rows lie there as they would be packed, else null. */
char *lw__image_tile_in_place(const images *im, const grid *g, const block *tile);

/* Moves on to the next tile along one dimension, of up to `most` indices. It starts from a count of
 * 0, and returns to that and false after the last. */
bool lw__next_image_tile(const images *im, block *tile, int dimension, size_t most);

/* lw__copy, without the axes of length 1, which would keep it from its shuffles. */
void lw__rearrange(const images *im, char *to, const char *from, size_t size, copy_axis axes[],
                   int count);

/* The power of two below a count of 2 or more, which is a whole number of turns if it is large. */
INLINE size_t fewer(size_t count) { return (size_t)1 << (31 - __builtin_clz((unsigned)count - 1)); }

INLINE lw_axes last_axis(lw_axes axes) { return axes & (axes - 1) ? axes & (axes - 1) : axes; }

/* Float16 and quantised data are computed in float32. */
INLINE lw_dtype working_dtype(const view *x) { return x->dtype == LW_F64 ? LW_F64 : LW_F32; }

INLINE int64_t length_of(const view *operand, lw_axes axis) {
  return operand->shape.length[__builtin_ctz(axis)];
}

#endif
