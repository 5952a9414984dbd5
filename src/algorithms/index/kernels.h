/* The loops of index.h's functions that gain from vectors. */
#ifndef LW_INDEX_KERNELS_H
#define LW_INDEX_KERNELS_H

#include "algorithms/job/job.h"

enum {
  BYTE_VALUES = UINT8_MAX + 1,
  /* The kernels on runs take a multiple of this many elements. */
  GRANULE = 64,
  /* A sieve takes this many entries at a step, and moves this many bytes to do so. */
  SIEVE_ENTRIES = 4,
  SIEVE_BYTES = 16,
  /* Float32 terms are summed in groups of this many. See scan.h. */
  GROUP_TERMS = 4,
};

/* For each four bits of a mask, the byte shuffle that moves the kept entries to the front. */
typedef struct sieve {
  uint8_t orders[1 << SIEVE_ENTRIES][SIEVE_BYTES];
  size_t entry_bytes;
} sieve;

/* An index is raised to `floor`, gains `wrap` if it is still negative, and as an unsigned number is
 * then limited to `last`. */
typedef struct index_rule {
  int32_t floor;
  uint32_t wrap, last;
} index_rule;

/* Keys of 1 or 4 bytes. A loop on them reads each once, since another thread may be writing. It
 * stops at one that isn't below `limit`, and returns how many it has done. */
typedef struct key_run {
  const char *keys;
  size_t size, count, limit;
} key_run;

INLINE size_t key_at(const char *keys, size_t at, size_t size) {
  return size == 1 ? ((const volatile uint8_t *)keys)[at] : ((const volatile uint32_t *)keys)[at];
}

typedef struct binning {
  double low, high, step;
  uint32_t bins;
  /* The same for float32 terms, with the ends rounded inward. An edge that is computed from these
   * is nearer than `doubt` to the true one, or else equal to it. */
  struct {
    float low, high, step, doubt;
  } narrow;
} binning;

/* Lines of terms, and their running totals. A line's total so far is in `carries`: a float64 for
 * floats, and else of the terms' size. */
typedef struct scan {
  char *to;
  const char *from;
  copy_axis terms, lines;
  char *carries;
} scan;

typedef enum scan_type { SCAN_F32, SCAN_F64, SCAN_U32, SCAN_U64, SCAN_TYPES } scan_type;

/* Does as many terms and lines as it has whole vectors for, and shortens `s` to those. */
typedef void scan_kernel(scan *s);

/* A pair of kernels is for float32 and then float64. */
typedef struct index_kernels {
  /* Reads each index once, so its position is in range even if another thread is writing. */
  void (*resolve)(uint32_t *positions, const void *indices, size_t count, const index_rule *rule);
  /* Copies entries of 16 bytes or more, as lw__index_gather does. */
  void (*gather_wide)(char *to, const char *from, ptrdiff_t stride, const uint32_t *positions,
                      size_t count, size_t bytes);
  /* Copies the first 1 to 4 `bytes` of each key's word of the table, end to end. It may write
   * SIEVE_BYTES more. */
  void (*look_up)(char *to, const uint8_t *keys, size_t count, const uint32_t *table, size_t bytes);

  /* Writes a mask of the elements that aren't 0. It may take their place. */
  void (*flag[2])(uint8_t *mask, const void *x, size_t count);
  size_t (*count_set)(const uint8_t *mask, size_t count);
  /* These two return how many entries they kept, and may write SIEVE_BYTES more. `list` keeps the
   * numbers from `first` up, and `sift`, which needs vectors, may read as far past an entry. */
  size_t (*list)(uint32_t *to, const uint8_t *mask, size_t count, const sieve *s, uint32_t first);
  size_t (*sift)(char *to, const uint8_t *mask, size_t count, const sieve *s, const char *from);

  /* Widens `range` to the finite elements. */
  void (*widen_range[2])(double range[2], const void *x, size_t count);
  /* Writes each element's bin, or `bins` if it has none. */
  void (*bin[2])(uint32_t *keys, const void *x, size_t count, const binning *b);
  /* Adds each row of `weights` to the row of `totals` that its 4-byte key names. */
  size_t (*add_rows)(double *totals, size_t pitch, const key_run *run, const double *weights,
                     size_t width);

  /* For packed terms, and for packed lines. Any may be null. */
  scan_kernel *scan_along[SCAN_TYPES], *scan_across[SCAN_TYPES];
  scan_kernel *scan_along_exact; /* For float64 terms whose sums are exact in any order. */
} index_kernels;

DECLARE_KERNELS(index_kernels)

#endif
