/* AVX has 256-bit floats but only 128-bit integers, so it takes over the kernels that are all float
 * arithmetic and leaves the rest to SSE4.1. */
#include "target.h"

#if HAS_AVX
#define ISA sse41
#include "native/avx.h"

#include "kernels/table.h"

extern const backend lw__sse41;

#define FLOATS(code, name) EACH_FULL(MAP_ENTRY, code, name)

// clang-format off
const backend lw__avx = {
    BACKEND("avx", &lw__sse41, NULL),
    FLOATS(ADD, add) FLOATS(SUB, sub) FLOATS(MUL, mul) FLOATS(DIV, div) FLOATS(MUL_ADD, mul_add)
    FLOATS(SQUARE, square) FLOATS(SQUARED_DIFFERENCE, squared_difference)
    FLOATS(MINIMUM, minimum) FLOATS(MAXIMUM, maximum) FLOATS(CLAMP, clamp)
    FLOATS(ABS, abs) FLOATS(NEG, neg)
    FLOATS(SQRT, sqrt) FLOATS(RSQRT, rsqrt) FLOATS(RECIPROCAL, reciprocal)
    FLOATS(FLOOR, floor) FLOATS(CEIL, ceil) FLOATS(TRUNC, trunc) FLOATS(ROUND_EVEN, round_even)
    FLOAT_RELU_KERNELS
    FLOAT_SUM_KERNELS
    FLOAT_EXTREME_KERNELS
};
// clang-format on
#endif
