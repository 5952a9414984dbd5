/* The kernels of formulas. */
#ifndef LW_KERNELS_FORMULAS_H
#define LW_KERNELS_FORMULAS_H

/* Computes the vector that is `at` bytes into each row. `with` is the kernel's own. */
typedef void formula_step(char *const rows[], size_t at, const void *with);

INLINE void walk_formula(formula_step *step, size_t array_count, const formula_box *box,
                         const void *with) {
  const size_t row_bytes = box->row_bytes;
  for (size_t layer = 0; layer < box->layers; layer++) {
    char *rows[MOST_FORMULA_ARRAYS];
    UNROLLED for (size_t array = 0; array < array_count; array++) {
      rows[array] = box->arrays[array] + (ptrdiff_t)layer * box->layer_strides[array];
    }
    for (size_t left = box->rows;;) {
      size_t at = 0;
      do {
        step(rows, at, with);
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

#define TEMPLATE "kernels/complex.h"
#include "primitives/each_float.h"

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
