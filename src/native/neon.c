#include "target.h"

#if HAS_NEON
#include "native/neon.h"

#include "kernels/table.h"

const backend lw__neon = {BACKEND("neon", &lw__neon, shuffles), ALL_KERNELS};
#endif
