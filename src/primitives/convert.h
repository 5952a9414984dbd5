/* Primitives that change the element type. A register always holds the wider type, and the narrower
 * one is in memory, so the lane count is the same on both sides. */
#ifndef LW_PRIMITIVES_CONVERT_H
#define LW_PRIMITIVES_CONVERT_H

#define LOAD_AS(from, to) PASTE(PASTE(load_, from), PASTE(_as_, to))

/* load_u8_as_u32 and the like convert as C does. */
#define DEFINE_LOAD_AS(from, to)                                                                   \
  INLINE v##to load_##from##_as_##to(const void *address) {                                        \
    VECTOR_LIKE(from, to) narrow;                                                                  \
    memcpy(&narrow, address, sizeof narrow);                                                       \
    return __builtin_convertvector(narrow, v##to);                                                 \
  }

/* store_u64_as_u32 and the like convert as C does. */
#define DEFINE_STORE_AS(from, to)                                                                  \
  INLINE void store_##from##_as_##to(void *address, v##from x) {                                   \
    typedef VECTOR_LIKE(to, from) narrow;                                                          \
    const narrow converted = __builtin_convertvector(x, narrow);                                   \
    memcpy(address, &converted, sizeof converted);                                                 \
  }

/* pack_i32_as_u8 and the like store with saturation. */
#define DEFINE_PACK(from, to)                                                                      \
  DEFINE_STORE_AS(from, to)                                                                        \
  INLINE void pack_##from##_as_##to(void *address, v##from x) {                                    \
    x = pmin_##from(pmax_##from(x, splat_##from(LOWEST_##to)), splat_##from(HIGHEST_##to));        \
    store_##from##_as_##to(address, x);                                                            \
  }

#if !OWN_WIDENING
DEFINE_LOAD_AS(i8, i16)
DEFINE_LOAD_AS(u8, u16)
DEFINE_LOAD_AS(i8, i32)
DEFINE_LOAD_AS(u8, u32)
DEFINE_LOAD_AS(u8, u64)
DEFINE_LOAD_AS(i16, i32)
DEFINE_LOAD_AS(u16, u32)
DEFINE_LOAD_AS(i32, i64)
DEFINE_LOAD_AS(u32, u64)
DEFINE_LOAD_AS(i32, f64)
DEFINE_LOAD_AS(f32, f64)
#endif

#if !OWN_NARROWING
DEFINE_PACK(i16, u8)
DEFINE_PACK(i32, i8)
DEFINE_PACK(i32, u8)
DEFINE_PACK(i32, i16)
DEFINE_PACK(i32, u16)
DEFINE_STORE_AS(u64, u32)
DEFINE_STORE_AS(f64, f32)
DEFINE_STORE_AS(u64, u8)

/* Stores a byte of 0 or 1 for each lane. */
INLINE void store_mask_64(void *address, vi64 mask) { store_u64_as_u8(address, (vu64)mask & 1); }
#endif

/* Four vectors fill one of bytes. */
#if !OWN_QUARTERS
#define DEFINE_PACK_QUARTERS(to)                                                                   \
  INLINE void pack_quarters_as_##to(void *address, const vi32 x[4]) {                              \
    UNROLLED for (size_t at = 0; at < 4; at++) {                                                   \
      pack_i32_as_##to((char *)address + at * LANES_OF(i32), x[at]);                               \
    }                                                                                              \
  }
DEFINE_PACK_QUARTERS(i8)
DEFINE_PACK_QUARTERS(u8)
#endif

DEFINE_STORE_AS(i64, f32)
DEFINE_STORE_AS(u64, f32)

/* Truncates and saturates; NaN gives 0. */
#if !OWN_SATURATE_TO_I32
INLINE vi32 saturate_f32_to_i32(vf32 x) {
  const vi32 too_high = x >= 0x1p31F;
  const vf32 safe = (vf32)((vi32)pmax_f32(x, splat_f32(-0x1p31F)) & (x < 0x1p31F));
  return __builtin_convertvector(safe, vi32) | (too_high & HIGHEST_i32);
}
#endif

#endif
