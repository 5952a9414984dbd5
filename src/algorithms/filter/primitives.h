/* The primitive that only filters use. */
#ifndef LW_FILTER_PRIMITIVES_H
#define LW_FILTER_PRIMITIVES_H

#if VECTOR_BYTES
typedef f32 four_floats __attribute__((vector_size(4 * sizeof(f32))));

/* Four unsigned bytes as floats, whatever the width of a register. */
INLINE four_floats load_pixel_bytes(const void *from) {
  typedef i32 four_integers __attribute__((vector_size(4 * sizeof(i32))));
#if defined(__wasm_simd128__)
  /* Only a load of eight bytes widens as it loads. A record kernel may read that far. */
  const four_integers wide = (four_integers)wasm_u32x4_extend_low_u16x8(wasm_u16x8_load8x8(from));
#elif VECTOR_BYTES == 16
  const four_integers wide = (four_integers)load_u8_as_u32(from);
#elif defined(__AVX2__)
  const four_integers wide = (four_integers)_mm_cvtepu8_epi32(_mm_loadu_si32(from));
#else
  const u8 *bytes = from;
  const four_integers wide = {bytes[0], bytes[1], bytes[2], bytes[3]};
#endif
  return __builtin_convertvector(wide, four_floats);
}
#endif

#endif
