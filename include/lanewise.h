/* Lanewise: SIMD array maths. SPDX-License-Identifier: MIT
 *
 * Every function is thread-safe, and none allocates, aborts or prints. A call that returns an error
 * has changed no operand. Results have the same bits on every back end, except for
 * which NaN they are.
 */
#ifndef LANEWISE_H
#define LANEWISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32) && !defined(__wasm__)
#define LW_API __attribute__((visibility("default")))
#else
#define LW_API
#endif

/* Tells GCC that making a tensor doesn't read its data, so an output needn't be initialised. */
#if defined(__GNUC__) && __GNUC__ >= 11
#define LW_UNREAD __attribute__((access(none, 2)))
#else
#define LW_UNREAD
#endif

/* An anonymous struct is C11, and an extension in C++. */
#ifdef __GNUC__
#define LW_ANONYMOUS __extension__
#else
#define LW_ANONYMOUS
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define LW_VERSION_MAJOR 0
#define LW_VERSION_MINOR 2
#define LW_VERSION_PATCH 0

/* Status */

typedef enum lw_status {
  LW_OK = 0,
  LW_ERROR_NULL = 1,          /**< A required pointer, or a non-empty tensor's data, is null. */
  LW_ERROR_OP = 2,            /**< The op is unknown, or belongs to another function. */
  LW_ERROR_DTYPE = 3,         /**< A dtype is unknown, mixed, or not one that the op takes. */
  LW_ERROR_SHAPE = 4,         /**< A bad rank or length, or shapes that don't fit together. */
  LW_ERROR_SIZE = 5,          /**< An element count or a span overflows, or passes a limit. */
  LW_ERROR_ALIGNMENT = 6,     /**< Data is not aligned for its element type. */
  LW_ERROR_OVERLAP = 7,       /**< An output overlaps itself, another, or part of an input. */
  LW_ERROR_AXIS = 8,          /**< An axis is out of range, or the op can't take these axes. */
  LW_ERROR_EMPTY = 9,         /**< LW_ARGMIN or LW_ARGMAX of an empty slice. */
  LW_ERROR_INDEX = 10,        /**< An output's dtype is too narrow for an index or a count. */
  LW_ERROR_QUANTIZATION = 11, /**< A bad scale or zero point. */
  LW_ERROR_OPTION = 12,       /**< An option has a bad value, or doesn't apply to the op. */
  LW_ERROR_PROGRAM = 13,      /**< A program is malformed or past a limit. */
  LW_ERROR_WORKSPACE = 14,    /**< The workspace is too small. */
  LW_ERROR_BACKEND = 15,      /**< The back end is unknown, or this machine can't run it. */
  LW_ERROR_RANGE = 16         /**< An element of the indices or keys is out of range. */
} lw_status;

/** A sentence that describes `status`, in static storage. Never null. */
LW_API const char *lw_status_message(lw_status status);

/** What was wrong with a call. Point `options->error` at one, or see lw_explain. The numbers count
 * from 0, and are -1 where they don't apply. A `_workspace_size` function that gives 0 for a bad
 * argument fills it in too. */
typedef struct lw_error {
  lw_status status;
  int32_t step; /**< The program's step at fault. */
  /** The tensor at fault, by its place among the call's input tensors or among its outputs. Where
   * two disagree, one gets the number, and the message usually names the other. */
  int32_t input, output;
  char message[240]; /**< One line, null-terminated. It is for people, and its words may change. */
} lw_error;

/* Tensors */

typedef enum lw_dtype {
  LW_F16 = 1, /**< IEEE binary16, stored in a uint16_t. Computes in float32. */
  LW_F32 = 2,
  LW_F64 = 3,
  LW_I8 = 4,
  LW_U8 = 5,
  LW_I16 = 6,
  LW_U16 = 7,
  LW_I32 = 8,
  LW_U32 = 9,
  LW_I64 = 10,
  LW_U64 = 11
} lw_dtype;

#define LW_NO_DTYPE ((lw_dtype)0)

/** The bytes in one element, or 0 for an unknown dtype. */
LW_API size_t lw_dtype_size(lw_dtype dtype);

#define LW_MAX_RANK 8

