#include "algorithms/filter/image.h"

#include "run/copy.h"

enum {
  MOST_CHANNELS = 16, /* More are layers, of which a tile can take a part. */
  MOST_STACKED = 128,
  STACKED_IMAGES = 16, /* Few enough that a tile holds whole ones, which stream in one run. */
  SHORT_ROW = 64,      /* A row of fewer elements doesn't repay a call of a kernel. */
  MANY_LAYERS = 8,
};

static NOINLINE int64_t count_along(const view *operand, lw_axes axes) {
  int64_t count = 1;
  for (int axis = 0; axis < operand->shape.rank; axis++) {
    count *= has_axis(axes, axis) ? operand->shape.length[axis] : 1;
  }
  return count;
}

void lw__see_images(images *im, const job *j, const view *x, const view *out, lw_axes first,
                    lw_axes second, lw_dtype dtype) {
  const lw_axes trailing = -(2 * MAX(first, second));
  const int64_t inner = count_along(out, trailing);
  lw_axes rows = first;
  lw_axes columns = second;
  bool stacks = false;
  im->channels = 1;
  im->gap = 0;
  if (!first && inner >= SHORT_ROW) {
    rows = second;
    columns = trailing;
  } else if (inner > MOST_CHANNELS) {
    stacks = true;
  } else {
    im->channels = (size_t)inner;
    columns |= trailing;
    stacks =
        count_along(out, columns) < SHORT_ROW && count_along(out, ~(rows | columns)) >= MANY_LAYERS;
    rows = first || stacks ? first : ~columns;
  }
  im->axes[ROWS] = rows;
  im->axes[COLUMNS] = columns;
  lw__make_grid(&im->x, j, x, rows, columns, dtype);
  lw__make_grid(&im->out, j, out, rows, columns, dtype);
  im->stacked = stacks
                    ? (size_t)MIN(im->x.length[LAYERS],
                                  first && inner <= MOST_CHANNELS ? STACKED_IMAGES : MOST_STACKED)
                    : 1;
  im->kept_stacked = inner > MOST_CHANNELS ? MOST_STACKED : MANY_LAYERS;
  im->x.length[COLUMNS] /= (int64_t)im->channels;
  im->out.length[COLUMNS] /= (int64_t)im->channels;
}

static size_t gap_in(const images *im, const grid *g) { return g == &im->x ? im->gap : 0; }

void lw__move_image_tile(const images *im, const grid *g, const block *tile, char *packed,
                         size_t pitch, size_t spacing) {
  const ptrdiff_t pitches[] = {(ptrdiff_t)g->size, (ptrdiff_t)pitch,
                               (ptrdiff_t)(spacing * g->size)};
  const size_t gap = gap_in(im, g);
  block elements = *tile;
  elements.first[COLUMNS] *= (int64_t)(im->channels + gap);
  elements.count[COLUMNS] = tile->count[COLUMNS] * (im->channels + gap) - gap;
  if (g == &im->out) {
    lw__write_block(g, &elements, packed, pitches);
  } else {
    lw__read_block(g, &elements, packed, pitches);
  }
}

char *lw__image_tile_in_place(const images *im, const grid *g, const block *tile) {
  if (!g->data || im->stacked > 1 || g->stride[COLUMNS] != (ptrdiff_t)g->size) {
    return NULL;
  }
  return g->data + (ptrdiff_t)tile->first[LAYERS] * g->stride[LAYERS] +
         (ptrdiff_t)tile->first[ROWS] * g->stride[ROWS] +
         (size_t)tile->first[COLUMNS] * (im->channels + gap_in(im, g)) * g->size;
}

bool lw__next_image_tile(const images *im, block *tile, int dimension, size_t most) {
  const size_t done = tile->count[dimension];
  const int64_t first = done ? tile->first[dimension] + (int64_t)done : 0;
  tile->first[dimension] = first;
  tile->count[dimension] = (size_t)MIN(im->out.length[dimension] - first, (int64_t)most);
  return tile->count[dimension] > 0;
}

void lw__rearrange(const images *im, char *to, const char *from, size_t size, copy_axis axes[],
                   int count) {
  int kept = 0;
  for (int at = 0; at < count; at++) {
    axes[kept] = axes[at];
    kept += axes[at].length > 1;
  }
  lw__copy(im->x.job->backend, to, from, size, axes, kept);
}
