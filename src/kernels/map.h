/* Turns each op's vector function into a map_kernel. */
#ifndef LW_KERNELS_MAP_H
#define LW_KERNELS_MAP_H

/* Computes one vector of results. */
typedef void vector_step(void *out, const void *a, const void *b, const void *c);

/* Element sizes, with 0 for an absent operand. */
typedef struct operand_sizes {
  size_t out, a, b, c;
} operand_sizes;

/* A uniform operand is read from the same place on every turn, so one loop serves every mix of
 * arrays and scalars. */
INLINE void map(vector_step *step, operand_sizes size, size_t lanes, size_t unroll, size_t count,
                char *out, const char *a, const char *b, const char *c, unsigned uniform) {
  const size_t turn = lanes * unroll;
  const size_t a_advance = uniform & 1 ? 0 : turn * size.a;
  const size_t b_advance = uniform & 2 ? 0 : turn * size.b;
  const size_t c_advance = uniform & 4 ? 0 : turn * size.c;
  const char *const end = out + count * size.out;
  do {
    UNROLLED for (size_t at = 0; at < turn; at += lanes) {
      step(out + at * size.out, a + at * size.a, b + at * size.b, c + at * size.c);
    }
    out += turn * size.out;
    a += a_advance;
    b += b_advance;
    c += c_advance;
  } while (out < end);
}

#define UNROLL_LIGHT LW_UNROLL
#define UNROLL_HEAVY 1

/* A table may leave a kernel out, and the compiler then drops it. */
#define KERNEL static __attribute__((flatten, unused))

