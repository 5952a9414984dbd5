/* AVX has 256-bit floats but only 128-bit integers, so it takes over the kernels that are all float
 * arithmetic and leaves the rest to SSE4.1. */
#include "native/avx.h"

#include "kernels/table.h"

extern const backend lw__sse41;

#define FLOAT_ONLY(code, name, form, types, unrolling) FLOAT_ONLY_##unrolling(code, name, form, types)
#define FLOAT_ONLY_HEAVY(...)
#define FLOAT_ONLY_LIGHT(code, name, form, types) FLOAT_ONLY_##form(code, name, types)
#define FLOAT_ONLY_unary(code, name, types) EACH_##types(IF_FLOAT, code, name)
#define FLOAT_ONLY_binary FLOAT_ONLY_unary
#define FLOAT_ONLY_ternary FLOAT_ONLY_unary
#define FLOAT_ONLY_test(...)
#define FLOAT_ONLY_compare(...)
#define FLOAT_ONLY_choose(...)
#define FLOAT_ONLY_widen(...)
#define FLOAT_ONLY_accumulate(...)
#define IF_FLOAT(DTYPE, t, code, name)                                                             \
  .map[KERNEL_##code][LW_##DTYPE] = KIND_##t == 'f' ? name##_##t##_kernel : NULL,

const backend lw__avx = {BACKEND("avx", &lw__sse41, NULL),
                         ELEMENTWISE_OPS(FLOAT_ONLY) FLOAT_SUM_KERNELS FLOAT_EXTREME_KERNELS};
