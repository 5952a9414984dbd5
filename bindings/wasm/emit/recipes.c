#include "emit/recipes.h"

/* A recipe is a list of these, in postfix order. */
// clang-format off
enum token {
  END,
  A, B, C, /* The operands. */
  ZERO, ONE,
  ROUNDER,         /* Adding it leaves a whole float32's integer in the low bits. */
  LOWEST, HIGHEST, /* Of the integer that a conversion gives. */
  FIRST_LANE,      /* Makes a shift's count of a vector. */
  HALF_LONG,       /* The count that shifts a 64-bit lane by half. */
  MINIMUM, MAXIMUM, RELU, /* The recipes of those kernels. */
  AND, OR, XOR, NOT, SELECT,
  ABS, NEG, ADD, SUB, MUL, DIV, SQRT, FLOOR, CEIL, TRUNC, NEAREST, LESSER, GREATER, PMIN, PMAX,
  ADD_SAT, SUB_SAT, QMUL, SHL, SHR, EQ, NE, LT, LE,
  BYTE_BITS, PAIR_BYTES, PAIR_SHORTS, ADD_LONGS, /* Each exists only for lanes that it fits in. */
  TOKEN_LIMIT
};

#define ANY_DTYPE(op) {op, op, op, op, op, op, op, op, op, op}

/* The opcode for each dtype, or 0 if WebAssembly has none. */
static const uint8_t OPCODES[TOKEN_LIMIT - AND][LW_U64 - LW_F32 + 1] = {
    /*                 f32   f64   i8    u8    i16   u16   i32   u32   i64   u64 */
    [AND - AND]     = ANY_DTYPE(V_AND),
    [OR - AND]      = ANY_DTYPE(V_OR),
    [XOR - AND]     = ANY_DTYPE(V_XOR),
    [NOT - AND]     = ANY_DTYPE(0x4d),
    [SELECT - AND]  = ANY_DTYPE(0x52),
    [ABS - AND]     = {0xe0, 0xec, 0x60, 0,    0x80, 0,    0xa0, 0,    0xc0, 0},
    [NEG - AND]     = {0xe1, 0xed, 0x61, 0x61, 0x81, 0x81, 0xa1, 0xa1, 0xc1, 0xc1},
    [ADD - AND]     = {0xe4, 0xf0, 0x6e, 0x6e, 0x8e, 0x8e, 0xae, 0xae, 0xce, 0xce},
    [SUB - AND]     = {0xe5, 0xf1, 0x71, 0x71, 0x91, 0x91, 0xb1, 0xb1, 0xd1, 0xd1},
    [MUL - AND]     = {0xe6, 0xf2, 0,    0,    0x95, 0x95, 0xb5, 0xb5, 0xd5, 0xd5},
    [DIV - AND]     = {0xe7, 0xf3},
    [SQRT - AND]    = {0xe3, 0xef},
    [FLOOR - AND]   = {0x68, 0x75},
    [CEIL - AND]    = {0x67, 0x74},
    [TRUNC - AND]   = {0x69, 0x7a},
    [NEAREST - AND] = {0x6a, 0x94},
    [LESSER - AND]  = {0xe8, 0xf4, 0x76, 0x77, 0x96, 0x97, 0xb6, 0xb7},
    [GREATER - AND] = {0xe9, 0xf5, 0x78, 0x79, 0x98, 0x99, 0xb8, 0xb9},
    [PMIN - AND]    = {0xea, 0xf6},
    [PMAX - AND]    = {0xeb, 0xf7},
    [ADD_SAT - AND] = {0,    0,    0x6f, 0x70, 0x8f, 0x90},
    [SUB_SAT - AND] = {0,    0,    0x72, 0x73, 0x92, 0x93},
    [QMUL - AND]    = {0,    0,    0,    0,    0x82},
    [SHL - AND]     = {0,    0,    0x6b, 0x6b, 0x8b, 0x8b, 0xab, 0xab, 0xcb, 0xcb},
    [SHR - AND]     = {0,    0,    0x6c, 0x6d, 0x8c, 0x8d, 0xac, 0xad, 0xcc, 0xcd},
    [EQ - AND]      = {0x41, 0x47, 0x23, 0x23, 0x2d, 0x2d, 0x37, 0x37, 0xd6, 0xd6},
    [NE - AND]      = {0x42, 0x48, 0x24, 0x24, 0x2e, 0x2e, 0x38, 0x38, 0xd7, 0xd7},
    [LT - AND]      = {0x43, 0x49, 0x25, 0x26, 0x2f, 0x30, 0x39, 0x3a, 0xd8, 0},
    [LE - AND]      = {0x45, 0x4b, 0x29, 0x2a, 0x33, 0x34, 0x3d, 0x3e, 0xda, 0},
    [BYTE_BITS - AND]   = {0, 0,   0x62, 0x62, 0x62, 0x62, 0x62, 0x62, 0x62, 0x62},
    [PAIR_BYTES - AND]  = {0, 0,   0,    0,    0x7d, 0x7d, 0x7d, 0x7d, 0x7d, 0x7d},
    [PAIR_SHORTS - AND] = {0, 0,   0,    0,    0,    0,    0x7f, 0x7f, 0x7f, 0x7f},
    [ADD_LONGS - AND]   = {0, 0,   0,    0,    0,    0,    0,    0,    0xce, 0xce},
};

