/* Measures the error of Lanewise's inexact functions. docs/accuracy.md describes the method. */
#include "accuracy.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

static bool parse(int count, char **arguments, settings *chosen) {
  for (int at = 1; at < count; at++) {
    if (strcmp(arguments[at], "--full") == 0) {
      chosen->full = true;
    } else if (strcmp(arguments[at], "--seed") == 0 && at + 1 < count) {
      char *end;
      chosen->seed = strtoull(arguments[++at], &end, 0);
      if (*end || end == arguments[at]) {
        return false;
      }
    } else if (!chosen->only && (is_function(arguments[at]) || is_reduction(arguments[at]) ||
                                 is_transform(arguments[at]))) {
      chosen->only = arguments[at];
    } else {
      return false;
    }
  }
  return true;
}

int main(int count, char **arguments) {
  settings chosen = {.seed = 1};
  if (!parse(count, arguments, &chosen)) {
    fprintf(stderr, "Usage: %s [--full] [--seed NUMBER] [FUNCTION]\n", arguments[0]);
    return EXIT_USAGE;
  }
  if (LDBL_MANT_DIG < 64) {
    puts("This target's long double is too short to serve as a reference.");
    return EXIT_SKIPPED;
  }
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  printf("Back end %s, seed %" PRIu64 ". Worst errors in ULP:\n", lw_backend(), chosen.seed);
  const bool functions_pass = measure_functions(&chosen);
  const bool reductions_pass = measure_reductions(&chosen);
  const bool transforms_pass = measure_transforms(&chosen);
  return functions_pass && reductions_pass && transforms_pass ? EXIT_SUCCESS : EXIT_FAILURE;
}
