/* Finds the key of any rank in a row without sorting or holding it. One pass counts the keys by
 * their first digits. Each further pass looks only at the bin that has the rank, and counts by the
 * next digit, until the bin is one key wide or small enough to gather and sort. */
#ifndef LW_SORT_CENSUS_H
#define LW_SORT_CENSUS_H

#include "algorithms/sort/tile.h"

typedef struct census {
  tile *tile;
  size_t row;     /* In the tile. */
  unsigned width; /* Of a digit. */
  /* How many keys come before each bin and after the last: by the first digit, and by the latest.
   */
  uint64_t *starts, *finer_starts;
  /* The latest bin: its ranks, and its sorted keys. If they weren't gathered, all are `low`. */
  uint64_t first_rank, count;
  int64_t low;
  char *gathered;
  size_t gathered_count, capacity;
} census;

/* Whether a count for each possible key is worth its table. One pass then finds every rank. */
INLINE bool has_few_keys(const tile *t) {
  return t->bits <= 16 && t->source.length[COLUMNS] >> t->bits;
}

/* For rows of at least 256 keys, in a tile whose pieces have PIECE_LENGTH. */
void lw__claim_census(census *c, job *j, tile *t);

void lw__take_census(census *c, size_t row);

/* How many of the row's keys are the highest possible, which stands for NaN. */
uint64_t lw__count_highest(census *c);

/* If another thread changes the row meanwhile, the key may be wrong, but nothing else is. */
int64_t lw__key_of_rank(census *c, uint64_t rank);

/* With few keys, writes those of `count` ranks from `first`. `bin` is 0, or what the call for the
 * ranks just before returned. */
size_t lw__list_keys(const census *c, char *keys, int64_t first, size_t count, size_t bin);

/* Copies the keys from `low` to `low + span`, and returns how many there are. */
size_t lw__keep_between(char *to, const char *from, size_t count, int64_t low, uint64_t span,
                        size_t size);

#endif
