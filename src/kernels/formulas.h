/* The kernels of formulas. */
#ifndef LW_KERNELS_FORMULAS_H
#define LW_KERNELS_FORMULAS_H

/* Computes the vector that is `at` bytes into each row. */
typedef void formula_step(char *const rows[], size_t at, const vf32 parameters[]);

INLINE void walk_formula(formula_step *step, size_t array_count, const formula_box *box,
                         const vf32 parameters[]) {
  const size_t row_bytes = box->row_bytes;
  for (size_t layer = 0; layer < box->layers; layer++) {
    char *rows[MOST_FORMULA_ARRAYS];
    UNROLLED for (size_t array = 0; array < array_count; array++) {
      rows[array] = box->arrays[array] + (ptrdiff_t)layer * box->layer_strides[array];
    }
    for (size_t left = box->rows;;) {
      size_t at = 0;
      do {
        step(rows, at, parameters);
        at += VECTOR_BYTES;
      } while (at < row_bytes);
      if (!--left) {
        break;
      }
      UNROLLED for (size_t array = 0; array < array_count; array++) {
        rows[array] += box->row_strides[array];
      }
    }
  }
}

#define COMPLEX_KERNEL(DTYPE, t, ...)                                                              \
  static inline void complex_mul_step_##t(char *const rows[], size_t at, const vf32 unused[]) {    \
    (void)unused;                                                                                  \
    const v##t p = load_##t(rows[2] + at);                                                         \
    const v##t q = load_##t(rows[3] + at);                                                         \
    const v##t r = load_##t(rows[4] + at);                                                         \
    const v##t s = load_##t(rows[5] + at);                                                         \
    store_##t(rows[0] + at, p * r - q * s);                                                        \
    store_##t(rows[1] + at, p * s + q * r);                                                        \
  }                                                                                                \
  KERNEL void complex_mul_##t##_formula(const formula_box *box) {                                  \
    walk_formula(complex_mul_step_##t, 6, box, NULL);                                              \
  }
EACH_FULL(COMPLEX_KERNEL, )

#define TEMPLATE "kernels/quantized.h"
#include "primitives/each_integer.h"

#define FORMULA_ENTRY(DTYPE, t, code, name) [FORMULA_##code][LW_##DTYPE] = name##_##t##_formula,

// clang-format off
static const formula_kernels formulas __attribute__((unused)) = {{
    EACH_FULL(FORMULA_ENTRY, COMPLEX_MUL, complex_mul)
    EACH_BYTE(FORMULA_ENTRY, QUANTIZED_ADD, add)
    EACH_BYTE(FORMULA_ENTRY, QUANTIZED_SUB, sub)
    EACH_BYTE(FORMULA_ENTRY, QUANTIZED_MUL, mul)
    EACH_BYTE(FORMULA_ENTRY, QUANTIZED_ADD_RELU, add_relu)
}};
// clang-format on

#endif
