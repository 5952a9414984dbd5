#include "backend.h"

extern const backend lw__scalar, lw__neon;

/* Every AArch64 CPU has NEON. */
size_t lw__detect_backends(const backend *found[MAX_BACKENDS]) {
  found[0] = &lw__neon;
  found[1] = &lw__scalar;
  return 2;
}
