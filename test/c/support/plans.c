#include "support/plans.h"

#include "api/plan.h"
#include "support/check.h"
#include "support/random.h"

#include <stdlib.h>

void execute_in_parts(lw_plan *bound, const lw_threads *threads) {
  lw_options options = {.threads = threads};
  options.workspace_size = lw_execute_workspace_size(bound, &options);
  char *memory = malloc(options.workspace_size + 1);
  options.workspace = memory + 1;
  if (one_in(16)) {
    CHECK_OK(lw_execute_with(bound, &options));
  } else {
    lw__execute(bound, &options, 1);
  }
  free(memory);
}

void forbid_planning(lw_plan *bound) { bound->planning.memory.end = bound->planning.memory.next; }

size_t channels_in_first_stream(const lw_plan *bound) {
  return bound->passes->passes[0].blocks.streams[0].channels;
}
