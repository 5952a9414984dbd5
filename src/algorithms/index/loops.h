/* The hot loops that need no vectors. */
#ifndef LW_INDEX_LOOPS_H
#define LW_INDEX_LOOPS_H

#include "algorithms/index/kernels.h"

enum { SUB_TABLES = 4 };

/* Copies `count` entries of under 16 bytes, end to end. Entry i is `positions[i]` strides after
 * `from`. */
void lw__index_gather(char *to, const char *from, ptrdiff_t stride, const uint32_t *positions,
                      size_t count, size_t bytes);

/* Counts keys in SUB_TABLES tables by turns, so that equal keys don't each wait for the last one's
 * store. With a `pitch` of 0 there is one table. */
size_t lw__index_count_keys(uint32_t *tables, size_t pitch, const key_run *run);

/* The weights are float32 or float64, by their size. */
size_t lw__index_add_weights(double *totals, const key_run *run, const void *weights,
                             size_t weight_size);

/* Takes any strides and at least one term, and gives the bits of the kernels in scan.h. */
void lw__index_scan(const scan *given, scan_type type);

#endif
