/* Kernels for running totals. Float64 adds its terms one by one, unless no sum can round.
 *
 * Float32 terms add in float64, in groups of four from the start of the line. A result is the total
 * before its group plus one of a, a + b, (a + b) + c and (a + b) + (c + d), so only one addition in
 * four waits for the group before. Each step is monotone, and none can overflow. */
#ifndef LW_INDEX_SCAN_H
#define LW_INDEX_SCAN_H

#if VECTOR_BYTES
INLINE f64x2 running_pair(const char *terms, f64x2 nothing, size_t size) {
  const f64x2 pair = size == sizeof(f32) ? load_pair((const f32 *)terms) : *(const f64x2 *)terms;
  return pair + LOW_HALVES(nothing, pair);
}

/* Takes the total before the group in both lanes, and returns the one after it. */
INLINE f64x2 scan_one_group(char *to, const char *from, f64x2 before, f64x2 nothing, size_t size) {
  const f64x2 front = running_pair(from, nothing, size);
  const f64x2 back = running_pair(from + 2 * size, nothing, size) + HIGH_HALVES(front, front);
  const f64x2 totals[] = {before + front, before + back};
  if (size == sizeof(f32)) {
    *(f32x4 *)to = LOW_HALVES(narrow(totals[0]), narrow(totals[1]));
  } else {
    *(f64x2 *)to = totals[0];
    *((f64x2 *)to + 1) = totals[1];
  }
  return HIGH_HALVES(totals[1], totals[1]);
}

INLINE void scan_groups(scan *given, size_t size) {
  /* V8 would build a constant afresh on each turn. */
  static const volatile f64 negative_zero = -0.0;
  const f64x2 nothing = {negative_zero, 0};
  given->terms.length &= -(size_t)GROUP_TERMS;
  const scan s = *given;
  for (ptrdiff_t line = 0; line < (ptrdiff_t)s.lines.length; line++) {
    const char *from = s.from + line * s.lines.from;
    char *to = s.to + line * s.lines.to;
    f64 *carry = (f64 *)s.carries + line;
    f64x2 before = {*carry, *carry};
    for (const char *end = to + s.terms.length * size; to != end;
         to += GROUP_TERMS * size, from += GROUP_TERMS * size) {
      before = scan_one_group(to, from, before, nothing, size);
    }
    *carry = before[0];
  }
}

static void scan_along_f32(scan *s) { scan_groups(s, sizeof(f32)); }
static void scan_along_exact(scan *s) { scan_groups(s, sizeof(f64)); }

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

static void scan_along_u32(scan *given) {
  given->terms.length &= -(size_t)4;
  const scan s = *given;
  const u32x4 zero = {0};
  for (ptrdiff_t line = 0; line < (ptrdiff_t)s.lines.length; line++) {
    const u32x4 *from = (const u32x4 *)(s.from + line * s.lines.from);
    u32x4 *to = (u32x4 *)(s.to + line * s.lines.to);
    u32 *carry = (u32 *)s.carries + line;
    u32x4 before = zero + *carry;
    for (const u32x4 *end = to + s.terms.length / 4; to < end; from++) {
      u32x4 sums = *from + MIX(zero, *from, 3, 4, 5, 6);
      sums += LOW_HALVES(zero, sums);
      *to++ = before + sums;
      before += MIX(sums, sums, 3, 3, 3, 3);
    }
    *carry = before[0];
  }
}

/* Takes one vector of lines through one group of terms. */
INLINE void scan_group_across(char *to, const char *from, copy_axis terms, char *carry,
                              scan_type type) {
  const vf64 before = load_f64(carry);
  vf64 total = before;
  vf64 pairs[2];
  UNROLLED for (ptrdiff_t at = 0; at < GROUP_TERMS; at++) {
    if (at && at == (ptrdiff_t)terms.length) {
      break;
    }
    const char *term = from + at * terms.from;
    char *result = to + at * terms.to;
    if (type == SCAN_F32) {
      pairs[at / 2] = at % 2 ? pairs[at / 2] + load_f32_as_f64(term) : load_f32_as_f64(term);
      total = before + (at < 2 ? pairs[0] : pairs[0] + pairs[1]);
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
      scan_group_across(to + at * step, from + at * step, group, s.carries + at * VECTOR_BYTES,
                        type);
    }
  }
}

static void scan_across_f32(scan *s) { scan_across(s, SCAN_F32); }
static void scan_across_f64(scan *s) { scan_across(s, SCAN_F64); }
static void scan_across_u32(scan *s) { scan_across(s, SCAN_U32); }
static void scan_across_u64(scan *s) { scan_across(s, SCAN_U64); }

#define SCAN_KERNELS                                                                               \
  .scan_along_exact = scan_along_exact,                                                            \
  .scan_along = {scan_along_f32, scan_along_f64, scan_along_u32},                                  \
  .scan_across = {scan_across_f32, scan_across_f64, scan_across_u32, scan_across_u64}
#else
#define SCAN_KERNELS .scan_along = {NULL}
#endif

#endif
