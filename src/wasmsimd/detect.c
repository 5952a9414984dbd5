#include "backend.h"

extern const backend lw__wasmsimd_arm, lw__wasmsimd_x86;

/* The NaN that x86 makes has its sign bit set, and Arm's does not. A wrong guess costs speed only.
 */
static bool runs_on_x86(void) {
  volatile float infinity = __builtin_inff();
  return __builtin_signbit(infinity - infinity);
}

size_t lw__detect_backends(const backend *found[MAX_BACKENDS]) {
  const bool x86 = runs_on_x86();
  found[0] = x86 ? &lw__wasmsimd_x86 : &lw__wasmsimd_arm;
  found[1] = x86 ? &lw__wasmsimd_arm : &lw__wasmsimd_x86;
  return 2;
}
