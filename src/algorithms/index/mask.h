/* Kernels that make masks, count them, and keep what they mark. */
#ifndef LW_INDEX_MASK_H
#define LW_INDEX_MASK_H

static void flag_f32(u8 *mask, const void *x, size_t count) {
  for (size_t at = 0; at < count; at += LANES_OF(f32)) {
    pack_i32_as_i8(mask + at, load_f32((const f32 *)x + at) != 0);
  }
}

static void flag_f64(u8 *mask, const void *x, size_t count) {
  for (size_t at = 0; at < count; at += LANES_OF(f64)) {
    store_mask_64(mask + at, load_f64((const f64 *)x + at) != 0);
  }
}

#if VECTOR_BYTES
static size_t count_set(const u8 *mask, size_t count) {
  /* A lane counts no further than a byte can. */
  enum { RUN = 128 * VECTOR_BYTES };
  size_t total = 0;
  for (const u8 *end = mask + count; mask < end;) {
    vu8 counts = {0};
    for (const u8 *stop = mask + MIN(end - mask, RUN); mask < stop; mask += GRANULE) {
      UNROLLED for (size_t at = 0; at < GRANULE; at += VECTOR_BYTES) {
        counts += pmin_u8(load_u8(mask + at), splat_u8(1));
      }
    }
    const vu64 pairs = (vu64)(((vu16)counts & 0xff) + ((vu16)counts >> 8));
    UNROLLED for (size_t lane = 0; lane < LANES_OF(u64); lane++) {
      total += (size_t)(pairs[lane] * 0x0001000100010001 >> 48);
    }
  }
  return total;
}

INLINE u64 set_bits(const u8 *mask) {
  u64 zeros = 0;
  UNROLLED for (int at = 0; at < GRANULE; at += 16) {
    zeros |= (u64)zero_bits(*(const u8x16 *)(mask + at)) << at;
  }
  return ~zeros;
}

/* Stores the entries that the low four bits mark, and returns the end of those. */
INLINE char *sift_step(char *to, u8x16 entries, u32 bits, const sieve *s) {
  *(u8x16 *)to = swizzle(entries, *(const u8x16 *)s->orders[bits & 15]);
  return to + s->kept_bytes[bits & 15];
}

static size_t list(u32 *to, const u8 *mask, size_t count, const sieve *s, u32 first) {
  char *next = (char *)to;
  for (size_t at = 0; at < count; at += GRANULE) {
    u32x4 numbers = (u32x4){0, 1, 2, 3} + (first + (u32)at);
    for (u64 bits = set_bits(mask + at); bits; bits >>= 16) {
      UNROLLED for (int shift = 0; shift < 16; shift += SIEVE_ENTRIES) {
        next = sift_step(next, (u8x16)numbers, (u32)bits >> shift, s);
        numbers += SIEVE_ENTRIES;
      }
    }
  }
  return (size_t)(next - (char *)to) / sizeof *to;
}

static size_t sift(char *to, const u8 *mask, size_t count, const sieve *s, const char *from) {
  const size_t size = s->entry_bytes;
  char *next = to;
  for (size_t at = 0; at < count; at += GRANULE) {
    const char *entries = from + at * size;
    for (u64 bits = set_bits(mask + at); bits; bits >>= 16) {
      UNROLLED for (int shift = 0; shift < 16; shift += SIEVE_ENTRIES) {
        next = sift_step(next, *(const u8x16 *)entries, (u32)bits >> shift, s);
        entries += SIEVE_ENTRIES * size;
      }
    }
  }
  return (size_t)(next - to) / size;
}
#define SIFT sift
#else
static size_t count_set(const u8 *mask, size_t count) {
  size_t total = 0;
  for (size_t at = 0; at < count; at++) {
    total += mask[at] != 0;
  }
  return total;
}

static size_t list(u32 *to, const u8 *mask, size_t count, const sieve *s, u32 first) {
  (void)s;
  size_t kept = 0;
  for (size_t at = 0; at < count; at++) {
    to[kept] = first + (u32)at;
    kept += mask[at] != 0;
  }
  return kept;
}
#define SIFT NULL
#endif

#define MASK_KERNELS                                                                               \
  .flag = {flag_f32, flag_f64}, .count_set = count_set, .list = list, .sift = SIFT

#endif