/** A view of the caller's memory. Element (i, j) is at `data[i * stride[0] + j * stride[1]]`. */
typedef struct lw_tensor {
  void *data; /**< Element (0, 0, ...). The library never writes through an input's. */
  lw_dtype dtype;
  int32_t rank; /**< 0 to LW_MAX_RANK. Rank 0 is one element. */
  int64_t shape[LW_MAX_RANK];
  int64_t stride[LW_MAX_RANK]; /**< In elements; may be zero or negative. */
  /** 0 for plain data. Positive for a quantised LW_I8 or LW_U8 tensor, which stands for the values
   * `(q - zero_point) * scale` and counts as LW_F32, as an input or as an output. */
  float scale;
  int32_t zero_point;
} lw_tensor;

/** One value, which broadcasts against any shape. */
LW_API LW_UNREAD lw_tensor lw_scalar(lw_dtype dtype, const void *value);
/** `length` consecutive elements. */
LW_API LW_UNREAD lw_tensor lw_vector(lw_dtype dtype, const void *data, size_t length);
/** A row-major matrix. */
LW_API LW_UNREAD lw_tensor lw_matrix(lw_dtype dtype, const void *data, size_t rows, size_t columns);
/** `rank` lengths and as many strides; a null `stride` means row-major. Whatever is wrong with the
 * arguments is reported by the call that is given the tensor. */
LW_API LW_UNREAD lw_tensor lw_strided(lw_dtype dtype, const void *data, int rank,
                                      const int64_t *shape, const int64_t *stride);

/* Ops. docs/c-api.md gives each one's dtypes, and docs/js-api.md its formula. */

typedef enum lw_op {
  /* lw_unary */
  LW_ABS = 1,
  LW_NEG = 2,
  LW_SIGN = 3,
  LW_SQUARE = 4,
  LW_RELU = 5,
  LW_IS_NAN = 6,
  LW_SQRT = 7,
  LW_RSQRT = 8,
  LW_RECIPROCAL = 9,
  LW_FLOOR = 10,
  LW_CEIL = 11,
  LW_TRUNC = 12,
  LW_ROUND_EVEN = 13,
  LW_EXP = 14,
  LW_LOG = 15,
  LW_SIN = 16,
  LW_COS = 17,
  LW_TANH = 18,
  LW_ERF = 19,
  LW_SIGMOID = 20,
  LW_GELU = 21,
  LW_HARDSWISH = 22,
  LW_LOG2 = 79,
  LW_LOG10 = 80,
  LW_LOG1P = 81,
  LW_EXPM1 = 82,
  LW_SILU = 83,
  LW_IS_FINITE = 84,
  LW_POPCOUNT = 85,

  /* lw_binary */
  LW_ADD = 23,
  LW_SUB = 24,
  LW_MUL = 25,
  LW_DIV = 26,
  LW_MINIMUM = 27,
  LW_MAXIMUM = 28,
  LW_SQUARED_DIFFERENCE = 29,
  LW_FLOOR_DIV = 30,
  LW_FLOOR_MOD = 31,
  LW_ADD_SAT = 32,
  LW_SUB_SAT = 33,
  LW_BITWISE_AND = 34,
  LW_BITWISE_OR = 35,
  LW_BITWISE_XOR = 36,
  LW_SHIFT_LEFT = 37,
  LW_SHIFT_RIGHT = 38,
  LW_EQUAL = 39,
  LW_NOT_EQUAL = 40,
  LW_LESS = 41,
  LW_LESS_EQUAL = 42,
  LW_GREATER = 43,
  LW_GREATER_EQUAL = 44,
  LW_COPYSIGN = 45,
  LW_POW = 46,
  LW_PRELU = 47,
  LW_LEAKY_RELU = 48, /**< The second operand is alpha. */
  LW_ELU = 49,        /**< The second operand is alpha. */
  LW_MUL_WIDE = 50,
  LW_QMUL_WIDE = 51,
  LW_QMUL = 52,
  LW_QMUL_FLOOR = 53,
  LW_MULX = 54,
  LW_ATAN2 = 86, /**< (y, x) */

  /* lw_ternary */
  LW_WHERE = 55, /**< (mask, a, b) */
  LW_CLAMP = 56, /**< (x, low, high) */
  LW_MUL_ADD = 57,
  LW_FMA = 58,
  LW_FNMA = 59,
  LW_MUL_WIDE_ADD = 60, /**< (a, b, accumulator), as are the next three. */
  LW_MUL_WIDE_SUB = 61,
  LW_QMUL_WIDE_ADD = 62,
  LW_QMUL_WIDE_SUB = 63,

  /* lw_reduce */
  LW_SUM = 64,
  LW_MEAN = 65,
  LW_PROD = 66,
  LW_MIN = 67,
  LW_MAX = 68,
  LW_ARGMIN = 69,
  LW_ARGMAX = 70,
  LW_SUM_SQUARES = 71,
  LW_NORM = 72,
  LW_VARIANCE = 73,
  LW_STD = 76,

  /* The program steps that match lw_dot, lw_cast, lw_softmax and lw_log_softmax */
  LW_DOT = 74,
  LW_CAST = 75,
  LW_SOFTMAX = 77,
  LW_LOG_SOFTMAX = 78
} lw_op;

