/* Compiles every kernel on the primitives that the includer has defined, and gives it the macros
 * that fill a table. */
#ifndef LW_KERNELS_TABLE_H
#define LW_KERNELS_TABLE_H

#include "backend.h"
#include "primitives/portable.h"

/* The npm package spreads a table over several modules, and defines these so that each keeps only
 * its own family of kernels. */
#ifndef KEEP_KERNEL
#define KEEP_KERNEL(id, entry) (entry)
#define KEEP_REDUCER(id, entry) (entry)
#endif

#define TEMPLATE "kernels/arithmetic.h"
#include "primitives/each_type.h"

#define TEMPLATE "kernels/float.h"
#include "primitives/each_float.h"

#define TEMPLATE "kernels/integer.h"
#include "primitives/each_integer.h"

#include "kernels/cast.h"
#include "kernels/math/functions.h"

#include "kernels/map.h"
#include "kernels/reducers.h"
#include "kernels/shuffles.h"

#if IS_NATIVE && VECTOR_BYTES
#include "kernels/formulas.h"
#define FORMULA_KERNELS .formulas = &formulas,
#else
#define FORMULA_KERNELS
#endif

#define BACKEND(backend_name, base_table, shuffle_table)                                           \
  .name = (backend_name), .base = (base_table), .isa = PASTE(ISA_, ISA),                           \
  .shuffles = KEEP_KERNEL(KERNEL_COPY, shuffle_table), .vector_bytes = sizeof(vu64),               \
  .turn_bytes = sizeof(vu64) * LW_UNROLL

#define KERNEL_ENTRY(id, dtype, kernel) .map[id][dtype] = KEEP_KERNEL(id, kernel),
#define MAP_ENTRY(DTYPE, t, code, name) KERNEL_ENTRY(KERNEL_##code, LW_##DTYPE, name##_##t##_kernel)
#define OP_ENTRIES(code, name, form, types, unrolling) EACH_##types(MAP_ENTRY, code, name)
#define CAST_ENTRY(FROM, from, TO, to, ...)                                                        \
  KERNEL_ENTRY(KERNEL_CAST + LW_##TO, LW_##FROM, cast_##from##_##to##_kernel)

// clang-format off
#define FLOAT_RELU_KERNELS                   \
  EACH_FULL(MAP_ENTRY, RELU, relu)           \
  EACH_FULL(MAP_ENTRY, ADD_RELU, add_relu)   \
  EACH_FULL(MAP_ENTRY, SUB_RELU, sub_relu)   \
  EACH_FULL(MAP_ENTRY, MUL_RELU, mul_relu)   \
  EACH_FULL(MAP_ENTRY, DIV_RELU, div_relu)   \
  EACH_FULL(MAP_ENTRY, MUL_ADD_RELU, mul_add_relu)

#if OWN_HALF
#define HALF_KERNELS                                          \
  MAP_ENTRY(F16, f16, ADD, add) MAP_ENTRY(F16, f16, SUB, sub) \
  MAP_ENTRY(F16, f16, MUL, mul) MAP_ENTRY(F16, f16, DIV, div)
#else
#define HALF_KERNELS
#endif

#define ALL_KERNELS                                      \
  ELEMENTWISE_OPS(OP_ENTRIES)                            \
  INTERNAL_OPS(OP_ENTRIES)                               \
  CASTS(CAST_ENTRY)                                      \
  KERNEL_ENTRY(KERNEL_CAST_TO_ODD, LW_F64, cast_to_odd_kernel) \
  KERNEL_ENTRY(KERNEL_ROUND_TO_BYTE, LW_F32, round_to_byte_kernel) \
  HALF_KERNELS                                           \
  FORMULA_KERNELS                                        \
  REDUCER_KERNELS
// clang-format on

#endif
