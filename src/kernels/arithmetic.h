/* Template: the ops of every element type. Those not here are primitives. */

static inline V N(add)(V a, V b) { return a + b; }
static inline V N(sub)(V a, V b) { return a - b; }
static inline V N(mul_add)(V a, V b, V c) { return N(mul)(a, b) + c; }
static inline V N(neg)(V x) { return -x; }
static inline V N(square)(V x) { return N(mul)(x, x); }
static inline V N(squared_difference)(V a, V b) { return N(square)(a - b); }

#if IS_FLOAT
/* pmax keeps NaN, and adding 0 turns -0 into +0. Masking by x <= 0 would do as well, but Clang 19
 * turns that into a bare pmax for WebAssembly. */
static inline V N(relu)(V x) {
  return MINIMUM_IS_CHEAP ? N(maximum)(x, (V){0}) : N(pmax)(x, (V){0}) + 0;
}
#else
static inline V N(minimum)(V a, V b) { return N(pmin)(a, b); }
static inline V N(maximum)(V a, V b) { return N(pmax)(a, b); }
static inline V N(relu)(V x) { return N(pmax)(x, (V){0}); }
#endif

static inline V N(clamp)(V x, V low, V high) { return N(minimum)(N(maximum)(x, low), high); }

static inline MASK N(equal)(V a, V b) { return a == b; }
static inline MASK N(not_equal)(V a, V b) { return a != b; }
static inline MASK N(less_equal)(V a, V b) { return IS_FLOAT ? a <= b : ~N(less)(b, a); }
static inline MASK N(greater)(V a, V b) { return N(less)(b, a); }
static inline MASK N(greater_equal)(V a, V b) { return N(less_equal)(b, a); }
static inline MASK N(is_nan)(V x) { return N(not_equal)(x, x); }
static inline MASK N(is_finite)(V x) { return N(sub)(x, x) == 0; }
static inline V N(where)(BITS mask, V a, V b) { return N(select)(mask == 0, b, a); }

/* A mask in memory is one byte an element. */
static inline BITS N(load_mask)(const void *address) {
#if SIZE == 1
  return load_u8(address);
#elif SIZE == 2
  return load_u8_as_u16(address);
#elif SIZE == 4
  return load_u8_as_u32(address);
#else
  return load_u8_as_u64(address);
#endif
}

static inline void N(store_mask)(void *address, MASK mask) {
#if SIZE == 1
  store_i8(address, mask & 1);
#elif SIZE == 2
  pack_i16_as_u8(address, mask & 1);
#elif SIZE == 4
  pack_i32_as_i8(address, mask & 1);
#else
  store_mask_64(address, mask);
#endif
}