typedef enum lw_kind {
  LW_KIND_UNKNOWN = 0,     /**< Not an op. */
  LW_KIND_ELEMENTWISE = 1, /**< For lw_unary, lw_binary or lw_ternary, by its count of operands. */
  LW_KIND_CAST = 2,
  LW_KIND_REDUCTION = 3, /**< For lw_reduce, or with two operands lw_dot. */
  LW_KIND_SOFTMAX = 4    /**< LW_SOFTMAX and LW_LOG_SOFTMAX. */
} lw_kind;

/** "mul_add" for LW_MUL_ADD, in static storage, or null if `op` is not an op. Ops are numbered from
 * 1 with no gaps, so counting up to the first null lists them all. */
LW_API const char *lw_op_name(lw_op op);
LW_API lw_kind lw_op_kind(lw_op op);
/** 1, 2 or 3, or 0 if `op` is not an op. */
LW_API size_t lw_op_operand_count(lw_op op);
/** The dtype that `op` gives for `count` operands of these dtypes, or LW_NO_DTYPE if it doesn't
 * take them. A quantised tensor counts as LW_F32. Pass LW_NO_DTYPE as `wanted` for the op's
 * default, which LW_CAST lacks. Any other `wanted` comes back if the op can give it, and otherwise
 * LW_NO_DTYPE. */
LW_API lw_dtype lw_op_result_dtype(lw_op op, const lw_dtype *operands, size_t count,
                                   lw_dtype wanted);

/* Options */

typedef enum lw_activation {
  LW_ACTIVATION_NONE = 0,
  LW_ACTIVATION_RELU = 1,
  LW_ACTIVATION_RELU6 = 2,
  LW_ACTIVATION_CLAMP = 3 /**< To the options' `low` and `high`. */
} lw_activation;

#define LW_MAX_PARTS 1024

/** Does one part of a call's `work`. */
typedef void lw_task(void *work, size_t part);

/** The caller's threads. The library starts none of its own. */
typedef struct lw_threads {
  /** Calls `task(work, part)` once for each `part` below `parts`, in any order and on any threads,
   * and returns when all have ended. A call may ask for few parts, or do without. */
  void (*run)(void *pool, size_t parts, lw_task *task, void *work);
  void *pool;   /**< Passed to `run`. */
  size_t parts; /**< The most parts to cut a call into, from 1 to LW_MAX_PARTS. */
} lw_threads;

/** Zero is every field's default, and a null pointer means all defaults. Initialise the whole
 * struct, as `lw_options options = {.skip_nan = true};` does. A function ignores the fields that
 * belong to other functions. */
typedef struct lw_options {
  /** Clamps in the same pass: in lw_matmul, and for LW_ADD to LW_SQUARED_DIFFERENCE. */
  lw_activation activation;
  bool skip_nan; /**< Reductions and quantiles leave NaN terms out. lw_topk ranks NaN last. */
  bool smallest; /**< lw_topk: the smallest values, not the largest. */
  /** The bounds of LW_ACTIVATION_CLAMP. A float dtype rounds them. For an integer dtype they must
   * be whole, and saturate to its range; an infinity means no bound. */
  double low, high;
  double ddof; /**< LW_VARIANCE and LW_STD divide by `n - ddof`. Finite and not negative. */
  /** Memory for a function that has a `_workspace_size` function beside it. It needs no alignment
   * and must not overlap an operand. */
  void *workspace;
  size_t workspace_size;
  union {
    uint64_t reserved[6]; /**< The same bytes, for programs that clear them by this name. */
    LW_ANONYMOUS struct {
      bool descending; /**< lw_sort and lw_argsort: largest first. */
      bool clamp;      /**< lw_take: limit each index to the axis, and count none from the end. */
      bool antialias;  /**< lw_resize: widen the filter along an axis that shrinks. */
      /** lw_matmul: fuse each multiply and add where the back end can. That is faster, but the bits
       * then depend on the back end. Thin and tiny products ignore it. */
      bool fma;
      uint8_t unused[44 - 2 * sizeof(void *)]; /**< Room for later options. Must be zero. */
      /** Null, or threads to share the work among. The result's bits don't depend on them. */
      const lw_threads *threads;
      /** Null, or where a call that fails says why. One that succeeds leaves it alone. So does one
       * that finds `unused` not zero, as this pointer may then be stray too. */
      lw_error *error;
    };
  };
} lw_options;

