#include "algorithms/index/reader.h"

enum { SHORTEST_BLOCK = 512, LONGEST_BLOCK = 8192 };

size_t lw__index_block_length(const job *j, size_t bytes) {
  const size_t fitting = spare_room(j) / bytes & -(size_t)GRANULE;
  return MIN(MAX(fitting, SHORTEST_BLOCK), LONGEST_BLOCK);
}

void lw__index_row_grid(grid *g, const job *j, const view *operand, lw_dtype dtype) {
  lw__make_grid(g, j, operand, 0, LW_ALL_AXES, dtype);
}

bool lw__index_next_part(block *b, int dimension, int64_t length, size_t most) {
  const int64_t first = b->first[dimension] + (int64_t)b->count[dimension];
  b->count[dimension] = part_of(length, first, most);
  b->first[dimension] = first < length ? first : 0;
  return first < length;
}

void lw__index_open(reader *r, job *j, const view *operand, size_t most) {
  r->grid.job = j;
  r->grid.operand = operand;
  r->buffer = lw__claim(j, most * sizeof(uint64_t));
  r->most = most;
  r->padding = 0;
  lw__index_rewind(r, NO_DTYPE);
}

void lw__index_rewind(reader *r, lw_dtype dtype) {
  lw__index_row_grid(&r->grid, r->grid.job, r->grid.operand, dtype);
  r->first = 0;
  r->count = 0;
}

bool lw__index_read_next(reader *r) {
  const grid *g = &r->grid;
  r->first += (int64_t)r->count;
  const size_t count = r->count = part_of(g->length[COLUMNS], r->first, r->most);
  if (!count) {
    return false;
  }
  const block b = {{0, 0, r->first}, {1, 1, count}};
  r->padded_count = round_up(count, GRANULE);
  const size_t spare = r->padded_count - count;
  r->elements = spare ? r->buffer : lw__place_block(g, &b, r->buffer);
  if (r->elements == r->buffer) {
    lw__read_block(g, &b, r->buffer, NULL);
    memset(r->buffer + count * g->size, r->padding, spare * g->size);
  }
  return true;
}
