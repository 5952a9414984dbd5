#include "algorithms/job/kernels.h"

#if LW_HAS_ISA
#include "algorithms/index/kernels.h"

#if VECTOR_BYTES
#include "algorithms/index/primitives.h"
#endif

#include "algorithms/index/bin.h"
#include "algorithms/index/mask.h"
#include "algorithms/index/scan.h"

static void resolve(u32 *positions, const void *indices, size_t count, const index_rule *rule) {
  const vi32 floor = splat_i32(rule->floor);
  const vu32 wrap = splat_u32(rule->wrap);
  const vu32 last = splat_u32(rule->last);
  const volatile unaligned_i32 *next = indices;
  for (const u32 *end = positions + count; positions < end; positions += LANES_OF(u32)) {
    const vi32 index = pmax_i32(*next++, floor);
    store_u32(positions, pmin_u32((vu32)index + ((vu32)(index >> 31) & wrap), last));
  }
}

static void gather_wide(char *to, const char *from, ptrdiff_t stride, const u32 *positions,
                        size_t count, size_t bytes) {
  enum { LONG_ENTRY = 512 }; /* From here, a call of memcpy repays its cost. */
  const u32 *end = positions + count;
  if (VECTOR_BYTES && bytes <= 2 * sizeof(chunk)) {
    for (const size_t last = bytes - sizeof(chunk); positions < end; positions++, to += bytes) {
      const char *entry = from + (ptrdiff_t)*positions * stride;
      *(chunk *)to = *(const chunk *)entry;
      *(chunk *)(to + last) = *(const chunk *)(entry + last);
    }
  }
  for (; positions < end; positions++, to += bytes) {
    const char *entry = from + (ptrdiff_t)*positions * stride;
    if (VECTOR_BYTES && bytes < LONG_ENTRY && bytes >= sizeof(vu8)) {
      const size_t last = bytes - VECTOR_BYTES;
      for (size_t at = 0; at < last; at += VECTOR_BYTES) {
        *(volatile unaligned_u8 *)(to + at) = load_u8(entry + at); /* Or it becomes a memcpy. */
      }
      store_u8(to + last, load_u8(entry + last));
    } else {
      memcpy(to, entry, bytes);
    }
  }
}

static void look_up(char *to, const u8 *keys, size_t count, const u32 *table, size_t bytes) {
  const u8 *end = keys + count;
#if VECTOR_BYTES
  /* Squeezes four entries together. */
  u8x16 order = {0};
  for (size_t at = 0; at < 4 * bytes; at++) {
    order[at] = (u8)(at / bytes * 4 + at % bytes);
  }
  for (; keys < end; keys += 8) {
    UNROLLED for (size_t at = 0; at < 8; at += 4, to += 4 * bytes) {
      const u32x4 entries = {table[keys[at]], table[keys[at + 1]], table[keys[at + 2]],
                             table[keys[at + 3]]};
      *(u8x16 *)to = swizzle((u8x16)entries, order);
    }
  }
#else
  for (; keys < end; keys++, to += bytes) {
    memcpy(to, &table[*keys], sizeof *table);
  }
#endif
}

static size_t add_rows(f64 *totals, size_t pitch, const key_run *given, const f64 *weights,
                       size_t width) {
  const key_run run = *given;
  const size_t whole = width & -LANES_OF(f64);
  for (size_t done = 0; done < run.count; done++, weights += width) {
    const size_t key = key_at(run.keys, done, sizeof(u32));
    if (key >= run.limit) {
      return done;
    }
    f64 *row = totals + key * pitch;
    size_t at = 0;
    for (; at < whole; at += LANES_OF(f64)) {
      store_f64(row + at, load_f64(row + at) + load_f64(weights + at));
    }
    for (; VECTOR_BYTES && at < width; at++) {
      row[at] += weights[at];
    }
  }
  return run.count;
}

DEFINE_KERNELS(index_kernels, .resolve = resolve, .gather_wide = gather_wide, .look_up = look_up,
               .add_rows = add_rows, MASK_KERNELS, BIN_KERNELS, SCAN_KERNELS)
#endif
