/* Float32 square roots, for a back end whose multipliers would idle while its divider takes them.
 */
#ifndef LW_KERNELS_ROOT_H
#define LW_KERNELS_ROOT_H

/* Whether a lane is other than 0 and outside the range in which no remainder underflows. */
INLINE bool needs_divider(vf32 x) {
  const vu32 least = (vu32)splat_f32(0x1p-64F);
  return any_f32(((vu32)x - least >= (vu32)splat_f32(HIGHEST_f32) - least) & (x != 0));
}

/* Halving the bits guesses 1 / sqrt(x), and one step makes that good to 9 bits. A step of
 * Goldschmidt's refines the root and its slope, and two corrections by the remainder round it.
 *
 * A few roots lie so near a tie that their rounding depends on the constants. These were found by
 * search, and a test tries every significand. No instruction here differs between CPUs. */
INLINE vf32 root_by_products(vf32 x) {
  const vf32 guess = (vf32)(0x5f200000 - ((vu32)x >> 1));
  const vf32 estimate = guess * fma_f32(x * guess, guess * -0.7024F, splat_f32(1.6803F));
  const vf32 rough_root = x * estimate;
  const vf32 rough_slope = estimate * 0.5F;
  const vf32 error = fma_f32(-rough_root, rough_slope, splat_f32(0.5F));
  const vf32 slope = fma_f32(rough_slope, error, rough_slope);
  const vf32 root = fma_f32(rough_root, error, rough_root);
  const vf32 closer = fma_f32(fma_f32(-root, root, x), slope, root);
  return fma_f32(fma_f32(-closer, closer, x), slope, closer);
}

/* The multipliers take one vector while the divider takes two. */
KERNEL void sqrt_f32_kernel(size_t count, void *results, const void *a, const void *b,
                            const void *c, unsigned uniform) {
  (void)b, (void)c;
  const size_t lanes = LANES_OF(f32);
  const size_t advance = uniform & 1 ? 0 : lanes;
  const f32 *x = a;
  f32 *out = results;
  size_t left = (count + lanes - 1) / lanes;
  for (; left >= 3; left -= 3, out += 3 * lanes, x += 3 * advance) {
    const vf32 first = load_f32(x);
    store_f32(out + lanes, sqrt_f32(load_f32(x + advance)));
    store_f32(out + 2 * lanes, sqrt_f32(load_f32(x + 2 * advance)));
    if (__builtin_expect(needs_divider(first), 0)) {
      store_f32(out, sqrt_f32(first));
    } else {
      store_f32(out, root_by_products(first));
    }
  }
  for (; left; left--, out += lanes, x += advance) {
    store_f32(out, sqrt_f32(load_f32(x)));
  }
}

#endif
