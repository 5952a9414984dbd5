/* The op list. It feeds the kernel tables, the type rules, the binding, the tests and the
 * benchmarks. */
#ifndef LW_OPS_H
#define LW_OPS_H

/* OP(code, vector function, form, dtypes, unrolling)
 *
 * With t for the op's dtype and w for the integer of twice its width, the forms are:
 *   unary (t) t        binary (t, t) t        ternary (t, t, t) t
 *   test (t) mask      compare (t, t) mask    choose (mask, t, t) t
 *   widen (t, t) w     accumulate (t, t, w) w
 * Only a LIGHT op is short enough to gain from unrolling. A STAGED one comes in two halves,
 * start_NAME and finish_NAME, for kernels/stages.h, as does an EXP, whose result is the exponential
 * of what it has started. The ROOT is for kernels/root.h.
 */
// clang-format off
#define ELEMENTWISE_OPS(OP)                                                \
  OP(ABS,                abs,                unary,      ALL,       LIGHT) \
  OP(NEG,                neg,                unary,      WRAPPING,  LIGHT) \
  OP(SIGN,               sign,               unary,      ALL,       LIGHT) \
  OP(SQUARE,             square,             unary,      WRAPPING,  LIGHT) \
  OP(RELU,               relu,               unary,      ALL,       LIGHT) \
  OP(IS_NAN,             is_nan,             test,       WRAPPING,  LIGHT) \
  OP(SQRT,               sqrt,               unary,      FLOAT,     ROOT)  \
  OP(RSQRT,              rsqrt,              unary,      FLOAT,     HEAVY) \
  OP(RECIPROCAL,         reciprocal,         unary,      FLOAT,     HEAVY) \
  OP(FLOOR,              floor,              unary,      FLOAT,     LIGHT) \
  OP(CEIL,               ceil,               unary,      FLOAT,     LIGHT) \
  OP(TRUNC,              trunc,              unary,      FLOAT,     LIGHT) \
  OP(ROUND_EVEN,         round_even,         unary,      FLOAT,     LIGHT) \
  OP(EXP,                exp,                unary,      FLOAT,     EXP)   \
  OP(LOG,                log,                unary,      FLOAT,     HEAVY) \
  OP(SIN,                sin,                unary,      FLOAT,     HEAVY) \
  OP(COS,                cos,                unary,      FLOAT,     HEAVY) \
  OP(TANH,               tanh,               unary,      FLOAT,     STAGED)\
  OP(ERF,                erf,                unary,      FLOAT,     STAGED)\
  OP(SIGMOID,            sigmoid,            unary,      FLOAT,     STAGED)\
  OP(GELU,               gelu,               unary,      FLOAT,     HEAVY) \
  OP(HARDSWISH,          hardswish,          unary,      FLOAT,     HEAVY) \
  OP(LOG2,               log2,               unary,      FLOAT,     HEAVY) \
  OP(LOG10,              log10,              unary,      FLOAT,     HEAVY) \
  OP(LOG1P,              log1p,              unary,      FLOAT,     HEAVY) \
  OP(EXPM1,              expm1,              unary,      FLOAT,     HEAVY) \
  OP(SILU,               silu,               unary,      FLOAT,     STAGED)\
  OP(IS_FINITE,          is_finite,          test,       WRAPPING,  LIGHT) \
  OP(POPCOUNT,           popcount,           unary,      BITWISE,   LIGHT) \
  OP(ADD,                add,                binary,     WRAPPING,  LIGHT) \
  OP(SUB,                sub,                binary,     WRAPPING,  LIGHT) \
  OP(MUL,                mul,                binary,     WRAPPING,  LIGHT) \
  OP(DIV,                div,                binary,     QUOTIENT,  LIGHT) \
  OP(MINIMUM,            minimum,            binary,     ALL,       LIGHT) \
  OP(MAXIMUM,            maximum,            binary,     ALL,       LIGHT) \
  OP(SQUARED_DIFFERENCE, squared_difference, binary,     WRAPPING,  LIGHT) \
  OP(FLOOR_DIV,          floor_div,          binary,     FLOORED,   HEAVY) \
  OP(FLOOR_MOD,          floor_mod,          binary,     FLOORED,   HEAVY) \
  OP(ADD_SAT,            add_sat,            binary,     INTEGER,   LIGHT) \
  OP(SUB_SAT,            sub_sat,            binary,     INTEGER,   LIGHT) \
  OP(BITWISE_AND,        bitwise_and,        binary,     BITWISE,   LIGHT) \
  OP(BITWISE_OR,         bitwise_or,         binary,     BITWISE,   LIGHT) \
  OP(BITWISE_XOR,        bitwise_xor,        binary,     BITWISE,   LIGHT) \
  OP(SHIFT_LEFT,         shift_left,         binary,     BITWISE,   HEAVY) \
  OP(SHIFT_RIGHT,        shift_right,        binary,     INTEGER,   HEAVY) \
  OP(EQUAL,              equal,              compare,    WRAPPING,  LIGHT) \
  OP(NOT_EQUAL,          not_equal,          compare,    WRAPPING,  LIGHT) \
  OP(LESS,               less,               compare,    ALL,       LIGHT) \
  OP(LESS_EQUAL,         less_equal,         compare,    ALL,       LIGHT) \
  OP(GREATER,            greater,            compare,    ALL,       LIGHT) \
  OP(GREATER_EQUAL,      greater_equal,      compare,    ALL,       LIGHT) \
  OP(COPYSIGN,           copysign,           binary,     FLOAT,     LIGHT) \
  OP(POW,                pow,                binary,     FLOAT,     HEAVY) \
  OP(PRELU,              prelu,              binary,     FLOAT,     LIGHT) \
  OP(LEAKY_RELU,         leaky_relu,         binary,     FLOAT,     LIGHT) \
  OP(ELU,                elu,                binary,     FLOAT,     HEAVY) \
  OP(ATAN2,              atan2,              binary,     FLOAT,     HEAVY) \
  OP(MUL_WIDE,           mul_wide,           widen,      NARROW,    LIGHT) \
  OP(QMUL_WIDE,          qmul_wide,          widen,      FIXED,     LIGHT) \
  OP(QMUL,               qmul,               binary,     FIXED,     LIGHT) \
  OP(QMUL_FLOOR,         qmul_floor,         binary,     FIXED,     LIGHT) \
  OP(MULX,               mulx,               binary,     FULL,      LIGHT) \
  OP(WHERE,              where,              choose,     WRAPPING,  LIGHT) \
  OP(CLAMP,              clamp,              ternary,    ALL,       LIGHT) \
  OP(MUL_ADD,            mul_add,            ternary,    WRAPPING,  LIGHT) \
  OP(FMA,                fma,                ternary,    FULL,      HEAVY) \
  OP(FNMA,               fnma,               ternary,    FULL,      HEAVY) \
  OP(MUL_WIDE_ADD,       mul_wide_add,       accumulate, NARROW,    LIGHT) \
  OP(MUL_WIDE_SUB,       mul_wide_sub,       accumulate, NARROW,    LIGHT) \
  OP(QMUL_WIDE_ADD,      qmul_wide_add,      accumulate, FIXED,     HEAVY) \
  OP(QMUL_WIDE_SUB,      qmul_wide_sub,      accumulate, FIXED,     HEAVY)

