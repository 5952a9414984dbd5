/* Sorts packed keys. Radix passes from the highest digit down cut them into leaves, which a network
 * sorts. Each pass uses up 5 bits or more, so the time is linear whatever the keys are. */
#ifndef LW_SORT_RADIX_H
#define LW_SORT_RADIX_H

#include "algorithms/sort/keys.h"

typedef struct sorter {
  const sort_kernels *kernels;
  size_t size; /* Of a key. */
  char *spare; /* As large as the keys. */
  char *padded;
  uint64_t *counts;
} sorter;

/* For up to `count` keys, it takes their size again, and a table of up to a byte a key, and up to 8
 * KiB for a leaf. */
void lw__claim_sorter(sorter *s, job *j, size_t size, uint64_t count);

void lw__sort_keys(const sorter *s, char *keys, size_t count);

/* Adds each key to the count of its bin, which must be in the table. */
void lw__count_digits(uint64_t counts[], const char *keys, size_t count, binning bins, size_t size);
/* Replaces each count by the total of those before it, and returns how many weren't 0. */
size_t lw__total_counts(uint64_t counts[], size_t count);

/* Where the keys of some rows lie. The steps count keys, and one of them is 1. */
typedef struct key_rows {
  char *keys;
  size_t rows, length, row_step, step;
} key_rows;

/* If the step isn't 1, it makes a whole number of MAX_VECTOR_BYTES. */
void lw__sort_rows(const sorter *s, const key_rows *matrix);

/* Positions take half of a key's bits at most. */
#define MOST_POSITIONS (INT64_C(1) << 32)

/* Replaces each row of keys of 8 bytes by the positions that sort it, with ties in order. `lows`
 * has room for an entry a key. If it is null, the low half of each key is the whole of it. */
void lw__sort_positions(const sorter *s, const key_rows *matrix, uint32_t *lows);

#endif
