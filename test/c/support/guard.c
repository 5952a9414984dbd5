#include "support/guard.h"

#include "support/check.h"

enum { SLOTS = 64 };

#if defined(__wasm__) || defined(_WIN32)

#include <stdlib.h>

/* Without mmap there are no unreadable pages, so this is ordinary memory. */
char *guarded_memory(size_t slot, size_t size, bool at_end) {
  static char *regions[SLOTS];
  (void)at_end;
  CHECK(slot < SLOTS);
  free(regions[slot]);
  regions[slot] = malloc(size);
  CHECK(regions[slot]);
  return regions[slot];
}

#else

#include <signal.h>
#include <sys/mman.h>

/* A guard is a whole number of pages on every system. */
enum { GUARD_BYTES = 1 << 16, REGION_BYTES = 1 << 24 };

static void report_fault(int signal_number) { fail("signal %d: a stray access", signal_number); }

static char *map_region(void) {
  const struct sigaction action = {.sa_handler = report_fault};
  CHECK(sigaction(SIGSEGV, &action, NULL) == 0 && sigaction(SIGBUS, &action, NULL) == 0);
  char *pages =
      mmap(NULL, REGION_BYTES + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(pages != MAP_FAILED);
  CHECK(mprotect(pages + GUARD_BYTES, REGION_BYTES, PROT_READ | PROT_WRITE) == 0);
  return pages + GUARD_BYTES;
}

char *guarded_memory(size_t slot, size_t size, bool at_end) {
  static char *regions[SLOTS];
  CHECK(slot < SLOTS && size <= REGION_BYTES);
  if (!regions[slot]) {
    regions[slot] = map_region();
  }
  return at_end ? regions[slot] + REGION_BYTES - size : regions[slot];
}

#endif
