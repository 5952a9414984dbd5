/* The public functions that describe ops. */
#include "check/signature.h"

// clang-format off
#define ELEMENTWISE(code, name, ...) [LW_##code] = #name,

static const char *const names[] = {
    ELEMENTWISE_OPS(ELEMENTWISE)
    [LW_SUM] = "sum", [LW_MEAN] = "mean", [LW_PROD] = "prod", [LW_MIN] = "min", [LW_MAX] = "max",
    [LW_ARGMIN] = "argmin", [LW_ARGMAX] = "argmax", [LW_SUM_SQUARES] = "sum_squares",
    [LW_NORM] = "norm", [LW_VARIANCE] = "variance", [LW_STD] = "std", [LW_DOT] = "dot",
    [LW_CAST] = "cast", [LW_SOFTMAX] = "softmax", [LW_LOG_SOFTMAX] = "log_softmax",
};
// clang-format on

const char *lw_op_name(lw_op op) {
  return (size_t)op < sizeof names / sizeof *names ? names[op] : NULL;
}

lw_kind lw_op_kind(lw_op op) {
  switch (lw__signature(op).form) {
  case FORM_UNKNOWN:
    return LW_KIND_UNKNOWN;
  case FORM_CAST:
    return LW_KIND_CAST;
  case FORM_REDUCTION:
    return LW_KIND_REDUCTION;
  case FORM_NORMALIZATION:
    return LW_KIND_SOFTMAX;
  default:
    return LW_KIND_ELEMENTWISE;
  }
}

size_t lw_op_operand_count(lw_op op) { return lw__signature(op).arity; }

lw_dtype lw_op_result_dtype(lw_op op, const lw_dtype *operands, size_t count, lw_dtype wanted) {
  bool are_valid = operands && count > 0 && count == lw_op_operand_count(op);
  for (size_t at = 0; are_valid && at < count; at++) {
    are_valid = is_dtype(operands[at]);
  }
  if (!are_valid) {
    return NO_DTYPE;
  }
  const lw_dtype result = lw__result_dtype(&(instruction){.op = op, .dtype = wanted}, operands);
  return wanted == NO_DTYPE || wanted == result ? result : NO_DTYPE;
}
