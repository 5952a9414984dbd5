#include "backend.h"

#include <cpuid.h>
#include <stdatomic.h>

extern const backend lw__scalar, lw__sse41, lw__avx, lw__avx2, lw__avx512;

/* The register state that the operating system saves, as XCR0 bits. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static unsigned saved_state(void) {
  unsigned low;
  unsigned high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

/* Each back end needs all that the one below it does, so a count says which can run. */
static size_t count_usable(void) {
  unsigned unused;
  unsigned basic = 0;
  unsigned extended = 0;
  __get_cpuid(1, &unused, &unused, &basic, &unused);
  __get_cpuid_count(7, 0, &unused, &extended, &unused, &unused);
  const unsigned saved = has_all(basic, bit_OSXSAVE) ? saved_state() : 0;

  const bool sse41 = has_all(basic, bit_SSSE3 | bit_SSE4_1);
  const bool avx = sse41 && has_all(basic, bit_AVX) && has_all(saved, SAVES_YMM);
  const bool avx2 = avx && has_all(basic, bit_FMA | bit_F16C) && has_all(extended, bit_AVX2);
  const bool avx512 = avx2 && has_all(saved, SAVES_ZMM) &&
                      has_all(extended, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL);
  return (size_t)1 + sse41 + avx + avx2 + avx512;
}

size_t lw__detect_backends(const backend *found[MAX_BACKENDS]) {
  static const backend *const worst_first[] = {&lw__scalar, &lw__sse41, &lw__avx, &lw__avx2,
                                               &lw__avx512};
  /* CPUID traps in a virtual machine. Threads that race here store the same count. */
  static atomic_size_t usable;
  size_t count = atomic_load_explicit(&usable, memory_order_relaxed);
  if (count == 0) {
    count = count_usable();
    atomic_store_explicit(&usable, count, memory_order_relaxed);
  }
  for (size_t index = 0; index < count; index++) {
    found[index] = worst_first[count - 1 - index];
  }
  return count;
}
