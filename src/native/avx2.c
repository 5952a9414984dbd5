#include "target.h"

#if HAS_AVX2
#include "native/avx2.h"

#include "kernels/table.h"

const backend lw__avx2 = {BACKEND("avx2", &lw__avx2, shuffles), ALL_KERNELS};
#endif
