#include "algorithms/sort/census.h"

/* A table is as large as a few keys a bin allow, while it stays in the cache. */
enum { WIDEST_DIGIT = 13, KEYS_PER_BIN = 8 };

void lw__claim_census(census *c, job *j, tile *t) {
  const uint64_t share = (uint64_t)t->source.length[COLUMNS] / KEYS_PER_BIN;
  const bool is_one_pass = has_few_keys(t);
  c->tile = t;
  c->width = is_one_pass ? t->bits : MIN(width_of(share) - 1, WIDEST_DIGIT);
  c->capacity = is_one_pass ? 0 : (size_t)MIN(share, PIECE_LENGTH);
  const size_t table_bytes = (sizeof(uint64_t) << c->width) + sizeof(uint64_t);
  c->starts = lw__claim(j, table_bytes);
  c->finer_starts = lw__claim(j, is_one_pass ? 0 : table_bytes);
  c->gathered = lw__claim(j, c->capacity * t->source.size);
}

char *lw__census_piece(const census *c, int64_t first, bool reads) {
  tile *t = c->tile;
  t->place.first[COLUMNS] = first;
  t->place.count[COLUMNS] = (size_t)MIN(t->source.length[COLUMNS] - first, PIECE_LENGTH);
  if (reads && !holds_whole_rows(t)) {
    read_tile(t);
  }
  return t->held.keys + c->row * t->held.row_step * t->sorter.size;
}

static unsigned shift_below(const census *c, unsigned bits) { return bits - MIN(bits, c->width); }

/* Visits the row's keys among the 2^bits from `low`, and returns their number. It tabulates them
 * by their next digit, or with no table gathers those that fit. */
static uint64_t visit(census *c, int64_t low, unsigned bits, uint64_t *starts) {
  tile *t = c->tile;
  const size_t size = t->sorter.size;
  const size_t entries = ((size_t)1 << c->width) + 1;
  uint64_t total = 0;
  c->gathered_count = 0;
  if (starts) {
    memset(starts, 0, entries * sizeof *starts);
  }
  for (int64_t first = 0; first < t->source.length[COLUMNS]; first += PIECE_LENGTH) {
    const char *keys = lw__census_piece(c, first, true);
    size_t count = t->place.count[COLUMNS];
    if (bits < t->bits) {
      count = lw__keys_between(t->sorter.spare, keys, count, low, (UINT64_C(1) << bits) - 1, size);
      keys = t->sorter.spare;
    }
    total += count;
    if (size == 1) {
      lw__census_of_bytes(c, keys);
    } else if (starts) {
      lw__count_digits(starts, keys, count, (binning){low, shift_below(c, bits)}, size);
    } else {
      count = MIN(count, c->capacity - c->gathered_count);
      memcpy(c->gathered + c->gathered_count * size, keys, count * size);
      c->gathered_count += count;
    }
  }
  if (starts) {
    lw__total_counts(starts, entries);
  }
  return total;
}

void lw__take_census(census *c, size_t row) {
  c->row = row;
  c->count = 0;
  visit(c, c->tile->low, c->tile->bits, c->starts);
}

uint64_t lw__census_of_nan(census *c) {
  const uint64_t *end = c->starts + ((size_t)1 << c->width);
  return end[0] > end[-1] ? visit(c, ~c->tile->low, 0, NULL) : 0;
}

static void find_bin(census *c, uint64_t rank) {
  const uint64_t *starts = c->starts;
  unsigned bits = c->tile->bits;
  c->low = c->tile->low;
  c->first_rank = 0;
  c->gathered_count = 0;
  for (;; starts = c->finer_starts) {
    const unsigned shift = shift_below(c, bits);
    size_t bin = 0;
    for (size_t step = (size_t)1 << (bits - shift); step /= 2;) {
      bin += c->first_rank + starts[bin + step] <= rank ? step : 0;
    }
    c->low += (int64_t)((uint64_t)bin << shift);
    c->first_rank += starts[bin];
    c->count = starts[bin + 1] - starts[bin];
    bits = shift;
    if (bits == 0) {
      return;
    }
    if (c->count <= c->capacity) {
      visit(c, c->low, bits, NULL);
      lw__sort_keys(&c->tile->sorter, c->gathered, c->gathered_count);
      return;
    }
    visit(c, c->low, bits, c->finer_starts);
  }
}

int64_t lw__key_of_rank(census *c, uint64_t rank) {
  if (!c->count || rank - c->first_rank >= c->count) {
    find_bin(c, rank);
  }
  const uint64_t index = rank - c->first_rank;
  return index < c->gathered_count ? key_at(c->gathered, (size_t)index, c->tile->sorter.size)
                                   : c->low;
}
