/* Gives each reducer its kernels and the memory for its running results. */
#include "plan/plan.h"

/* Columns enough to keep the vectors busy without lanes. */
enum { WIDE_ROW_BYTES = 256 };

static size_t bit_length(uint64_t x) { return x ? 64 - (size_t)__builtin_clzll(x) : 0; }

static size_t leaf_levels(const lw_plan *plan) {
  return bit_length((uint64_t)(plan->slice_length - 1) / LEAF_TERMS);
}

size_t lw__state_per_column(const lw_plan *plan, const node *reducer) {
  const size_t lanes = (size_t)MIN(plan->slice_length, SUM_LANES);
  return reducer->size * (is_ordered(reducer) ? lanes + leaf_levels(plan) : 2);
}

void lw__start_reduction(reduction *r, const lw_plan *plan, const node *reducer, pool *scratch) {
  const bool merged = reducer->code >= REDUCER_DOT;
  const lw_dtype total_dtype = reducer->code == REDUCER_WIDE_SUM ? LW_U64 : reducer->dtype;
  *r = (reduction){
      .rows = lw__row_kernel(plan->backend, reducer->code, reducer->dtype),
      .columns =
          lw__column_kernel(plan->backend, merged ? REDUCER_SUM : reducer->code, total_dtype),
      .code = reducer->code,
      .dtype = reducer->dtype,
      .size = reducer->size,
      .lane_count = 1,
      .ordered = is_ordered(reducer),
      .indexed = is_indexed(reducer->code),
      .paired = reducer->arity == 2,
  };

  const reducer_id fold = reducer->code == REDUCER_PROD ? REDUCER_FOLD_PROD : REDUCER_FOLD_SUM;
  r->fold = r->ordered ? lw__column_kernel(plan->backend, fold, reducer->dtype) : r->columns;

  /* A row kernel's result for a piece of a slice is a subtotal of the whole only if the pieces are
   * all one power of two of leaves. */
  const size_t terms = tile_product(plan, plan->tile, plan->reduced);
  const bool whole = (int64_t)terms == plan->slice_length;
  const bool even_pieces = __builtin_popcount(plan->reduced) == 1 && terms >= LEAF_TERMS;
  r->by_columns = plan->layout == LAYOUT_COLUMNS || (r->ordered && !whole && !even_pieces);
  if (!r->by_columns && whole) {
    return;
  }

  const size_t row_bytes =
      r->by_columns ? tile_product(plan, plan->tile, ~plan->reduced) * r->size : 8;
  size_t levels = r->indexed ? 0 : bit_length((uint64_t)plan->slice_length);
  if (r->by_columns) {
    const bool narrow =
        !r->indexed && row_bytes < WIDE_ROW_BYTES && plan->slice_length >= LEAF_TERMS;
    r->lane_count = r->ordered ? SUM_LANES
                    : narrow   ? MAX(SUM_LANES, MAX_VECTOR_BYTES / r->size)
                               : 1;
    levels = r->ordered ? leaf_levels(plan) : 0;
  }
  const size_t lanes = (size_t)MIN(plan->slice_length, r->lane_count);
  r->pitch = round_up(row_bytes, MAX_VECTOR_BYTES);
  r->lanes = take(scratch, lanes * row_bytes + MAX_VECTOR_BYTES, MAX_VECTOR_BYTES);
  r->indices = take(scratch, r->indexed ? r->pitch : 0, MAX_VECTOR_BYTES);
  r->stack = take(scratch, levels * r->pitch, MAX_VECTOR_BYTES);
}

const node *lw__opposite_extreme(const graph *g, const node *reducer) {
  if (reducer->code < REDUCER_MIN || reducer->code > REDUCER_MAX_NUMBER ||
      !is_float(reducer->dtype)) {
    return NULL;
  }
  const int opposite = REDUCER_MIN + ((reducer->code - REDUCER_MIN) ^ 1);
  for (const node *at = g->nodes; at < reducer; at++) {
    if (at->uses && at->kind == NODE_REDUCE && at->code == opposite &&
        at->operands[0] == reducer->operands[0]) {
      return at;
    }
  }
  return NULL;
}

void lw__pair_extremes(const lw_plan *plan, reduction *first, reduction *second) {
  if (first->code > second->code) {
    const reduction maximum = *first;
    *first = *second;
    *second = maximum;
  }
  const reducer_id both = first->code == REDUCER_MIN ? REDUCER_RANGE : REDUCER_RANGE_NUMBER;
  first->rows = lw__row_kernel(plan->backend, both, first->dtype);
  first->partner = second;
  second->rows = NULL;
}