/* The first recipe of a kernel whose opcodes exist for the dtype is used. */
typedef enum recipe_kind {
  PLAIN,
  FOR_X86, /* Only where an exact minimum is a long sequence, and pmin is one instruction. */
  MASK,    /* It gives a mask. */
  EXPAND,  /* It computes in float32, to which A is converted from a small integer. */
  SHRINK,  /* It computes in float32, and gives a small integer in each lane's low bits. */
  WIDE,    /* It computes in twice the width, to which A and B are extended. */
} recipe_kind;

typedef struct recipe {
  uint8_t kernel, kind, tokens[18];
} recipe;

static const recipe RECIPES[] = {
    {KERNEL_COPY,               PLAIN,   {A}},
    {KERNEL_ABS,                PLAIN,   {A, ABS}},
    {KERNEL_NEG,                PLAIN,   {A, NEG}},
    {KERNEL_SQUARE,             PLAIN,   {A, A, MUL}},
    {KERNEL_SQRT,               PLAIN,   {A, SQRT}},
    {KERNEL_RSQRT,              PLAIN,   {ONE, A, SQRT, DIV}},
    {KERNEL_RECIPROCAL,         PLAIN,   {ONE, A, DIV}},
    {KERNEL_FLOOR,              PLAIN,   {A, FLOOR}},
    {KERNEL_CEIL,               PLAIN,   {A, CEIL}},
    {KERNEL_TRUNC,              PLAIN,   {A, TRUNC}},
    {KERNEL_ROUND_EVEN,         PLAIN,   {A, NEAREST}},
    {KERNEL_ADD,                PLAIN,   {A, B, ADD}},
    {KERNEL_SUB,                PLAIN,   {A, B, SUB}},
    {KERNEL_MUL,                PLAIN,   {A, B, MUL}},
    {KERNEL_DIV,                PLAIN,   {A, B, DIV}},
    {KERNEL_MUL_ADD,            PLAIN,   {A, B, MUL, C, ADD}},
    {KERNEL_SQUARED_DIFFERENCE, PLAIN,   {A, B, SUB, A, B, SUB, MUL}},
    {KERNEL_MINIMUM,            FOR_X86, {A, B, PMIN, B, A, PMIN, OR}},
    {KERNEL_MINIMUM,            PLAIN,   {A, B, LESSER}},
    {KERNEL_MAXIMUM,            FOR_X86, {A, B, PMAX, B, A, PMAX, OR, A, B, PMAX, B, A, PMAX, XOR, SUB}},
    {KERNEL_MAXIMUM,            PLAIN,   {A, B, GREATER}},
    {KERNEL_RELU,               FOR_X86, {A, ZERO, PMAX, ZERO, ADD}},
    {KERNEL_RELU,               PLAIN,   {A, ZERO, GREATER}},
    {KERNEL_CLAMP,              PLAIN,   {A, B, MAXIMUM, C, MINIMUM}},
    {KERNEL_ADD_RELU,           PLAIN,   {A, B, ADD, RELU}},
    {KERNEL_SUB_RELU,           PLAIN,   {A, B, SUB, RELU}},
    {KERNEL_MUL_RELU,           PLAIN,   {A, B, MUL, RELU}},
    {KERNEL_DIV_RELU,           PLAIN,   {A, B, DIV, RELU}},
    {KERNEL_MUL_ADD_RELU,       PLAIN,   {A, B, MUL, C, ADD, RELU}},
    {KERNEL_PRELU,              PLAIN,   {A, B, MUL, A, A, ZERO, LT, SELECT}},
    {KERNEL_LEAKY_RELU,         PLAIN,   {A, B, MUL, A, A, ZERO, LT, SELECT}},
    {KERNEL_REPLACE_NAN,        PLAIN,   {A, B, A, A, EQ, SELECT}},
    {KERNEL_IS_NUMBER,          PLAIN,   {A, A, EQ, ONE, AND}},
    {KERNEL_WHERE,              PLAIN,   {B, C, A, SELECT}},
    {KERNEL_ADD_SAT,            PLAIN,   {A, B, ADD_SAT}},
    {KERNEL_SUB_SAT,            PLAIN,   {A, B, SUB_SAT}},
    {KERNEL_QMUL,               PLAIN,   {A, B, QMUL}},
    {KERNEL_BITWISE_AND,        PLAIN,   {A, B, AND}},
    {KERNEL_BITWISE_OR,         PLAIN,   {A, B, OR}},
    {KERNEL_BITWISE_XOR,        PLAIN,   {A, B, XOR}},
    {KERNEL_SHIFT_LEFT,         PLAIN,   {A, B, FIRST_LANE, SHL}},
    {KERNEL_SHIFT_RIGHT,        PLAIN,   {A, B, FIRST_LANE, SHR}},
    {KERNEL_POPCOUNT,           PLAIN,   {A, BYTE_BITS, PAIR_BYTES, PAIR_SHORTS, HALF_LONG, SHL,
                                          A, BYTE_BITS, PAIR_BYTES, PAIR_SHORTS, ADD_LONGS, HALF_LONG, SHR}},
    {KERNEL_POPCOUNT,           PLAIN,   {A, BYTE_BITS, PAIR_BYTES, PAIR_SHORTS}},
    {KERNEL_POPCOUNT,           PLAIN,   {A, BYTE_BITS, PAIR_BYTES}},
    {KERNEL_POPCOUNT,           PLAIN,   {A, BYTE_BITS}},
    {KERNEL_IS_FINITE,          MASK,    {A, A, SUB, ZERO, EQ}},
    {KERNEL_IS_NAN,             MASK,    {A, A, NE}},
    {KERNEL_EQUAL,              MASK,    {A, B, EQ}},
    {KERNEL_NOT_EQUAL,          MASK,    {A, B, NE}},
    {KERNEL_LESS,               MASK,    {A, B, LT}},
    {KERNEL_LESS_EQUAL,         MASK,    {A, B, LE}},
    {KERNEL_GREATER,            MASK,    {B, A, LT}},
    {KERNEL_GREATER_EQUAL,      MASK,    {B, A, LE}},
    {KERNEL_IS_OUTSIDE,         MASK,    {B, A, A, SUB, A, ADD, LE, NOT}},
    {KERNEL_MUL_WIDE,           WIDE,    {A, B, MUL}},
    {KERNEL_MUL_WIDE_ADD,       WIDE,    {C, A, B, MUL, ADD}},
    {KERNEL_MUL_WIDE_SUB,       WIDE,    {C, A, B, MUL, SUB}},
    {KERNEL_CAST_MUL_ADD,       EXPAND,  {A, B, MUL, C, ADD}},
    {KERNEL_DEQUANTIZE,         EXPAND,  {A, C, SUB, B, MUL}},
    {KERNEL_ROUND_TO_BYTE,      SHRINK,  {HIGHEST, LOWEST, A, PMAX, PMIN, ROUNDER, ADD}},
    {KERNEL_QUANTIZE,           SHRINK,  {HIGHEST, LOWEST, A, B, DIV, A, A, EQ, AND, NEAREST, C, ADD, PMAX, PMIN, ROUNDER, ADD}},
    /* Stands for the casts of float32 to 8 and 16 bits. */
    {KERNEL_CAST,               SHRINK,  {HIGHEST, LOWEST, A, A, A, EQ, AND, PMAX, PMIN, TRUNC, ROUNDER, ADD}},
};

