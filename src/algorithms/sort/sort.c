#include "algorithms/sort/sort.h"

#include "algorithms/sort/census.h"

/* Writes each key as often as it has been counted, or else each index after those of lower keys. */
static void order_by_counting(census *c, const grid *out, uint32_t indices[]) {
  const tile *t = c->tile;
  const int64_t length = out->length[COLUMNS];
  for (size_t row = 0; row < t->held.rows; row++) {
    lw__take_census(c, row);
    size_t bin = 0;
    for (int64_t first = 0; first < length; first += PIECE_LENGTH) {
      char *const keys = lw__census_piece(c, first, indices);
      if (indices) {
        lw__census_indices(c, keys, indices);
        continue;
      }
      bin = lw__census_keys(c, keys, bin);
      if (row + 1 == t->held.rows) {
        lw__move_key_tile(t, out, &t->decoding);
      }
    }
    if (indices) {
      const block place = {{0, t->place.first[ROWS] + (int64_t)row, 0}, {1, 1, (size_t)length}};
      lw__write_block(out, &place, indices, NULL);
    }
  }
}

lw_status lw__sort(job *j, int axis, bool descending, bool gives_indices) {
  const view *x = j->operands;
  const lw_axes axes = LW_AXIS(axis);
  tile t;
  census c;
  view stored;
  grid out;
  lw__make_key_tile(&t, j, x, axes, x->dtype, gives_indices ? 8 : 4, descending);
  const bool counts = has_few_keys(&t);
  if (gives_indices) {
    lw__make_grid(&out, j, x + 1, ~axes, axes, counts ? LW_U32 : t.source.dtype);
  } else if (x[1].dtype == x->dtype) {
    lw__view_as_integers(&stored, x + 1);
    lw__make_grid(&out, j, &stored, ~axes, axes, t.source.dtype);
  } else {
    lw__make_grid(&out, j, x + 1, ~axes, axes, LW_F32); /* It is quantised. */
  }
  if (!out.length[ROWS] || !out.length[COLUMNS]) {
    return start_job(j);
  }
  uint32_t *words = NULL; /* The indices of a counted row, or the low halves of a tile's keys. */
  if (counts) {
    lw__claim_census(&c, j, &t);
    words = gives_indices ? lw__claim(j, (uint64_t)out.length[COLUMNS] * sizeof *words) : NULL;
  }
  const uint64_t count = lw__claim_key_tile(&t, j, counts ? PIECE_LENGTH : UINT64_MAX, 0);
  if (gives_indices && t.bits == 64) {
    words = lw__claim(j, count * sizeof *words);
  }
  TRY(start_job(j));

  while (lw__next_key_tile(&t)) {
    if (counts) {
      order_by_counting(&c, &out, words);
    } else if (gives_indices) {
      lw__sort_positions(&t.sorter, &t.held, words);
      lw__move_key_tile(&t, &out, NULL);
    } else {
      lw__sort_rows(&t.sorter, &t.held);
      lw__move_key_tile(&t, &out, &t.decoding);
    }
  }
  return LW_OK;
}