#undef LW_ANONYMOUS

/* Element-wise functions
 *
 * Inputs share one dtype and broadcast by NumPy's rules. `out` has the broadcast shape and the
 * result's dtype. It may be exactly an input: the same address, element size, shape and strides.
 * Any other overlap is LW_ERROR_OVERLAP. Slices of one row-major tensor that have equal strides and
 * share no element, such as its columns or channels, don't overlap. */

LW_API lw_status lw_unary(lw_op op, const lw_tensor *x, const lw_tensor *out,
                          const lw_options *options);
LW_API lw_status lw_binary(lw_op op, const lw_tensor *a, const lw_tensor *b, const lw_tensor *out,
                           const lw_options *options);
LW_API lw_status lw_ternary(lw_op op, const lw_tensor *a, const lw_tensor *b, const lw_tensor *c,
                            const lw_tensor *out, const lw_options *options);
/** Converts to `out`'s dtype: to a float by rounding to nearest even, to an integer by truncating
 * and saturating, with 0 for NaN. A quantised `x` is dequantised, and a quantised `out` quantises.
 */
LW_API lw_status lw_cast(const lw_tensor *x, const lw_tensor *out, const lw_options *options);

/* Reductions */

/** A set of axes, one bit each: `LW_AXIS(0) | LW_AXIS(2)`. 0 reduces nothing. */
typedef uint32_t lw_axes;
#define LW_AXIS(axis) ((lw_axes)1 << (axis))
#define LW_ALL_AXES ((lw_axes)0xffffffff)

/** `out` has `x`'s shape with the reduced axes either all dropped or all of length 1, and overlaps
 * no input. Floats keep their dtype, as integers do in LW_MIN and LW_MAX, and 64-bit integers in
 * LW_SUM, LW_PROD and LW_SUM_SQUARES. Other integer results are LW_F64. LW_ARGMIN and LW_ARGMAX
 * take one axis, or all for the row-major index, and write any integer dtype that is wide enough.
 *
 * For LW_SUM, LW_MEAN and LW_SUM_SQUARES, `out` may instead have a dtype that holds every value of
 * `x`'s: a float, for LW_MEAN. The arithmetic is then in that dtype, and integers wrap. */
LW_API lw_status lw_reduce(lw_op op, const lw_tensor *x, lw_axes axes, const lw_tensor *out,
                           const lw_options *options);
/** The sum of the broadcast product over `axes` of the broadcast shape. `out` is as for LW_SUM. */
LW_API lw_status lw_dot(const lw_tensor *a, const lw_tensor *b, lw_axes axes, const lw_tensor *out,
                        const lw_options *options);
/** Along `axis`, which counts from the end if negative. `out` is as for an element-wise function.
 */
LW_API lw_status lw_softmax(const lw_tensor *x, int axis, const lw_tensor *out,
                            const lw_options *options);
/** `x - max - log(sum(exp(x - max)))`, with the arguments of lw_softmax. */
LW_API lw_status lw_log_softmax(const lw_tensor *x, int axis, const lw_tensor *out,
                                const lw_options *options);
/** The k best along `axis`, best first: NaN before all unless `skip_nan` is set, and ties by lower
 * index. `values` and `indices` have `x`'s shape with k in place of the axis. `indices` is any
 * integer dtype that is wide enough. */
LW_API lw_status lw_topk(const lw_tensor *x, int axis, const lw_tensor *values,
                         const lw_tensor *indices, const lw_options *options);
