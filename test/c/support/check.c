#include "support/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void (*describe_test)(void);
void (*describe_call)(void);

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("FAILED: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  if (describe_call) {
    describe_call();
  }
  if (describe_test) {
    describe_test();
  }
  exit(EXIT_FAILURE);
}

void check_status(lw_status actual, lw_status expected, const char *file, int line) {
  if (actual != expected) {
    fail("%s:%d: expected status %d (%s), got %d (%s)", file, line, expected,
         lw_status_message(expected), actual, lw_status_message(actual));
  }
}
