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

INLINE size_t count_keys(uint32_t *tables, size_t pitch, key_run run, size_t size) {
  uint32_t *const table[SUB_TABLES] = {tables, tables + pitch, tables + 2 * pitch,
                                       tables + 3 * pitch};
  const char *next = run.keys;
  for (const char *end = next + (run.count & -(size_t)SUB_TABLES) * size; next < end;
       next += SUB_TABLES * size) {
    UNROLLED for (size_t at = 0; at < SUB_TABLES; at++) {
      const size_t key = key_at(next, at, size);
      if (key >= run.limit) {
        return (size_t)(next - run.keys) / size + at;
      }
      table[at][key]++;
    }
  }
  return (size_t)(next - run.keys) / size;
}

size_t lw__index_count_keys(uint32_t *tables, size_t pitch, const key_run *run) {
  const key_run any_bytes = {run->keys, 1, run->count, BYTE_VALUES}; /* These need no check. */
  size_t done = run->size > 1              ? count_keys(tables, pitch, *run, 4)
                : run->limit < BYTE_VALUES ? count_keys(tables, pitch, *run, 1)
                                           : count_keys(tables, pitch, any_bytes, 1);
  for (size_t key; done < run->count && (key = key_at(run->keys, done, run->size)) < run->limit;
       done++) {
    tables[key]++;
  }
  return done;
}

INLINE double weight_at(const char *weights, size_t at, size_t size) {
  return size == sizeof(float) ? ((const float *)weights)[at] : ((const double *)weights)[at];
}

INLINE size_t add_weights(double *totals, key_run run, size_t size, const char *weights,
                          size_t weight_size) {
  const char *next = run.keys;
  for (const char *end = next + (run.count & -(size_t)4) * size; next < end;
       next += 4 * size, weights += 4 * weight_size) {
    UNROLLED for (size_t at = 0; at < 4; at++) {
      const size_t key = key_at(next, at, size);
      if (key >= run.limit) {
        return (size_t)(next - run.keys) / size + at;
      }
      totals[key] += weight_at(weights, at, weight_size);
    }
  }
  return (size_t)(next - run.keys) / size;
}

size_t lw__index_add_weights(double *totals, const key_run *run, const void *weights,
                             size_t weight_size) {
  size_t done;
  if (weight_size == sizeof(float)) {
    done = run->size == 1 ? add_weights(totals, *run, 1, weights, sizeof(float))
                          : add_weights(totals, *run, 4, weights, sizeof(float));
  } else {
    done = run->size == 1 ? add_weights(totals, *run, 1, weights, sizeof(double))
                          : add_weights(totals, *run, 4, weights, sizeof(double));
  }
  for (size_t key; done < run->count && (key = key_at(run->keys, done, run->size)) < run->limit;
       done++) {
    totals[key] += weight_at(weights, done, weight_size);
  }
  return done;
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