/* The casts that are one instruction, by the dtypes to and from. Small integers are int32 first. */
static const struct {
  uint8_t to, from, op;
} CONVERSIONS[] = {
    {LW_F32, LW_I32, 0xfa}, {LW_F32, LW_U32, 0xfb}, {LW_F32, LW_F64, 0x5e},
    {LW_F64, LW_I32, 0xfe}, {LW_F64, LW_U32, 0xff}, {LW_F64, LW_F32, 0x5f},
    {LW_I32, LW_F32, 0xf8}, {LW_U32, LW_F32, 0xf9}, {LW_I32, LW_F64, 0xfc}, {LW_U32, LW_F64, 0xfd},
};
// clang-format on

/* What a recipe is followed with. */
typedef struct setting {
  lw_dtype dtype;  /* That it computes in. */
  lw_dtype result; /* Of a conversion. */
  bool is_for_x86;
} setting;

static unsigned opcode_of(unsigned token, lw_dtype dtype) {
  return dtype == LW_F16 ? 0 : OPCODES[token - AND][dtype - LW_F32];
}

static kernel_id kernel_of(unsigned token) {
  return token == MINIMUM ? KERNEL_MINIMUM : token == MAXIMUM ? KERNEL_MAXIMUM : KERNEL_RELU;
}

