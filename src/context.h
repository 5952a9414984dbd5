/* What a call has to work with. The library never allocates, so all its memory is here. */
#ifndef LW_CONTEXT_H
#define LW_CONTEXT_H

#include "backend.h"
#include "bytes.h"

/* Hands out memory from the front of a range. */
typedef struct pool {
  char *next, *end;
  bool exhausted;
} pool;

INLINE pool pool_of(void *memory, size_t size) {
  return (pool){memory, (char *)memory + size, false};
}

INLINE size_t room_in(const pool *from) { return (size_t)(from->end - from->next); }

/* Null, and remembered in `exhausted`, if there is no room. */
INLINE void *take(pool *from, size_t size, size_t alignment) {
  const size_t padding = -(uintptr_t)from->next & (alignment - 1);
  if (padding + size > room_in(from)) {
    from->exhausted = true;
    return NULL;
  }
  from->next += padding + size;
  return from->next - size;
}

#define TAKE(from, type, count) ((type *)take(from, (count) * sizeof(type), _Alignof(type)))

/* Moves a host's arrays through memory that the kernels can reach. See bindings/wasm/stage.c. */
typedef struct stager {
  /* Gives the host's streams the strides of their copies. False if a block doesn't fit. */
  bool (*prepare)(lw_plan *plan, pool *memory);
  void (*run)(lw_plan *plan, const uint64_t addresses[]);
} stager;

typedef struct context {
  const backend *backend;
  pool memory;  /* For plans. */
  pool scratch; /* Holds nothing between one planning or run and the next, so plans share it. */
  const stager *stager;
} context;

#endif
