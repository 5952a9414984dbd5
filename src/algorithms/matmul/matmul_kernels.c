/* The kernels of a matrix product, and the loops around them that are the same for every type. */
#include "algorithms/matmul/primitives.h"

/* The tiles across some rows. A strip with too few rows repeats its last. */
typedef struct strip {
  const char *a[TILE_ROWS];
  char *totals[TILE_ROWS];
  const char *b;
  ptrdiff_t b_row, b_panel;
  size_t panels, depth;
} strip;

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

static void tiles(const block_product *p) {
  strip s;
  s.b = p->b.data;
  s.b_row = p->b.row;
  s.b_panel = p->panel;
  s.panels = p->panels;
  s.depth = p->depth;
  const size_t row_bytes = p->columns * p->size;
  for (size_t first = 0; first < p->rows; first += TILE_ROWS) {
    UNROLLED for (size_t at = 0; at < TILE_ROWS; at++) {
      const size_t row = MIN(first + at, p->rows - 1);
      s.a[at] = p->a.data + (ptrdiff_t)row * p->a.row;
      s.totals[at] = p->totals + row * row_bytes;
    }
    p->tile(&s);
  }
}

/* A panel's row is two vectors, or one if its terms are half as wide as the totals. */
static void pack(const block_product *given, char *to, size_t pitch) {
  const block_product p = *given;
  const size_t width = (size_t)p.panel;
  for (size_t row = 0; row < p.depth; row++, to += width) {
    const char *from = p.b.data + (ptrdiff_t)row * p.b.row;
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
      dot(p.totals + (row * p.columns + column) * p.size, p.a.data + (ptrdiff_t)row * p.a.row,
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

#define FLOAT_KERNELS(t)                                                                           \
  {tile_##t, IF_FMA(fused_tile_##t), IF_VECTORS(tiny_##t), dots_##t, weighted_rows_##t}

DEFINE_KERNELS(
    matmul_kernels, .vector_bytes = VECTOR_BYTES, .tiles = tiles, .pack = pack,
    .byte_dots = byte_pair_dots,
    .typed = {
        [IN_F32] = FLOAT_KERNELS(f32),
        [IN_F64] = FLOAT_KERNELS(f64),
        [IN_U32] = {.tile = tile_u32},
        [IN_U64] = {.tile = tile_u64},
        [IN_PAIRS] = {.tile = tile_i32, .dots = pair_dots, .weighted_rows = weighted_pairs},
    })
