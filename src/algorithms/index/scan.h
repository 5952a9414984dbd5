/* Kernels for running totals. Every dtype but float32 adds its terms one by one.
 *
 * Float32 terms add in float64, in groups of GROUP_TERMS from the start of the line. A result is
 * the total before its group plus the group's own running sum, so only one addition in four waits
 * for the group before. Each step is monotone, and none can overflow. */
#ifndef LW_INDEX_SCAN_H
#define LW_INDEX_SCAN_H

#if VECTOR_BYTES
/* Two groups at a time, one in each lane. */
static void scan_along_f32(scan *s) {
  const size_t count = s->terms.length &= -(size_t)(2 * GROUP_TERMS);
  f64 *carries = (f64 *)s->carries;
  EACH_STEP(s->lines, to, s->to, from, s->from) {
    f64x2 carry = {*carries, *carries};
    for (size_t at = 0; at < count * sizeof(f32); at += 2 * sizeof(f32x4)) {
      const f32x4 *groups = (const f32x4 *)(from + at);
      const f32x4 front = ZIP_LOW(groups[0], groups[1]);
      const f32x4 back = ZIP_HIGH(groups[0], groups[1]);
      const f64x2 one = widen_low(front);
      const f64x2 two = one + widen_low(HIGH_HALVES(front, front));
      const f64x2 three = two + widen_low(back);
      const f64x2 four = three + widen_low(HIGH_HALVES(back, back));
      const f64x2 middle = carry + LOW_HALVES(four, four);
      const f64x2 before = LOW_HALVES(carry, middle);
      carry = middle + HIGH_HALVES(four, four);
      const f32x4 starts = ZIP_LOW(narrow(before + one), narrow(before + two));
      const f32x4 ends = ZIP_LOW(narrow(before + three), narrow(before + four));
      ((f32x4 *)(to + at))[0] = LOW_HALVES(starts, ends);
      ((f32x4 *)(to + at))[1] = HIGH_HALVES(starts, ends);
    }
    *carries++ = carry[0];
  }
}

/* Two lines at a time, one in each lane. */
static void scan_along_f64(scan *s) {
  const size_t count = s->terms.length &= -(size_t)2;
  const copy_axis lines = s->lines;
  s->lines.length &= -(size_t)2;
  for (ptrdiff_t line = 0; line + 1 < (ptrdiff_t)lines.length; line += 2) {
    const char *from = s->from + line * lines.from;
    char *to = s->to + line * lines.to;
    f64x2 *carry = (f64x2 *)s->carries + line / 2;
    f64x2 total = *carry;
    for (size_t at = 0; at < count * sizeof(f64); at += sizeof(f64x2)) {
      const f64x2 upper = *(const f64x2 *)(from + at);
      const f64x2 lower = *(const f64x2 *)(from + lines.from + at);
      const f64x2 first = total + LOW_HALVES(upper, lower);
      total = first + HIGH_HALVES(upper, lower);
      *(f64x2 *)(to + at) = LOW_HALVES(first, total);
      *(f64x2 *)(to + lines.to + at) = HIGH_HALVES(first, total);
    }
    *carry = total;
  }
}

static void scan_along_u32(scan *s) {
  const size_t count = s->terms.length &= -(size_t)4;
  const u32x4 zero = {0};
  u32 *carries = (u32 *)s->carries;
  EACH_STEP(s->lines, to, s->to, from, s->from) {
    u32x4 carry = zero + *carries;
    for (size_t at = 0; at < count * sizeof(u32); at += sizeof(u32x4)) {
      u32x4 sums = *(const u32x4 *)(from + at);
      sums += MIX(zero, sums, 3, 4, 5, 6);
      sums += MIX(zero, sums, 0, 1, 4, 5);
      *(u32x4 *)(to + at) = carry + sums;
      carry += MIX(sums, sums, 3, 3, 3, 3);
    }
    *carries++ = carry[0];
  }
}

/* Takes one vector of lines through one group of terms. */
INLINE void scan_group(char *to, const char *from, copy_axis terms, char *carry, scan_type type) {
  const vf64 before = load_f64(carry);
  vf64 total = before;
  vf64 sum = splat_f64(-0.0);
  UNROLLED for (ptrdiff_t at = 0; at < GROUP_TERMS; at++) {
    if (at && at == (ptrdiff_t)terms.length) {
      break;
    }
    const char *term = from + at * terms.from;
    char *result = to + at * terms.to;
    if (type == SCAN_F32) {
      sum += load_f32_as_f64(term);
      total = before + sum;
      store_f64_as_f32(result, total);
    } else {
      total = type == SCAN_F64   ? total + load_f64(term)
              : type == SCAN_U32 ? (vf64)((vu32)total + load_u32(term))
                                 : (vf64)((vu64)total + load_u64(term));
      store_f64(result, total);
    }
  }
  store_f64(carry, total);
}

INLINE void scan_across(scan *given, scan_type type) {
  const size_t lanes = type == SCAN_U32 ? LANES_OF(u32) : LANES_OF(f64);
  const size_t step = type == SCAN_F32 ? VECTOR_BYTES / 2 : VECTOR_BYTES;
  given->lines.length &= -lanes;
  const scan s = *given;
  for (size_t done = 0; done < s.terms.length; done += GROUP_TERMS) {
    const copy_axis group = {MIN(s.terms.length - done, GROUP_TERMS), s.terms.to, s.terms.from};
    char *to = s.to + (ptrdiff_t)done * group.to;
    const char *from = s.from + (ptrdiff_t)done * group.from;
    for (size_t at = 0; at < s.lines.length / lanes; at++) {
      scan_group(to + at * step, from + at * step, group, s.carries + at * VECTOR_BYTES, type);
    }
  }
}

static void scan_across_f32(scan *s) { scan_across(s, SCAN_F32); }
static void scan_across_f64(scan *s) { scan_across(s, SCAN_F64); }
static void scan_across_u32(scan *s) { scan_across(s, SCAN_U32); }
static void scan_across_u64(scan *s) { scan_across(s, SCAN_U64); }

#define SCAN_KERNELS                                                                               \
  .scan_along = {scan_along_f32, scan_along_f64, scan_along_u32},                                  \
  .scan_across = {scan_across_f32, scan_across_f64, scan_across_u32, scan_across_u64}
#else
#define SCAN_KERNELS .scan_along = {NULL}
#endif

#endif
