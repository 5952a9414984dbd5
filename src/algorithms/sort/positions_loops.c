/* An index sort is a plain sort of words that have a key's high bits above its position. */
#include "algorithms/sort/radix.h"

enum { WORD = sizeof(uint64_t) };

/* Sorts again, by the keys' low bits, each run of a row whose words tie but for their positions. */
static void break_ties(const sorter *s, uint64_t *row, size_t length, size_t step,
                       const uint32_t *lows, uint64_t mask) {
  /* Rows with gaps are short, so the spare has room for a run and for its own spare. */
  sorter inner = *s;
  inner.spare += step > 1 ? length * WORD : 0;
  for (size_t start = 0, end = 1; end <= length; end++) {
    uint64_t *const first = row + start * step;
    if (end < length && (row[end * step] ^ *first) <= mask) {
      continue;
    }
    const size_t count = end - start;
    start = end;
    if (count == 1) {
      continue;
    }
    uint64_t *const run = step > 1 ? (uint64_t *)s->spare : first;
    for (size_t at = 0; at < count; at++) {
      const size_t position = (size_t)(first[at * step] & mask);
      run[at] = ((lows[position * step] & mask) << 32 | position) ^ (UINT64_C(1) << 63);
    }
    lw__sort_keys(&inner, (char *)run, count);
    for (size_t at = 0; at < count; at++) {
      first[at * step] = run[at];
    }
  }
}

void lw__sort_positions(const sorter *s, const key_rows *matrix, uint32_t *lows) {
  const key_rows m = *matrix;
  uint64_t *const words = (uint64_t *)m.keys;
  const uint64_t mask = (UINT64_C(1) << width_of(m.length - 1)) - 1;
  const bool is_across = m.step > 1;
  const size_t line_length = is_across ? m.step : m.length;
  size_t count = 0;
  for (size_t line = 0; line < (is_across ? m.length : m.rows); line++) {
    size_t position = is_across ? line : 0;
    for (const size_t end = count + line_length; count < end; count++, position += !is_across) {
      const uint64_t key = words[count];
      if (lows) {
        lows[count] = (uint32_t)key;
      }
      words[count] = (lows ? key & ~mask : key << 32) | position;
    }
  }
  lw__sort_rows(s, matrix);
  for (size_t row = 0; lows && row < m.rows; row++) {
    break_ties(s, words + row * m.row_step, m.length, m.step, lows + row * m.row_step, mask);
  }
  for (size_t at = 0; at < count; at++) {
    words[at] &= mask;
  }
}
