/* A formula is a common expression of several ops, which one kernel computes in registers with the
 * bits of the separate steps. Formulas are to a native build what emitted loops are to WebAssembly.
 */
#ifndef LW_FORMULAS_H
#define LW_FORMULAS_H

#include "lanewise.h"
#include "ops.h"

typedef enum formula_id {
  /* The arrays are p r - q s, p s + q r, and then p, q, r and s. */
  FORMULA_COMPLEX_MUL,
  /* The arrays are the result and two operands. The parameters are each one's scale and zero point.
   */
  FORMULA_QUANTIZED_ADD,
  FORMULA_QUANTIZED_SUB,
  FORMULA_QUANTIZED_MUL,
  FORMULA_QUANTIZED_ADD_RELU,
  FORMULA_LIMIT
} formula_id;

enum { MOST_FORMULA_ARRAYS = 6, MOST_FORMULA_PARAMETERS = 6, MOST_FORMULA_OPERANDS = 9 };

/* Layers of rows, none of them empty. The results come first, and all the arrays have one dtype. A
 * row is packed, and is a whole number of vectors. */
typedef struct formula_box {
  size_t row_bytes, rows, layers;
  char *arrays[MOST_FORMULA_ARRAYS];
  ptrdiff_t row_strides[MOST_FORMULA_ARRAYS], layer_strides[MOST_FORMULA_ARRAYS];
  /* 1, unless the parts of a complex array lie side by side. Then the real one has 2, and rows
   * twice as long, and the imaginary one 0. */
  uint8_t channels[MOST_FORMULA_ARRAYS];
  float parameters[MOST_FORMULA_PARAMETERS];
} formula_box;

/* It reads a vector of every operand before it writes one of any result, so it works in place. */
typedef void formula_kernel(const formula_box *box);

typedef struct formula_kernels {
  formula_kernel *of[FORMULA_LIMIT][DTYPE_LIMIT];
} formula_kernels;

#endif