/** The workspace that lw_topk needs: none up to k = 256, then 24 bytes a value. */
LW_API size_t lw_topk_workspace_size(size_t k);

/* The functions from here to the fused programs write every element of `out`, which overlaps no
 * input unless they say so. Where it has an input's dtype and quantisation, it may instead be
 * quantised if that is LW_F32. One that may need memory has a `_workspace_size` function with the
 * same arguments. That gives the bytes that the call needs in `options->workspace`, or 0 if it
 * needs none or is invalid. The size depends on neither the back end nor the tensors' data, which
 * may be null. */

/* Joining */

/** Copies `count` tensors end to end along `axis`. They and `out` share a dtype and quantisation.
 */
LW_API lw_status lw_concat(const lw_tensor *parts, size_t count, int axis, const lw_tensor *out,
                           const lw_options *options);
/** As lw_concat, for tensors of one shape, along a new axis that is `axis` of `out`. */
LW_API lw_status lw_stack(const lw_tensor *parts, size_t count, int axis, const lw_tensor *out,
                          const lw_options *options);

/* Look-ups, counts and scans */

/** The entries of `x` along `axis` at integer `indices`, whose shape replaces that axis in `out`. A
 * negative index counts from the end. */
LW_API lw_status lw_take(const lw_tensor *x, const lw_tensor *indices, int axis,
                         const lw_tensor *out, const lw_options *options);
/** Sets `*count` to the number of elements that aren't 0, and writes their row-major indices to the
 * start of `out`, an integer vector. With a null `out` it only counts. If `out` is too short, here
 * or in lw_compress, the status is LW_ERROR_SHAPE and `*count` is still set. */
LW_API lw_status lw_nonzero(const lw_tensor *mask, const lw_tensor *out, size_t *count,
                            const lw_options *options);
/** Sets `*count` to the number of elements of an LW_U8 vector that aren't 0, and writes those
 * entries of `x` along `axis` to the start of that axis of `out`, which may be longer. */
LW_API lw_status lw_compress(const lw_tensor *mask, const lw_tensor *x, int axis,
                             const lw_tensor *out, size_t *count, const lw_options *options);
/** How often each index of `out` occurs among the integer `keys`. With `weights` of shape [n] or
 * [n, d], `out` is their LW_F64 totals, of shape [length] or [length, d]; else pass null. */
LW_API lw_status lw_bincount(const lw_tensor *keys, const lw_tensor *weights, const lw_tensor *out,
                             const lw_options *options);
LW_API size_t lw_bincount_workspace_size(const lw_tensor *keys, const lw_tensor *weights,
                                         const lw_tensor *out, const lw_options *options);
/** Counts all of `x` in equal bins, one for each element of `counts`. `range` is the lowest and the
 * highest edge, or null for those of the finite values. `edges` is LW_F64 and one longer than
 * `counts`, or null. */
LW_API lw_status lw_histogram(const lw_tensor *x, const double *range, const lw_tensor *counts,
                              const lw_tensor *edges, const lw_options *options);
LW_API size_t lw_histogram_workspace_size(const lw_tensor *x, const double *range,
                                          const lw_tensor *counts, const lw_tensor *edges,
                                          const lw_options *options);
/** Running totals along `axis`. `out` has a dtype as for LW_SUM, and may be exactly `x`. */
LW_API lw_status lw_cumsum(const lw_tensor *x, int axis, const lw_tensor *out,
                           const lw_options *options);

/* Order. -0 is below +0, and NaN is last in both directions. */

/** Sorts along `axis`. `out` has `x`'s dtype and quantisation, and may be exactly `x`. */
LW_API lw_status lw_sort(const lw_tensor *x, int axis, const lw_tensor *out,
                         const lw_options *options);
LW_API size_t lw_sort_workspace_size(const lw_tensor *x, int axis, const lw_tensor *out,
                                     const lw_options *options);
/** The indices that sort along `axis`, with equal values in index order. `out` is any integer dtype
 * that is wide enough. */
LW_API lw_status lw_argsort(const lw_tensor *x, int axis, const lw_tensor *out,
                            const lw_options *options);
LW_API size_t lw_argsort_workspace_size(const lw_tensor *x, int axis, const lw_tensor *out,
                                        const lw_options *options);
