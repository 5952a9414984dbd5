#ifndef LW_FILTER_EDGES_H
#define LW_FILTER_EDGES_H

#include "algorithms/filter/image.h"

/* Packs a tile of x that may reach outside it, with no gaps. `spare` has room for as much again. */
void lw__read_with_edges(const images *im, const block *tile, lw_edge edge, char *to, char *spare);

#endif
