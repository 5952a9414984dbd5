/* What the compiler's macros say of the target: whether it can give the library's bits, and which
 * back ends it gets. The build compiles every back end's files, and the others come out empty. */
#ifndef LW_TARGET_H
#define LW_TARGET_H

#if defined(__x86_64__) || defined(__i386__)
#define IS_X86 1
#else
#define IS_X86 0
#endif

/* What serves only native back ends tests this, and so stays out of the download. */
#ifdef __wasm__
#define IS_NATIVE 0
#else
#define IS_NATIVE 1
#endif

#if !defined(__GNUC__) && !defined(__clang__)
#error "Lanewise needs the vector types of GCC or Clang. Build it with one of those."
#elif !defined(__clang__) && __GNUC__ < 10
#error "Lanewise needs GCC 10 or later, or Clang."
#elif __SIZEOF_INT__ < 4 || __SIZEOF_POINTER__ < 4 || __DBL_MANT_DIG__ != 53
#error "Lanewise needs a target with 32-bit int, 32-bit or 64-bit pointers, and 64-bit double."
#elif defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) ||           \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "Fast maths would make Lanewise's results wrong. Put -fno-fast-math after the other flags."
#elif IS_X86 && (!defined(__SSE2_MATH__) || __FLT_EVAL_METHOD__ < 0)
#error "The x87's extra precision would make Lanewise's results wrong. Add -msse2 -mfpmath=sse."
#elif __FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16 /* The latter is about _Float16. */
#error                                                                                             \
    "Excess precision would make Lanewise's results wrong. Add -msoft-float, or on s390 -std=gnu11."
#elif defined(__arm__) && defined(__ARM_NEON) && defined(__clang__)
#error "32-bit NEON flushes subnormals, which would change Lanewise's results. Add -mfpu=vfpv3."
#endif

_Static_assert(sizeof 0.1 == sizeof(double), "Build Lanewise without -fsingle-precision-constant.");

#ifndef LW_OMIT_SCALAR
#define HAS_SCALAR 1
#else
#define HAS_SCALAR 0
#endif

#if IS_X86 && !defined(LW_OMIT_SSE41)
#define HAS_SSE41 1
#else
#define HAS_SSE41 0
#endif

#if HAS_SSE41 && !defined(LW_OMIT_AVX)
#define HAS_AVX 1
#else
#define HAS_AVX 0
#endif

#if IS_X86 && !defined(LW_OMIT_AVX2)
#define HAS_AVX2 1
#else
#define HAS_AVX2 0
#endif

#if IS_X86 && !defined(LW_OMIT_AVX512)
#define HAS_AVX512 1
#else
#define HAS_AVX512 0
#endif

/* Vector kernels see a lane as narrower ones, with the low bits first. */
#if defined(__AARCH64EL__) && defined(__ARM_NEON) && !defined(LW_OMIT_NEON)
#define HAS_NEON 1
#else
#define HAS_NEON 0
#endif

/* The other arguments if `has` is 1, and nothing if it is 0. */
#define ONLY_IF(has, ...) ONLY_IF_DIGIT(has, __VA_ARGS__)
#define ONLY_IF_DIGIT(digit, ...) ONLY_IF_##digit(__VA_ARGS__)
#define ONLY_IF_0(...)
#define ONLY_IF_1(...) __VA_ARGS__

/* The instruction sets for which an algorithm's kernels are compiled. A back end's primitives name
 * one as ISA. */
#ifdef __wasm__
#define EACH_ISA(X, argument) X(wasm, argument)
#else
#define EACH_ISA(X, argument)                                                                      \
  ONLY_IF(HAS_SCALAR, X(scalar, argument))                                                         \
  ONLY_IF(HAS_SSE41, X(sse41, argument))                                                           \
  ONLY_IF(HAS_AVX2, X(avx2, argument))                                                             \
  ONLY_IF(HAS_AVX512, X(avx512, argument))                                                         \
  ONLY_IF(HAS_NEON, X(neon, argument))
#endif

#endif
