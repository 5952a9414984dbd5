/* The kernels that give the variance of whole slices in one call. Only WebAssembly has them: there,
 * passes cost most, and a native program would carry a copy for each ISA. */
#ifndef LW_KERNELS_VARIANCE_H
#define LW_KERNELS_VARIANCE_H

enum { GROUP_TERMS = FOLD_ROWS / 4 };

_Static_assert(BAND_SLICES == LANES_OF(i32), "a band of integer totals is one vector");

/* Visits slices a band at a time. The last band overlaps the one before, and if there are too few
 * slices for one, its spare lanes repeat the last. */
typedef struct band_walk {
  const char *first, *slice;
  ptrdiff_t slice_stride, term_stride, offsets[BAND_SLICES];
  size_t row, last_row, count;
} band_walk;

INLINE void start_bands(band_walk *walk, const terms *m) {
  *walk = (band_walk){.first = m->a,
                      .slice = m->a,
                      .slice_stride = m->a_stride,
                      .term_stride = ((const whole_slices *)m->others)->term_stride,
                      .last_row = MAX(m->rows, BAND_SLICES) - BAND_SLICES,
                      .count = m->count};
  UNROLLED for (size_t lane = 1; lane < BAND_SLICES; lane++) {
    walk->offsets[lane] = (ptrdiff_t)MIN(lane, m->rows - 1) * m->a_stride;
  }
}

/* False after the last. */
INLINE bool next_band(band_walk *walk) {
  const bool is_last = walk->row == walk->last_row;
  walk->row = MIN(walk->row + BAND_SLICES, walk->last_row);
  walk->slice = walk->first + (ptrdiff_t)walk->row * walk->slice_stride;
  return !is_last;
}

#define TEMPLATE "kernels/variance_float.h"
#include "primitives/each_float.h"

/* The sums of int16 terms and of their squares are exact, so any order will do. That of the squares
 * wraps, and `high` restores it: it is the sum of their top 16 bits. */
typedef struct moments {
  vu32 sum, squares, high;
} moments;

INLINE void add_pairs(moments *totals, vi16 x, vi16 ones) {
  const vu32 squares = (vu32)sum_pair_products(x, x);
  totals->sum += (vu32)sum_pair_products(x, ones);
  totals->squares += squares;
  totals->high += squares >> 16;
}

/* Of the first `count` terms of a band's first `rows` rows. The count is a multiple of a vector. */
INLINE moments moments_of_rows(const band_walk *walk, size_t rows, size_t count, vi16 ones) {
  band_u32 sums, squares, highs;
  for (size_t row = 0; row < BAND_SLICES; row++) {
    const i16 *const x = (const i16 *)(walk->slice + (ptrdiff_t)row * walk->slice_stride);
    moments own = {0};
    for (size_t at = 0; row < rows && at < count; at += LANES_OF(i16)) {
      add_pairs(&own, load_i16(x + at), ones);
    }
    sums.row[row] = own.sum;
    squares.row[row] = own.squares;
    highs.row[row] = own.high;
  }
  return (moments){fold_band_u32(add_u32, sums), fold_band_u32(add_u32, squares),
                   fold_band_u32(add_u32, highs)};
}

KERNEL void variance_rows_i16(void *results, const terms *matrix) {
  const whole_slices w = *(const whole_slices *)matrix->others;
  const size_t rows = matrix->rows;
  i32 *const sums = w.sums;
  i32 *const highs = w.scratch;
  i32 *const lows = highs + rows + BAND_SLICES;
  band_walk walk;
  start_bands(&walk, matrix);
  const size_t in_vectors = w.term_stride == sizeof(i16) ? walk.count & -LANES_OF(i16) : 0;
  /* V8 would build a literal again at each use. */
  const vi16 ones = splat_i16(w.ddof < walk.count);
  do {
    moments found = in_vectors ? moments_of_rows(&walk, rows, in_vectors, ones) : (moments){0};
    for (size_t at = in_vectors; at < walk.count; at++) {
      const char *const term = walk.slice + (ptrdiff_t)at * w.term_stride;
      vi16 x = {0};
      UNROLLED for (size_t lane = 0; lane < BAND_SLICES; lane++) {
        x[2 * lane] = *(const i16 *)(term + walk.offsets[lane]);
      }
      add_pairs(&found, x, ones);
    }
    store_u32(sums + walk.row, found.sum);
    store_u32(highs + walk.row, found.high);
    store_u32(lows + walk.row, found.squares - (found.high << 16));
  } while (next_band(&walk));

  const vf64 count = splat_f64((f64)walk.count);
  const vf64 divisor = count * (count - (f64)w.ddof);
  for (size_t row = 0; row < rows; row += LANES_OF(f64)) {
    const vf64 sum = load_i32_as_f64(sums + row);
    const vf64 squares =
        load_i32_as_f64(highs + row) * (count * 0x1p16) + load_i32_as_f64(lows + row) * count;
    store_f64((f64 *)results + row, (squares - sum * sum) / divisor);
  }
}

#endif
