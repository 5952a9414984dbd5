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
  FOLD_LEVELS = 5, /* Folding 16 lanes depth first keeps this many sums of each column. */
  TINY = 4,        /* The most columns, and the most terms, that `tiny` takes. */
};

/* Matrices whose rows have no gaps. The strides are in bytes. */
typedef struct matrices {
  const char *data;
  ptrdiff_t layer, row;
} matrices;

/* For each layer, `totals` = a b. No length is 0. Those in lanes see only the first layer. */
typedef struct block_product {
  matrices a, b;
  char *totals; /* Row-major, with no gaps. */
  size_t layers, rows, columns, depth;
  size_t size; /* Of a total. */
  bool adds;   /* In lanes: the totals hold earlier leaves. */
  char *folds; /* For `weighted_rows`: room for FOLD_LEVELS rows of totals. */

  /* In line: b's columns come in panels, `panel` bytes apart. The last is read and written whole,
   * even if that passes the end of b or of the totals. */
  size_t panels;
  ptrdiff_t panel;
  bool is_zipped; /* The panels are packed, and have been through `zip_pairs`. */
} block_product;

typedef void product_kernel(const block_product *p);

/* The kernels for one type of terms and of totals. All but `tiles` may be null. */
typedef struct typed_kernels {
  /* In line, for one leaf. */
  product_kernel *tiles, *fused_tiles;
  /* In line, for one panel of TINY columns, and 2 to TINY terms. */
  product_kernel *tiny;
  /* In lanes, to any depth. b is transposed: each of its rows is a column. */
  product_kernel *dots;
  /* In lanes, for one leaf: adds up b's rows, weighted by a's elements. */
  product_kernel *weighted_rows;
  /* Puts a packed panel's terms in the order that `tiles` multiplies them in. */
  void (*zip_pairs)(char *panel, size_t depth);
} typed_kernels;

typedef enum arithmetic {
  IN_F32,
  IN_F64,
  IN_U32,
  IN_U64,
  IN_PAIRS, /* int16 terms and 32-bit totals. */
  ARITHMETIC_COUNT
} arithmetic;

typedef struct matmul_kernels {
  size_t vector_bytes;
  /* Copies the first layer of b, so that each panel has no gaps and is `pitch` from the next. */
  void (*pack)(const block_product *p, char *to, size_t pitch);
  typed_kernels typed[ARITHMETIC_COUNT];
  product_kernel *i8_dots, *u8_dots; /* The `dots` of IN_PAIRS, for a b that is still bytes. */
} matmul_kernels;

DECLARE_KERNELS(matmul_kernels)

#endif
