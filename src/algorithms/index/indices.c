#include "algorithms/index/indices.h"

/* Seen as unsigned, a negative index is larger than any other. */
static uint64_t largest_bits(const reader *r) {
  const grid *g = &r->grid;
  uint64_t largest;
  lw__row_kernel(g->job->backend, REDUCER_MAX, unsigned_twin(g->dtype))(
      &largest, &(terms){.a = r->elements, .rows = 1, .count = r->count});
  return repeated(&largest, g->size) >> (64 - 8 * g->size);
}

static lw_status check_each(job *j, const reader *r, int64_t low, int64_t limit) {
  grid wide;
  lw__index_row_grid(&wide, j, r->grid.operand, LW_I64);
  const int64_t *indices =
      lw__fetch_block(&wide, &(block){{0, 0, r->first}, {1, 1, r->count}}, r->buffer);
  for (size_t at = 0; at < r->count; at++) {
    if ((uint64_t)indices[at] - (uint64_t)low >= (uint64_t)(limit - low)) {
      j->answer = r->first + (int64_t)at;
      return LW_ERROR_RANGE;
    }
  }
  return LW_OK;
}

lw_status lw__check_indices(job *j, reader *r, int64_t low, int64_t limit) {
  const lw_dtype dtype = r->grid.dtype;
  while (lw__index_read_next(r)) {
    const uint64_t largest = largest_bits(r);
    if (largest < (uint64_t)limit && largest <= highest_of(dtype)) {
      j->answer = MAX(j->answer, (int64_t)largest + 1);
    } else {
      TRY(check_each(j, r, is_signed(dtype) ? low : 0, limit));
    }
  }
  return LW_OK;
}
