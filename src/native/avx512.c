#include "target.h"

#if HAS_AVX512
#include "native/avx512.h"

#include "kernels/table.h"

const backend lw__avx512 = {BACKEND("avx512", &lw__avx512, shuffles), ALL_KERNELS};
#endif
