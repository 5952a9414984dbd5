#include "run/bands.h"

#include "dtype.h"

/* Beyond this, finding the extreme and then its index is faster, where there is a kernel for it. */
enum { LONGEST_SWEPT_ROW = 9 };

/* Runs a kernel on the rows from `first` up to `end`. */
static NOINLINE void take_rows(row_kernel *kernel, char *results, size_t size, const terms *matrix,
                               size_t first, size_t end) {
  if (first < end) {
    terms part = *matrix;
    part.a += (ptrdiff_t)first * part.a_stride;
    part.rows = end - first;
    kernel(results + first * size, &part);
  }
}

/* How many rows, at the far end in memory, have `excess` bytes that lie past the whole matrix. */
static size_t unfit_rows(const terms *matrix, size_t excess) {
  const size_t distance = (size_t)(matrix->a_stride < 0 ? -matrix->a_stride : matrix->a_stride);
  if (!excess) {
    return 0;
  }
  return distance ? MIN((excess + distance - 1) / distance, matrix->rows) : matrix->rows;
}

void lw__reduce_bands(const backend *table, reducer_id reducer, lw_dtype dtype, char *results,
                      const terms *matrix) {
  row_kernel *const plain = lw__row_kernel(table, reducer, dtype);
  row_kernel *bands = lw__band_kernel(table, reducer, dtype);
  row_kernel *find = NULL;
  const size_t size = size_of(dtype);
  const size_t lanes = table->vector_bytes >> __builtin_ctz((unsigned)size);
  const size_t count = matrix->count;
  if (wants_index(reducer)) {
    row_kernel *const sweep = lw__row_kernel(
        table, reducer == REDUCER_ARGMIN ? REDUCER_BAND_ARGMIN : REDUCER_BAND_ARGMAX, dtype);
    find = lw__row_kernel(table, REDUCER_BAND_FIND, dtype);
    if (sweep && (!find || count <= LONGEST_SWEPT_ROW)) {
      bands = sweep;
      find = NULL;
    }
  }
  const size_t read = reducer == REDUCER_SUM ? round_up(count, lanes) : MAX(count, lanes);
  const size_t unfit = unfit_rows(matrix, (read - count) * size);
  const size_t fit = matrix->rows - unfit < lanes ? 0 : matrix->rows - unfit;
  const size_t first = matrix->a_stride < 0 ? matrix->rows - fit : 0;
  const size_t end = first + fit;

  bool has_nan = false;
  terms m = *matrix;
  m.others = &has_nan;
  take_rows(plain, results, size, &m, 0, first);
  take_rows(plain, results, size, &m, end, m.rows);
  for (size_t row = first; row < end;) {
    /* The last band overlaps the one before. */
    const size_t start = MIN(row, end - lanes);
    row = start + ((end - start) & -lanes);
    take_rows(bands, results, size, &m, start, row);
    if (find) {
      take_rows(find, results, size, &m, start, row);
    }
  }
  /* A row that holds a NaN has been given its length as an index. */
  for (size_t row = first; has_nan && row < end; row++) {
    if (unsigned_at(results + row * size, size) == count) {
      take_rows(plain, results, size, &m, row, row + 1);
    }
  }
}
