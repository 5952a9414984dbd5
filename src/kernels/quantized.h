/* Template: the formulas that dequantise two operands, combine them and quantise the result. */
#if SIZE == 1

/* `with` has the formula's parameters: for the result, a and b in turn, a scale and a zero point.
 */
INLINE vf32 N(combined)(combiner_f32 *op, char *const rows[], size_t at, const vf32 with[]) {
  return op(dequantize(N(load_small)(rows[1] + at), with[2], with[3]),
            dequantize(N(load_small)(rows[2] + at), with[4], with[5]));
}

INLINE void N(any_step)(combiner_f32 *op, char *const rows[], size_t at, const vf32 with[]) {
  NOT_UNROLLED for (const size_t end = at + LANES; at < end; at += LANES_OF(f32)) {
    N(pack_i32_as)(rows[0] + at, quantize(N(combined)(op, rows, at, with), with[0], with[1]));
  }
}

/* For quotients that the rounder can take unbounded. */
INLINE void N(modest_step)(combiner_f32 *op, char *const rows[], size_t at, const vf32 with[]) {
  const vf32 rounder = splat_f32(0x1.8p23F);
  vi32 quarters[4];
  UNROLLED for (size_t quarter = 0; quarter < 4; quarter++) {
    const vf32 steps = N(combined)(op, rows, at + quarter * LANES_OF(f32), with) / with[0];
    quarters[quarter] = (vi32)(steps + rounder) - (vi32)(rounder - with[1]);
  }
  N(pack_quarters_as)(rows[0] + at, quarters);
}

/* `reach` bounds the op's result, from bounds on its operands. No byte is farther than 255 from its
 * zero point. */
INLINE void N(walk_quantized)(formula_step *modest, formula_step *any, combiner_f32 *reach,
                              const formula_box *box) {
  vf32 with[MOST_FORMULA_PARAMETERS];
  UNROLLED for (size_t at = 0; at < MOST_FORMULA_PARAMETERS; at++) {
    with[at] = splat_f32(box->parameters[at]);
  }
  if ((reach(with[2] * 255, with[4] * 255) / with[0])[0] < 0x1p22F) {
    walk_formula(modest, 3, box, with);
  } else {
    walk_formula(any, 3, box, with);
  }
}

#define QUANTIZED_KERNEL(op, reach)                                                                \
  static inline void N(op##_modest_step)(char *const rows[], size_t at, const void *with) {        \
    N(modest_step)(op##_f32, rows, at, with);                                                      \
  }                                                                                                \
  static inline void N(op##_any_step)(char *const rows[], size_t at, const void *with) {           \
    N(any_step)(op##_f32, rows, at, with);                                                         \
  }                                                                                                \
  KERNEL void PASTE(N(op), _formula)(const formula_box *box) {                                     \
    N(walk_quantized)(N(op##_modest_step), N(op##_any_step), reach##_f32, box);                    \
  }

QUANTIZED_KERNEL(add, add)
QUANTIZED_KERNEL(sub, add)
QUANTIZED_KERNEL(mul, mul)
QUANTIZED_KERNEL(add_relu, add)

#endif
