/* Starts the module of top-k. */
#include "algorithms/topk.h"
#include "core.h"

ON_LOAD void add_topk(void) {
  lw__add_algorithm(OP_TOPK_VALUES, &lw__topk);
  lw__add_algorithm(OP_TOPK_INDICES, &lw__topk);
}
