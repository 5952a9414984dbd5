/* Defines tests. The tests of `name_test.c` make up the suite `name`. */
#ifndef TEST_RUNNER_H
#define TEST_RUNNER_H

#include "support/check.h"

typedef struct test {
  const char *name, *file;
  int line;
  void (*run)(void);
  bool opt_in;
  struct test *next;
} test;

void register_test(test *entry);

#define DEFINE_TEST(name, opt_in)                                                                  \
  static void name(void);                                                                          \
  __attribute__((constructor)) static void register_##name(void) {                                 \
    static test entry = {#name, __FILE__, __LINE__, name, opt_in, NULL};                           \
    register_test(&entry);                                                                         \
  }                                                                                                \
  static void name(void)

#define TEST(name) DEFINE_TEST(name, false)
/* Runs only when the command line gives its own name. */
#define OPT_IN_TEST(name) DEFINE_TEST(name, true)

/* The value of `--name=value` on the command line, or `fallback`. */
const char *setting(const char *name, const char *fallback);

/* Emulators and sanitizers run a share of the cases, which `--effort=PERCENT` sets. */
size_t scaled_by_effort(size_t cases);
bool within_effort(void);

#endif
