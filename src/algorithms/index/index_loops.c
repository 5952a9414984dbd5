#include "algorithms/index/loops.h"

#define VECTOR_BYTES 0
#include "primitives/types.h"

INLINE void gather_elements(char *to, const char *from, const uint32_t *positions, size_t count,
                            size_t size) {
  for (const uint32_t *end = positions + count; positions < end; positions += 4, to += 4 * size) {
    memcpy(to, from + positions[0] * size, size);
    memcpy(to + size, from + positions[1] * size, size);
    memcpy(to + 2 * size, from + positions[2] * size, size);
    memcpy(to + 3 * size, from + positions[3] * size, size);
  }
}

/* For entries of `width` to twice that many bytes. */
INLINE void gather_ends(char *to, const char *from, ptrdiff_t stride, const uint32_t *positions,
                        size_t count, size_t bytes, size_t width) {
  for (const uint32_t *end = positions + count; positions < end; positions++, to += bytes) {
    copy_ends(to, from + (ptrdiff_t)*positions * stride, bytes, width);
  }
}

void lw__index_gather(char *to, const char *from, ptrdiff_t stride, const uint32_t *positions,
                      size_t count, size_t bytes) {
  size_t whole = stride == (ptrdiff_t)bytes ? count & -(size_t)4 : 0;
  if (bytes == 1) {
    gather_elements(to, from, positions, whole, 1);
  } else if (bytes == 2) {
    gather_elements(to, from, positions, whole, 2);
  } else if (bytes == 4) {
    gather_elements(to, from, positions, whole, 4);
  } else if (bytes == 8) {
    gather_elements(to, from, positions, whole, 8);
  } else {
    whole = 0;
  }
  to += whole * bytes;
  positions += whole;
  count -= whole;
  if (bytes >= 8) {
    gather_ends(to, from, stride, positions, count, bytes, 8);
  } else if (bytes >= 4) {
    gather_ends(to, from, stride, positions, count, bytes, 4);
  } else if (bytes >= 2) {
    gather_ends(to, from, stride, positions, count, bytes, 2);
  } else {
    gather_ends(to, from, stride, positions, count, 1, 1);
  }
}

INLINE void count_keys(uint32_t *first, size_t pitch, const char *keys, size_t size, size_t count) {
  uint32_t *second = first + pitch;
  uint32_t *third = second + pitch;
  uint32_t *fourth = third + pitch;
  for (; count >= SUB_TABLES; count -= SUB_TABLES, keys += SUB_TABLES * size) {
    first[key_at(keys, 0, size)]++;
    second[key_at(keys, 1, size)]++;
    third[key_at(keys, 2, size)]++;
    fourth[key_at(keys, 3, size)]++;
  }
  while (count) {
    first[key_at(keys, --count, size)]++;
  }
}

void lw__index_count_keys(uint32_t *tables, size_t pitch, const void *keys, size_t key_size,
                          size_t count) {
  if (key_size == 1) {
    count_keys(tables, pitch, keys, 1, count);
  } else {
    count_keys(tables, pitch, keys, 4, count);
  }
}

INLINE void add_weights(double *totals, const char *keys, size_t size, size_t count,
                        const double *weights) {
  for (; count >= 4; count -= 4, keys += 4 * size, weights += 4) {
    totals[key_at(keys, 0, size)] += weights[0];
    totals[key_at(keys, 1, size)] += weights[1];
    totals[key_at(keys, 2, size)] += weights[2];
    totals[key_at(keys, 3, size)] += weights[3];
  }
  for (size_t at = 0; at < count; at++) {
    totals[key_at(keys, at, size)] += weights[at];
  }
}

void lw__index_add_weights(double *totals, const void *keys, size_t key_size, size_t count,
                           const double *weights) {
  if (key_size == 1) {
    add_weights(totals, keys, 1, count, weights);
  } else {
    add_weights(totals, keys, 4, count, weights);
  }
}

INLINE void scan_f32(char *to, const char *from, copy_axis terms, double *carry) {
  for (double total = *carry;;) {
    const double before = total;
    double pairs[2];
    UNROLLED for (size_t at = 0; at < GROUP_TERMS; at++) {
      const double term = *(const float *)from;
      pairs[at / 2] = at % 2 ? pairs[at / 2] + term : term;
      total = before + (at < 2 ? pairs[0] : pairs[0] + pairs[1]);
      *(float *)to = (float)total;
      if (!--terms.length) {
        *carry = total;
        return;
      }
      from += terms.from;
      to += terms.to;
    }
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define DEFINE_SCAN(name, type)                                                                    \
  INLINE void name(char *to, const char *from, copy_axis terms, type *carry) {                     \
    type total = *(type *)to = *carry + *(const type *)from;                                       \
    while (--terms.length) {                                                                       \
      *(type *)(to += terms.to) = total += *(const type *)(from += terms.from);                    \
    }                                                                                              \
    *carry = total;                                                                                \
  }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_SCAN(scan_f64, double)
DEFINE_SCAN(scan_u32, uint32_t)
DEFINE_SCAN(scan_u64, uint64_t)

void lw__index_scan(const scan *given, scan_type type) {
  const scan s = *given;
  for (size_t line = 0; line < s.lines.length; line++) {
    char *to = s.to + (ptrdiff_t)line * s.lines.to;
    const char *from = s.from + (ptrdiff_t)line * s.lines.from;
    if (type == SCAN_F32) {
      scan_f32(to, from, s.terms, (double *)s.carries + line);
    } else if (type == SCAN_F64) {
      scan_f64(to, from, s.terms, (double *)s.carries + line);
    } else if (type == SCAN_U32) {
      scan_u32(to, from, s.terms, (uint32_t *)s.carries + line);
    } else {
      scan_u64(to, from, s.terms, (uint64_t *)s.carries + line);
    }
  }
}
