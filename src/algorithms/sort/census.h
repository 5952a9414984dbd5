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

/* For rows of at least 256 keys. The tile is to be claimed next, with pieces of PIECE_LENGTH. */
void lw__claim_census(census *c, job *j, tile *t);

/* Makes the piece of the row from `first` the current one, and returns its place in the tile. */
char *lw__census_piece(const census *c, int64_t first, bool reads);

void lw__take_census(census *c, size_t row);

/* How many of the row's keys are the highest possible, which stands for NaN. */
uint64_t lw__census_of_nan(census *c);

/* If another thread changes the row meanwhile, the key may be wrong, but nothing else is. */
int64_t lw__key_of_rank(census *c, uint64_t rank);

/* With few keys, fills the current piece with the keys of its ranks. `bin` is 0, or what the call
 * for the piece before returned. */
size_t lw__census_keys(const census *c, char *keys, size_t bin);

/* With few keys, puts the index of each key of the current piece at its rank. It uses the counts
 * up. */
void lw__census_indices(const census *c, const char *keys, uint32_t indices[]);

/* Adds the current piece's bytes to the first table. */
void lw__census_of_bytes(const census *c, const char *bytes);

/* Copies the keys from `low` to `low + span`, and returns how many there are. */
size_t lw__keys_between(char *to, const char *from, size_t count, int64_t low, uint64_t span,
                        size_t size);

#endif
