#include "algorithms/sort/census.h"

INLINE size_t keep_as(size_t size, char *to, const char *from, size_t count, int64_t low,
                      uint64_t span) {
  size_t kept = 0;
  for (const char *const end = from + count * size; from < end; from += size) {
    const int64_t key = key_at(from, 0, size);
    set_key(to, kept, key, size);
    kept += (uint64_t)key - (uint64_t)low <= span;
  }
  return kept;
}

NOINLINE size_t lw__keep_between(char *to, const char *from, size_t count, int64_t low,
                                 uint64_t span, size_t size) {
  return size == 4 ? keep_as(4, to, from, count, low, span)
                   : keep_as(8, to, from, count, low, span);
}

NOINLINE size_t lw__list_keys(const census *c, char *keys, int64_t first, size_t count,
                              size_t bin) {
  for (size_t at = 0;; bin++) {
    const size_t end = (size_t)MIN(c->starts[bin + 1] - (uint64_t)first, count);
    for (const int64_t key = c->tile->low + (int64_t)bin; at < end; at++) {
      set_key(keys, at, key, 4);
    }
    if (at == count) {
      return bin;
    }
  }
}
