#ifndef LW_FFT_ROOTS_H
#define LW_FFT_ROOTS_H

#include "bytes.h"

/* Writes `count` points exp(2 pi i k / order) of `point_bytes` each, and returns their end. k
 * starts at 0 and goes up by `step`, which itself goes up by `growth` and stays within `order`.
 * That is at most 2^26. */
char *lw__fft_roots(char *to, size_t point_bytes, uint32_t count, uint32_t order, uint32_t step,
                    uint32_t growth);

#endif