/** Interpolates linearly between order statistics over `axes`: one axis, or all. `q` is LW_F64,
 * from 0 to 1, and of rank 0 or 1. `out` has `q`'s shape and then that of LW_MEAN, with its dtype.
 */
LW_API lw_status lw_quantile(const lw_tensor *x, const lw_tensor *q, lw_axes axes,
                             const lw_tensor *out, const lw_options *options);
LW_API size_t lw_quantile_workspace_size(const lw_tensor *x, const lw_tensor *q, lw_axes axes,
                                         const lw_tensor *out, const lw_options *options);
/** lw_quantile at 0.5. */
LW_API lw_status lw_median(const lw_tensor *x, lw_axes axes, const lw_tensor *out,
                           const lw_options *options);
LW_API size_t lw_median_workspace_size(const lw_tensor *x, lw_axes axes, const lw_tensor *out,
                                       const lw_options *options);

/* Matrices, filters and resizing */

/** The last two axes multiply, those before them broadcast, and an operand of rank 1 is a vector.
 * `out` has a dtype as for lw_dot. `bias` has that dtype and broadcasts against `out`, or is null.
 */
LW_API lw_status lw_matmul(const lw_tensor *a, const lw_tensor *b, const lw_tensor *bias,
                           const lw_tensor *out, const lw_options *options);
LW_API size_t lw_matmul_workspace_size(const lw_tensor *a, const lw_tensor *b,
                                       const lw_tensor *bias, const lw_tensor *out,
                                       const lw_options *options);

/** Which values of n elements and m taps to keep. */
typedef enum lw_mode {
  LW_MODE_FULL = 0, /**< All n + m - 1. */
  LW_MODE_SAME = 1, /**< n, from index (m - 1) / 2. */
  LW_MODE_VALID = 2 /**< Those that need nothing outside the elements. */
} lw_mode;

/** What lies outside `a b c`. */
typedef enum lw_edge {
  LW_EDGE_ZERO = 0,
  LW_EDGE_CLAMP = 1, /**< `a a | a b c | c c` */
  LW_EDGE_MIRROR = 2 /**< `c b | a b c | b a` */
} lw_edge;

/** Convolves `x` with `taps` of rank 1 or 2, along as many `axes`, in their order in `x`. It keeps
 * every `step`th value on each. Floats, and quantised tensors. */
LW_API lw_status lw_convolve(const lw_tensor *x, const lw_tensor *taps, lw_axes axes, lw_mode mode,
                             lw_edge edge, size_t step, const lw_tensor *out,
                             const lw_options *options);
LW_API size_t lw_convolve_workspace_size(const lw_tensor *x, const lw_tensor *taps, lw_axes axes,
                                         lw_mode mode, lw_edge edge, size_t step,
                                         const lw_tensor *out, const lw_options *options);

typedef enum lw_filter {
  LW_FILTER_LINEAR = 0,
  LW_FILTER_NEAREST = 1,
  LW_FILTER_CUBIC = 2
} lw_filter;

/** Resamples one or two `axes` of `x` to their lengths in `out`. Floats, and quantised tensors. */
LW_API lw_status lw_resize(const lw_tensor *x, lw_axes axes, lw_filter filter, const lw_tensor *out,
                           const lw_options *options);
LW_API size_t lw_resize_workspace_size(const lw_tensor *x, lw_axes axes, lw_filter filter,
                                       const lw_tensor *out, const lw_options *options);

/* Fourier transforms. Complex data is LW_F32 or LW_F64 with a last axis of 2: real, then imaginary.
 * A transform runs along the last axis before that one. */

#define LW_MAX_FFT_LENGTH ((size_t)1 << 24)

typedef enum lw_fft_kind {
  LW_FFT_COMPLEX = 0, /**< For lw_fft and lw_ifft. */
  LW_FFT_REAL = 1     /**< For lw_rfft and lw_irfft. */
} lw_fft_kind;

/** The constants for transforms of one kind, dtype and length. Transforms only read them, so any
 * number of threads and back ends may share them. */
typedef struct lw_fft_tables lw_fft_tables;

/** The bytes that lw_fft_make_tables needs, or 0 if an argument is invalid. */
LW_API size_t lw_fft_tables_size(lw_fft_kind kind, lw_dtype dtype, size_t length);
/** Makes tables that live in `memory`, which needs no alignment and must stay where it is. */
LW_API lw_status lw_fft_make_tables(lw_fft_kind kind, lw_dtype dtype, size_t length, void *memory,
                                    size_t size, const lw_fft_tables **tables);
