/* The table of a matrix product's kernels, and the loops that are the same for every type. */
#include "algorithms/job/kernels.h"

#if LW_HAS_ISA
#include "algorithms/matmul/primitives.h"

INLINE const char *row_of(matrices m, size_t layer, size_t row) {
  return m.data + (ptrdiff_t)layer * m.layer + (ptrdiff_t)row * m.row;
}

#define T f32
#include "algorithms/matmul/tile.h"
#undef T
#define T f64
#include "algorithms/matmul/tile.h"
#undef T
#define T u32
#include "algorithms/matmul/tile.h"
#undef T
#define T u64
#include "algorithms/matmul/tile.h"
#undef T
#define T i32
#include "algorithms/matmul/tile.h"
#undef T

/* A panel's row is two vectors, or one if its terms are half as wide as the totals. */
static void pack(const block_product *given, char *to, size_t pitch) {
  const block_product p = *given;
  const size_t width = (size_t)p.panel;
  for (size_t row = 0; row < p.depth; row++, to += width) {
    const char *from = row_of(p.b, 0, row);
    for (size_t offset = 0; offset != p.panels * pitch; offset += pitch, from += width) {
      if (VECTOR_BYTES) {
        store_u8(to + offset, load_u8(from));
        store_u8(to + offset + width - VECTOR_BYTES, load_u8(from + width - VECTOR_BYTES));
      } else {
        memcpy(to + offset, from, width);
      }
    }
  }
}

/* The terms of b are `step` bytes apart. */
typedef void dot_kernel(void *total, const void *a, const void *b, ptrdiff_t step, size_t depth,
                        bool adds);

/* `b_column` takes b from one column of the product to the next. Scalar code gains too little from
 * inlining to be worth its size. */
#if VECTOR_BYTES
INLINE
#else
static NOINLINE
#endif
void each_dot(const block_product *given, dot_kernel *dot, ptrdiff_t b_column, ptrdiff_t step) {
  const block_product p = *given;
  for (size_t column = 0; column < p.columns; column++) {
    for (size_t row = 0; row < p.rows; row++) {
      dot(p.totals + (row * p.columns + column) * p.size, row_of(p.a, 0, row),
          p.b.data + (ptrdiff_t)column * b_column, step, p.depth, p.adds);
    }
  }
}

#if VECTOR_BYTES
static NOINLINE void clear(void *to, size_t bytes) { fill_bytes(to, 0, bytes); }

#define TEMPLATE "algorithms/matmul/lanes.h"
#include "primitives/each_float.h"
#define TEMPLATE "algorithms/matmul/tiny.h"
#include "primitives/each_float.h"
#define IF_VECTORS(kernel) kernel
#else
#define TEMPLATE "algorithms/matmul/lanes_scalar.h"
#include "primitives/each_float.h"
#define IF_VECTORS(kernel) NULL
#endif

#include "algorithms/matmul/pairs.h"

#ifndef ZIPS_PAIRS
#define zip_pairs NULL
#endif

#define FLOAT_KERNELS(t)                                                                           \
  {tiles_##t, IF_FMA(fused_tiles_##t), IF_VECTORS(tiny_##t), dots_##t, weighted_rows_##t, NULL}

DEFINE_KERNELS(matmul_kernels, .vector_bytes = VECTOR_BYTES, .pack = pack, .i8_dots = dots_i8,
               .u8_dots = dots_u8,
               .typed = {
                   [IN_F32] = FLOAT_KERNELS(f32),
                   [IN_F64] = FLOAT_KERNELS(f64),
                   [IN_U32] = {.tiles = tiles_u32},
                   [IN_U64] = {.tiles = tiles_u64},
                   [IN_PAIRS] = {tiles_i32, NULL, NULL, dots_i16, weighted_pairs, zip_pairs},
               })
#endif
