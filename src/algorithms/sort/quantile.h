#ifndef LW_SORT_QUANTILE_H
#define LW_SORT_QUANTILE_H

#include "algorithms/sort/census.h"

typedef struct quantiles {
  const tile *tile;
  census *census; /* Null if the tile's rows are to be sorted. */
  lw_dtype dtype; /* That the keys stand for. */
  bool skip_nan;
  size_t count;
  double *fractions;
  double *results; /* For each fraction, one for each of the tile's rows. */
} quantiles;

void lw__find_quantiles(const quantiles *q);

#endif
