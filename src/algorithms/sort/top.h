/* The k best of each row, in one pass. They are kept in order, and the worst of them sets a bar. A
 * vector maximum rules out whole groups of elements; the rest wait until there is a batch of them
 * to sort and merge in. Short rows instead take a round of argmax for each place. */
#ifndef LW_SORT_TOP_H
#define LW_SORT_TOP_H

#include "algorithms/job/grid.h"
#include "algorithms/sort/radix.h"

/* Elements keep their own bits, because equal keys may stand for zeros or NaNs that differ. */
typedef struct candidate {
  int64_t element; /* Extended by its sign. */
  int64_t index;
} candidate;

/* Makes keys in which the best is lowest, the zeros are equal, and NaN is at one end. For an
 * integer dtype, all but `flip` are 0. */
typedef struct ranking {
  int64_t magnitude, infinity, nan, flip;
} ranking;

typedef struct contest {
  const backend *backend;
  lw_dtype dtype; /* Of 4 or 8 bytes. */
  ranking ranking;
  size_t size, k;

  /* For rounds. */
  reducer_id finder;
  int64_t worst; /* The element that every other number beats. */
  char *copies, *found;

  /* For the pass along a row. */
  row_kernel *extreme;
  candidate *kept, *waiting;
  size_t kept_count, waiting_count, batch;
  size_t at_once; /* How many more newcomers need not wait. */
  int64_t bar;    /* A newcomer's key must be below this, once it is set or k are kept. */
  int64_t *keys;
  uint32_t *lows;
  sorter sorter;
} contest;

/* Takes the piece of a row that starts at index `first`. After the last, `kept` has its k best. */
void lw__top_of_piece(contest *c, candidate *kept, const char *x, size_t count, int64_t first,
                      bool is_last);

/* Gives k candidates for each of some packed rows, which suit bands. */
void lw__top_by_rounds(contest *c, candidate *kept, const char *x, size_t rows, size_t length);

/* Writes one field of each of a block's candidates. */
void lw__top_write(const grid *out, const block *place, const int64_t *field);

#endif
