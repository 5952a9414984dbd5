/* What the engine sees of a back end: one constant table of kernels. */
#ifndef LW_BACKEND_H
#define LW_BACKEND_H

#include "bytes.h"
#include "formulas.h"
#include "lanewise.h"
#include "ops.h"
#include "target.h"

enum {
  MAX_VECTOR_BYTES = 64,
  MAX_TURN_BYTES = MAX_VECTOR_BYTES * 8,
  /* The order of a float sum or product: term i joins lane i mod SUM_LANES, the lanes fold by
   * halves after every LEAF_TERMS terms, and those leaves merge pairwise. */
  SUM_LANES = 16,
  LEAF_TERMS = 256,
  FOLD_ROWS = 2 * SUM_LANES,
  SHORTEST_ROW = 5,           /* The fewest terms that a band kernel takes. */
  LONGEST_WHOLE_SLICE = 2048, /* The most that REDUCER_VARIANCE takes. */
  BAND_SLICES = 4,            /* And how many short ones it takes at a time. */
};

/* Powers of two. Once terms are multiplied by one, no square overflows unless their norm does. */
#define SHRINK_f32 0x1p-65
#define SHRINK_f64 0x1p-513

/* Computes `count` elements, rounded up to a whole turn of its loop. Bit n of `uniform` says that
 * operand n is one value, repeated to fill a turn. */
typedef void map_kernel(size_t count, void *out, const void *a, const void *b, const void *c,
                        unsigned uniform);

#define KERNEL_ID(code, ...) KERNEL_##code,
typedef enum kernel_id {
  ELEMENTWISE_OPS(KERNEL_ID) INTERNAL_OPS(KERNEL_ID)
  /* Row KERNEL_CAST + t converts to dtype t. Between integers it extends or drops high bits. */
  KERNEL_CAST,
  /* Float64 to float32 that rounds to odd, so that a second rounding is still correct. */
  KERNEL_CAST_TO_ODD = KERNEL_CAST + DTYPE_LIMIT,
  /* Float32 to uint8 as quantising with a scale of 1 does it, but with no division. */
  KERNEL_ROUND_TO_BYTE,
  KERNEL_LIMIT
} kernel_id;
#undef KERNEL_ID

/* The float kernel that does `kernel` and then ReLU, or KERNEL_LIMIT. */
INLINE kernel_id kernel_with_relu(kernel_id kernel) {
  switch (kernel) {
  case KERNEL_ADD:
    return KERNEL_ADD_RELU;
  case KERNEL_SUB:
    return KERNEL_SUB_RELU;
  case KERNEL_MUL:
    return KERNEL_MUL_RELU;
  case KERNEL_DIV:
    return KERNEL_DIV_RELU;
  case KERNEL_MUL_ADD:
    return KERNEL_MUL_ADD_RELU;
  default:
    return KERNEL_LIMIT;
  }
}

/* The formula that does a float32 kernel on quantised operands, or FORMULA_LIMIT. */
INLINE formula_id quantized_formula(kernel_id kernel) {
  switch (kernel) {
  case KERNEL_ADD:
    return FORMULA_QUANTIZED_ADD;
  case KERNEL_SUB:
    return FORMULA_QUANTIZED_SUB;
  case KERNEL_MUL:
    return FORMULA_QUANTIZED_MUL;
  case KERNEL_ADD_RELU:
    return FORMULA_QUANTIZED_ADD_RELU;
  default:
    return FORMULA_LIMIT;
  }
}

/* Every ISA shifts faster when all lanes have one count. */
INLINE kernel_id kernel_for_operands(kernel_id kernel, unsigned uniform) {
  if (!(uniform & 2)) {
    return kernel;
  }
  return kernel == KERNEL_SHIFT_LEFT    ? KERNEL_SHIFT_LEFT_BY
         : kernel == KERNEL_SHIFT_RIGHT ? KERNEL_SHIFT_RIGHT_BY
                                        : kernel;
}

