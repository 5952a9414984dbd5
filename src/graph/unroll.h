#ifndef LW_UNROLL_H
#define LW_UNROLL_H

#include "graph/graph.h"

enum { MOST_CHANNELS = 4 };

/* If the graph has short axes that gain from it, makes one of a single element-wise pass without
 * them, in the scratch after it. False if not, or if there is no room. Emitted loops split
 * records cheaply. */
bool lw__unroll(graph *g, const graph *rolled, bool splits_cheaply);

#endif
