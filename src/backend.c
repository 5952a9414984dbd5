#include "backend.h"

#include "dtype.h"

#include <stdatomic.h>

/* No macro shows whether the compiler fuses products with sums, or lets integers wrap. */
#ifndef LW_HAS_EXACT_FLAGS
#error "Build Lanewise with CMake, or give every file the flags that cmake/flags.cmake does."
#endif

/* Tables are constant, so relaxed order is enough. */
_Atomic(const backend *) lw__chosen_backend;

const backend *lw__current_backend(void) {
  const backend *table = atomic_load_explicit(&lw__chosen_backend, memory_order_relaxed);
  if (!table) {
    const backend *found[MAX_BACKENDS];
    lw__detect_backends(found);
    /* If another thread has chosen meanwhile, its choice stands. */
    if (atomic_compare_exchange_strong(&lw__chosen_backend, &table, found[0])) {
      table = found[0];
    }
  }
  return table;
}

const char *lw_backend(void) { return lw__current_backend()->name; }

const char *lw_available_backend(size_t index) {
  const backend *found[MAX_BACKENDS];
  return index < lw__detect_backends(found) ? found[index]->name : NULL;
}

lw_status lw_set_backend(const char *name) {
  if (!name) {
    return LW_ERROR_NULL;
  }
  const backend *found[MAX_BACKENDS];
  const size_t count = lw__detect_backends(found);
  for (size_t index = 0; index < count; index++) {
    if (strcmp(found[index]->name, name) == 0) {
      atomic_store_explicit(&lw__chosen_backend, found[index], memory_order_relaxed);
      return LW_OK;
    }
  }
  return LW_ERROR_BACKEND;
}

map_kernel *lw__map_kernel(const backend *table, kernel_id kernel, lw_dtype dtype) {
  return LOOK_UP(table, map[kernel], dtype);
}

row_kernel *lw__row_kernel(const backend *table, reducer_id reducer, lw_dtype dtype) {
  return LOOK_UP(table, rows[reducer], dtype);
}

row_kernel *lw__band_kernel(const backend *table, reducer_id reducer, lw_dtype dtype) {
  static const uint8_t bands[REDUCER_LIMIT] = {
      [REDUCER_SUM] = REDUCER_BAND_SUM,    [REDUCER_MIN] = REDUCER_BAND_MIN,
      [REDUCER_MAX] = REDUCER_BAND_MAX,    [REDUCER_ARGMIN] = REDUCER_BAND_MIN,
      [REDUCER_ARGMAX] = REDUCER_BAND_MAX,
  };
  return has_vectors(table) && bands[reducer] ? lw__row_kernel(table, bands[reducer], dtype) : NULL;
}

column_kernel *lw__column_kernel(const backend *table, reducer_id reducer, lw_dtype dtype) {
  return LOOK_UP(table, columns[reducer], dtype);
}
