/* The overrides for x86, where f32x4.min and max are long sequences and pmin and pmax are one
 * instruction each. The portable minimum and maximum are built on the latter. */
#include "wasmsimd/primitives.h"

#include "kernels/table.h"

extern const backend lw__wasmsimd_arm;

// clang-format off
const backend lw__wasmsimd_x86 = {
    BACKEND("wasmsimd-x86", &lw__wasmsimd_arm, NULL),
    EACH_FULL(MAP_ENTRY, MINIMUM, minimum)
    EACH_FULL(MAP_ENTRY, MAXIMUM, maximum)
    EACH_FULL(MAP_ENTRY, CLAMP, clamp)
    FLOAT_RELU_KERNELS
    FLOAT_EXTREME_KERNELS
};
// clang-format on
