/* The library never allocates. It takes what it needs from memory that the caller gave. */
#ifndef LW_POOL_H
#define LW_POOL_H

#include "bytes.h"

#include <stdbool.h>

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

#endif
