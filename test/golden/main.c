/* What test/js/golden.test.js calls, and the harness's failures as its exceptions. */
#include "support/check.h"
#include "support/golden.h"
#include "support/operations.h"

#include <stdarg.h>
#include <stdio.h>

#define EXPORT(name) __attribute__((export_name(name)))

void report_hash(const char *name, uint64_t hash);
_Noreturn void report_failure(const char *message);

EXPORT("reportHashes") void report_hashes(void) { each_golden_hash(report_hash); }

EXPORT("opName") const char *op_name(lw_op code) { return operation_of(code)->name; }

EXPORT("operandCount") size_t operand_count(lw_op code) { return operation_of(code)->input_count; }

void fail(const char *format, ...) {
  char message[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  report_failure(message);
}

void check_status(lw_status actual, lw_status expected, const char *file, int line) {
  if (actual != expected) {
    fail("%s:%d: expected status %d, got %d", file, line, expected, actual);
  }
}
