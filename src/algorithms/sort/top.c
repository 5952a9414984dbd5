#include "algorithms/sort/top.h"

#include "algorithms/sort/sort.h"
#include "algorithms/sort/tile.h"
#include "run/bands.h"

enum {
  MOST_ROUNDS = 16,
  SHORTEST_BATCH = 128,
  /* A waiting candidate takes at most 45 bytes, with its share of the sorter. A batch of k / 8 then
   * leaves over a byte a value for the block, of the 24 that are promised. */
  ROOM_PER_WAITING = 128,
  KEPT_PER_WAITING = 8,
  ROUNDS_BYTES = 32 << 10,
  PASS_BYTES = 64 << 10,
  INTERLEAVED_BYTES = 256 << 10,
};

static void choose_ranking(contest *c, bool smallest, bool skip_nan) {
  const lw_dtype dtype = c->dtype;
  const int64_t highest = c->size == 4 ? INT32_MAX : INT64_MAX;
  const int64_t reversal = smallest ? 0 : -1;
  reducer_id extreme = smallest ? REDUCER_MIN : REDUCER_MAX;
  if (is_float(dtype)) {
    const int64_t infinity = highest & -(INT64_C(1) << (DTYPE_FACTS[dtype].digits - 1));
    c->ranking = (ranking){highest, infinity, skip_nan ? highest : ~highest, reversal};
    c->worst = infinity | (reversal & ~highest);
    extreme = !skip_nan ? extreme : smallest ? REDUCER_MIN_NUMBER : REDUCER_MAX_NUMBER;
  } else {
    c->ranking = (ranking){.flip = reversal ^ (is_signed(dtype) ? 0 : ~highest)};
    c->worst = highest ^ c->ranking.flip;
  }
  c->finder = smallest ? REDUCER_ARGMIN : REDUCER_ARGMAX;
  c->extreme = lw__row_kernel(c->backend, extreme, dtype);
}

static void claim_batch(contest *c, job *j, uint64_t k, uint64_t length) {
  const uint64_t wanted = MIN(MAX(k, SHORTEST_BATCH), length);
  const uint64_t left = spare_room(j) - MIN(k * sizeof(candidate), spare_room(j));
  const uint64_t batch =
      MIN(MAX(MIN(wanted, left / ROOM_PER_WAITING), k / KEPT_PER_WAITING), MOST_POSITIONS);
  c->batch = (size_t)batch;
  c->waiting_count = 0;
  c->waiting = lw__claim(j, batch * sizeof(candidate));
  c->keys = lw__claim(j, batch * sizeof(int64_t));
  c->lows = c->size == 8 ? lw__claim(j, batch * sizeof(uint32_t)) : NULL;
  lw__claim_sorter(&c->sorter, j, sizeof(int64_t), batch);
}

lw_status lw__top(job *j, int axis, bool smallest, bool skip_nan) {
  const view *operands = j->operands;
  const lw_axes axes = LW_AXIS(axis);
  const lw_dtype given = value_dtype(operands);
  const lw_dtype dtype = size_of(given) >= 4 ? given : is_float(given) ? LW_F32 : LW_I32;
  const size_t size = size_of(dtype);
  grid x, values, indices;
  lw__make_grid(&x, j, operands, ~axes, axes, dtype);
  lw__make_grid(&values, j, operands + 1, ~axes, axes, dtype);
  lw__make_grid(&indices, j, operands + 2, ~axes, axes,
                size_of(operands[2].dtype) < 4 ? LW_I32 : NO_DTYPE);
  const int64_t length = x.length[COLUMNS];
  const uint64_t k = (uint64_t)values.length[COLUMNS];
  if (!k || !x.length[ROWS]) {
    return start_job(j);
  }
  contest c;
  c.backend = j->backend;
  c.dtype = dtype;
  c.size = size;
  c.k = (size_t)k;
  choose_ranking(&c, smallest, skip_nan);
  claim_batch(&c, j, k, (uint64_t)length);

  /* A block is some whole rows, or a piece of one. Each of four claims is rounded up. */
  const bool is_short =
      k <= MOST_ROUNDS && length >= SHORTEST_ROW && length <= LONGEST_SEARCHED_ROW;
  const uint64_t kept_bytes = k * sizeof(candidate);
  const size_t spare = spare_room(j) - MIN(kept_bytes + 4 * MAX_VECTOR_BYTES, spare_room(j));
  const size_t wanted = is_short             ? ROUNDS_BYTES
                        : is_interleaved(&x) ? INTERLEAVED_BYTES
                                             : PASS_BYTES;
  const size_t room = (size_t)MIN(MAX(spare, MAX(k, MAX_VECTOR_BYTES)), wanted);
  const size_t piece = (size_t)MIN((uint64_t)length, room / size);
  const size_t copy_bytes = is_short && k > 1 ? piece * size : 0;
  const size_t most_rows = MAX((size_t)(room / ((piece + 1) * size + copy_bytes + kept_bytes)), 1);
  candidate *const kept = lw__claim(j, most_rows * kept_bytes);
  char *const buffer = lw__claim(j, most_rows * piece * size);
  c.copies = lw__claim(j, most_rows * copy_bytes);
  c.found = lw__claim(j, most_rows * size);
  TRY(start_job(j));

  const bool has_rounds = is_short && lw__band_kernel(c.backend, c.finder, dtype);
  for (int64_t first_row = 0; first_row < x.length[ROWS]; first_row += (int64_t)most_rows) {
    const size_t rows = (size_t)MIN(x.length[ROWS] - first_row, (int64_t)most_rows);
    for (int64_t first = 0; first < length; first += (int64_t)piece) {
      const size_t count = (size_t)MIN(length - first, (int64_t)piece);
      const char *elements =
          lw__fetch_block(&x, &(block){{0, first_row, first}, {1, rows, count}}, buffer);
      if (has_rounds) {
        lw__top_by_rounds(&c, kept, elements, rows, count);
      }
      for (size_t row = 0; !has_rounds && row < rows; row++) {
        lw__top_of_piece(&c, kept + row * c.k, elements + row * count * size, count, first,
                         first + (int64_t)count == length);
      }
    }
    const block place = {{0, first_row, 0}, {1, rows, c.k}};
    lw__top_write(&values, &place, &kept->element);
    lw__top_write(&indices, &place, &kept->index);
  }
  return LW_OK;
}
