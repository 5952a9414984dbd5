/* Kernels that find the range of a histogram, and its elements' bins. */
#ifndef LW_INDEX_BIN_H
#define LW_INDEX_BIN_H

#define TEMPLATE "algorithms/index/finite_range.h"
#include "primitives/each_float.h"

/* The nearest edge is found by an estimate, which may be off by nearly half a bin. That edge is
 * then computed by its definition, and the element is in the bin on one side of it. */
INLINE void bin_exactly(u32 *keys, vf64 x, const binning *b, f64 scale) {
  const vf64 place = pmin_f64((x - b->low) * scale, splat_f64(b->bins - 1));
  const vf64 nearest = place + FIRST_WHOLE_f64; /* Its low bits are the whole number. */
  const vf64 edge = (nearest - FIRST_WHOLE_f64) * b->step + b->low;
  const vu64 bin = (vu64)nearest + (vu64)(x < edge);
  store_u64_as_u32(keys, select_u64((x >= b->low) & (x <= b->high), bin, splat_u64(b->bins)));
}

static NOINLINE void bin_f64(u32 *keys, const void *x, size_t count, const binning *given) {
  const binning b = *given;
  const f64 scale = 1 / b.step;
  for (size_t at = 0; at < count; at += LANES_OF(f64)) {
    bin_exactly(keys + at, load_f64((const f64 *)x + at), &b, scale);
  }
}

#if VECTOR_BYTES
enum { ESTIMATED_TOGETHER = 16 };

static NOINLINE void bin_widened(u32 *keys, const f32 *x, const binning *b) {
  f64 wide[ESTIMATED_TOGETHER];
  for (size_t at = 0; at < ESTIMATED_TOGETHER; at += LANES_OF(f64)) {
    store_f64(wide + at, load_f32_as_f64(x + at));
  }
  bin_f64(keys, wide, ESTIMATED_TOGETHER, b);
}

/* As bin_exactly, which decides for the elements that are too near an inner edge. Adding `rounder`
 * leaves a whole number of either sign in the low bits. What it leaves of NaN or a hugely negative
 * place is, like any negative number, past the last bin. */
static void bin_f32(u32 *keys, const void *terms, size_t count, const binning *b) {
  const vf32 rounder = splat_f32(1.5F * FIRST_WHOLE_f32);
  const vf32 low = splat_f32(b->narrow.low);
  const vf32 high = splat_f32(b->narrow.high);
  const vf32 step = splat_f32(b->narrow.step);
  const vf32 doubt = splat_f32(b->narrow.doubt);
  const vf32 scale = 1 / step;
  const vf32 last = splat_f32((f32)(b->bins - 1));
  const vu32 bins = splat_u32(b->bins);
  const f32 *next = terms;
  for (const f32 *end = next + count; next < end;
       next += ESTIMATED_TOGETHER, keys += ESTIMATED_TOGETHER) {
    vi32 is_near = {0};
    UNROLLED for (size_t at = 0; at < ESTIMATED_TOGETHER; at += LANES_OF(f32)) {
      const vf32 x = load_f32(next + at);
      const vf32 nearest = pmin_f32((x - low) * scale, last) + rounder;
      const vf32 edge = (nearest - rounder) * step + low;
      const vu32 bin = (vu32)nearest - (vu32)rounder + (vu32)(x < edge);
      store_u32(keys + at, pmin_u32(bin | (vu32)(x > high), bins));
      is_near |= (abs_f32(x - edge) < doubt) & (x > low);
    }
    if (any_f32(is_near)) {
      bin_widened(keys, next, b);
    }
  }
}
#define BIN_F32 bin_f32
#else
#define BIN_F32 NULL
#endif

#define BIN_KERNELS .widen_range = {widen_range_f32, widen_range_f64}, .bin = {BIN_F32, bin_f64}

#endif