typedef enum reducer_id {
  REDUCER_SUM,
  REDUCER_PROD, /* A float product that leaves the normal range stays 0, infinite or NaN. */
  REDUCER_MIN,
  REDUCER_MAX,
  REDUCER_MIN_NUMBER, /* A NUMBER reducer skips NaNs. */
  REDUCER_MAX_NUMBER,
  REDUCER_ARGMIN,
  REDUCER_ARGMAX,
  REDUCER_ARGMIN_NUMBER,
  REDUCER_ARGMAX_NUMBER,
  REDUCER_DOT,      /* Rows only: the SUM of a * b. */
  REDUCER_WIDE_SUM, /* Rows only: the 64-bit SUM of narrower integers. */
  REDUCER_WIDE_DOT, /* Rows only: the 32-bit SUM of the products of bytes. */
  /* Rows only: a MIN, or MIN_NUMBER, that also writes the matching maxima to `others`. */
  REDUCER_RANGE,
  REDUCER_RANGE_NUMBER,
  /* Columns only: the SUM or PROD of up to FOLD_ROWS rows as a leaf of their own, into fresh
     totals. */
  REDUCER_FOLD_SUM,
  REDUCER_FOLD_PROD,
  /* Rows only, and a whole number of bands of them: as many rows as a vector has lanes. These may
   * read a row up to the end of its first vector. */
  REDUCER_BAND_MIN,
  REDUCER_BAND_MAX,
  /* Replaces each result by the index of the first term that equals it. Where none does, it gives
   * `count`, and sets the bool at `others`. */
  REDUCER_BAND_FIND,
  /* An extreme and its index in one sweep, for narrow vectors. They take 2 terms or more, and treat
   * a row that may hold a NaN as one in which nothing is found. */
  REDUCER_BAND_ARGMIN,
  REDUCER_BAND_ARGMAX,
  REDUCER_BAND_SUM, /* Up to FOLD_ROWS terms, which it reads up to the end of their last vector. */
  /* Rows only: the variance of whole slices, in float64 for int16. `others` is a `whole_slices`.
   * The results need room for BAND_SLICES more. */
  REDUCER_VARIANCE,
  REDUCER_LIMIT
} reducer_id;

/* A matrix of terms: `rows` rows of `count` elements, neither zero. Strides are in bytes. */
typedef struct terms {
  const char *a, *b;
  ptrdiff_t a_stride, b_stride;
  size_t rows, count;
  void *others; /* For a kernel with two results a row. */
} terms;

/* Writes one result a row. An index is an unsigned integer as wide as the terms. For an index, `b`
 * may be the best of some earlier terms, and the index is `count` unless the row has a better one.
 */
typedef void row_kernel(void *results, const terms *matrix);

/* What REDUCER_VARIANCE needs besides its terms, which may be a matrix's columns. */
typedef struct whole_slices {
  ptrdiff_t term_stride;
  size_t ddof; /* Less than the count of terms. */
  row_kernel *sum, *dot;
  void *sums;    /* As much room as the results have. */
  void *scratch; /* Room for twice the terms, and for a band of FOLD_ROWS more. */
} whole_slices;

/* Where a column kernel keeps one running result a column. */
typedef struct column_totals {
  char *values, *indices;
  uint64_t first_index; /* Of the matrix's first row. */
  bool fresh;           /* The totals hold nothing yet. */
} column_totals;

/* Combines the rows into the totals, in order. `count` is rounded up to a whole vector. */
typedef void column_kernel(const column_totals *totals, const terms *matrix);

/* The next terms of some slices, one slice a row, for a routine. */
typedef struct routine_piece {
  terms matrix;
  char *state; /* The first row's. The next row's is `state_stride` bytes on. */
  ptrdiff_t state_stride;
  uint64_t first_index; /* Of these terms in their slices. */
  bool is_last;
  lw_dtype dtype;
} routine_piece;

/* A reducer that sees each slice packed and in order, and leaves its result in that slice's
 * state. A slice that is longer than a block comes in several pieces. */
typedef void routine(const routine_piece *piece);

typedef struct copy_axis {
  size_t length;
  ptrdiff_t to, from; /* Strides in bytes. */
} copy_axis;

/* Three axes of a copy, none of them empty. */
typedef struct copy_box {
  char *to;
  const char *from;
  copy_axis columns, rows, layers;
} copy_box;