/** The workspace for any transform with these tables, whatever its batch. It may be 0. */
LW_API size_t lw_fft_workspace_size(const lw_fft_tables *tables);

/** From [..., n, 2] to the same shape. `out` may be exactly `z`. */
LW_API lw_status lw_fft(const lw_fft_tables *tables, const lw_tensor *z, const lw_tensor *out,
                        const lw_options *options);
/** The inverse of lw_fft, which divides by n. */
LW_API lw_status lw_ifft(const lw_fft_tables *tables, const lw_tensor *z, const lw_tensor *out,
                         const lw_options *options);
/** From [..., n] to [..., n / 2 + 1, 2]. `window` multiplies each row first, or is null. */
LW_API lw_status lw_rfft(const lw_fft_tables *tables, const lw_tensor *x, const lw_tensor *window,
                         const lw_tensor *out, const lw_options *options);
/** From [..., n / 2 + 1, 2] to [..., n]. */
LW_API lw_status lw_irfft(const lw_fft_tables *tables, const lw_tensor *z, const lw_tensor *out,
                          const lw_options *options);

/* Fused programs: many steps with no full-size temporary, and the bits that separate calls give.
 *
 * Every reduction and softmax in a program works on one shape, along the same axes. A reduction's
 * value keeps those axes, with length 1, so later steps may broadcast it back over its slices. */

#define LW_MAX_INPUTS 1024
#define LW_MAX_STEPS 1024
#define LW_MAX_RESULTS 32

/** Names the value of step `index`. Input `index` is named by the plain number. */
#define LW_STEP(index) (LW_MAX_INPUTS + (index))

/** Each must be zero for an op that doesn't take it, or the status is LW_ERROR_OPTION. */
typedef struct lw_step_options {
  /** The result's dtype: for LW_SUM, LW_MEAN, LW_SUM_SQUARES and LW_DOT, as `out`'s chooses it in
   * lw_reduce; for LW_ARGMIN and LW_ARGMAX, the integer that later steps see in place of LW_I64. */
  lw_dtype dtype;
  float ddof;        /**< For LW_VARIANCE and LW_STD. */
  uint32_t reserved; /**< Room for a later option. Must be zero. */
} lw_step_options;

typedef struct lw_step {
  lw_op op;
  int32_t operands[3]; /**< Inputs or earlier steps. Spare ones are ignored. */
  lw_dtype dtype;      /**< What LW_CAST converts to. */
  lw_axes axes;        /**< A reduction's axes, or the one axis of a softmax. */
  bool skip_nan;       /**< A reduction leaves NaN terms out. */
  union {
    uint32_t reserved[3]; /**< The same bytes, for programs that clear them by this name. */
    lw_step_options options;
  };
} lw_step;

typedef struct lw_program {
  size_t input_count;
  const lw_step *steps;
  size_t step_count;
  /** The value for each output. It has the program's shape, or comes from a reduction and has the
   * reduced shape, or is an input of rank 0, which fills an output of the program's shape. */
  const int32_t *results;
  size_t result_count;
} lw_program;

/** The workspace that lw_run and lw_prepare need for `program`, whatever its operands. 0 if it is
 * null or past a limit. A workspace needs no alignment and must not overlap an operand. */
LW_API size_t lw_program_workspace_size(const lw_program *program);

/** Runs `program` on arrays of `input_count` inputs and `result_count` outputs. */
LW_API lw_status lw_run(const lw_program *program, const lw_tensor *inputs,
                        const lw_tensor *outputs, void *workspace, size_t workspace_size);
/** Checks what lw_run would, and fills in `*error`, even with LW_OK. It runs nothing,
 * but does overwrite the workspace. */
LW_API lw_status lw_explain(const lw_program *program, const lw_tensor *inputs,
                            const lw_tensor *outputs, void *workspace, size_t workspace_size,
                            lw_error *error);

/** A checked and planned call. It lives in its workspace and keeps the back end it was made on. */
typedef struct lw_plan lw_plan;

/** Does all of lw_run but the running. The program and the tensor structs need not outlive this
 * call; the workspace and the tensors' data must. A tensor's data may be null, if lw_bind will give
 * it some. */
