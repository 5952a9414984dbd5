#include "support/runner.h"
#include "support/verify.h"

#include <stdio.h>
#include <string.h>

#if defined(__x86_64__) || defined(__i386__)
#define ON_X86
static const char *const names[] = {"avx512", "avx2", "avx", "sse4.1", "scalar"};
#elif defined(__AARCH64EL__)
static const char *const names[] = {"neon", "scalar"};
#elif defined(TEST_WASM_SIMD)
static const char *const names[] = {"wasmsimd-x86", "wasmsimd-arm"};
#elif defined(__wasm__)
static const char *const names[] = {"wasm"};
#else
static const char *const names[] = {"scalar"};
#endif

/* The compiler's run-time library is a second opinion on the CPU. */
static size_t first_supported(void) {
#ifdef ON_X86
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    return 0;
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return 1;
  }
  if (__builtin_cpu_supports("avx")) {
    return 2;
  }
  return __builtin_cpu_supports("sse4.1") ? 3 : 4;
#else
  return 0;
#endif
}

/* TEST_OMITTED has a space on each side of each name. */
static bool is_omitted(const char *name) {
  char word[32];
  snprintf(word, sizeof word, " %s ", name);
  return strstr(TEST_OMITTED, word);
}

TEST(the_best_back_end_is_in_use_at_first) {
  CHECK(strcmp(lw_backend(), lw_available_backend(0)) == 0);
  const char *expected = setting("--best", lw_backend());
  if (strcmp(lw_backend(), expected) != 0) {
    fail("the back end is %s, not %s", lw_backend(), expected);
  }
}

TEST(exactly_the_back_ends_that_were_built_and_that_the_cpu_can_run_may_be_set) {
  size_t listed = 0;
  for (size_t at = 0; at < COUNT_OF(names); at++) {
    const bool offered = at >= first_supported() && !is_omitted(names[at]);
    CHECK_STATUS(lw_set_backend(names[at]), offered ? LW_OK : LW_ERROR_BACKEND);
    CHECK((strcmp(lw_backend(), names[at]) == 0) == offered);
    if (offered) {
      const char *name = lw_available_backend(listed++);
      CHECK(name);
#ifndef __wasm__ /* There the order depends on the host's CPU. */
      CHECK(strcmp(name, names[at]) == 0);
#endif
    }
  }
  CHECK(listed > 0 && !lw_available_backend(listed) && !lw_available_backend(SIZE_MAX));
}

TEST(an_unknown_name_leaves_the_back_end_as_it_was) {
  const char *before = lw_backend();
  static const char *const unknown[] = {"", "av", "avx22", "SCALAR", "wasmsimd"};
  for (size_t at = 0; at < COUNT_OF(unknown); at++) {
    CHECK_STATUS(lw_set_backend(unknown[at]), LW_ERROR_BACKEND);
    CHECK(strcmp(lw_backend(), before) == 0);
  }
}
