/* Brings an operand's slices to memory as rows of keys, a tile at a time. A tile is some whole
 * rows, or one row in pieces. Many short rows lie across, one to a column, so that each has a lane.
 */
#ifndef LW_SORT_TILE_H
#define LW_SORT_TILE_H

#include "algorithms/job/grid.h"
#include "algorithms/sort/radix.h"

/* A row that is counted, and not sorted, comes in pieces of this length. */
enum { PIECE_LENGTH = 16384 };

typedef struct tile {
  key_rows held;
  block place; /* Of what is held. */
  size_t most_rows;
  bool is_across;
  /* The elements' keys lie among the 2^bits from `low`. */
  unsigned bits;
  int64_t low;
  recoding encoding, decoding;
  sorter sorter;
  view stored;
  grid source;
} tile;

/* Rows that are interleaved in the operand are best read many at once, for whole cache lines. */
INLINE bool is_interleaved(const grid *x) {
  return magnitude(x->stride[ROWS]) < magnitude(x->stride[COLUMNS]);
}

/* Whether a count for each possible key is worth its table. One pass then finds every rank. */
INLINE bool has_few_keys(const tile *t) {
  return t->bits <= 16 && t->source.length[COLUMNS] >> t->bits;
}

/* Reads `x`'s elements as `dtype`, which is their own or float32, into keys of 4 or 8 bytes. With 8
 * for a narrower dtype, only a key's low half counts. If there are few keys they have 4 bytes, or
 * are the operand's own single bytes, which are not recoded. */
void lw__make_key_tile(tile *t, const job *j, const view *x, lw_axes axes, lw_dtype dtype,
                       size_t least_size, bool descending);

/* Claims rows of up to `longest` keys, and returns how many keys that is. It leaves the caller
 * `extra` bytes of room for each row. */
uint64_t lw__claim_key_tile(tile *t, job *j, uint64_t longest, uint64_t extra);

/* Moves on to the next rows, if there are any, and reads them if they fit whole. */
bool lw__next_key_tile(tile *t);

INLINE bool holds_whole_rows(const tile *t) {
  return (int64_t)t->held.length == t->source.length[COLUMNS];
}

/* Recodes the tile, if `how` isn't null, and writes it to its place in `out`. With no `out`, it
 * first fills the tile from its place in the source. */
void lw__move_key_tile(const tile *t, const grid *out, const recoding *how);

INLINE void read_tile(const tile *t) { lw__move_key_tile(t, NULL, &t->encoding); }

/* The same memory as plain integers, which a grid extends to keys and cuts back. */
void lw__view_as_integers(view *integers, const view *x);

#endif
