#include "target.h"

#if HAS_SCALAR
#include "scalar/primitives.h"

#include "kernels/table.h"

#ifdef __wasm__
#define NAME "wasm"
#else
#define NAME "scalar"
#endif

const backend lw__scalar = {BACKEND(NAME, &lw__scalar, NULL), ALL_KERNELS};
#endif
