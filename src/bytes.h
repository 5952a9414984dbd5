/* Short copies and fills. They are inline because a call to memcpy costs more than they do, most of
 * all in WebAssembly, where memory.copy leaves the compiled code. */
#ifndef LW_BYTES_H
#define LW_BYTES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__OPTIMIZE_SIZE__) || !defined(__OPTIMIZE__)
#define INLINE static inline __attribute__((unused))
#else
#define INLINE static inline __attribute__((always_inline, unused))
#endif

/* Keeps one copy of a function that has several callers, for the download's sake. */
#define NOINLINE __attribute__((noinline))

typedef uint64_t chunk __attribute__((vector_size(16), aligned(1), may_alias));

/* Covers `bytes`, from `width` to twice that, with two moves that may overlap each other. */
INLINE void copy_ends(char *to, const char *from, size_t bytes, size_t width) {
  memcpy(to, from, width);
  memcpy(to + bytes - width, from + bytes - width, width);
}

INLINE void copy_bytes(void *destination, const void *source, size_t bytes) {
  char *to = destination;
  const char *from = source;
  if (bytes >= sizeof(chunk)) {
    const size_t last = bytes - sizeof(chunk);
    for (size_t at = 0; at < last; at += sizeof(chunk)) {
      *(chunk *)(to + at) = *(const chunk *)(from + at);
      __asm__ volatile("" ::: "memory"); /* Or the compiler turns the loop back into memcpy. */
    }
    *(chunk *)(to + last) = *(const chunk *)(from + last);
  } else if (bytes >= 8) {
    copy_ends(to, from, bytes, 8);
  } else if (bytes >= 4) {
    copy_ends(to, from, bytes, 4);
  } else if (bytes >= 2) {
    copy_ends(to, from, bytes, 2);
  } else if (bytes) {
    *to = *from;
  }
}

/* An element of `size` bytes, repeated to fill 64 bits. */
INLINE uint64_t repeated(const void *element, size_t size) {
  uint16_t half;
  uint32_t word;
  uint64_t whole;
  switch (size) {
  case 1:
    return *(const uint8_t *)element * UINT64_C(0x0101010101010101);
  case 2:
    memcpy(&half, element, sizeof half);
    return half * UINT64_C(0x0001000100010001);
  case 4:
    memcpy(&word, element, sizeof word);
    return word * UINT64_C(0x0000000100000001);
  default:
    memcpy(&whole, element, sizeof whole);
    return whole;
  }
}

typedef uint32_t unaligned_word __attribute__((aligned(1), may_alias));
typedef uint64_t unaligned_double_word __attribute__((aligned(1), may_alias));

/* These two take an unsigned integer of 4 or 8 bytes. */
INLINE uint64_t unsigned_at(const void *address, size_t size) {
  return size == 4 ? *(const unaligned_word *)address : *(const unaligned_double_word *)address;
}

INLINE void store_unsigned(void *address, uint64_t value, size_t size) {
  if (size == 4) {
    *(unaligned_word *)address = (uint32_t)value;
  } else {
    *(unaligned_double_word *)address = value;
  }
}

/* `bytes` is a whole number of the elements that `pattern` repeats. */
INLINE void fill_bytes(void *destination, uint64_t pattern, size_t bytes) {
  char *to = destination;
  const chunk wide = {pattern, pattern};
  if (bytes >= sizeof wide) {
    const size_t last = bytes - sizeof wide;
    for (size_t at = 0; at < last; at += sizeof wide) {
      *(chunk *)(to + at) = wide;
      __asm__ volatile("" ::: "memory");
    }
    *(chunk *)(to + last) = wide;
  } else if (bytes >= 8) {
    memcpy(to, &pattern, 8);
    memcpy(to + bytes - 8, &pattern, 8);
  } else {
    copy_bytes(to, &pattern, bytes);
  }
}

INLINE size_t round_up(size_t value, size_t power_of_two) {
  return (value + power_of_two - 1) & ~(power_of_two - 1);
}

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) < (b) ? (b) : (a))

#endif
