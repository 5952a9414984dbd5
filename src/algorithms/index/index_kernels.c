#include "algorithms/job/kernels.h"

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
  enum { LONG_ENTRY = VECTOR_BYTES ? 256 : 0 };
  for (const u32 *end = positions + count; positions < end; positions++, to += bytes) {
    const char *entry = from + (ptrdiff_t)*positions * stride;
    if (bytes > LONG_ENTRY) {
      memcpy(to, entry, bytes);
    } else {
      copy_bytes(to, entry, bytes);
    }
  }
}

static void add_rows(f64 *totals, size_t pitch, const u32 *keys, size_t count, const f64 *weights,
                     size_t width) {
  const size_t whole = width & -LANES_OF(f64);
  for (const u32 *end = keys + count; keys < end; keys++, weights += width) {
    f64 *row = totals + *keys * pitch;
    size_t at = 0;
    for (; at < whole; at += LANES_OF(f64)) {
      store_f64(row + at, load_f64(row + at) + load_f64(weights + at));
    }
    for (; VECTOR_BYTES && at < width; at++) {
      row[at] += weights[at];
    }
  }
}

DEFINE_KERNELS(index_kernels, .resolve = resolve, .gather_wide = gather_wide, .add_rows = add_rows,
               MASK_KERNELS, BIN_KERNELS, SCAN_KERNELS)