/* Steps two pointers along an axis, and never past its last element. */
#define EACH_STEP(axis, to_step, first_to, from_step, first_from)                                  \
  const copy_axis to_step##_axis = (axis);                                                         \
  char *to_step = (first_to);                                                                      \
  const char *from_step = (first_from);                                                            \
  for (size_t to_step##_left = to_step##_axis.length; to_step##_left;                              \
       --to_step##_left                                                                            \
           ? (void)((to_step) += to_step##_axis.to, (from_step) += to_step##_axis.from)            \
           : (void)0)

typedef void shuffle_kernel(const copy_box *box);

/* Copies of elements of one size, into packed columns. A record is 2 to MOST_INTERLEAVED elements
 * that lie side by side. */
typedef struct shuffle_kernels {
  size_t lanes;
  /* The columns are two or more bytes, which the source packs too. */
  shuffle_kernel *move;
  /* The source's columns are records, a multiple of `lanes`, and the rows are their first elements.
   * It reads each record whole. */
  shuffle_kernel *split;
  /* The rows are gapless records, a multiple of `lanes`, and one element apart in the source. */
  shuffle_kernel *join;

  /* The rest take one layer. */

  /* One row, a multiple of `lanes` long, which the source packs backward. */
  shuffle_kernel *reverse;
  /* The same, but the source's elements are any distance apart. */
  shuffle_kernel *gather;
  /* The source has one element a row. It writes the rows in order, each rounded up to `lanes`. */
  shuffle_kernel *spread;
  /* The source's rows are one element apart. Rows and columns each fill SQUARE_BYTES or more. */
  shuffle_kernel *transpose;
} shuffle_kernels;

enum { SQUARE_BYTES = 16, MOST_INTERLEAVED = 4 };

#define ISA_ID(isa, prefix) prefix##isa,
typedef enum isa_id { EACH_ISA(ISA_ID, ISA_) } isa_id;
#undef ISA_ID

typedef struct backend {
  const char *name;
  const struct backend *base; /* Supplies the kernels that this table leaves null. */
  isa_id isa;
  uint32_t vector_bytes;
  uint32_t turn_bytes; /* What one turn of an unrolled loop covers of its widest operand. */
  const shuffle_kernels *shuffles; /* By log2 of the element size. Null without vectors. */
  const formula_kernels *formulas; /* Likewise, and in WebAssembly. */
  map_kernel *map[KERNEL_LIMIT][DTYPE_LIMIT];
  row_kernel *rows[REDUCER_LIMIT][DTYPE_LIMIT];
  column_kernel *columns[REDUCER_LIMIT][DTYPE_LIMIT];
} backend;

/* The constant lets a WebAssembly module without SIMD drop the code that needs vectors. */
INLINE bool has_vectors(const backend *table) {
#if defined(__wasm__) && !defined(__wasm_simd128__)
  (void)table;
  return false;
#else
  return table->base->shuffles;
#endif
}

/* The fewest terms of which bands find an index. */
INLINE size_t shortest_searched_row(const backend *table) {
  return !IS_NATIVE || table->vector_bytes == SQUARE_BYTES ? 2 : SHORTEST_ROW;
}

enum { MAX_BACKENDS = 8 };

/* Each platform defines this. It lists what the machine can run, best first, and returns the count.
 */
size_t lw__detect_backends(const backend *found[MAX_BACKENDS]);

const backend *lw__current_backend(void);
/* The same without a call, but null until a back end has been chosen. */
extern _Atomic(const backend *) lw__chosen_backend;

/* A signed dtype has a kernel of its own only where the sign matters. */
#define OWN_OR_BASE(table, slot) ((table)->slot ? (table)->slot : (table)->base->slot)
#define LOOK_UP(table, row, dtype)                                                                 \
  (OWN_OR_BASE(table, row[dtype]) ? OWN_OR_BASE(table, row[dtype])                                 \
                                  : OWN_OR_BASE(table, row[unsigned_twin(dtype)]))

/* These give null where there is no kernel. */
map_kernel *lw__map_kernel(const backend *table, kernel_id kernel, lw_dtype dtype);
row_kernel *lw__row_kernel(const backend *table, reducer_id reducer, lw_dtype dtype);
/* The band kernel that does a reducer, or that gives the extreme whose index it wants. */
row_kernel *lw__band_kernel(const backend *table, reducer_id reducer, lw_dtype dtype);
column_kernel *lw__column_kernel(const backend *table, reducer_id reducer, lw_dtype dtype);

#endif
