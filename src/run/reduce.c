/* Feeds blocks to reducers. Row kernels know the order of a float sum (see backend.h), and this
 * file builds the same order from column kernels, so a result doesn't depend on the layout. */
#include "plan/plan.h"

/* More than this many rows at once, each this long, defeat the prefetchers. */
enum { ROWS_AT_ONCE = 8, LONG_ROW_BYTES = 1024 };

/* Combines one padded row into another. */
static void combine(const reduction *r, char *totals, const char *row, size_t count, bool fresh) {
  r->columns(&(column_totals){.values = totals, .fresh = fresh},
             &(terms){.a = row, .rows = 1, .count = count});
}

/* For less than a vector of columns: the kernel works on padded copies. */
static void accumulate_tail(const reduction *r, column_kernel *kernel, column_totals totals,
                            terms matrix) {
  _Alignas(MAX_VECTOR_BYTES) char copies[FOLD_ROWS][MAX_VECTOR_BYTES];
  _Alignas(MAX_VECTOR_BYTES) char values[MAX_VECTOR_BYTES] = {0};
  const size_t bytes = matrix.count * r->size;
  char *const kept = totals.values;
  copy_bytes(values, kept, totals.fresh ? 0 : bytes);
  totals.values = values;
  for (size_t row = 0; row < matrix.rows; row += FOLD_ROWS) {
    const size_t rows = MIN(FOLD_ROWS, matrix.rows - row);
    for (size_t line = 0; line < rows; line++) {
      fill_bytes(copies[line], 0, MAX_VECTOR_BYTES);
      copy_bytes(copies[line], matrix.a + (ptrdiff_t)(row + line) * matrix.a_stride, bytes);
    }
    kernel(&totals,
           &(terms){
               .a = copies[0], .a_stride = MAX_VECTOR_BYTES, .rows = rows, .count = matrix.count});
    totals.first_index += rows;
    totals.fresh = false;
  }
  copy_bytes(kept, values, bytes);
}

/* Runs a column kernel, and touches no value past `count` on either side. */
static void accumulate(const reduction *r, const lw_plan *plan, column_kernel *kernel,
                       column_totals totals, terms matrix) {
  const size_t bytes = matrix.count * r->size;
  const size_t whole = bytes & -(size_t)plan->backend->vector_bytes;
  const size_t whole_count = whole >> __builtin_ctz(r->size);
  const size_t most = kernel == r->columns && whole > LONG_ROW_BYTES ? ROWS_AT_ONCE : matrix.rows;
  for (size_t row = 0; whole && row < matrix.rows; row += most) {
    kernel(&(column_totals){totals.values, totals.indices, totals.first_index + row,
                            totals.fresh && !row},
           &(terms){.a = matrix.a + (ptrdiff_t)row * matrix.a_stride,
                    .a_stride = matrix.a_stride,
                    .rows = MIN(most, matrix.rows - row),
                    .count = whole_count});
  }
  if (whole < bytes) {
    totals.values += whole;
    totals.indices += whole;
    matrix.a += whole;
    matrix.count -= whole_count;
    accumulate_tail(r, kernel, totals, matrix);
  }
}

/* Folds the lanes that hold terms into the first. What spills past it lands on spent lanes. */
static void fold_lanes(const reduction *r, size_t width, size_t used) {
  if (used > 1) {
    r->fold(
        &(column_totals){.values = r->lanes, .fresh = true},
        &(terms){
            .a = r->lanes, .a_stride = (ptrdiff_t)(width * r->size), .rows = used, .count = width});
  }
}

/* Merges the subtotal in the first lane with the stack, as a binary counter carries. After the last
 * subtotal, returns the total. */
static const char *merge_leaf(reduction *r, size_t width, bool last) {
  const char *carry = r->lanes;
  for (uint64_t carries = r->leaves; last ? r->depth : carries & 1; carries /= 2) {
    char *below = r->stack + --r->depth * r->pitch;
    combine(r, below, carry, width, false);
    carry = below;
  }
  r->leaves = last ? 0 : r->leaves + 1;
  if (!last && carry == r->lanes) {
    combine(r, r->stack + r->depth * r->pitch, carry, width, true);
  }
  r->depth += !last;
  return carry;
}

