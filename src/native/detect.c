#include "backend.h"

/* A library must have one back end that runs wherever the rest of its code does. */
#if !(HAS_SCALAR || HAS_NEON || (HAS_SSE41 && defined(__SSE4_1__)) ||                              \
      (HAS_AVX2 && defined(__AVX2__) && defined(__FMA__) && defined(__F16C__)) ||                  \
      (HAS_AVX512 && defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)))
#error "Some CPUs of this target would have no back end. Keep scalar, or raise -march."
#endif

/* Each has all that the one before it has. */
typedef enum cpu_level { UNKNOWN, ANY_CPU, SSE41, AVX, AVX2, AVX512 } cpu_level;

#if IS_X86
#include <cpuid.h>
#include <stdatomic.h>

/* The register state that the operating system saves, as XCR0 bits. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static unsigned saved_state(void) {
  unsigned low;
  unsigned high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

static cpu_level ask_cpu(void) {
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
  return (cpu_level)(ANY_CPU + sse41 + avx + avx2 + avx512);
}

/* CPUID traps in a virtual machine. Threads that race here store the same level. */
static cpu_level level_of_cpu(void) {
  static _Atomic(cpu_level) known;
  cpu_level level = atomic_load_explicit(&known, memory_order_relaxed);
  if (level == UNKNOWN) {
    level = ask_cpu();
    atomic_store_explicit(&known, level, memory_order_relaxed);
  }
  return level;
}
#else
static cpu_level level_of_cpu(void) { return ANY_CPU; }
#endif

extern const backend lw__avx512, lw__avx2, lw__avx, lw__sse41, lw__neon, lw__scalar;

static const struct {
  const backend *table;
  cpu_level needs;
} BEST_FIRST[] = {
    // clang-format off
    ONLY_IF(HAS_AVX512, {&lw__avx512, AVX512},)
    ONLY_IF(HAS_AVX2,   {&lw__avx2,   AVX2},)
    ONLY_IF(HAS_AVX,    {&lw__avx,    AVX},)
    ONLY_IF(HAS_SSE41,  {&lw__sse41,  SSE41},)
    ONLY_IF(HAS_NEON,   {&lw__neon,   ANY_CPU},)
    ONLY_IF(HAS_SCALAR, {&lw__scalar, ANY_CPU},)
    // clang-format on
};

size_t lw__detect_backends(const backend *found[MAX_BACKENDS]) {
  const size_t last = sizeof BEST_FIRST / sizeof *BEST_FIRST - 1;
  const cpu_level level = level_of_cpu();
  size_t count = 0;
  for (size_t at = 0; at <= last; at++) {
    if (at == last || BEST_FIRST[at].needs <= level) {
      found[count++] = BEST_FIRST[at].table;
    }
  }
  return count;
}