static bool names_recipe(unsigned token) { return token >= MINIMUM && token <= RELU; }

/* Sets the dtype that the recipe computes in. */
static const recipe *find_recipe(unsigned kernel, setting *s) {
  for (const recipe *r = RECIPES; r < RECIPES + sizeof RECIPES / sizeof *RECIPES; r++) {
    setting own = *s;
    bool fits = r->kernel == kernel && (r->kind != FOR_X86 || s->is_for_x86);
    if (fits && r->kind >= EXPAND) {
      own.dtype = r->kind == WIDE ? twice_as_wide(s->dtype) : LW_F32;
    }
    for (const uint8_t *token = r->tokens; fits && *token; token++) {
      fits = names_recipe(*token) ? find_recipe(kernel_of(*token), &own) != NULL
                                  : *token < AND || opcode_of(*token, own.dtype);
    }
    if (fits) {
      *s = own;
      return r;
    }
  }
  return NULL;
}

static void get_real(double real, lw_dtype dtype) {
  lw__get_repeated(dtype == LW_F32 ? repeated(&(float){(float)real}, 4) : repeated(&real, 8), 8);
}

static void follow(const recipe *r, setting s, const local operands[3]) {
  for (const uint8_t *token = r->tokens; *token; token++) {
    if (*token <= C) {
      lw__get(operands[*token - A]);
    } else if (*token <= ROUNDER) {
      static const float reals[] = {0, 1, 0x1.8p23F};
      get_real(reals[*token - ZERO], s.dtype);
    } else if (*token <= HIGHEST) {
      get_real(*token == LOWEST ? (double)lowest_of(s.result) : (double)highest_of(s.result),
               s.dtype);
    } else if (*token == FIRST_LANE) {
      lw__put_simd(V_I32_EXTRACT);
      lw__put(0);
    } else if (*token == HALF_LONG) {
      lw__put_integer(32);
    } else if (names_recipe(*token)) {
      const local last = lw__keep();
      const local first = *token == RELU ? last : lw__keep();
      follow(find_recipe(kernel_of(*token), &s), s, (const local[3]){first, last});
    } else {
      lw__put_simd(opcode_of(*token, s.dtype));
    }
  }
}

static bool is_cast(const node *at) {
  return at->code > KERNEL_CAST && at->code < KERNEL_CAST_TO_ODD;
}

static lw_dtype result_of(const node *at) {
  if (is_cast(at)) {
    return (lw_dtype)(at->code - KERNEL_CAST);
  }
  return at->code == KERNEL_ROUND_TO_BYTE ? LW_U8 : (lw_dtype)at->dtype;
}

static unsigned conversion_of(lw_dtype to, lw_dtype from) {
  from = TYPES_SMALL & TYPE_BIT(from) ? LW_I32 : from;
  for (size_t index = 0; index < sizeof CONVERSIONS / sizeof *CONVERSIONS; index++) {
    if (CONVERSIONS[index].to == to && CONVERSIONS[index].from == from) {
      return CONVERSIONS[index].op;
    }
  }
  return 0;
}

static bool resizes_integer(const node *at) {
  return is_cast(at) && !is_float(at->dtype) && !is_float(result_of(at));
}

static const recipe *recipe_for(const graph *g, const node *at, setting *s) {
  /* The x86 table overrides part of the arm one. */
  *s = (setting){at->dtype, result_of(at), g->backend->base != g->backend};
  const bool shrinks = is_cast(at) && at->dtype == LW_F32 && TYPES_SMALL & TYPE_BIT(s->result);
  return find_recipe(shrinks ? KERNEL_CAST : at->code, s);
}

