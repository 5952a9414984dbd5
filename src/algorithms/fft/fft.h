/* Fourier transforms of any length. A point is one complex number: its real part, then its
 * imaginary part. */
#ifndef LW_FFT_H
#define LW_FFT_H

#include "algorithms/job/job.h"

/* The most passes are those of 3^15 points. */
enum { MOST_PASSES = 15 };

/* The head of the tables. The offsets are in bytes from it, so that it holds no address. */
struct lw_fft_tables {
  lw_fft_kind kind;
  lw_dtype dtype;
  uint32_t length;
  uint32_t points; /* Of the complex transform. */
  uint32_t padded; /* What the passes take: `points`, or more for Bluestein's convolution. */
  uint32_t point_bytes;
  uint32_t filter, chirp, untangling;
  uint32_t bytes; /* Of it all. */
  uint32_t pass_count;
  struct {
    uint32_t radix, offset;
  } passes[MOST_PASSES];
};

/* An even number of reals is transformed in pairs, and then untangled. */
INLINE bool is_halved(const lw_fft_tables *t) { return t->points < t->length; }
/* An odd number is given imaginary parts of 0. */
INLINE bool is_widened(const lw_fft_tables *t) { return t->kind == LW_FFT_REAL && !is_halved(t); }
INLINE bool is_padded(const lw_fft_tables *t) { return t->padded > t->points; }

/* Fills in the head alone. */
void lw__plan_fft(lw_fft_tables *t, lw_fft_kind kind, lw_dtype dtype, uint32_t length);
/* Fills in what follows a head, which is aligned to MAX_VECTOR_BYTES. */
void lw__fill_fft_tables(lw_fft_tables *t, const backend *table);

/* Claims as much as any transform with this head has to. */
void lw__claim_for_fft(job *j, const lw_fft_tables *t);

/* The operands are the input, the window if there is one, and the output. */
lw_status lw__fft(job *j, const lw_fft_tables *t, bool is_inverse, bool has_window);

#endif
