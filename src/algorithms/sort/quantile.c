#include "algorithms/sort/quantile.h"

#include "algorithms/sort/sort.h"

enum {
  SHORTEST_COUNTED_BYTES = 2048, /* A shorter row is sorted in less time than it is counted. */
  MOST_COUNTED = 5,              /* More fractions than this cost more passes than a sort does. */
};

/* The order of a slice doesn't matter here. So some of the channels of pixels are read one after
 * another, by a shuffle, and not a few bytes at a time. */
static void lengthen_runs(grid *x) {
  if (x->size == 1 && x->end[COLUMNS] > 1 && x->axes[0].length < MOST_INTERLEAVED) {
    const grid_axis channels = x->axes[0];
    x->axes[0] = x->axes[1];
    x->axes[1] = channels;
  }
}

lw_status lw__quantile(job *j, lw_axes axes, bool skip_nan) {
  const view *x = j->operands;
  const lw_axes first_axis = (lw_axes)x[1].shape.rank;
  const lw_dtype dtype = x->dtype == LW_F16 ? LW_F32 : value_dtype(x);
  tile t;
  census c;
  grid given, out;
  lw__make_key_tile(&t, j, x, axes, dtype, 4, false);
  lengthen_runs(&t.source);
  lw__make_grid(&given, j, x + 1, 0, first_axis, NO_DTYPE);
  lw__make_grid(&out, j, x + 2, first_axis, ~first_axis, LW_F64);
  const uint64_t count = (uint64_t)given.length[COLUMNS];
  const uint64_t bytes = count * sizeof(double);
  const bool is_wanted = count && out.length[COLUMNS];
  quantiles q = {&t, NULL, dtype, skip_nan, (size_t)count, lw__claim(j, bytes), NULL};
  if (is_wanted) {
    const bool is_long = t.source.length[COLUMNS] * (int64_t)t.source.size > SHORTEST_COUNTED_BYTES;
    if (has_few_keys(&t) || (is_long && count <= MOST_COUNTED)) {
      lw__claim_census(q.census = &c, j, &t);
    }
    lw__claim_key_tile(&t, j, q.census ? PIECE_LENGTH : UINT64_MAX, bytes);
    q.results = lw__claim(j, t.most_rows * bytes);
  }
  TRY(start_job(j));

  lw__read_block(&given, &(block){{0}, {1, 1, q.count}}, q.fractions, NULL);
  for (size_t at = 0; at < q.count; at++) {
    REQUIRE(q.fractions[at] >= 0 && q.fractions[at] <= 1, LW_ERROR_OPTION);
  }
  while (is_wanted && lw__next_key_tile(&t)) {
    lw__find_quantiles(&q);
    lw__write_block(&out, &(block){{0, 0, t.place.first[ROWS]}, {1, q.count, t.held.rows}},
                    q.results, NULL);
  }
  return LW_OK;
}