bool lw__has_recipe(const graph *g, const node *at, const assignment nodes[]) {
  setting s;
  const bool shifts = at->code == KERNEL_SHIFT_LEFT || at->code == KERNEL_SHIFT_RIGHT;
  if (recipe_for(g, at, &s)) {
    return !shifts || nodes[at->operands[1]].is_uniform;
  }
  return resizes_integer(at) || (is_cast(at) && conversion_of(s.result, at->dtype));
}

static bool adds_whole_numbers(const node *at, const lanes operands[3]) {
  return (at->code == KERNEL_ADD || at->code == KERNEL_SUB) && operands[0].whole_bits &&
         operands[1].whole_bits && MAX(operands[0].whole_bits, operands[1].whole_bits) < 16;
}

bool lw__converts_operand(const node *at, const lanes operands[3], size_t index) {
  const bool expands =
      is_cast(at) || at->code == KERNEL_CAST_MUL_ADD || at->code == KERNEL_DEQUANTIZE;
  return (index == 0 && expands && !is_float(at->dtype)) || adds_whole_numbers(at, operands);
}

static lanes add_whole_numbers(const node *at, const lanes operands[3]) {
  for (size_t index = 0; index < 2; index++) {
    lanes integers = operands[index];
    integers.whole_bits = 0;
    lw__push_widened(integers, sizeof(int16_t), integers.is_signed);
  }
  lw__put_simd(opcode_of(at->code == KERNEL_ADD ? ADD : SUB, LW_I16));
  lanes sum = lw__keep_lanes(sizeof(int16_t), sizeof(int16_t));
  sum.whole_bits = MAX(operands[0].whole_bits, operands[1].whole_bits) + 1;
  sum.is_signed = true;
  return sum;
}

static void push_converted(lanes x, lw_dtype from, lw_dtype to) {
  lw__push_widened(x, MAX(size_of(from), 4), is_signed(from));
  lw__put_simd(conversion_of(to, from));
}

static lanes emit_cast(const node *at, lanes x) {
  if (result_of(at) == LW_F32 && size_of(at->dtype) == 1) {
    x = x.is_mask ? lw__in_register(x) : x;
    x.whole_bits = 9;
    x.is_signed = is_signed(at->dtype);
    return x;
  }
  if (!resizes_integer(at)) {
    push_converted(x, at->dtype, result_of(at));
  } else if (at->size > x.size) {
    lw__push_widened(x, at->size, is_signed(at->dtype));
  } else {
    x = lw__in_register(x);
    x.size = at->size;
    return x;
  }
  return lw__keep_lanes(at->size, at->size);
}

void lw__emit_add_term(const node *at) {
  if (at->code == REDUCER_DOT) {
    lw__put_simd(opcode_of(MUL, at->dtype));
  }
  lw__put_simd(opcode_of(ADD, at->dtype));
}

static bool is_bitwise(const node *at) {
  return at->code == KERNEL_BITWISE_AND || at->code == KERNEL_BITWISE_OR ||
         at->code == KERNEL_BITWISE_XOR;
}

lanes lw__emit_map(const graph *g, const node *at, const lanes operands[3]) {
  setting s;
  const recipe *r = recipe_for(g, at, &s);
  if (!r) {
    return emit_cast(at, operands[0]);
  }
  if (adds_whole_numbers(at, operands)) {
    return add_whole_numbers(at, operands);
  }
  if (at->code == KERNEL_COPY) {
    return lw__in_register(operands[0]);
  }
  const bool joins_masks = is_bitwise(at) && operands[0].is_mask && operands[1].is_mask;
  const size_t width = joins_masks ? MAX(operands[0].pitch, operands[1].pitch) : size_of(s.dtype);
  local vectors[3] = {0};
  for (size_t index = 0; index < at->arity; index++) {
    if (joins_masks || (at->code == KERNEL_WHERE && index == 0)) {
      lw__push_mask(operands[index], width);
    } else if (r->kind == EXPAND && index == 0) {
      push_converted(operands[index], at->dtype, LW_F32);
    } else {
      lw__push_widened(operands[index], width, is_signed(at->dtype));
    }
    vectors[index] = lw__keep();
  }
  follow(r, s, vectors);
  lanes result = lw__keep_lanes(at->size, width);
  result.is_mask = joins_masks || r->kind == MASK;
  return result;
}
