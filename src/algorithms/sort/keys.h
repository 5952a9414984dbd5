/* Everything here orders keys: signed integers of 4 or 8 bytes, whose order is the one wanted of
 * the elements that they stand for. Keys lie only in a job's own memory, so no other thread can
 * change them between two passes. */
#ifndef LW_SORT_KEYS_H
#define LW_SORT_KEYS_H

#include "algorithms/job/job.h"

INLINE int64_t key_at(const char *keys, size_t index, size_t size) {
  const uint64_t bits = unsigned_at(keys + index * size, size);
  return size == 4 ? (int32_t)bits : (int64_t)bits;
}

INLINE void set_key(char *keys, size_t index, int64_t key, size_t size) {
  store_unsigned(keys + index * size, (uint64_t)key, size);
}

/* How many bits a number has, up to its highest 1. */
INLINE unsigned width_of(uint64_t number) {
  return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

/* Cuts the keys from `low` up into bins of 2^shift each. A key's digit is the number of its bin. */
typedef struct binning {
  int64_t low;
  unsigned shift;
} binning;

INLINE size_t digit_of(int64_t key, binning bins, size_t size) {
  const uint64_t distance = (uint64_t)key - (uint64_t)bins.low;
  return size == 4 ? (uint32_t)distance >> bins.shift : (size_t)(distance >> bins.shift);
}

/* Turns an element's bits into its key, or back:
 *
 *   y = x ^ before;  y ^= y < 0 ? magnitude : 0;  y ^= after;
 *   (x & tested) > limit ? nan : y */
typedef struct recoding {
  int64_t before, magnitude, after, tested, limit, nan;
} recoding;

/* A network sorts up to this many keys at once. It pads them to a power of two, which with the
 * widest vectors is at least the shortest. */
enum { LONGEST_LEAF = 2048, SHORTEST_LEAF = 256 };

/* The kernels for keys of one size. They work on whole vectors of MAX_VECTOR_BYTES. */
typedef struct sized_kernels {
  void (*recode)(char *keys, size_t bytes, const recoding *how);
  /* Sorts each column of a packed matrix. */
  void (*sort_columns)(char *keys, size_t rows, size_t row_bytes);
} sized_kernels;

typedef struct sort_kernels {
  sized_kernels narrow, wide;
  /* Sorts keys of 4 bytes. `from` may be `to`. */
  void (*sort_leaf)(char *to, const char *from, size_t count, char *padded);
  /* The bits in which some 8 bytes differ from `model`. It takes at least MAX_VECTOR_BYTES. */
  uint64_t (*differences)(const char *keys, size_t bytes, uint64_t model);
  /* The length that suits sort_leaf best. Four times this is at most LONGEST_LEAF. */
  size_t leaf_length;
} sort_kernels;

DECLARE_KERNELS(sort_kernels)

#endif
