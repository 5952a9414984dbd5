/* An axis that is extended past its ends is a series of stretches, each of which copies a part of
 * it forward or backward, or repeats one element. */
#include "algorithms/filter/edges.h"

typedef struct stretch {
  size_t length;
  ptrdiff_t direction; /* 1, -1 or 0. */
} stretch;

/* The stretch that starts `done` indices into the tile. `source` gets the part that it copies. */
static NOINLINE stretch next_stretch(const images *im, const block *tile, lw_edge edge,
                                     int dimension, size_t done, block *source) {
  const int64_t last = im->x.length[dimension] - 1;
  int64_t at = tile->first[dimension] + (int64_t)done;
  int64_t length = (int64_t)(tile->count[dimension] - done);
  ptrdiff_t direction = 1;
  const bool mirrors = edge == LW_EDGE_MIRROR && last > 0;
  if (mirrors) {
    at %= 2 * last;
    at += at < 0 ? 2 * last : 0;
  }
  if (at >= 0 && at <= last) {
    length = MIN(length, last + 1 - at);
  } else if (mirrors) {
    direction = -1;
    length = MIN(length, 2 * last - at);
    at = 2 * last - at - (length - 1);
  } else {
    direction = 0;
    length = at < 0 ? MIN(length, -at) : length;
    at = at < 0 ? 0 : last;
  }
  source->first[dimension] = at;
  source->count[dimension] = direction ? (size_t)length : 1;
  return (stretch){(size_t)length, direction};
}

void lw__read_with_edges(const images *im, const block *tile, lw_edge edge, char *to, char *spare) {
  const size_t size = im->x.size;
  const size_t record = im->channels * im->stacked * size;
  const size_t pitch = tile->count[COLUMNS] * record;
  block source = *tile;
  stretch down;
  stretch across;
  for (size_t row = 0; row < tile->count[ROWS]; row += down.length) {
    down = next_stretch(im, tile, edge, ROWS, row, &source);
    for (size_t column = 0; column < tile->count[COLUMNS]; column += across.length) {
      across = next_stretch(im, tile, edge, COLUMNS, column, &source);
      char *place = to + row * pitch + column * record;
      copy_axis axes[] = {{record / size, (ptrdiff_t)size, 0},
                          {across.length, (ptrdiff_t)record, 0},
                          {down.length, (ptrdiff_t)pitch, 0}};
      const char *from = spare;
      if (edge == LW_EDGE_ZERO && !(down.direction && across.direction)) {
        memset(spare, 0, sizeof(double));
      } else {
        const bool is_plain = down.direction > 0 && across.direction > 0;
        lw__move_image_tile(im, &im->x, &source, is_plain ? place : spare, pitch, im->stacked);
        if (is_plain) {
          continue;
        }
        axes[0].from = (ptrdiff_t)size;
        axes[1].from = across.direction * (ptrdiff_t)record;
        axes[2].from = down.direction * (ptrdiff_t)pitch;
        from += (across.direction < 0 ? (across.length - 1) * record : 0) +
                (down.direction < 0 ? (down.length - 1) * pitch : 0);
      }
      lw__rearrange(im, place, from, size, axes, 3);
    }
  }
}
