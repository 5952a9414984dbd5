/* The counts or totals of keys, on their way to an output. */
#ifndef LW_INDEX_TALLY_H
#define LW_INDEX_TALLY_H

#include "algorithms/index/reader.h"

typedef struct tally {
  grid out;        /* A row for each key. */
  bool has_totals; /* The table is of float64 rows, and not of 32-bit counts. */
  void *table;     /* It may be the output's own memory. */
  size_t bytes;
  size_t pitch; /* From one sub-table of counts to the next, or 0 if there is one. */
} tally;

/* For `count` keys below `slots`, which is at least the length of `out`. Counts that could pass 32
 * bits are kept as totals. */
void lw__open_tally(tally *t, job *j, const view *out, int64_t slots, int64_t count,
                    bool has_weights);

INLINE void clear_tally(const tally *t) { memset(t->table, 0, t->bytes); }

size_t lw__tally(const tally *t, const key_run *run);

/* Adds the other sub-tables into the first. */
void lw__merge_sub_tallies(uint32_t *tables, size_t pitch);

void lw__deliver_tally(const tally *t);

#endif
