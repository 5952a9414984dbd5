#ifndef LW_TOPK_H
#define LW_TOPK_H

#include "graph/lower.h"

/* For OP_TOPK_VALUES and OP_TOPK_INDICES. */
extern const algorithm lw__topk;

#endif
