/* Starts a module that holds a family of kernels. Its tables are null but for that family. */
#include "core.h"

ON_LOAD void add_family(void) {
  const backend *found[MAX_BACKENDS];
  const size_t count = lw__detect_backends(found);
  for (size_t index = 0; index < count; index++) {
    lw__add_kernels(index, found[index]);
  }
}