LW_API lw_status lw_prepare(const lw_program *program, const lw_tensor *inputs,
                            const lw_tensor *outputs, void *workspace, size_t workspace_size,
                            lw_plan **plan);
/** Points a plan at any other tensors that its program takes. It checks them as lw_run would, and
 * after an error the plan is as it was. New addresses, and fewer rows or frames, need no planning.
 * Where it must, it plans again in the same workspace: docs/c-api.md says when. */
LW_API lw_status lw_bind(lw_plan *plan, const lw_tensor *inputs, const lw_tensor *outputs,
                         const lw_options *options);
/** Runs a plan on its tensors' current contents. One thread at a time may run or bind a given plan.
 */
LW_API lw_status lw_execute(lw_plan *plan);
/** The same, in parts on `options->threads`. The bits are the same for any count of parts. */
LW_API lw_status lw_execute_with(lw_plan *plan, const lw_options *options);
/** What `options->workspace` must hold for those threads, however the plan is bound. It is apart
 * from the plan's own. 0 if it needs none, or if the arguments are wrong. */
LW_API size_t lw_execute_workspace_size(const lw_plan *plan, const lw_options *options);

/* Building a program, with no indices to count.
 *
 * No call here needs checking. A builder keeps its first mistake and ignores all later calls; then
 * lw_run and lw_prepare return that mistake's status, and lw_explain gives its words. Dtypes,
 * shapes and axes are checked only by those three. Their errors number the inputs, constants among
 * them, and the steps in the order of the calls. One thread at a time may add to a builder. */

/** The first three arguments of lw_run, for what has been built so far. Adding to the builder may
 * move the arrays. Once the program is known to be valid, their tensors may be replaced, to run it
 * on other data. */
typedef struct lw_builder {
  lw_program program;
  lw_tensor *inputs;  /**< The inputs and the constants, in the order in which they were added. */
  lw_tensor *outputs; /**< In the order in which they were added. */
} lw_builder;

/** An input, a constant or a step's result, to pass to later calls on the same builder. */
typedef struct lw_value {
  const lw_builder *builder;
  int32_t name; /**< An index into `inputs`, or LW_STEP(i) for step i. */
} lw_value;

/** Storage that is enough for this many calls after lw_build_begin. */
#define LW_BUILDER_SIZE(calls) (512 + 160 * (size_t)(calls))

/** Starts an empty builder in `storage`, which needs no alignment. The constants live there too, so
 * it must stay where it is for as long as a plan uses them. Never null: storage that is null or too
 * small is a mistake like any other. */
LW_API lw_builder *lw_build_begin(void *storage, size_t size);
LW_API lw_value lw_build_input(lw_builder *builder, lw_tensor tensor);
/** An input of rank 0. A float dtype rounds `value`, and an integer dtype must hold it exactly. */
LW_API lw_value lw_build_constant(lw_builder *builder, lw_dtype dtype, double value);
LW_API lw_value lw_build_unary(lw_builder *builder, lw_op op, lw_value x);
LW_API lw_value lw_build_binary(lw_builder *builder, lw_op op, lw_value a, lw_value b);
LW_API lw_value lw_build_ternary(lw_builder *builder, lw_op op, lw_value a, lw_value b, lw_value c);
LW_API lw_value lw_build_cast(lw_builder *builder, lw_value x, lw_dtype dtype);
LW_API lw_value lw_build_reduce(lw_builder *builder, lw_op op, lw_value x, lw_axes axes);
/** Any step, such as LW_DOT, a softmax, or a reduction with options. The `count` values take the
 * place of `step.operands`. */
LW_API lw_value lw_build_step(lw_builder *builder, lw_step step, const lw_value *operands,
                              size_t count);
/** Makes `value` a result of the program, which is written to `tensor`. */
LW_API void lw_build_output(lw_builder *builder, lw_value value, lw_tensor tensor);

/* Back ends */

/** The name of the back end in use: at first, the best that this machine can run. */
LW_API const char *lw_backend(void);
/** The back ends that this machine can run, best first, from index 0. Null past the last. */
LW_API const char *lw_available_backend(size_t index);
/** Makes later calls, on every thread, use the back end of this name. */
LW_API lw_status lw_set_backend(const char *name);

#ifdef __cplusplus
}
#endif

#endif
