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
  const vi32 magnitude = half & LITERAL(i32, 0x7fff);
  const vi32 rebias = LITERAL(i32, HALF_REBIAS);
  const vi32 normal = (magnitude << HALF_SHIFT) + rebias;
  const vi32 special = (magnitude > LITERAL(i32, HALF_INFINITY - 1)) & rebias;
  /* `normal` gives a subnormal a leading one, worth 2^-15 at half the scale. Taking that back gives
   * a smaller value for subnormals alone. */
  const vf32 value = (vf32)(normal + special);
  const vf32 subnormal = (value + value) - LITERAL(f32, 0x1p-14F);
  return (vf32)((vi32)pmin_f32(value, subnormal) | (half & LITERAL(i32, LOWEST_i32)));
}

INLINE void store_f32_as_f16(void *address, vf32 x) {
  const vi32 infinity = (vi32)LITERAL(f32, HIGHEST_f32);
  const vi32 least_normal = (vi32)LITERAL(f32, 0x1p-14F);
  const vi32 magnitude = (vi32)x & LITERAL(i32, HIGHEST_i32);
  const vi32 capped = pmin_i32(magnitude, (vi32)LITERAL(f32, 0x1p16F));
  /* Adding 2^13 times the leading bit rounds to float16's precision, and leaves the significand in
   * the sum's low bits. Subnormals round as the smallest normal does. */
  const vi32 exponent = pmax_i32(capped & infinity, least_normal);
  const vi32 rounder = exponent + LITERAL(i32, HALF_SHIFT << 23);
  const vi32 significand = (vi32)((vf32)capped + (vf32)rounder) - rounder;
  const vi32 finite = significand + ((exponent - least_normal) >> HALF_SHIFT);
  const vi32 quiet = (magnitude > infinity) & LITERAL(i32, 0x200);
  pack_i32_as_i16(address, finite | quiet | (((vi32)x ^ magnitude) >> 16));
}
#endif

#endif
