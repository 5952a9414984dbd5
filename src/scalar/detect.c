/* Detection for WebAssembly without SIMD. */
#include "backend.h"

extern const backend lw__scalar;

size_t lw__detect_backends(const backend *found[MAX_BACKENDS]) {
  found[0] = &lw__scalar;
  return 1;
}