#define DEFINE_KERNEL(name, unrolling, widest, sizes, statement)                                   \
  static inline void name##_step(void *out, const void *a, const void *b, const void *c) {         \
    (void)b, (void)c;                                                                              \
    statement;                                                                                     \
  }                                                                                                \
  KERNEL void name##_kernel(size_t count, void *out, const void *a, const void *b, const void *c,  \
                            unsigned uniform) {                                                    \
    map(name##_step, sizes, LANES_OF(widest), UNROLL_##unrolling, count, out, a, b, c, uniform);   \
  }

#define SIZES(out, a, b, c) ((operand_sizes){out, a, b, c})
#define STORE_WIDE(t) PASTE(store_, WIDER_##t)
#define LOAD_WIDE(t) PASTE(load_, WIDER_##t)

// clang-format off
#define FORM_unary(t, op, unrolling)                                                               \
  DEFINE_KERNEL(op##_##t, unrolling, t, SIZES(sizeof(t), sizeof(t), 0, 0),                         \
                store_##t(out, op##_##t(load_##t(a))))
#define FORM_binary(t, op, unrolling)                                                              \
  DEFINE_KERNEL(op##_##t, unrolling, t, SIZES(sizeof(t), sizeof(t), sizeof(t), 0),                 \
                store_##t(out, op##_##t(load_##t(a), load_##t(b))))
#define FORM_ternary(t, op, unrolling)                                                             \
  DEFINE_KERNEL(op##_##t, unrolling, t, SIZES(sizeof(t), sizeof(t), sizeof(t), sizeof(t)),         \
                store_##t(out, op##_##t(load_##t(a), load_##t(b), load_##t(c))))
#define FORM_test(t, op, unrolling)                                                                \
  DEFINE_KERNEL(op##_##t, unrolling, t, SIZES(1, sizeof(t), 0, 0),                                 \
                store_mask_##t(out, op##_##t(load_##t(a))))
#define FORM_compare(t, op, unrolling)                                                             \
  DEFINE_KERNEL(op##_##t, unrolling, t, SIZES(1, sizeof(t), sizeof(t), 0),                         \
                store_mask_##t(out, op##_##t(load_##t(a), load_##t(b))))
#define FORM_choose(t, op, unrolling)                                                              \
  DEFINE_KERNEL(op##_##t, unrolling, t, SIZES(sizeof(t), 1, sizeof(t), sizeof(t)),                 \
                store_##t(out, op##_##t(load_mask_##t(a), load_##t(b), load_##t(c))))
#define FORM_widen(t, op, unrolling)                                                               \
  DEFINE_KERNEL(op##_##t, unrolling, WIDER_##t, SIZES(2 * sizeof(t), sizeof(t), sizeof(t), 0),     \
                STORE_WIDE(t)(out, op##_##t(a, b)))
#define FORM_accumulate(t, op, unrolling)                                                          \
  DEFINE_KERNEL(op##_##t, unrolling, WIDER_##t,                                                    \
                SIZES(2 * sizeof(t), sizeof(t), sizeof(t), 2 * sizeof(t)),                         \
                STORE_WIDE(t)(out, op##_##t(a, b, LOAD_WIDE(t)(c))))
#define FORM_expand(t, op, unrolling)                                                              \
  DEFINE_KERNEL(op##_##t, unrolling, f32, SIZES(4, sizeof(t), 4, 4),                               \
                store_f32(out, op(load_small_##t(a), load_f32(b), load_f32(c))))
#define FORM_shrink(t, op, unrolling)                                                              \
  DEFINE_KERNEL(op##_##t, unrolling, f32, SIZES(sizeof(t), 4, 4, 4),                               \
                pack_i32_as_##t(out, op(load_f32(a), load_f32(b), load_f32(c))))

#define LIGHT_KERNEL(t, op, form) FORM_##form(t, op, LIGHT)
#define HEAVY_KERNEL(t, op, form) FORM_##form(t, op, HEAVY)

#if WORKS_IN_STAGES || EXP_WORKS_IN_STAGES
enum { STAGED_VECTORS = IS_NATIVE ? 16 : 64 };
#define TEMPLATE "kernels/stages.h"
#include "primitives/each_float.h"

#define OPERANDS_unary a
#define OPERANDS_binary a, b
#define KERNEL_IN_STAGES(t, op, form, is_exp)                                                      \
  static inline exp_argument_##t op##_##t##_first(v##t a, v##t b) {                                \
    return (void)b, start_##op##_##t(OPERANDS_##form);                                             \
  }                                                                                                \
  static inline v##t op##_##t##_second(exp_argument_##t argument, v##t a, v##t b) {                \
    return (void)b, finish_##op##_##t(argument, OPERANDS_##form);                                  \
  }                                                                                                \
  KERNEL void op##_##t##_kernel(size_t count, void *out, const void *a, const void *b,             \
                                const void *c, unsigned uniform) {                                 \
    (void)c;                                                                                       \
    map_in_stages_##t(op##_##t##_first, op##_##t##_second, is_exp, count, out, a, b, uniform);     \
  }
#endif

#if WORKS_IN_STAGES
#define STAGED_KERNEL(t, op, form) KERNEL_IN_STAGES(t, op, form, false)
#define EXP_KERNEL(t, op, form) KERNEL_IN_STAGES(t, op, form, true)
#elif EXP_WORKS_IN_STAGES
#define STAGED_KERNEL HEAVY_KERNEL
#define EXP_KERNEL(t, op, form) EXP_KERNEL_##form(t, op)
#define EXP_KERNEL_binary(t, op) KERNEL_IN_STAGES(t, op, binary, true)
/* Subtracting 0 changes nothing, and saves a second copy of the loops. */
#define EXP_KERNEL_unary(t, op)                                                                    \
  KERNEL NOINLINE map_kernel sub_exp_##t##_kernel;                                                 \
  static __attribute__((unused)) void op##_##t##_kernel(                                           \
      size_t count, void *out, const void *a, const void *b, const void *c, unsigned uniform) {    \
    (void)b;                                                                                       \
    sub_exp_##t##_kernel(count, out, a, &(v##t){0}, c, uniform | 2);                               \
  }
#else
#define STAGED_KERNEL HEAVY_KERNEL
#define EXP_KERNEL HEAVY_KERNEL
#endif

#if SHARES_ROOTS
#include "kernels/root.h"
#define ROOT_KERNEL(t, op, form) ROOT_KERNEL_##t(t, op, form)
#define ROOT_KERNEL_f32(t, op, form)
#define ROOT_KERNEL_f64 HEAVY_KERNEL
#else
#define ROOT_KERNEL HEAVY_KERNEL
#endif

#define TYPED_KERNEL(DTYPE, t, op, form, unrolling) unrolling##_KERNEL(t, op, form)
#define OP_KERNELS(code, op, form, types, unrolling) EACH_##types(TYPED_KERNEL, op, form, unrolling)
#define CAST_KERNEL(FROM, from, TO, to, widest, statement)                                         \
  DEFINE_KERNEL(cast_##from##_##to, LIGHT, widest, SIZES(sizeof(to), sizeof(from), 0, 0), statement)

ELEMENTWISE_OPS(OP_KERNELS)
INTERNAL_OPS(OP_KERNELS)
CASTS(CAST_KERNEL)
DEFINE_KERNEL(cast_to_odd, HEAVY, f64, SIZES(4, 8, 0, 0),
              store_f64_as_f32(out, round_to_odd_f32(load_f64(a))))
DEFINE_KERNEL(round_to_byte, LIGHT, f32, SIZES(1, 4, 0, 0),
              pack_i32_as_u8(out, round_to_byte(load_f32(a))))
// clang-format on

/* Where a conversion is one instruction, a step of its own would cost more than it does. */
#if OWN_HALF
#define HALF_KERNEL(op)                                                                            \
  DEFINE_KERNEL(op##_f16, LIGHT, f32, SIZES(2, 2, 2, 0),                                           \
                store_f32_as_f16(out, op##_f32(load_f16_as_f32(a), load_f16_as_f32(b))))
HALF_KERNEL(add)
HALF_KERNEL(sub)
HALF_KERNEL(mul)
HALF_KERNEL(div)
#endif

#endif
