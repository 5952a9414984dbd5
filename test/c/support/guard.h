/* Memory between unreadable pages. */
#ifndef TEST_GUARD_H
#define TEST_GUARD_H

#include <stdbool.h>
#include <stddef.h>

/* `size` bytes at the start or the end of the region numbered `slot`. A fault fails the test. */
char *guarded_memory(size_t slot, size_t size, bool at_end);

#endif
