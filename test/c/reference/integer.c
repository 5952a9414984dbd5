/* Integer ops in 128 bits. The caller wraps the result. */
#include "reference/reference.h"

#include "support/check.h"

/* Keeps the low 64 bits, since the product of two uint64 values would overflow. */
static whole times(whole a, whole b) { return (uint64_t)((uint64_t)a * (uint64_t)b); }

static whole least(whole a, whole b) { return a < b ? a : b; }
static whole greatest(whole a, whole b) { return a > b ? a : b; }
static whole floored(whole a, whole b) { return a / b - (a / b * b != a && (a < 0) != (b < 0)); }

static whole set_bits(whole a, int width) {
  whole count = 0;
  for (int bit = 0; bit < width; bit++) {
    count += (a >> bit) & 1;
  }
  return count;
}

whole integer_result(lw_op op, lw_dtype dtype, whole a, whole b, whole c) {
  const int width = width_of(dtype);
  const lw_dtype wide = width == 16 ? LW_I32 : LW_I64;
  const int shift = (int)(b & (width - 1));
  // clang-format off
  switch (op) {
  case LW_ABS:                return a < 0 ? -a : a;
  case LW_NEG:                return -a;
  case LW_SIGN:               return (a > 0) - (a < 0);
  case LW_SQUARE:             return times(a, a);
  case LW_RELU:               return greatest(a, 0);
  case LW_IS_NAN:             return 0;
  case LW_IS_FINITE:          return 1;
  case LW_POPCOUNT:           return set_bits(a, width);
  case LW_ADD:                return a + b;
  case LW_SUB:                return a - b;
  case LW_MUL:                return times(a, b);
  case LW_DIV:                return b ? a / b : 0;
  case LW_MINIMUM:            return least(a, b);
  case LW_MAXIMUM:            return greatest(a, b);
  case LW_SQUARED_DIFFERENCE: return times(a - b, a - b);
  case LW_FLOOR_DIV:          return b ? floored(a, b) : 0;
  case LW_FLOOR_MOD:          return b ? a - floored(a, b) * b : 0;
  case LW_ADD_SAT:            return saturated(dtype, a + b);
  case LW_SUB_SAT:            return saturated(dtype, a - b);
  case LW_BITWISE_AND:        return a & b;
  case LW_BITWISE_OR:         return a | b;
  case LW_BITWISE_XOR:        return a ^ b;
  case LW_SHIFT_LEFT:         return (uint64_t)a << shift;
  case LW_SHIFT_RIGHT:        return a >> shift;
  case LW_EQUAL:              return a == b;
  case LW_NOT_EQUAL:          return a != b;
  case LW_LESS:               return a < b;
  case LW_LESS_EQUAL:         return a <= b;
  case LW_GREATER:            return a > b;
  case LW_GREATER_EQUAL:      return a >= b;
  case LW_WHERE:              return a ? b : c;
  case LW_CLAMP:              return least(greatest(a, b), c);
  case LW_MUL_ADD:            return times(a, b) + c;
  case LW_MUL_WIDE:           return a * b;
  case LW_MUL_WIDE_ADD:       return c + a * b;
  case LW_MUL_WIDE_SUB:       return c - a * b;
  case LW_QMUL_WIDE:          return saturated(wide, 2 * a * b);
  case LW_QMUL_WIDE_ADD:      return saturated(wide, c + saturated(wide, 2 * a * b));
  case LW_QMUL_WIDE_SUB:      return saturated(wide, c - saturated(wide, 2 * a * b));
  case LW_QMUL:               return saturated(dtype, (2 * a * b + highest(dtype) + 1) >> width);
  case LW_QMUL_FLOOR:         return saturated(dtype, (2 * a * b) >> width);
  default:                    fail("op %d has no integer reference", op);
  }
  // clang-format on
}
