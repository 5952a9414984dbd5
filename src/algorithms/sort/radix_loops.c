#include "algorithms/sort/radix.h"

enum {
  FEW_KEYS = 16, /* Insertion sorts these, and more of them fill MAX_VECTOR_BYTES. */
  KEYS_PER_BIN = 8,
  MOST_BINS = 16384,
  /* A pass writes to this many places at once, at most, as the cache and the TLB must hold them. */
  MOST_USED_BINS = 2048,
};

void lw__claim_sorter(sorter *s, job *j, size_t size, uint64_t count) {
  const size_t leaf = (size_t)1 << width_of(MIN(MAX(count, SHORTEST_LEAF), LONGEST_LEAF) - 1);
  s->kernels = sort_kernels_for(j->backend);
  s->size = size;
  s->spare = lw__claim(j, count * size);
  s->padded = lw__claim(j, leaf * sizeof(int32_t));
  s->counts = lw__claim(j, MIN(count / KEYS_PER_BIN, MOST_BINS) * sizeof(uint64_t));
}

INLINE size_t count_key(uint64_t counts[], int64_t key, binning bins, size_t size) {
  return (size_t)counts[digit_of(key, bins, size)]++;
}

INLINE void count_as(size_t size, uint64_t counts[], const char *keys, size_t count, binning bins) {
  for (const char *const end = keys + count * size; keys < end; keys += size) {
    count_key(counts, key_at(keys, 0, size), bins, size);
  }
}

NOINLINE void lw__count_digits(uint64_t counts[], const char *keys, size_t count, binning bins,
                               size_t size) {
  if (size == 4) {
    count_as(4, counts, keys, count, bins);
  } else {
    count_as(8, counts, keys, count, bins);
  }
}

NOINLINE size_t lw__total_counts(uint64_t counts[], size_t count) {
  uint64_t total = 0;
  size_t used = 0;
  for (size_t bin = 0; bin < count; bin++) {
    const uint64_t own = counts[bin];
    counts[bin] = total;
    total += own;
    used += own > 0;
  }
  return used;
}

/* A load may wait until the address of each store before it is known. So four keys all find their
 * places before any is written. */
INLINE void scatter_as(size_t size, char *to, const char *from, size_t count, uint64_t next[],
                       binning bins) {
  for (; count >= 4; count -= 4, from += 4 * size) {
    const int64_t a = key_at(from, 0, size);
    const int64_t b = key_at(from, 1, size);
    const int64_t c = key_at(from, 2, size);
    const int64_t d = key_at(from, 3, size);
    const size_t a_place = count_key(next, a, bins, size);
    const size_t b_place = count_key(next, b, bins, size);
    const size_t c_place = count_key(next, c, bins, size);
    const size_t d_place = count_key(next, d, bins, size);
    set_key(to, a_place, a, size);
    set_key(to, b_place, b, size);
    set_key(to, c_place, c, size);
    set_key(to, d_place, d, size);
  }
  for (; count > 0; count--, from += size) {
    const int64_t key = key_at(from, 0, size);
    set_key(to, count_key(next, key, bins, size), key, size);
  }
}

/* `from` may be `to`. */
INLINE void insert_each(char *to, const char *from, size_t count, size_t size) {
  for (size_t next = 0; next < count; next++) {
    const int64_t key = key_at(from, next, size);
    size_t at = next;
    for (; at > 0 && key_at(to, at - 1, size) > key; at--) {
      set_key(to, at, key_at(to, at - 1, size), size);
    }
    set_key(to, at, key, size);
  }
}

/* The first index from `at` whose key is below the one before, or else `count`. A `flip` of -1
 * finds one that is above. */
static NOINLINE size_t next_descent(const char *keys, size_t at, size_t count, int64_t flip,
                                    size_t size) {
  while (at < count && (key_at(keys, at - 1, size) ^ flip) <= (key_at(keys, at, size) ^ flip)) {
    at++;
  }
  return at;
}

/* `from` may be `to`. */
INLINE void reverse(char *to, const char *from, size_t count, size_t size) {
  for (size_t front = 0; front < count--; front++) {
    const int64_t key = key_at(from, front, size);
    set_key(to, front, key_at(from, count, size), size);
    set_key(to, count, key, size);
  }
}

/* Among keys in the order of their digits, the first from `at` whose digit is `digit` or more. */
static NOINLINE size_t start_of_bin(const char *keys, size_t at, size_t end, size_t digit,
                                    binning bins, size_t size) {
  while (at < end) {
    const size_t middle = at + (end - at) / 2;
    const bool is_before = digit_of(key_at(keys, middle, size), bins, size) < digit;
    at = is_before ? middle + 1 : at;
    end = is_before ? end : middle;
  }
  return at;
}

/* Takes digits of up to `width` bits from just below those that all the keys share. */
static NOINLINE binning bins_for(const sorter *s, const char *keys, size_t count, unsigned width) {
  const size_t size = s->size;
  const uint64_t first = (uint64_t)key_at(keys, 0, size);
  const uint64_t model = size == 4 ? first << 32 | (uint32_t)first : first;
  const uint64_t found = s->kernels->differences(keys, count * size, model);
  const unsigned bits = width_of(size == 4 ? (uint32_t)(found | found >> 32) : found);
  const uint64_t top = UINT64_C(1) << (bits - 1);
  return (binning){(int64_t)(bits == 8 * size ? top : first & -(2 * top)), bits - MIN(bits, width)};
}

