/* Instantiates the row and column kernels, and lists them for the tables. */
#ifndef LW_KERNELS_REDUCERS_H
#define LW_KERNELS_REDUCERS_H

/* Independent running totals: enough to hide the latency of a float add, unless size matters more.
 */
enum { CHAINS = VECTOR_BYTES || LW_UNROLL > 1 ? 4 : 1 };

enum { FIRST_CACHE_BYTES = 32768 };

/* One copy of the code serves every kernel. */
static __attribute__((noinline)) void copy_tail(void *to, const void *from, size_t bytes) {
  copy_bytes(to, from, bytes);
}

/* `result` is an expression in `row`, and that row's `a`, `b` and `count`. */
// NOLINTBEGIN(bugprone-macro-parentheses): result_type is a type.
#define ROW_KERNEL(name, result_type, result)                                                      \
  KERNEL __attribute__((noinline)) void N(name##_rows)(void *results, const terms *matrix) {       \
    const size_t count = matrix->count;                                                            \
    for (ptrdiff_t row = 0; row < (ptrdiff_t)matrix->rows; row++) {                                \
      const T *const a = (const T *)(matrix->a + row * matrix->a_stride);                          \
      const T *const b = matrix->b ? (const T *)(matrix->b + row * matrix->b_stride) : a;          \
      (void)b;                                                                                     \
      ((result_type *)results)[row] = result;                                                      \
    }                                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define COLUMN_KERNEL(name, combine)                                                               \
  KERNEL void N(name##_columns)(const column_totals *totals, const terms *matrix) {                \
    N(combine_columns)(combine, totals, matrix);                                                   \
  }

#define TEMPLATE "kernels/reduce.h"
#include "primitives/each_type.h"

#define TEMPLATE "kernels/reduce_float.h"
#include "primitives/each_float.h"

#define TEMPLATE "kernels/argmax.h"
#include "primitives/each_type.h"

#define TEMPLATE "kernels/band.h"
#include "primitives/each_type.h"

#if !IS_NATIVE && VECTOR_BYTES
#include "kernels/variance.h"
#define VARIANCE_KERNELS                                                                           \
  EACH_FULL(ROW_ENTRY, VARIANCE, variance) ROW_ENTRY(I16, i16, VARIANCE, variance)
#else
#define VARIANCE_KERNELS
#endif

// clang-format off
#define ROW_ENTRY(DTYPE, t, code, name) \
  .rows[REDUCER_##code][LW_##DTYPE] = KEEP_REDUCER(REDUCER_##code, name##_rows_##t),
#define COLUMN_ENTRY(DTYPE, t, code, name) \
  .columns[REDUCER_##code][LW_##DTYPE] = KEEP_REDUCER(REDUCER_##code, name##_columns_##t),
#define REDUCER_ENTRY(...) ROW_ENTRY(__VA_ARGS__) COLUMN_ENTRY(__VA_ARGS__)

#if VECTOR_BYTES
#define BAND_ENTRY ROW_ENTRY
#else
#define BAND_ENTRY(...)
#endif

#if VECTOR_BYTES == 16
#define SEARCH_KERNELS                                                                       \
  EACH_FULL(ROW_ENTRY, BAND_ARGMIN, band_argmin) ROW_ENTRY(I32, i32, BAND_ARGMIN, band_argmin) \
  EACH_FULL(ROW_ENTRY, BAND_ARGMAX, band_argmax) ROW_ENTRY(I32, i32, BAND_ARGMAX, band_argmax)
#else
#define SEARCH_KERNELS BAND_ENTRY(F64, f64, BAND_FIND, band_find)
#endif

#define FLOAT_SUM_KERNELS                 \
  EACH_FULL(REDUCER_ENTRY, SUM, sum)      \
  EACH_FULL(REDUCER_ENTRY, PROD, prod)    \
  EACH_FULL(COLUMN_ENTRY, FOLD_SUM, fold_sum)   \
  EACH_FULL(COLUMN_ENTRY, FOLD_PROD, fold_prod) \
  EACH_FULL(BAND_ENTRY, BAND_SUM, band_sum)     \
  EACH_FULL(ROW_ENTRY, DOT, dot)

/* Those that depend on how a float minimum is done. */
#define FLOAT_EXTREME_KERNELS                         \
  EACH_FULL(REDUCER_ENTRY, MIN, min)                  \
  EACH_FULL(REDUCER_ENTRY, MAX, max)                  \
  EACH_FULL(BAND_ENTRY, BAND_MIN, band_min)           \
  EACH_FULL(BAND_ENTRY, BAND_MAX, band_max)           \
  EACH_FULL(ROW_ENTRY, RANGE, range)                  \
  EACH_FULL(COLUMN_ENTRY, MIN_NUMBER, min_number)     \
  EACH_FULL(COLUMN_ENTRY, MAX_NUMBER, max_number)     \
  EACH_FULL(ROW_ENTRY, ARGMIN, argmin)                \
  EACH_FULL(ROW_ENTRY, ARGMAX, argmax)

#define REDUCER_KERNELS                                                           \
  FLOAT_SUM_KERNELS                                                               \
  FLOAT_EXTREME_KERNELS                                                           \
  VARIANCE_KERNELS                                                                \
  EACH_FULL(ROW_ENTRY, MIN_NUMBER, min_number)                                    \
  EACH_FULL(ROW_ENTRY, MAX_NUMBER, max_number)                                    \
  EACH_FULL(COLUMN_ENTRY, ARGMIN, argmin)                                         \
  EACH_FULL(COLUMN_ENTRY, ARGMAX, argmax)                                         \
  EACH_FULL(ROW_ENTRY, RANGE_NUMBER, range_number)                                \
  EACH_FULL(REDUCER_ENTRY, ARGMIN_NUMBER, argmin_number)                          \
  EACH_FULL(REDUCER_ENTRY, ARGMAX_NUMBER, argmax_number)                          \
  EACH_INTEGER(REDUCER_ENTRY, MIN, min)                                           \
  EACH_INTEGER(REDUCER_ENTRY, MAX, max)                                           \
  EACH_NARROW(ROW_ENTRY, WIDE_SUM, wide_sum)                                      \
  EACH_BYTE(ROW_ENTRY, WIDE_DOT, wide_dot)                                        \
  REDUCER_ENTRY(I32, i32, ARGMIN, argmin) REDUCER_ENTRY(I64, i64, ARGMIN, argmin) \
  REDUCER_ENTRY(I32, i32, ARGMAX, argmax) REDUCER_ENTRY(I64, i64, ARGMAX, argmax) \
  REDUCER_ENTRY(U32, u32, SUM, sum) REDUCER_ENTRY(U64, u64, SUM, sum)             \
  BAND_ENTRY(U32, u32, BAND_SUM, band_sum)                                        \
  BAND_ENTRY(U64, u64, BAND_SUM, band_sum)                                        \
  BAND_ENTRY(I32, i32, BAND_MIN, band_min)                                        \
  BAND_ENTRY(I32, i32, BAND_MAX, band_max)                                        \
  BAND_ENTRY(I32, i32, BAND_FIND, band_find)                                      \
  BAND_ENTRY(F32, f32, BAND_FIND, band_find)                                      \
  SEARCH_KERNELS                                                                  \
  REDUCER_ENTRY(U64, u64, PROD, prod)
// clang-format on

#endif
