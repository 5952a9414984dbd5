/* Measures the error of Lanewise's inexact functions, and holds it to docs/accuracy.md. */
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
                                 is_algorithm(arguments[at]) || is_transform(arguments[at]))) {
      chosen->only = arguments[at];
    } else {
      return false;
    }
  }
  return true;
}

int main(int count, char **arguments) {
  settings chosen = {.seed = USUAL_SEED};
  if (!parse(count, arguments, &chosen)) {
    fprintf(stderr, "Usage: %s [--full] [--seed NUMBER] [FUNCTION]\n", arguments[0]);
    return EXIT_USAGE;
  }
  if (LDBL_MANT_DIG < 64) {
    puts("This target's long double is too short to serve as a reference.");
    return EXIT_SKIPPED;
  }
  read_manual();
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  printf("Back end %s, seed %" PRIu64 ". Worst errors, as float32 / float64:\n", lw_backend(),
         chosen.seed);
  bool passes = measure_functions(&chosen);
  passes &= measure_reductions(&chosen);
  passes &= measure_algorithms(&chosen);
  passes &= measure_transforms(&chosen);
  passes &= chosen.only || check_manual_is_covered();
  return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
