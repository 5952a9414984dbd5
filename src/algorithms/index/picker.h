/* Copies the entries of x at given positions along an axis to the next places of out.
 *
 * The grids' rows are the axis. Their columns are the last axes, as far as x has no gaps along
 * them, so an entry is one run of bytes in each layer. If that would make many layers of short
 * runs, the columns are instead all the axes after it. */
#ifndef LW_INDEX_PICKER_H
#define LW_INDEX_PICKER_H

#include "algorithms/index/index.h"
#include "algorithms/index/reader.h"

typedef struct picker {
  grid x, out;
  int64_t stride; /* Of x along the axis, in bytes. */
  host_gather *gather_from_host;
  bool has_gaps;       /* Between the columns. */
  bool stays_in_host;  /* The host can gather straight into out. */
  int64_t done;        /* The rows of out that are written. */
  uint32_t *positions; /* Room for `most`. */
  size_t most;
  char *entries; /* Holds a block of out. */
  size_t entries_bytes;
  char *table; /* Holds a block of x. */
  size_t table_bytes;
  int64_t kept_origin; /* Of the rows in `table`, if they are x's only layer. Else -1. */
} picker;

/* Claims all the spare room, and more for a host's table that repays it with `uses` picks. `out`
 * has the shape of x, but for the axes that replace `axis`. */
void lw__open_picker(picker *p, job *j, const view *x, const view *out, int axis, size_t most,
                     int64_t uses, host_gather *gather);

/* The first `count` positions are below `span`, and count from row `origin` of x. It may change
 * those after them. `uses` is how many will be picked from these rows in all. */
void lw__pick(picker *p, int64_t origin, size_t span, size_t count, int64_t uses);

/* The size of an entry, if there is one layer of entries that each fit a word. Else 0. */
INLINE size_t narrow_entry_bytes(const picker *p) {
  const uint64_t bytes = (uint64_t)p->x.length[COLUMNS] * p->x.size;
  return p->x.length[LAYERS] == 1 && bytes <= sizeof(uint32_t) ? (size_t)bytes : 0;
}

/* For kernels that go SIEVE_BYTES past their last entry, on a grid of one layer. This gives the
 * grid's own memory for `count` rows, if they lie packed and enough follow them, and else `buffer`.
 */
void *lw__place_entries(const grid *g, int64_t first, size_t count, void *buffer);
/* Writes as many of the entries as there are rows for, and returns the next row. */
int64_t lw__deliver_entries(const grid *out, int64_t first, size_t count, const void *entries);

#endif
