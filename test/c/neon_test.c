/* Holds the references of the fixed-point and fused multiplies to the AArch64 instructions. */
#include "reference/reference.h"
#include "support/runner.h"

#include <arm_neon.h>
#include <string.h>

/* Only lane 0 of each operand and of the result matters. */
#define INSTRUCTION(name, out, in, accumulator, expression)                                        \
  static uint64_t name(const uint64_t bits[3]) {                                                   \
    const in a = (in)vdup_n_u64(bits[0]);                                                          \
    const in b = (in)vdup_n_u64(bits[1]);                                                          \
    const accumulator c = (accumulator)vdupq_n_u64(bits[2]);                                       \
    const out result = expression;                                                                 \
    uint64_t lane = 0;                                                                             \
    (void)c;                                                                                       \
    memcpy(&lane, &result, sizeof result[0]);                                                      \
    return lane;                                                                                   \
  }

// clang-format off
#define WIDENING(X, DTYPE, t, in, wide)                                     \
  X(MUL_WIDE,      DTYPE, wide, in, wide, vmull_##t(a, b))                  \
  X(MUL_WIDE_ADD,  DTYPE, wide, in, wide, vmlal_##t(c, a, b))               \
  X(MUL_WIDE_SUB,  DTYPE, wide, in, wide, vmlsl_##t(c, a, b))
#define SATURATING(X, DTYPE, t, in, wide)                                   \
  X(QMUL_WIDE,     DTYPE, wide, in, wide, vqdmull_##t(a, b))                \
  X(QMUL_WIDE_ADD, DTYPE, wide, in, wide, vqdmlal_##t(c, a, b))             \
  X(QMUL_WIDE_SUB, DTYPE, wide, in, wide, vqdmlsl_##t(c, a, b))             \
  X(QMUL,          DTYPE, in,   in, wide, vqrdmulh_##t(a, b))               \
  X(QMUL_FLOOR,    DTYPE, in,   in, wide, vqdmulh_##t(a, b))
#define FUSED(X, DTYPE, t, in, full)                                        \
  X(FMA,           DTYPE, in,   in, full, vfma_##t(vget_low_##t(c), a, b))  \
  X(FNMA,          DTYPE, in,   in, full, vfms_##t(vget_low_##t(c), a, b))  \
  X(MULX,          DTYPE, in,   in, full, vmulx_##t(a, b))
#define INSTRUCTIONS(X)                           \
  WIDENING(X,   I8,  s8,  int8x8_t,    int16x8_t)  \
  WIDENING(X,   U8,  u8,  uint8x8_t,   uint16x8_t) \
  WIDENING(X,   I16, s16, int16x4_t,   int32x4_t)  \
  WIDENING(X,   U16, u16, uint16x4_t,  uint32x4_t) \
  WIDENING(X,   I32, s32, int32x2_t,   int64x2_t)  \
  WIDENING(X,   U32, u32, uint32x2_t,  uint64x2_t) \
  SATURATING(X, I16, s16, int16x4_t,   int32x4_t)  \
  SATURATING(X, I32, s32, int32x2_t,   int64x2_t)  \
  FUSED(X,      F32, f32, float32x2_t, float32x4_t) \
  FUSED(X,      F64, f64, float64x1_t, float64x2_t)
// clang-format on

#define DEFINE(code, dtype, ...) INSTRUCTION(run_##code##_##dtype, __VA_ARGS__)
#define ROW(code, dtype, ...) {LW_##code, LW_##dtype, run_##code##_##dtype},

INSTRUCTIONS(DEFINE)

typedef struct instruction {
  lw_op code;
  lw_dtype dtype;
  uint64_t (*run)(const uint64_t bits[3]);
} instruction;

static const instruction instructions[] = {INSTRUCTIONS(ROW)};

static void compare(const instruction *one, lw_dtype out, const uint64_t bits[3]) {
  const lw_dtype in = one->dtype;
  const uint64_t expected =
      is_float(in) ? nearest(out, float_result(one->code, in, real_of(in, bits[0]),
                                               real_of(in, bits[1]), real_of(out, bits[2])))
                   : wrapped(out, integer_result(one->code, in, whole_of(in, bits[0]),
                                                 whole_of(in, bits[1]), whole_of(out, bits[2])));
  const uint64_t actual = one->run(bits);
  if (!meets(exactly(expected), out, actual)) {
    fail("%s on %s of %s, %s, %s: the instruction gives %s, the reference %s",
         operation_of(one->code)->name, dtype_name(in), show(in, bits[0]).text,
         show(in, bits[1]).text, show(out, bits[2]).text, show(out, actual).text,
         show(out, expected).text);
  }
}

TEST(the_references_agree_with_the_arm_instructions) {
  for (const instruction *one = instructions; one < instructions + COUNT_OF(instructions); one++) {
    const lw_dtype out = result_dtype(operation_of(one->code), one->dtype);
    const special_values *factors = specials_of(one->dtype);
    const special_values *addends = specials_of(out);
    const size_t pairs = factors->count * factors->count;
    for (size_t at = 0; at < pairs * addends->count; at++) {
      compare(one, out,
              (uint64_t[]){factors->bits[at % factors->count],
                           factors->bits[at % pairs / factors->count], addends->bits[at / pairs]});
    }
    for (size_t left = 20000; left; left--) {
      uint64_t bits[3];
      for (size_t at = 0; at < 3; at++) {
        bits[at] = random_element(at == 2 ? out : one->dtype, WILD);
      }
      compare(one, out, bits);
    }
  }
}
