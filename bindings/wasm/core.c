/* The core module's own part: the calls that need no plan, and what other modules add to it. */
#include "core.h"

#include "api/flat.h"

EXPORT("backendName") const char *backend_name(size_t index) { return lw_available_backend(index); }
EXPORT("useBackend") void use_backend(size_t index) { lw_set_backend(lw_available_backend(index)); }

EXPORT("flat")
bool flat(lw_op op, lw_dtype dtype, size_t count, void *out, const void *a, const void *b,
          const void *c, unsigned uniform, bool relu) {
  return lw__run_flat(lw__current_backend(), op, dtype, count, out, (const void *[]){a, b, c},
                      uniform, relu);
}

EXPORT("reduceFlat")
bool reduce_flat(lw_op op, lw_dtype dtype, size_t count, void *out, const void *a, const void *b) {
  return lw__reduce_flat(lw__current_backend(), op, dtype, count, out, a, b);
}

static const emitter *host_emitter;

void lw__add_emitter(const emitter *added) { host_emitter = added; }
const emitter *lw__host_emitter(void) { return host_emitter; }

#define ADD_ROWS(rows, limit)                                                                      \
  for (size_t row = 0; row < (limit); row++) {                                                     \
    for (size_t dtype = 0; dtype < DTYPE_LIMIT; dtype++) {                                         \
      if (family->rows[row][dtype]) {                                                              \
        table->rows[row][dtype] = family->rows[row][dtype];                                        \
      }                                                                                            \
    }                                                                                              \
  }

void lw__add_kernels(size_t index, const backend *family) {
  const backend *found[MAX_BACKENDS];
  lw__detect_backends(found);
  /* WebAssembly has no read-only memory, and no code that reads a table is compiled with it. */
  backend *table = (backend *)found[index];
  ADD_ROWS(map, KERNEL_LIMIT)
  ADD_ROWS(rows, REDUCER_LIMIT)
  ADD_ROWS(columns, REDUCER_LIMIT)
}
