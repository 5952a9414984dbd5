/* Feeds blocks to reducers. Row kernels know the order of a float sum (see backend.h), and this
 * file builds the same order from column kernels, so a result doesn't depend on the layout. */
#include "run/bands.h"
#include "run/pass.h"

/* More than this many rows at once, each this long, defeat the prefetchers. */
enum { ROWS_AT_ONCE = 8, LONG_ROW_BYTES = 1024 };

/* Combines one padded row into another. */
static void combine(const reducer *r, char *totals, const char *row, size_t count, bool fresh) {
  r->columns(&(column_totals){.values = totals, .fresh = fresh},
             &(terms){.a = row, .rows = 1, .count = count});
}

/* For less than a vector of columns: the kernel works on padded copies. */
static void accumulate_tail(const reducer *r, column_kernel *kernel, column_totals totals,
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
static void accumulate(const pass_run *run, const reducer *r, column_kernel *kernel,
                       column_totals totals, terms matrix) {
  const size_t bytes = matrix.count * r->size;
  const size_t whole = bytes & -(size_t)run->backend->vector_bytes;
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
  if (whole && whole < bytes && is_extreme(r->code)) {
    /* A term may count twice, so the last vector overlaps the one before. */
    const size_t last = bytes - run->backend->vector_bytes;
    totals.values += last;
    totals.indices += last;
    matrix.a += last;
    matrix.count -= last >> __builtin_ctz(r->size);
    kernel(&totals, &matrix);
  } else if (whole < bytes) {
    totals.values += whole;
    totals.indices += whole;
    matrix.a += whole;
    matrix.count -= whole_count;
    accumulate_tail(r, kernel, totals, matrix);
  }
}

/* Folds the first `used` lanes into the first. The kernel writes whole vectors, so it may overwrite
 * the start of the next lanes, but only after it has read them. */
static void fold_lanes(const reducer *r, char *lanes, size_t width, size_t used) {
  if (used > 1) {
    r->fold(
        &(column_totals){.values = lanes, .fresh = true},
        &(terms){
            .a = lanes, .a_stride = (ptrdiff_t)(width * r->size), .rows = used, .count = width});
  }
}

/* Merges the subtotal in the first lane with those on the stack, which has one for each set bit of
 * the number of `earlier` ones, as a binary counter carries. After the last, returns the total. */
static const char *merge_subtotal(const pass_run *run, const reducer *r, size_t width,
                                  uint64_t earlier, bool last) {
  const char *const lanes = run->frame + r->lanes;
  const char *carry = lanes;
  char *const bottom = run->frame + r->stack;
  char *top = bottom + (size_t)__builtin_popcountll(earlier) * r->pitch;
  for (; last ? top > bottom : earlier & 1; earlier /= 2) {
    top -= r->pitch;
    combine(r, top, carry, width, false);
    carry = top;
  }
  if (!last && carry == lanes) {
    combine(r, top, carry, width, true);
  }
  return carry;
}

/* Adds rows to their lanes, from term `seen` of a leaf. Returns how many rows it took. */
static size_t fill_lanes(const pass_run *run, const reducer *r, terms matrix, uint64_t seen) {
  char *const first_lane = run->frame + r->lanes;
  const size_t lanes = r->lane_count;
  const size_t lane = (size_t)seen & (lanes - 1);
  const size_t row_bytes = matrix.count * r->size;
  column_totals totals = {first_lane + lane * row_bytes, run->frame + r->indices, seen,
                          seen < lanes};
  if (lanes > 1 && matrix.a_stride == (ptrdiff_t)row_bytes) {
    /* With no gaps between rows, a round of the lanes is one long row. */
    const size_t joined = MIN(matrix.rows, lanes - lane);
    const size_t rounds = joined == lanes ? matrix.rows >> __builtin_ctz((unsigned)lanes) : 1;
    matrix.a_stride *= (ptrdiff_t)lanes;
    matrix.rows = rounds;
    matrix.count *= joined;
    /* A whole round is a whole number of vectors. */
    if (joined == lanes && matrix.a_stride <= LONG_ROW_BYTES) {
      r->columns(&totals, &matrix);
    } else {
      accumulate(run, r, r->columns, totals, matrix);
    }
    return joined * rounds;
  }
  for (size_t row = 0; row < MIN(lanes, matrix.rows); row++) {
    totals.values = first_lane + ((lane + row) & (lanes - 1)) * row_bytes;
    totals.fresh = seen + row < lanes;
    accumulate(run, r, r->columns, totals,
               (terms){.a = matrix.a + (ptrdiff_t)row * matrix.a_stride,
                       .a_stride = matrix.a_stride * (ptrdiff_t)lanes,
                       .rows = (matrix.rows - row + lanes - 1) / lanes,
                       .count = matrix.count});
  }
  return matrix.rows;
}

/* The terms in the largest subtree of a sum that starts after `seen`, and has at most `most`; or 0.
 */
static size_t whole_subtree(uint64_t seen, size_t most) {
  const size_t limits = (size_t)seen | (size_t)1 << (31 - __builtin_clz((uint32_t)most));
  return limits & -limits & -(size_t)LEAF_TERMS;
}

/* Returns the results once the slices are complete, else null. */
static const char *feed_columns(const pass_run *run, const reducer *r, terms matrix) {
  const bool is_one_row = r->ordered && matrix.count == 1 && matrix.a_stride == r->size;
  const char *results = NULL;
  for (size_t row = 0; row < matrix.rows;) {
    const uint64_t seen = (uint64_t)run->terms_seen + row;
    const uint64_t in_leaf = r->ordered ? seen % LEAF_TERMS : seen;
    terms part = matrix;
    part.a += (ptrdiff_t)row * matrix.a_stride;
    const size_t subtree = is_one_row ? whole_subtree(seen, matrix.rows - row) : 0;
    if (subtree) {
      row += subtree;
      r->rows(run->frame + r->lanes, &(terms){.a = part.a, .rows = 1, .count = subtree});
      const bool last = seen + subtree == (uint64_t)run->slice_length;
      const char *merged = merge_subtotal(run, r, 1, seen / subtree, last);
      results = last ? merged : NULL;
      continue;
    }
    part.rows =
        r->ordered ? MIN(matrix.rows - row, LEAF_TERMS - (size_t)in_leaf) : matrix.rows - row;
    const size_t taken = fill_lanes(run, r, part, in_leaf);
    row += taken;
    const bool last = seen + taken == (uint64_t)run->slice_length;
    if (last || (r->ordered && in_leaf + taken == LEAF_TERMS)) {
      fold_lanes(r, run->frame + r->lanes, matrix.count,
                 (size_t)MIN(in_leaf + taken, r->lane_count));
      const char *merged =
          merge_subtotal(run, r, matrix.count, (seen - in_leaf) / LEAF_TERMS, last);
      results = !last ? NULL : r->indexed ? run->frame + r->indices : merged;
    }
  }
  return results;
}

/* Whole slices give results, and a piece gives a subtotal in the first lane. */
static char *row_results(const pass_run *run, const reducer *r) {
  return r->has_lanes ? run->frame + r->lanes : run->slots[r->out];
}

/* Folds each leaf's lanes, and merges each row's leaves pairwise, all in the operand's buffer. */
static void reduce_leaves(const pass_run *run, const reducer *r, const terms *matrix) {
  const size_t leaves = round_up(matrix->count, LEAF_TERMS) / LEAF_TERMS;
  char *totals = run->slots[r->in[0]];
  r->rows(totals, &(terms){.a = totals,
                           .a_stride = SUM_LANES * r->size,
                           .rows = matrix->rows * leaves,
                           .count = SUM_LANES});
  char *results = row_results(run, r);
  for (size_t row = 0; row < matrix->rows; row++, totals += leaves * r->size) {
    for (size_t apart = 1; apart < leaves; apart *= 2) {
      for (size_t at = 0; at + apart < leaves; at += 2 * apart) {
        if (r->dtype == LW_F32) {
          ((float *)totals)[at] += ((float *)totals)[at + apart];
        } else {
          ((double *)totals)[at] += ((double *)totals)[at + apart];
        }
      }
    }
    copy_bytes(results + row * r->size, totals, r->size);
  }
}

static void reduce_rows(const pass_run *run, const reducer *r, terms *matrix) {
  if (r->takes_leaves) {
    reduce_leaves(run, r, matrix);
  } else if (r->rows && suits_bands(run->backend, r->code, r->dtype, matrix->count)) {
    for (; r; r = r->partner) {
      lw__reduce_bands(run->backend, r->code, r->dtype, row_results(run, r), matrix);
    }
  } else if (r->rows) {
    matrix->others = r->partner ? row_results(run, r->partner) : NULL;
    r->rows(row_results(run, r), matrix);
  }
}

INLINE bool ends_slices(const pass_run *run, size_t term_count) {
  return run->terms_seen + (int64_t)term_count == run->slice_length;
}

/* Takes a piece of one slice. Returns the result after the last piece, else null. */
static const char *feed_piece(const pass_run *run, const reducer *r, terms *row) {
  const bool last = ends_slices(run, row->count);
  if (!r->indexed) {
    reduce_rows(run, r, row);
    const char *merged = merge_subtotal(run, r, 1, run->blocks_seen, last);
    return last ? merged : NULL;
  }
  uint64_t found;
  char *const best = run->frame + r->lanes;
  char *const where = run->frame + r->indices;
  row->b = run->terms_seen ? best : NULL;
  r->rows(&found, row);
  const size_t index = (size_t)unsigned_at(&found, r->size);
  if (index < row->count) {
    copy_bytes(best, row->a + index * r->size, r->size);
    store_unsigned(where, (uint64_t)run->terms_seen + index, r->size);
  }
  return last ? where : NULL;
}

static void feed_routine(const pass_run *run, const reducer *r, terms matrix) {
  r->routine(&(routine_piece){.matrix = matrix,
                              .state = run->slots[r->out],
                              .state_stride = r->state_stride,
                              .first_index = (uint64_t)run->terms_seen,
                              .is_last = ends_slices(run, matrix.count),
                              .dtype = r->dtype});
}

static void feed_whole_slices(const pass_run *run, const reducer *r, size_t width, size_t count) {
  const size_t size = size_of(r->dtype);
  const bool are_rows = run->pass->layout == LAYOUT_ROWS;
  whole_slices how = {.term_stride = (ptrdiff_t)(are_rows ? size : width * size),
                      .ddof = r->ddof,
                      .sum = lw__row_kernel(run->backend, REDUCER_SUM, r->dtype),
                      .dot = lw__row_kernel(run->backend, REDUCER_DOT, r->dtype),
                      .sums = run->frame + r->indices,
                      .scratch = run->frame + r->stack};
  r->rows(run->frame + r->lanes, &(terms){.a = run->slots[r->in[0]],
                                          .a_stride = (ptrdiff_t)(are_rows ? count * size : size),
                                          .rows = width,
                                          .count = count,
                                          .others = &how});
  copy_bytes(run->slots[r->out], run->frame + r->lanes, width * r->size);
}

static ptrdiff_t row_stride(const pass *p, const reducer *r, size_t operand, size_t count) {
  const stream *source = r->sources[operand];
  return source && source->is_direct ? (ptrdiff_t)source->stride[p->row_dimension]
                                     : (ptrdiff_t)(count * size_of(r->dtype));
}

void lw__feed(const pass_run *run, const reducer *r, size_t width, size_t term_count) {
  const pass *p = run->pass;
  terms matrix = {.a = run->slots[r->in[0]],
                  .rows = r->by_columns ? term_count : width,
                  .count = r->by_columns ? width : term_count};
  const bool one_column = r->by_columns && p->layout == LAYOUT_ROWS;
  matrix.a_stride = one_column ? r->size : row_stride(p, r, 0, matrix.count);
  if (r->paired) {
    matrix.b = run->slots[r->in[1]];
    matrix.b_stride = row_stride(p, r, 1, matrix.count);
  }
  if (r->routine) {
    feed_routine(run, r, matrix);
  } else if (!IS_NATIVE && has_vectors(run->backend) && r->code == REDUCER_VARIANCE) {
    feed_whole_slices(run, r, width, term_count);
  } else if (!r->has_lanes) {
    reduce_rows(run, r, &matrix);
  } else if (r->by_columns && !r->indexed && (int64_t)term_count == run->slice_length &&
             term_count <= FOLD_ROWS) {
    const column_totals results = {run->slots[r->out], run->frame + r->indices, 0, true};
    accumulate(run, r, r->fold, results, matrix);
  } else {
    const char *results =
        r->by_columns ? feed_columns(run, r, matrix) : feed_piece(run, r, &matrix);
    if (results) {
      copy_bytes(run->slots[r->out], results, width * r->size);
    }
  }
}