/* These three leave the sorted keys at `to`, which is `from` or `other`, and spoil the rest. */
static void sort_run(const sorter *s, char *to, char *from, char *other, size_t count);

/* The network sorts each wide key's first digit with its index below it. That leaves disorder only
 * among keys with one digit. Most of those are pairs, which carrying the higher forward mends. */
static void sort_wide_leaf(const sorter *s, char *to, char *from, char *other, size_t count) {
  const unsigned index_bits = width_of(count - 1);
  const size_t index_mask = ((size_t)1 << index_bits) - 1;
  const binning bins = bins_for(s, from, count, 31 - index_bits);
  char *const words = other + 4 * count; /* Each is read before a key lands on it. */
  for (size_t at = 0; at < count; at++) {
    set_key(words, at, (int64_t)(digit_of(key_at(from, at, 8), bins, 8) << index_bits | at), 4);
  }
  s->kernels->sort_leaf(words, words, count, s->padded);
  int64_t highest = key_at(from, (size_t)key_at(words, 0, 4) & index_mask, 8);
  for (size_t at = 1; at < count; at++) {
    const int64_t key = key_at(from, (size_t)key_at(words, at, 4) & index_mask, 8);
    set_key(other, at - 1, MIN(key, highest), 8);
    highest = MAX(key, highest);
  }
  set_key(other, count - 1, highest, 8);

  for (size_t end = 1; (end = next_descent(other, end, count, 0, 8)) < count;) {
    const size_t digit = digit_of(key_at(other, end, 8), bins, 8);
    size_t start = end;
    while (start > 0 && digit_of(key_at(other, start - 1, 8), bins, 8) == digit) {
      start--;
    }
    while (end < count && digit_of(key_at(other, end, 8), bins, 8) == digit) {
      end++;
    }
    sort_run(s, other + 8 * start, other + 8 * start, from, end - start);
  }
  if (to != other) {
    memcpy(to, other, 8 * count);
  }
}

/* Leaves the start of each bin in the table. Floats crowd into few bins, so those need to be fine;
 * keys that turn out to be spread more evenly get wider ones. */
static binning find_bins(const sorter *s, const char *keys, size_t count) {
  uint64_t *const starts = s->counts;
  const unsigned width = width_of(MIN(count / KEYS_PER_BIN, MOST_BINS)) - 1;
  const size_t entries = (size_t)1 << width;
  binning bins = bins_for(s, keys, count, width);
  memset(starts, 0, entries * sizeof *starts);
  lw__count_digits(starts, keys, count, bins, s->size);
  const unsigned excess = width_of((lw__total_counts(starts, entries) - 1) / MOST_USED_BINS);
  for (size_t bin = 0; excess && bin < entries >> excess; bin++) {
    starts[bin] = starts[bin << excess];
  }
  bins.shift += excess;
  return bins;
}

/* Neighbouring bins share a leaf. Their ends are found again by search, so that every depth can
 * use the one table. */
static void sort_by_digit(const sorter *s, char *to, char *from, char *other, size_t count) {
  const size_t size = s->size;
  const binning bins = find_bins(s, from, count);
  if (size == 4) {
    scatter_as(4, other, from, count, s->counts, bins);
  } else {
    scatter_as(8, other, from, count, s->counts, bins);
  }
  for (size_t start = 0, end; start < count; start = end) {
    end = MIN(start + s->kernels->leaf_length, count);
    if (end < count) {
      const size_t digit = digit_of(key_at(other, end, size), bins, size);
      end = start_of_bin(other, start, end, digit, bins, size);
      end = end > start ? end : start_of_bin(other, start, count, digit + 1, bins, size);
    }
    sort_run(s, to + start * size, other + start * size, from + start * size, end - start);
  }
}

static void sort_run(const sorter *s, char *to, char *from, char *other, size_t count) {
  const size_t size = s->size;
  if (count <= FEW_KEYS) {
    insert_each(to, from, count, size);
  } else if (next_descent(from, 1, count, 0, size) == count) {
    if (to != from) {
      memcpy(to, from, count * size);
    }
  } else if (next_descent(from, 1, count, -1, size) == count) {
    reverse(to, from, count, size);
  } else if (count > 4 * s->kernels->leaf_length) {
    sort_by_digit(s, to, from, other, count);
  } else if (size == 4) {
    s->kernels->sort_leaf(to, from, count, s->padded);
  } else {
    sort_wide_leaf(s, to, from, other, count);
  }
}

void lw__sort_keys(const sorter *s, char *keys, size_t count) {
  sort_run(s, keys, keys, s->spare, count);
}

NOINLINE void lw__sort_rows(const sorter *s, const key_rows *matrix) {
  const size_t size = s->size;
  if (matrix->step > 1) {
    const sized_kernels *sized = size == 4 ? &s->kernels->narrow : &s->kernels->wide;
    sized->sort_columns(matrix->keys, matrix->length, matrix->step * size);
    return;
  }
  for (size_t row = 0; row < matrix->rows; row++) {
    lw__sort_keys(s, matrix->keys + row * matrix->row_step * size, matrix->length);
  }
}
