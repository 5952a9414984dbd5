/* Primitives that load and store float16. */
#ifndef LW_PRIMITIVES_HALF_H
#define LW_PRIMITIVES_HALF_H

#if !OWN_HALF
/* Neither direction multiplies a float32 subnormal, which some CPUs do a hundred times slower. */
enum {
  HALF_SHIFT = 23 - 10,           /* The fraction bits that float16 lacks. */
  HALF_REBIAS = (127 - 15) << 23, /* The difference between the exponent biases. */
  HALF_INFINITY = 0x7c00,
};

INLINE vf32 load_f16_as_f32(const void *address) {
  const vi32 half = load_i16_as_i32(address);
  const vi32 magnitude = half & 0x7fff;
  const vi32 normal = (magnitude << HALF_SHIFT) + HALF_REBIAS;
  const vi32 special = (magnitude > HALF_INFINITY - 1) & HALF_REBIAS;
  /* `normal` gives a subnormal a leading one, worth 2^-15 at half the scale. Taking that back gives
   * a smaller value for subnormals alone. */
  const vf32 value = (vf32)(normal + special);
  const vf32 subnormal = (value + value) - 0x1p-14F;
  return (vf32)((vi32)pmin_f32(value, subnormal) | (half & LOWEST_i32));
}

INLINE void store_f32_as_f16(void *address, vf32 x) {
  const vi32 magnitude = (vi32)x & HIGHEST_i32;
  const vi32 capped = pmin_i32(magnitude, (vi32)splat_f32(0x1p16F));
  /* Adding 2^13 times the leading bit rounds to float16's precision, and leaves the significand in
   * the sum's low bits. Subnormals round as the smallest normal does. */
  const vi32 exponent = pmax_i32(capped & 0x7f800000, (vi32)splat_f32(0x1p-14F));
  const vi32 rounder = exponent + (HALF_SHIFT << 23);
  const vi32 significand = (vi32)((vf32)capped + (vf32)rounder) - rounder;
  const vi32 finite = significand + ((exponent - (vi32)splat_f32(0x1p-14F)) >> HALF_SHIFT);
  const vi32 quiet = (magnitude > 0x7f800000) & 0x200;
  pack_i32_as_i16(address, finite | quiet | (((vi32)x >> 31) << 15));
}
#endif

#endif
