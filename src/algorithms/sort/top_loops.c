#include "algorithms/sort/top.h"

#include "run/bands.h"

enum {
  SHORTEST_GROUP = 16,
  LONGEST_GROUP = 64,
  GROUPS_AT_ONCE = 32,
  /* With a small k, each newcomer is merged in at once, and so raises the bar for the next. A row
   * in random order has about k log n of them. One with many more is rising, and takes batches. */
  MOST_K_AT_ONCE = 12,
  NEWCOMERS_PER_PLACE = 16,
};

INLINE bool is_nan(int64_t element, ranking r) { return (element & r.magnitude) > r.infinity; }

/* A negative float becomes minus its magnitude. */
INLINE int64_t key_of(int64_t element, ranking r) {
  const uint64_t inverted = (uint64_t)((element >> 63) & r.magnitude);
  const int64_t number = (int64_t)(((uint64_t)element ^ inverted) + (inverted & 1));
  return is_nan(element, r) ? r.nan : number ^ r.flip;
}

/* Puts a newcomer among the first `ahead` kept ones, of which those that it beats move down by
 * `1 + better` places. It has the higher index, so it loses a tie. Returns how many didn't move. */
INLINE size_t merge_one(candidate kept[], size_t k, size_t ahead, size_t better, candidate next,
                        ranking r) {
  const int64_t key = key_of(next.element, r);
  for (; ahead > 0 && key_of(kept[ahead - 1].element, r) > key; ahead--) {
    if (ahead + better < k) {
      kept[ahead + better] = kept[ahead - 1];
    }
  }
  if (ahead + better < k) {
    kept[ahead + better] = next;
  }
  return ahead;
}

INLINE void count_kept(contest *c, size_t added, ranking r) {
  c->kept_count = MIN(c->kept_count + added, c->k);
  if (c->kept_count == c->k) {
    c->bar = key_of(c->kept[c->k - 1].element, r);
  }
}

/* Merges from the worst end, so that each kept one moves just once. */
static NOINLINE void admit_waiting(contest *c) {
  const ranking r = c->ranking;
  const size_t k = c->k;
  const size_t count = c->waiting_count;
  lw__sort_positions(&c->sorter, &(key_rows){(char *)c->keys, 1, count, count, 1}, c->lows);
  for (size_t ahead = c->kept_count, better = MIN(count, k); better-- > 0;) {
    ahead = merge_one(c->kept, k, ahead, better, c->waiting[c->keys[better]], r);
  }
  count_kept(c, count, r);
  c->waiting_count = 0;
}

/* Takes the newcomer at `at`, and perhaps those straight after it. Returns where it stopped. */
static NOINLINE size_t enter(contest *c, const char *x, size_t at, size_t end, int64_t first) {
  const ranking r = c->ranking;
  const size_t size = c->size;
  candidate next = {key_at(x, at, size), first + (int64_t)at};
  if (c->at_once > 0) {
    c->at_once--;
    merge_one(c->kept, c->k, c->kept_count, 0, next, r);
    count_kept(c, 1, r);
    return at + 1;
  }
  const int64_t bar = c->bar;
  size_t count = c->waiting_count;
  int64_t key = key_of(next.element, r);
  end = MIN(end, at + c->batch - count);
  do {
    c->keys[count] = key;
    c->waiting[count++] = next;
    if (++at == end) {
      break;
    }
    next = (candidate){key_at(x, at, size), next.index + 1};
    key = key_of(next.element, r);
  } while (key < bar);
  c->waiting_count = count;
  if (count == c->batch) {
    admit_waiting(c);
  }
  return at;
}

/* The first index from `at` whose key is below the bar, or else `end`. */
INLINE size_t find_as(size_t size, const char *x, size_t at, size_t end, int64_t bar, ranking r) {
  while (at < end && key_of(key_at(x, at, size), r) >= bar) {
    at++;
  }
  return at;
}

static NOINLINE size_t next_newcomer(const contest *c, const char *x, size_t at, size_t end) {
  if (c->kept_count < c->k && c->bar == INT64_MAX) {
    return at;
  }
  return c->size == 4 ? find_as(4, x, at, end, c->bar, c->ranking)
                      : find_as(8, x, at, end, c->bar, c->ranking);
}

/* Deals the groups into k hands. Each hand has an element as good as the worst of the hands' best,
 * so none that is worse can be among the best k. */
