/* Stands in for CPU detection. It offers the AVX-512 table, which for this test is compiled without
 * AVX-512 instructions, so that any CPU can check the 64-byte kernels. */
#include "backend.h"

extern const backend lw__avx512;

size_t lw__detect_backends(const backend *found[MAX_BACKENDS]) {
  found[0] = &lw__avx512;
  return 1;
}
