#include "algorithms/sort/sort.h"

#include "algorithms/sort/census.h"

/* Writes each key of a row as often as the census has counted it. */
static void sort_by_counting(census *c, size_t row, const grid *out) {
  tile *t = c->tile;
  lw__take_census(c, row);
  size_t bin = 0;
  for (int64_t first = 0; first < out->length[COLUMNS]; first += PIECE_LENGTH) {
    const size_t count = lw__seek_piece(t, first);
    bin = lw__list_keys(c, t->held.keys + row * t->held.row_step * 4, first, count, bin);
    if (row + 1 == t->held.rows) {
      lw__move_tile(t, out, &t->decoding);
    }
  }
}

lw_status lw__sort(job *j, int axis, bool descending) {
  const view *x = j->operands;
  const lw_axes axes = LW_AXIS(axis);
  tile t;
  census c;
  view stored;
  grid out;
  lw__make_tile(&t, j, x, axes, x->dtype, MAX(size_of(x->dtype), 4), descending);
  lw__view_as_integers(&stored, x + 1);
  lw__make_grid(&out, j, &stored, ~axes, axes, t.source.dtype);
  if (!out.length[ROWS] || !out.length[COLUMNS]) {
    return start_job(j);
  }
  const bool counts = has_few_keys(&t);
  if (counts) {
    lw__claim_census(&c, j, &t);
  }
  lw__claim_tile(&t, j, counts ? PIECE_LENGTH : UINT64_MAX, 0);
  TRY(start_job(j));
  while (lw__next_tile(&t)) {
    for (size_t row = 0; counts && row < t.held.rows; row++) {
      sort_by_counting(&c, row, &out);
    }
    if (!counts) {
      lw__sort_rows(&t.sorter, &t.held);
      lw__move_tile(&t, &out, &t.decoding);
    }
  }
  return LW_OK;
}

lw_status lw__argsort(job *j, int axis, bool descending) {
  const view *x = j->operands;
  const lw_axes axes = LW_AXIS(axis);
  tile t;
  grid out;
  lw__make_tile(&t, j, x, axes, x->dtype, sizeof(int64_t), descending);
  lw__make_grid(&out, j, x + 1, ~axes, axes, LW_I64);
  if (!out.length[ROWS] || !out.length[COLUMNS]) {
    return start_job(j);
  }
  /* The low halves are half as large as the keys, so they fit the room that the tile leaves. */
  const uint64_t count = lw__claim_tile(&t, j, UINT64_MAX, 0);
  uint32_t *lows = t.bits == 64 ? lw__claim(j, count * sizeof *lows) : NULL;
  TRY(start_job(j));
  while (lw__next_tile(&t)) {
    lw__sort_positions(&t.sorter, &t.held, lows);
    lw__move_tile(&t, &out, NULL);
  }
  return LW_OK;
}
