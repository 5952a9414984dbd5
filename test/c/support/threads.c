#include "support/threads.h"

#include "support/check.h"
#include "support/random.h"

static void run_shuffled(void *pool, size_t parts, lw_task *task, void *work) {
  (void)pool;
  CHECK(parts >= 1 && parts <= LW_MAX_PARTS);
  uint16_t waiting[LW_MAX_PARTS];
  for (size_t part = 0; part < parts; part++) {
    waiting[part] = (uint16_t)part;
  }
  for (size_t left = parts; left; left--) {
    const size_t next = (size_t)random_below(left);
    task(work, waiting[next]);
    waiting[next] = waiting[left - 1];
  }
}

lw_threads shuffled_parts(size_t parts) {
  return (lw_threads){.run = run_shuffled, .parts = parts};
}
