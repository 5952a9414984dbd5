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

/* Stores the entries that four of the bits mark, and returns the end of those. */
INLINE char *sift_step(char *to, u8x16 entries, u32 bits, int shift, const sieve *s, size_t size) {
  const u32 row = (bits * SIEVE_BYTES >> shift) & (15 * SIEVE_BYTES);
  *(u8x16 *)to = swizzle(entries, *(const u8x16 *)((const u8 *)s->orders + row));
  return to + size * count_high_nibble(row);
}

static size_t list(u32 *to, const u8 *mask, size_t count, const sieve *s, u32 first) {
  char *next = (char *)to;
  for (size_t at = 0; at < count; at += GRANULE) {
    u32x4 numbers = (u32x4){0, 1, 2, 3} + (first + (u32)at);
    for (u64 bits = set_bits(mask + at); bits; bits >>= 16) {
      UNROLLED for (int shift = 0; shift < 16; shift += SIEVE_ENTRIES) {
        next = sift_step(next, (u8x16)numbers, (u32)bits, shift, s, sizeof *to);
        numbers += SIEVE_ENTRIES;
      }
    }
  }
  return (size_t)(next - (char *)to) / sizeof *to;
}

INLINE size_t sift_sized(char *to, const u8 *mask, size_t count, const sieve *s, const char *from,
                         size_t size) {
  char *next = to;
  for (const u8 *end = mask + count; mask < end; mask += GRANULE, from += GRANULE * size) {
    const char *entries = from;
    for (u64 bits = set_bits(mask); bits; bits >>= 16, entries += 16 * size) {
      UNROLLED for (int at = 0; at < 16; at += SIEVE_ENTRIES) {
        next = sift_step(next, *(const u8x16 *)(entries + at * size), (u32)bits, at, s, size);
      }
    }
  }
  return (size_t)(next - to) / size;
}

static size_t sift(char *to, const u8 *mask, size_t count, const sieve *s, const char *from) {
  return s->entry_bytes == sizeof(u32) ? sift_sized(to, mask, count, s, from, sizeof(u32))
                                       : sift_sized(to, mask, count, s, from, s->entry_bytes);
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
