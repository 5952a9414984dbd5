/* The kernels of a matrix product, and the two orders in which they add.
 *
 * A sum starts from +0 and takes a leaf of LEAF_TERMS terms at a time. A leaf is summed on its own,
 * also from +0, in one of two orders:
 * - In line: one term after another.
 * - In lanes: term i joins lane i mod the lanes in LANES_BYTES, and the lanes fold by halves. The
 *   terms that fill no whole round of the lanes are then added in line.
 * Integers wrap, so their order is free. */
#ifndef LW_MATMUL_KERNELS_H
#define LW_MATMUL_KERNELS_H

#include "algorithms/job/job.h"

enum {
  LANES_BYTES = MAX_VECTOR_BYTES,
  TILE_VECTORS = 2, /* A panel is the columns of one tile. */
  MOST_PANEL_BYTES = TILE_VECTORS * MAX_VECTOR_BYTES,
  TINY = 4, /* The most columns, and the most terms, that `tiny` takes. */
};

struct strip;
typedef void micro_kernel(const struct strip *s);

/* Matrices whose rows have no gaps. The strides are in bytes. */
typedef struct matrices {
  const char *data;
  ptrdiff_t layer, row;
} matrices;

/* For each layer, `totals` = a b, or with `adds`, `totals` += a b. No length is 0. Only `tiny` sees
 * more than the first layer. */
typedef struct block_product {
  matrices a, b;
  char *totals; /* Row-major, with no gaps. */
  size_t layers, rows, columns, depth;
  size_t size;     /* Of a total. */
  ptrdiff_t panel; /* From one panel of b's columns to the next. */
  micro_kernel *tile;
  bool adds;
} block_product;

typedef void product_kernel(const block_product *p);

/* The kernels for one type of terms and of totals. All but `tile` may be null. */
typedef struct typed_kernels {
  micro_kernel *tile, *fused_tile;
  /* In line. It reads TINY columns of each row of b, and never `adds`. */
  product_kernel *tiny;
  /* In lanes, to any depth. b is transposed: each of its rows is a column. */
  product_kernel *dots;
  /* In lanes, for one leaf: adds up b's rows, weighted by a's elements. */
  product_kernel *weighted_rows;
} typed_kernels;

typedef enum arithmetic {
  IN_F32,
  IN_F64,
  IN_U32,
  IN_U64,
  IN_PAIRS,      /* int16 terms and 32-bit totals. */
  IN_BYTE_PAIRS, /* The same, but b is int8. It has only `dots`. */
  ARITHMETIC_COUNT
} arithmetic;

typedef struct matmul_kernels {
  size_t vector_bytes;
  /* In line, for one leaf. It reads the last panel of b whole. */
  product_kernel *tiles;
  /* Copies the one layer of b, whose panels are `p->panel` wide, so that each is contiguous and
   * `pitch` from the next. It too reads the last panel whole. */
  void (*pack)(const block_product *p, char *to, size_t pitch, size_t panels);
  typed_kernels typed[ARITHMETIC_COUNT];
} matmul_kernels;

/* The width of a panel's totals. Without vectors, a tile has TILE_VECTORS columns. */
INLINE size_t panel_bytes_of(size_t vector_bytes, size_t size) {
  return TILE_VECTORS * MAX(vector_bytes, size);
}

DECLARE_KERNELS(matmul_kernels)

#endif
