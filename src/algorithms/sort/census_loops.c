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

NOINLINE size_t lw__keys_between(char *to, const char *from, size_t count, int64_t low,
                                 uint64_t span, size_t size) {
  return size == 4 ? keep_as(4, to, from, count, low, span)
                   : keep_as(8, to, from, count, low, span);
}

/* A byte's bin differs from it in these bits. */
INLINE uint8_t byte_flip(const tile *t) { return (uint8_t)(t->encoding.after ^ t->low); }

/* Neighbouring bytes are often equal. With a table each, one needn't wait for the other's count. */
NOINLINE void lw__census_of_bytes(const census *c, const char *bytes) {
  uint32_t tables[4][256] = {0};
  size_t left = c->tile->place.count[COLUMNS];
  for (; left >= 8; left -= 8, bytes += 8) {
    const uint32_t low = (uint32_t)unsigned_at(bytes, 4);
    const uint32_t high = (uint32_t)unsigned_at(bytes + 4, 4);
    tables[0][low & 255]++;
    tables[1][low >> 8 & 255]++;
    tables[2][low >> 16 & 255]++;
    tables[3][low >> 24]++;
    tables[0][high & 255]++;
    tables[1][high >> 8 & 255]++;
    tables[2][high >> 16 & 255]++;
    tables[3][high >> 24]++;
  }
  while (left > 0) {
    tables[0][(uint8_t)bytes[--left]]++;
  }
  const uint8_t flip = byte_flip(c->tile);
  for (size_t byte = 0; byte < 256; byte++) {
    c->starts[byte ^ flip] += tables[0][byte] + tables[1][byte] + tables[2][byte] + tables[3][byte];
  }
}

NOINLINE size_t lw__census_keys(const census *c, char *keys, size_t bin) {
  const tile *t = c->tile;
  const size_t count = t->place.count[COLUMNS];
  for (size_t at = 0;; bin++) {
    const size_t end = (size_t)MIN(c->starts[bin + 1] - (uint64_t)t->place.first[COLUMNS], count);
    if (t->sorter.size == 1) {
      memset(keys + at, (uint8_t)bin ^ byte_flip(t), end - at);
      at = end;
    }
    for (const int64_t key = t->low + (int64_t)bin; at < end; at++) {
      set_key(keys, at, key, 4);
    }
    if (at == count) {
      return bin;
    }
  }
}

/* The keys have been read again since they were counted, so a bin may overflow. */
NOINLINE void lw__census_indices(const census *c, const char *keys, uint32_t indices[]) {
  const tile *t = c->tile;
  const uint64_t last = (uint64_t)t->source.length[COLUMNS] - 1;
  const uint32_t first = (uint32_t)t->place.first[COLUMNS];
  const binning bins = {t->low, 0};
  const uint8_t flip = byte_flip(t);
  const bool has_bytes = t->sorter.size == 1;
  uint64_t *const next = c->starts;
  for (size_t at = 0, count = t->place.count[COLUMNS]; at < count; at++) {
    const size_t bin =
        has_bytes ? (size_t)((uint8_t)keys[at] ^ flip) : digit_of(key_at(keys, at, 4), bins, 4);
    const uint64_t rank = next[bin]++;
    indices[MIN(rank, last)] = first + (uint32_t)at;
  }
}
