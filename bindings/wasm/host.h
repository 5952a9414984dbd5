/* How JavaScript's own arrays get into linear memory and back. */
#ifndef LW_HOST_H
#define LW_HOST_H

#include <stdbool.h>
#include <stddef.h>

enum {
  GAP_BYTES = 64, /* Copying a gap this long costs less than starting another run. */
  PAGE_BYTES = 4096,
};

/* Copies `count` runs of `bytes` between host array `host` and a window. */
__attribute__((import_module("host"), import_name("transfer"))) void
host_transfer(int host, bool to_host, double offset, double stride, char *window, size_t pitch,
              size_t bytes, size_t count);

#endif