static NOINLINE void set_first_bar(contest *c, const char *extremes, size_t groups) {
  int64_t worst = INT64_MIN;
  for (size_t hand = 0; hand < c->k; hand++) {
    int64_t best = INT64_MAX - 1;
    for (size_t group = hand; group < groups; group += c->k) {
      const int64_t key = key_of(key_at(extremes, group, c->size), c->ranking);
      best = MIN(best, key);
    }
    worst = MAX(worst, best);
  }
  /* A CPU that flushes subnormals may give an extreme of 0 that no element is as good as. */
  const int64_t least_normal = c->ranking.infinity & -c->ranking.infinity;
  c->bar = (worst >= -least_normal && worst < least_normal ? least_normal : worst) + 1;
}

NOINLINE void lw__top_of_piece(contest *c, candidate *kept, const char *x, size_t count,
                               int64_t first, bool is_last) {
  const size_t size = c->size;
  const size_t width = count <= SHORTEST_GROUP * GROUPS_AT_ONCE ? SHORTEST_GROUP : LONGEST_GROUP;
  _Alignas(uint64_t) char extremes[GROUPS_AT_ONCE * sizeof(uint64_t)];
  if (first == 0) {
    c->kept = kept;
    c->kept_count = 0;
    c->bar = INT64_MAX;
    c->at_once = c->k <= MOST_K_AT_ONCE ? c->k * NEWCOMERS_PER_PLACE : 0;
  }
  for (size_t start = 0; start < count; start += width * GROUPS_AT_ONCE) {
    const size_t groups = MIN((count - start) / width, GROUPS_AT_ONCE);
    if (groups) {
      c->extreme(extremes, &(terms){.a = x + start * size,
                                    .a_stride = (ptrdiff_t)(width * size),
                                    .rows = groups,
                                    .count = width});
    }
    if (first == 0 && start == 0 && groups >= c->k) {
      set_first_bar(c, extremes, groups);
    }
    /* The group after the whole ones has what is left of the piece, if anything. */
    for (size_t group = 0;
         (group = next_newcomer(c, extremes, group, groups)) <= MIN(groups, GROUPS_AT_ONCE - 1);
         group++) {
      const size_t end = MIN(start + (group + 1) * width, count);
      for (size_t at = start + group * width; (at = next_newcomer(c, x, at, end)) < end;) {
        at = enter(c, x, at, end, first);
      }
    }
  }
  if (is_last && c->waiting_count) {
    admit_waiting(c);
  }
  /* Too few pass the first bar only if another thread has changed the row since it was set. */
  for (size_t place = c->kept_count; is_last && place < c->k; place++) {
    kept[place] = (candidate){0, 0};
  }
}

INLINE void write_as(size_t size, char *to, const int64_t *field, size_t count) {
  for (size_t at = 0; at < count; at++) {
    set_key(to, at, field[at * (sizeof(candidate) / sizeof *field)], size);
  }
}

NOINLINE void lw__top_write(const grid *out, const block *place, const int64_t *field) {
  const size_t size = out->size;
  const size_t k = place->count[COLUMNS];
  char *const own = lw__place_block(out, place, NULL);
  if (own) {
    const size_t count = place->count[ROWS] * k;
    if (size == 4) {
      write_as(4, own, field, count);
    } else {
      write_as(8, own, field, count);
    }
    return;
  }
  const size_t low_bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof *field - size : 0;
  const ptrdiff_t pitch[] = {0, (ptrdiff_t)(k * sizeof(candidate)), sizeof(candidate)};
  lw__write_block(out, place, (const char *)field + low_bytes, pitch);
}

/* Each round finds the best of every row, and strikes it out of a copy. That settles only the order
 * of ordinary numbers. A NaN would win the first round, and one struck out could win the last. */
NOINLINE void lw__top_by_rounds(contest *c, candidate *kept, const char *x, size_t rows,
                                size_t length) {
  const size_t size = c->size;
  const size_t row_bytes = length * size;
  const size_t k = c->k;
  const int64_t worst = c->worst;
  const ranking r = c->ranking;
  const char *const found = c->found;
  char *const copies = k > 1 ? memcpy(c->copies, x, rows * row_bytes) : NULL;
  const terms matrix = {
      .a = copies ? copies : x, .a_stride = (ptrdiff_t)row_bytes, .rows = rows, .count = length};
  for (size_t place = 0; place < k; place++) {
    lw__reduce_bands(c->backend, c->finder, c->dtype, c->found, &matrix);
    for (size_t row = 0; row < rows; row++) {
      const size_t index = MIN((size_t)key_at(found, row, size), length - 1);
      const size_t at = row * length + index;
      kept[row * k + place] = (candidate){key_at(matrix.a, at, size), (int64_t)index};
      if (copies) {
        set_key(copies, at, worst, size);
      }
    }
  }
  for (; rows > 0; rows--, kept += k, x += row_bytes) {
    if (is_nan(kept->element, r) || kept[k - 1].element == worst) {
      lw__top_of_piece(c, kept, x, length, 0, true);
    }
  }
}
