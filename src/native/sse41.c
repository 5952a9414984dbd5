#include "target.h"

#if HAS_SSE41
#include "native/sse41.h"

#include "kernels/table.h"

const backend lw__sse41 = {BACKEND("sse4.1", &lw__sse41, shuffles), ALL_KERNELS};
#endif
