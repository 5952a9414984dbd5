/* The vector types, and the names that templates use. A back end defines VECTOR_BYTES first: the
 * size of its registers, or 0 for one lane of any type. */
#ifndef LW_PRIMITIVES_TYPES_H
#define LW_PRIMITIVES_TYPES_H

#include "bytes.h"
#include "target.h"

#include <stdbool.h>

/* Kernels are put together by inlining, even in a build for size. With no optimisation, each
 * inlined copy would keep stack of its own. */
#ifdef __OPTIMIZE__
#undef INLINE
#define INLINE static inline __attribute__((always_inline, unused))
#endif

typedef float f32;
typedef double f64;
typedef int8_t i8;
typedef uint8_t u8;
typedef int16_t i16;
typedef uint16_t u16;
typedef int32_t i32;
typedef uint32_t u32;
typedef int64_t i64;
typedef uint64_t u64;
typedef uint16_t f16;

#define LANES_OF(type) (VECTOR_BYTES ? VECTOR_BYTES / sizeof(type) : 1)
/* A vector of `type` with as many lanes as a register of `like` has. */
#define VECTOR_LIKE(type, like) type __attribute__((vector_size(LANES_OF(like) * sizeof(type))))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define DECLARE_VECTOR(t, signed_type, unsigned_type)                                              \
  typedef VECTOR_LIKE(t, t) v##t;                                                                  \
  typedef VECTOR_LIKE(signed_type, t) mask_##t;                                                    \
  typedef VECTOR_LIKE(unsigned_type, t) bits_##t;                                                  \
  typedef unsigned_type unsigned_##t;                                                              \
  typedef v##t unaligned_##t __attribute__((aligned(1), may_alias));                               \
  INLINE v##t load_##t(const void *from) { return *(const unaligned_##t *)from; }                  \
  INLINE void store_##t(void *to, v##t x) { *(unaligned_##t *)to = x; }                            \
  INLINE v##t splat_##t(t x) { return x - (v##t){0}; /* Unlike adding 0, this keeps -0. */ }
// NOLINTEND(bugprone-macro-parentheses)

DECLARE_VECTOR(f32, i32, u32)
DECLARE_VECTOR(f64, i64, u64)
DECLARE_VECTOR(i8, i8, u8)
DECLARE_VECTOR(u8, i8, u8)
DECLARE_VECTOR(i16, i16, u16)
DECLARE_VECTOR(u16, i16, u16)
DECLARE_VECTOR(i32, i32, u32)
DECLARE_VECTOR(u32, i32, u32)
DECLARE_VECTOR(i64, i64, u64)
DECLARE_VECTOR(u64, i64, u64)

/* A constant vector for a loop's common path, and one with x in every lane. V8 builds a vector
 * literal anew at each use, with three or more instructions, where a load is one and takes no
 * arithmetic unit. */
#if defined(__wasm__) && VECTOR_BYTES
#define STORED(type, ...)                                                                          \
  __extension__({                                                                                  \
    static const volatile type stored = __VA_ARGS__;                                               \
    stored;                                                                                        \
  })
#define LITERAL(t, x) STORED(v##t, (t)(x) - (v##t){0})
#else
#define LITERAL(t, x) splat_##t(x)
#endif

/* A template is a header that is included once for each element type T. */
#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)
#define N(name) PASTE(name##_, T) /* N(add) is add_f32, add_u8 and so on. */
#define V PASTE(v, T)
#define MASK N(mask)         /* What comparing two V gives: all ones or all zeros in each lane. */
#define BITS N(bits)         /* V seen as unsigned integers. */
#define UNSIGNED N(unsigned) /* One lane of BITS. */
#define LANES LANES_OF(T)
#define SIZE N(SIZE)
#define WIDTH (8 * SIZE)
#define IS_FLOAT (N(KIND) == 'f')
#define IS_SIGNED (N(KIND) == 'i')
#define LOWEST N(LOWEST)
#define HIGHEST N(HIGHEST)
#define WIDE_T N(WIDER) /* The integer of twice the width. */
#define WIDE PASTE(v, WIDE_T)
#define WIDE_N(name) PASTE(name##_, WIDE_T)

// clang-format off
#define SIZE_f32 4
#define SIZE_f64 8
#define SIZE_i8  1
#define SIZE_u8  1
#define SIZE_i16 2
#define SIZE_u16 2
#define SIZE_i32 4
#define SIZE_u32 4
#define SIZE_i64 8
#define SIZE_u64 8

#define KIND_f32 'f'
#define KIND_f64 'f'
#define KIND_i8  'i'
#define KIND_u8  'u'
#define KIND_i16 'i'
#define KIND_u16 'u'
#define KIND_i32 'i'
#define KIND_u32 'u'
#define KIND_i64 'i'
#define KIND_u64 'u'

#define LOWEST_f32 (-__builtin_inff())
#define LOWEST_f64 (-__builtin_inf())
#define LOWEST_i8  ((i8)INT8_MIN)
#define LOWEST_u8  ((u8)0)
#define LOWEST_i16 ((i16)INT16_MIN)
#define LOWEST_u16 ((u16)0)
#define LOWEST_i32 ((i32)INT32_MIN)
#define LOWEST_u32 ((u32)0)
#define LOWEST_i64 ((i64)INT64_MIN)
#define LOWEST_u64 ((u64)0)

#define HIGHEST_f32 __builtin_inff()
#define HIGHEST_f64 __builtin_inf()
#define HIGHEST_i8  ((i8)INT8_MAX)
#define HIGHEST_u8  ((u8)UINT8_MAX)
#define HIGHEST_i16 ((i16)INT16_MAX)
#define HIGHEST_u16 ((u16)UINT16_MAX)
#define HIGHEST_i32 ((i32)INT32_MAX)
#define HIGHEST_u32 ((u32)UINT32_MAX)
#define HIGHEST_i64 ((i64)INT64_MAX)
#define HIGHEST_u64 ((u64)UINT64_MAX)

#define WIDER_i8  i16
#define WIDER_u8  u16
#define WIDER_i16 i32
#define WIDER_u16 u32
#define WIDER_i32 i64
#define WIDER_u32 u64
// clang-format on

/* From this magnitude up, every float is a whole number. */
#define FIRST_WHOLE N(FIRST_WHOLE)
#define FIRST_WHOLE_f32 0x1p23F
#define FIRST_WHOLE_f64 0x1p52

/* Before a loop with a small constant bound, so that its arrays of vectors stay in registers. */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#define NOT_UNROLLED _Pragma("clang loop unroll(disable)")
#else
#define UNROLLED _Pragma("GCC unroll 64")
#define NOT_UNROLLED _Pragma("GCC unroll 1")
#endif

/* Defines a primitive as one intrinsic, whose operands have the type `native`. */
#define INTRINSIC_1(name, t, native, call)                                                         \
  INLINE v##t name##_##t(v##t x) { return (v##t)call((native)x); }
#define INTRINSIC_2(name, t, native, call)                                                         \
  INLINE v##t name##_##t(v##t a, v##t b) { return (v##t)call((native)a, (native)b); }

#endif
