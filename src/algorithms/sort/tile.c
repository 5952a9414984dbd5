#include "algorithms/sort/tile.h"

enum {
  /* Past this length, a network on one row beats one across rows. */
  LONGEST_ACROSS = 128,
  FEWEST_ACROSS = MAX_VECTOR_BYTES / sizeof(int32_t),
  TILE_BYTES = 32 << 10,
  INTERLEAVED_ROWS = 64,
  MOST_TILE_BYTES = 1 << 20,
};

void lw__view_as_integers(view *integers, const view *x) {
  const size_t size = size_of(x->dtype);
  *integers = *x;
  integers->scale = 0;
  integers->dtype = is_float(x->dtype) || size >= 4 ? integer_dtype(size, true) : x->dtype;
}

/* A negative float's magnitude is inverted, which puts -0 just below +0, and every NaN gets the
 * highest key. Narrow unsigned integers keep their values, and wide ones are moved down by half. */
static void choose_recodings(tile *t, lw_dtype dtype, bool descending) {
  const unsigned bits = 8 * (unsigned)size_of(dtype);
  const int64_t highest = INT64_MAX >> (64 - bits);
  const bool is_unsigned = !is_float(dtype) && !is_signed(dtype);
  const bool keeps_value = is_unsigned && bits < 32;
  const int64_t reversal = keeps_value ? 2 * highest + 1 : -1;
  const int64_t flip = (descending ? reversal : 0) ^ (is_unsigned && !keeps_value ? ~highest : 0);
  t->bits = bits;
  t->low = keeps_value ? 0 : ~highest;
  t->encoding = (recoding){.after = flip};
  t->decoding = (recoding){.before = flip};
  if (is_float(dtype)) {
    const int64_t quiet_bit = INT64_C(1) << (DTYPE_FACTS[dtype].digits - 2);
    const int64_t infinity = highest & -(2 * quiet_bit);
    t->encoding = (recoding){0, highest, flip, highest, infinity, highest};
    t->decoding = (recoding){flip, highest, 0, -1, highest - 1, infinity | quiet_bit};
  }
}

void lw__make_key_tile(tile *t, const job *j, const view *x, lw_axes axes, lw_dtype dtype,
                       size_t least_size, bool descending) {
  choose_recodings(t, dtype, descending);
  lw__view_as_integers(&t->stored, x);
  if (dtype != x->dtype) {
    lw__make_grid(&t->source, j, x, ~axes, axes, dtype);
    return;
  }
  lw__make_grid(&t->source, j, &t->stored, ~axes, axes, NO_DTYPE);
  const size_t size = !has_few_keys(t) ? MAX(least_size, t->source.size) : t->bits == 8 ? 1 : 4;
  if (size > t->source.size) {
    lw__make_grid(&t->source, j, &t->stored, ~axes, axes, integer_dtype(size, true));
  }
}

uint64_t lw__claim_key_tile(tile *t, job *j, uint64_t longest, uint64_t extra) {
  const grid *x = &t->source;
  const uint64_t length = MIN((uint64_t)x->length[COLUMNS], longest);
  const uint64_t row_bytes = length * x->size;
  t->held.length = (size_t)length;
  lw__claim_sorter(&t->sorter, j, x->size, length * (length > LONGEST_ACROSS ? 1 : 2));

  const uint64_t wanted =
      is_interleaved(x) ? MIN(row_bytes * INTERLEAVED_ROWS, MOST_TILE_BYTES) : 0;
  /* Half of the room is left for the rounding of claims, and for the caller's own. */
  const uint64_t room = MIN(MAX(wanted, TILE_BYTES), spare_room(j) / 2);
  uint64_t rows = holds_whole_rows(t) ? room / (row_bytes + extra + 1) : 1;
  rows = MIN(rows, (uint64_t)x->length[ROWS]);
  t->is_across = length <= LONGEST_ACROSS && rows >= FEWEST_ACROSS;
  t->most_rows = (size_t)(t->is_across ? rows & -FEWEST_ACROSS : MAX(rows, 1));
  t->held.keys = lw__claim(j, t->most_rows * row_bytes);
  t->place = (block){{0}, {1, 0, t->held.length}};
  return t->most_rows * length;
}

static void recode(const tile *t, char *keys, size_t count, const recoding *how) {
  const sorter *s = &t->sorter;
  if (how && s->size > 1 && (how->before | how->magnitude | how->after)) {
    (s->size == 4 ? s->kernels->narrow : s->kernels->wide).recode(keys, count * s->size, how);
  }
}

/* A long row goes by pieces, each of which is recoded while it is in the cache. */
void lw__move_key_tile(const tile *t, const grid *out, const recoding *how) {
  const key_rows *held = &t->held;
  const size_t size = t->sorter.size;
  const size_t length = t->place.count[COLUMNS];
  const size_t piece = held->rows == 1 ? PIECE_LENGTH : length;
  const ptrdiff_t pitch[] = {0, (ptrdiff_t)(held->row_step * size), (ptrdiff_t)(held->step * size)};
  block part = t->place;
  for (size_t done = 0; done < length; done += piece, part.first[COLUMNS] += (int64_t)piece) {
    part.count[COLUMNS] = MIN(length - done, piece);
    char *const keys = held->keys + done * size;
    if (!out) {
      lw__read_block(&t->source, &part, keys, pitch);
    }
    recode(t, keys, part.count[COLUMNS] * MAX(held->rows, held->step), how);
    if (out) {
      lw__write_block(out, &part, keys, pitch);
    }
  }
}

bool lw__next_key_tile(tile *t) {
  block *place = &t->place;
  place->first[ROWS] += (int64_t)place->count[ROWS];
  const size_t rows =
      (size_t)MIN(t->source.length[ROWS] - place->first[ROWS], (int64_t)t->most_rows);
  t->held.rows = place->count[ROWS] = rows;
  t->held.row_step = t->is_across ? 1 : t->held.length;
  t->held.step = t->is_across ? round_up(rows, FEWEST_ACROSS) : 1;
  if (holds_whole_rows(t)) {
    read_tile(t);
  }
  return rows > 0;
}
