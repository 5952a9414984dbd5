/* How a test fails. The first failure ends the process, so that its report is the last thing shown.
 */
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include "lanewise.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define CHECK(condition)                                                                           \
  ((condition) ? (void)0 : fail("%s:%d: %s is false", __FILE__, __LINE__, #condition))
#define CHECK_STATUS(call, expected) check_status(call, expected, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK_STATUS(call, LW_OK)

/* To MinGW's GCC, plain `printf` is the dialect of Microsoft's old library, which has no %zu. */
#ifdef __clang__
#define PRINTF printf
#else
#define PRINTF gnu_printf
#endif

_Noreturn void fail(const char *format, ...) __attribute__((format(PRINTF, 1, 2)));
void check_status(lw_status actual, lw_status expected, const char *file, int line);

/* A failure calls each of these that is set, to say what was running. */
extern void (*describe_test)(void);
extern void (*describe_call)(void);

#endif