/* Steps that only the engine makes. They have two more forms:
 *   expand (t, f32, f32) f32    shrink (f32, f32, f32) t */
#define INTERNAL_OPS(OP)                                                   \
  OP(COPY,               copy,               unary,      BITWISE,   LIGHT) \
  OP(SHIFT_LEFT_BY,      shift_left_by,      binary,     BITWISE,   LIGHT) \
  OP(SHIFT_RIGHT_BY,     shift_right_by,     binary,     INTEGER,   LIGHT) \
  OP(WHOLE_DIV,          whole_div,          binary,     FULL,      HEAVY) \
  OP(WHOLE_FLOOR_DIV,    whole_floor_div,    binary,     FULL,      HEAVY) \
  OP(WHOLE_FLOOR_MOD,    whole_floor_mod,    binary,     FULL,      HEAVY) \
  OP(REPLACE_NAN,        replace_nan,        binary,     FULL,      LIGHT) \
  OP(IS_NUMBER,          is_number,          unary,      FULL,      LIGHT) \
  OP(IS_OUTSIDE,         is_outside,         compare,    FULL,      LIGHT) \
  OP(ADD_RELU,           add_relu,           binary,     FULL,      LIGHT) \
  OP(SUB_RELU,           sub_relu,           binary,     FULL,      LIGHT) \
  OP(MUL_RELU,           mul_relu,           binary,     FULL,      LIGHT) \
  OP(DIV_RELU,           div_relu,           binary,     FULL,      LIGHT) \
  OP(MUL_ADD_RELU,       mul_add_relu,       ternary,    FULL,      LIGHT) \
  OP(SUB_EXP,            sub_exp,            binary,     FULL,      EXP)   \
  OP(CAST_MUL_ADD,       cast_mul_add,       expand,     SMALL,     LIGHT) \
  OP(DEQUANTIZE,         dequantize,         expand,     BYTE,      LIGHT) \
  OP(QUANTIZE,           quantize,           shrink,     BYTE,      LIGHT)

