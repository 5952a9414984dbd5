/* Reduces a matrix of short rows by the band kernels. */
#ifndef LW_BANDS_H
#define LW_BANDS_H

#include "backend.h"

/* A plain row kernel finds an index slowly enough that bands gain on longer rows too. */
enum { LONGEST_SEARCHED_ROW = 128 };

INLINE bool wants_index(reducer_id reducer) {
  return reducer == REDUCER_ARGMIN || reducer == REDUCER_ARGMAX;
}

/* Whether rows of `count` terms go by bands. */
INLINE bool suits_bands(const backend *table, reducer_id reducer, lw_dtype dtype, size_t count) {
  return has_vectors(table) &&
         count >= (wants_index(reducer) ? shortest_searched_row(table) : SHORTEST_ROW) &&
         count <= (wants_index(reducer) ? LONGEST_SEARCHED_ROW : FOLD_ROWS) &&
         lw__band_kernel(table, reducer, dtype);
}

/* Does what the reducer's row kernel does, for rows that suit bands. */
void lw__reduce_bands(const backend *table, reducer_id reducer, lw_dtype dtype, char *results,
                      const terms *matrix);

#endif
