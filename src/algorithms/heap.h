/* Keeps the k best of a sequence of candidates. */
#ifndef LW_HEAP_H
#define LW_HEAP_H

#include "bytes.h"

#include <stdbool.h>

typedef struct candidate {
  uint64_t key; /* Higher is better. */
  uint64_t index;
  uint64_t element; /* Its bytes come first here. */
} candidate;

/* Once `count` reaches `capacity`, the worst is first. */
typedef struct heap {
  candidate *entries;
  size_t count, capacity;
} heap;

INLINE bool is_worse(const candidate *a, const candidate *b) {
  return a->key != b->key ? a->key < b->key : a->index > b->index;
}

static inline void sift_down(candidate entries[], size_t count, size_t at, candidate moving) {
  for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
    child += child + 1 < count && is_worse(&entries[child + 1], &entries[child]);
    if (!is_worse(&entries[child], &moving)) {
      break;
    }
    entries[at] = entries[child];
  }
  entries[at] = moving;
}

/* Candidates come in order of index, so a tie loses. */
INLINE bool would_keep(const heap *best, uint64_t key) {
  return best->count < best->capacity || key > best->entries[0].key;
}

static inline void keep(heap *best, candidate kept) {
  if (best->count == best->capacity) {
    sift_down(best->entries, best->count, 0, kept);
    return;
  }
  best->entries[best->count++] = kept;
  for (size_t at = best->count == best->capacity ? best->count / 2 : 0; at-- > 0;) {
    sift_down(best->entries, best->count, at, best->entries[at]);
  }
}

/* Sorts a full heap, best first. */
static inline void sort_heap(const heap *best) {
  for (size_t last = best->count - 1; last > 0; last--) {
    const candidate moving = best->entries[last];
    best->entries[last] = best->entries[0];
    sift_down(best->entries, last, 0, moving);
  }
}

#endif