/* REDUCTION(code, operand count) */
#define REDUCTION_OPS(REDUCTION) \
  REDUCTION(SUM,         1)      \
  REDUCTION(MEAN,        1)      \
  REDUCTION(PROD,        1)      \
  REDUCTION(MIN,         1)      \
  REDUCTION(MAX,         1)      \
  REDUCTION(ARGMIN,      1)      \
  REDUCTION(ARGMAX,      1)      \
  REDUCTION(SUM_SQUARES, 1)      \
  REDUCTION(NORM,        1)      \
  REDUCTION(VARIANCE,    1)      \
  REDUCTION(STD,         1)      \
  REDUCTION(DOT,         2)

/* NORMALIZATION(code): from a slice of floats to one of the same length. */
#define NORMALIZATION_OPS(NORMALIZATION) \
  NORMALIZATION(SOFTMAX)                 \
  NORMALIZATION(LOG_SOFTMAX)

/* One past the last lw_dtype. */
#define DTYPE_LIMIT (LW_U64 + 1)

/* The dtypes that each set accepts, one bit a dtype. */
#define TYPE_BIT(dtype) (1U << (dtype))
#define TYPES_FULL     (TYPE_BIT(LW_F32) | TYPE_BIT(LW_F64))
#define TYPES_FLOAT    (TYPES_FULL | TYPE_BIT(LW_F16))
#define TYPES_BYTE     (TYPE_BIT(LW_I8) | TYPE_BIT(LW_U8))
#define TYPES_SMALL    (TYPES_BYTE | TYPE_BIT(LW_I16) | TYPE_BIT(LW_U16))
#define TYPES_NARROW   (TYPES_SMALL | TYPE_BIT(LW_I32) | TYPE_BIT(LW_U32))
#define TYPES_INTEGER  (TYPES_NARROW | TYPE_BIT(LW_I64) | TYPE_BIT(LW_U64))
#define TYPES_FIXED    (TYPE_BIT(LW_I16) | TYPE_BIT(LW_I32))
#define TYPES_ALL      (TYPES_FLOAT | TYPES_INTEGER)
#define TYPES_WRAPPING TYPES_ALL
#define TYPES_QUOTIENT TYPES_ALL
#define TYPES_BITWISE  TYPES_INTEGER
#define TYPES_FLOORED  TYPES_INTEGER

/* The dtypes of each set that get a kernel. Float16 computes in float32, WRAPPING and BITWISE serve a
 * signed dtype with the unsigned kernel, and integers under 64 bits divide as floats. */
#define EACH_FULL(X, ...)     X(F32, f32, __VA_ARGS__) X(F64, f64, __VA_ARGS__)
#define EACH_BYTE(X, ...)     X(I8, i8, __VA_ARGS__) X(U8, u8, __VA_ARGS__)
#define EACH_SMALL(X, ...)    EACH_BYTE(X, __VA_ARGS__) X(I16, i16, __VA_ARGS__) X(U16, u16, __VA_ARGS__)
#define EACH_NARROW(X, ...)   EACH_SMALL(X, __VA_ARGS__) X(I32, i32, __VA_ARGS__) X(U32, u32, __VA_ARGS__)
#define EACH_FLOORED(X, ...)  X(I64, i64, __VA_ARGS__) X(U64, u64, __VA_ARGS__)
#define EACH_FIXED(X, ...)    X(I16, i16, __VA_ARGS__) X(I32, i32, __VA_ARGS__)
#define EACH_BITWISE(X, ...)  X(U8, u8, __VA_ARGS__) X(U16, u16, __VA_ARGS__) \
                              X(U32, u32, __VA_ARGS__) X(U64, u64, __VA_ARGS__)
#define EACH_FLOAT(X, ...)    EACH_FULL(X, __VA_ARGS__)
#define EACH_INTEGER(X, ...)  EACH_NARROW(X, __VA_ARGS__) EACH_FLOORED(X, __VA_ARGS__)
#define EACH_ALL(X, ...)      EACH_FULL(X, __VA_ARGS__) EACH_INTEGER(X, __VA_ARGS__)
#define EACH_WRAPPING(X, ...) EACH_FULL(X, __VA_ARGS__) EACH_BITWISE(X, __VA_ARGS__)
#define EACH_QUOTIENT(X, ...) EACH_FULL(X, __VA_ARGS__) EACH_FLOORED(X, __VA_ARGS__)
// clang-format on

#endif
