/* Gives each reducer its kernels and the memory for its running results. */
#include "plan/planner.h"

/* Columns enough to keep the vectors busy without lanes. */
enum { WIDE_ROW_BYTES = 256 };

static size_t bit_length(uint64_t x) { return x ? 64 - (size_t)__builtin_clzll(x) : 0; }

static size_t leaf_levels(const pass *p) {
  return bit_length((uint64_t)(p->slice_length - 1) / LEAF_TERMS);
}

size_t lw__state_per_column(const pass *p, const node *at) {
  const size_t lanes = (size_t)MIN(p->slice_length, SUM_LANES);
  return takes_whole_slices(at) ? 0 : at->size * (is_ordered(at) ? lanes + leaf_levels(p) : 2);
}

static void choose_kernels(reducer *r, const backend *table, const node *at) {
  const bool is_wide = at->code == REDUCER_WIDE_SUM || at->code == REDUCER_WIDE_DOT;
  const bool is_merged = is_wide || at->code == REDUCER_DOT;
  const lw_dtype total_dtype = is_wide ? integer_dtype(at->size, false) : at->dtype;
  const reducer_id fold = at->code == REDUCER_PROD ? REDUCER_FOLD_PROD : REDUCER_FOLD_SUM;
  r->ordered = is_ordered(at);
  r->indexed = is_indexed(at->code);
  r->paired = at->arity == 2;
  r->rows = lw__row_kernel(table, at->code, at->dtype);
  r->columns = lw__column_kernel(table, is_merged ? REDUCER_SUM : at->code, total_dtype);
  r->fold = r->ordered ? lw__column_kernel(table, fold, at->dtype) : r->columns;
}

void lw__start_reducer(reducer *r, const pass *p, const graph *g, const node *at,
                       size_t *frame_bytes) {
  *r = (reducer){.routine = at->routine,
                 .code = at->code,
                 .dtype = at->dtype,
                 .size = at->size,
                 .lane_count = 1,
                 .ddof = at->ddof};
  if (at->routine) {
    return;
  }
  choose_kernels(r, g->backend, at);
  if (takes_whole_slices(at)) {
    const size_t result_bytes = (p->block_terms / (size_t)p->slice_length + BAND_SLICES) * r->size;
    r->lanes = reserve(frame_bytes, result_bytes);
    r->indices = reserve(frame_bytes, result_bytes);
    r->stack =
        reserve(frame_bytes, (2 * p->block_terms + FOLD_ROWS * BAND_SLICES) * size_of(at->dtype));
    return;
  }

  /* A row kernel's result for a piece of a slice is a subtotal of the whole only if the pieces are
   * all one power of two of leaves. */
  const walk *w = &p->blocks;
  const size_t terms = count_in(w, w->tile, w->reduced);
  const bool whole = (int64_t)terms == p->slice_length;
  const bool even_pieces = __builtin_popcount(w->reduced) == 1 && terms >= LEAF_TERMS;
  r->by_columns = p->layout == LAYOUT_COLUMNS || (r->ordered && !whole && !even_pieces);
  r->has_lanes = r->by_columns || !whole;
  if (!r->has_lanes) {
    return;
  }

  const size_t row_bytes = r->by_columns ? count_in(w, w->tile, ~w->reduced) * r->size : 8;
  size_t levels = r->indexed ? 0 : bit_length((uint64_t)p->slice_length);
  if (r->by_columns) {
    const bool narrow =
        !r->indexed && row_bytes < WIDE_ROW_BYTES && p->slice_length >= 4 * SUM_LANES;
    r->lane_count = r->ordered ? SUM_LANES
                    : narrow   ? MAX(SUM_LANES, MAX_VECTOR_BYTES / r->size)
                               : 1;
    levels = r->ordered ? leaf_levels(p) : 0;
  }
  const size_t lanes = (size_t)MIN(p->slice_length, r->lane_count);
  r->pitch = round_up(row_bytes, MAX_VECTOR_BYTES);
  r->lanes = reserve(frame_bytes, lanes * row_bytes + MAX_VECTOR_BYTES);
  r->indices = reserve(frame_bytes, r->indexed ? r->pitch : 0);
  r->stack = reserve(frame_bytes, levels * r->pitch);
}

const node *lw__opposite_extreme(const graph *g, const node *at) {
  /* No reducer is the opposite of a sum, so its code, 0, can stand for none. */
  static const uint8_t opposites[REDUCER_LIMIT] = {
      [REDUCER_MIN] = REDUCER_MAX,
      [REDUCER_MAX] = REDUCER_MIN,
      [REDUCER_MIN_NUMBER] = REDUCER_MAX_NUMBER,
      [REDUCER_MAX_NUMBER] = REDUCER_MIN_NUMBER,
  };
  const uint8_t opposite = is_float(at->dtype) ? opposites[at->code] : 0;
  for (const node *earlier = g->nodes; opposite && earlier < at; earlier++) {
    if (earlier->uses && earlier->kind == NODE_REDUCE && earlier->code == opposite &&
        earlier->operands[0] == at->operands[0]) {
      return earlier;
    }
  }
  return NULL;
}

void lw__pair_extremes(const backend *table, reducer *first, reducer *second) {
  if (first->code == REDUCER_MAX || first->code == REDUCER_MAX_NUMBER) {
    const reducer maximum = *first;
    *first = *second;
    *second = maximum;
  }
  const reducer_id both = first->code == REDUCER_MIN ? REDUCER_RANGE : REDUCER_RANGE_NUMBER;
  first->rows = lw__row_kernel(table, both, first->dtype);
  first->partner = second;
  second->rows = NULL;
}
