/* Strided copies: how a block of any layout becomes a plain row for the kernels, and back. */
#ifndef LW_COPY_H
#define LW_COPY_H

#include "backend.h"

/* Copies elements of `size` bytes, and reorders `axes`. It may read, but never writes, the gaps
 * between elements. The two sides don't overlap. */
void lw__copy(const backend *table, char *to, const char *from, size_t size, copy_axis axes[],
              int count);

#endif
