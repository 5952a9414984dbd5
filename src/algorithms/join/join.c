/* Each block of the output is put together from all the parts and then written once, so parts that
 * alternate in short runs still take one pass. */
#include "algorithms/join/join.h"

#include "algorithms/job/grid.h"

enum { MOST_BLOCK_BYTES = 32 * 1024 };

static void make_grid(grid *g, const job *j, size_t index, int axis) {
  lw__make_grid(g, j, &j->operands[index], every_axis(axis), ~every_axis(axis),
                j->operands[0].dtype);
}

static void fill_block(const job *j, size_t count, int axis, const block *whole, char *to,
                       const ptrdiff_t pitch[]) {
  int64_t start = -whole->first[COLUMNS]; /* Of the part, from the block's first column. */
  for (size_t index = 0; index < count; index++) {
    grid part;
    make_grid(&part, j, index, axis);
    const int64_t first = MAX(start, 0);
    const int64_t end = MIN(start + part.length[COLUMNS], (int64_t)whole->count[COLUMNS]);
    if (first < end) {
      block piece = *whole;
      piece.first[COLUMNS] = first - start;
      piece.count[COLUMNS] = (size_t)(end - first);
      lw__read_block(&part, &piece, to + (ptrdiff_t)first * pitch[COLUMNS], pitch);
    }
    start += part.length[COLUMNS];
  }
}

lw_status lw__join(job *j, size_t count, int axis) {
  grid out;
  make_grid(&out, j, count, axis);
  const size_t room = MIN(spare_room(j), MOST_BLOCK_BYTES);
  char *buffer = lw__claim(j, room);
  TRY(start_job(j));

  const int64_t width = out.length[COLUMNS];
  const size_t columns = (size_t)MIN(width, (int64_t)(room / out.size));
  const size_t rows = room / out.size / MAX(columns, 1);
  const ptrdiff_t size = (ptrdiff_t)out.size;
  /* Narrow rows are put together as planes, which one shuffle then interleaves. */
  const bool by_planes = width <= MOST_INTERLEAVED;
  block b = {.count = {1}};
  for (; width && b.first[ROWS] < out.length[ROWS]; b.first[ROWS] += (int64_t)rows) {
    b.count[ROWS] = (size_t)MIN(out.length[ROWS] - b.first[ROWS], (int64_t)rows);
    for (b.first[COLUMNS] = 0; b.first[COLUMNS] < width; b.first[COLUMNS] += (int64_t)columns) {
      b.count[COLUMNS] = (size_t)MIN(width - b.first[COLUMNS], (int64_t)columns);
      const ptrdiff_t pitch[] = {0, by_planes ? size : (ptrdiff_t)columns * size,
                                 by_planes ? (ptrdiff_t)rows * size : size};
      char *place = by_planes ? buffer : lw__place_block(&out, &b, buffer);
      fill_block(j, count, axis, &b, place, pitch);
      if (place == buffer) {
        lw__write_block(&out, &b, buffer, pitch);
      }
    }
  }
  return LW_OK;
}