/* Adds rows to their lanes, from term `seen` of a leaf. Returns how many rows it took. */
static size_t fill_lanes(const reduction *r, const lw_plan *plan, terms matrix, uint64_t seen) {
  const size_t lanes = r->lane_count;
  const size_t lane = (size_t)seen & (lanes - 1);
  const size_t row_bytes = matrix.count * r->size;
  column_totals totals = {r->lanes + lane * row_bytes, r->indices, seen, seen < lanes};
  if (lanes > 1 && matrix.a_stride == (ptrdiff_t)row_bytes) {
    /* With no gaps between rows, a round of the lanes is one long row. */
    const size_t joined = MIN(matrix.rows, lanes - lane);
    const size_t rounds = joined == lanes ? matrix.rows >> __builtin_ctz((unsigned)lanes) : 1;
    accumulate(r, plan, r->columns, totals,
               (terms){.a = matrix.a,
                       .a_stride = (ptrdiff_t)(lanes * row_bytes),
                       .rows = rounds,
                       .count = joined * matrix.count});
    return joined * rounds;
  }
  for (size_t row = 0; row < MIN(lanes, matrix.rows); row++) {
    totals.values = r->lanes + ((lane + row) & (lanes - 1)) * row_bytes;
    totals.fresh = seen + row < lanes;
    accumulate(r, plan, r->columns, totals,
               (terms){.a = matrix.a + (ptrdiff_t)row * matrix.a_stride,
                       .a_stride = matrix.a_stride * (ptrdiff_t)lanes,
                       .rows = (matrix.rows - row + lanes - 1) / lanes,
                       .count = matrix.count});
  }
  return matrix.rows;
}

/* Returns the results once the slices are complete, else null. */
static const char *feed_columns(reduction *r, const lw_plan *plan, terms matrix) {
  const char *results = NULL;
  for (size_t row = 0; row < matrix.rows;) {
    const uint64_t seen = (uint64_t)plan->terms_seen + row;
    const uint64_t in_leaf = r->ordered ? seen % LEAF_TERMS : seen;
    terms part = matrix;
    part.a += (ptrdiff_t)row * matrix.a_stride;
    part.rows =
        r->ordered ? MIN(matrix.rows - row, LEAF_TERMS - (size_t)in_leaf) : matrix.rows - row;
    const size_t taken = fill_lanes(r, plan, part, in_leaf);
    row += taken;
    const bool last = seen + taken == (uint64_t)plan->slice_length;
    if (last || (r->ordered && in_leaf + taken == LEAF_TERMS)) {
      fold_lanes(r, matrix.count, (size_t)MIN(in_leaf + taken, r->lane_count));
      const char *merged = merge_leaf(r, matrix.count, last);
      results = !last ? NULL : r->indexed ? r->indices : merged;
    }
  }
  return results;
}

/* Whole slices give results, and a piece gives a subtotal in the first lane. */
static char *row_results(const reduction *r, const lw_plan *plan) {
  return r->lanes ? r->lanes : plan->slots[r->out];
}

static void reduce_rows(const reduction *r, const lw_plan *plan, terms *matrix) {
  if (r->rows) {
    matrix->others = r->partner ? row_results(r->partner, plan) : NULL;
    r->rows(row_results(r, plan), matrix);
  }
}

/* Takes a piece of one slice. Returns the result after the last piece, else null. */
static const char *feed_piece(reduction *r, const lw_plan *plan, terms *row) {
  const bool last = plan->terms_seen + (int64_t)row->count == plan->slice_length;
  if (!r->indexed) {
    reduce_rows(r, plan, row);
    const char *merged = merge_leaf(r, 1, last);
    return last ? merged : NULL;
  }
  union {
    uint32_t narrow;
    uint64_t wide;
  } found;
  r->rows(&found, row);
  const size_t index = r->size == 4 ? found.narrow : (size_t)found.wide;
  const column_totals best = {r->lanes, r->indices, (uint64_t)plan->terms_seen + index,
                              plan->terms_seen == 0};
  accumulate(r, plan, r->columns, best,
             (terms){.a = row->a + index * r->size, .rows = 1, .count = 1});
  return last ? r->indices : NULL;
}

static ptrdiff_t row_stride(const reduction *r, const lw_plan *plan, size_t operand, size_t count) {
  const stream *source = r->sources[operand];
  return source && !source->buffer ? (ptrdiff_t)source->stride[plan->row_dimension]
                                   : (ptrdiff_t)(count * size_of(r->dtype));
}

void lw__feed(reduction *r, const lw_plan *plan, size_t width, size_t term_count) {
  terms matrix = {.a = plan->slots[r->in[0]],
                  .rows = r->by_columns ? term_count : width,
                  .count = r->by_columns ? width : term_count};
  const bool one_column = r->by_columns && plan->layout == LAYOUT_ROWS;
  matrix.a_stride = one_column ? r->size : row_stride(r, plan, 0, matrix.count);
  if (r->paired) {
    matrix.b = plan->slots[r->in[1]];
    matrix.b_stride = row_stride(r, plan, 1, matrix.count);
  }
  if (!r->lanes) {
    reduce_rows(r, plan, &matrix);
    return;
  }
  if (r->by_columns && !r->indexed && (int64_t)term_count == plan->slice_length &&
      term_count <= FOLD_ROWS) {
    accumulate(r, plan, r->fold, (column_totals){plan->slots[r->out], r->indices, 0, true}, matrix);
    return;
  }
  const char *results =
      r->by_columns ? feed_columns(r, plan, matrix) : feed_piece(r, plan, &matrix);
  if (results) {
    copy_bytes(plan->slots[r->out], results, width * r->size);
  }
}
