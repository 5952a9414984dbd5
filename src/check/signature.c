#include "check/signature.h"

// clang-format off
#define RULES_unary      FORM_SAME, 1
#define RULES_binary     FORM_SAME, 2
#define RULES_ternary    FORM_SAME, 3
#define RULES_test       FORM_MASK, 1
#define RULES_compare    FORM_MASK, 2
#define RULES_choose     FORM_CHOOSE, 3
#define RULES_widen      FORM_WIDE, 2
#define RULES_accumulate FORM_WIDE, 3

#define ELEMENTWISE(code, name, form, types, ...) [LW_##code] = {RULES_##form, KERNEL_##code, TYPES_##types},
#define REDUCTION(code, arity) [LW_##code] = {FORM_REDUCTION, arity, 0, TYPES_ALL},

static const signature signatures[] = {
    ELEMENTWISE_OPS(ELEMENTWISE)
    REDUCTION_OPS(REDUCTION)
    [LW_CAST] = {FORM_CAST, 1, 0, TYPES_ALL},
};
// clang-format on

signature lw__signature(lw_op op) {
  return signatures[(size_t)op < sizeof signatures / sizeof *signatures ? op : 0];
}

static lw_dtype reduction_dtype(lw_op op, lw_dtype dtype) {
  if (gives_index(op)) {
    return LW_I64;
  }
  const bool fractional = op == LW_MEAN || op == LW_NORM || op == LW_VARIANCE;
  const bool keeps =
      is_float(dtype) || op == LW_MIN || op == LW_MAX || (size_of(dtype) == 8 && !fractional);
  return keeps ? dtype : LW_F64;
}

lw_dtype lw__result_dtype(const lw_step *step, const lw_dtype operands[]) {
  const signature rules = lw__signature(step->op);
  const lw_dtype dtype = main_dtype(rules, operands);
  if (!(rules.dtypes & TYPE_BIT(dtype))) {
    return NO_DTYPE;
  }
  for (int index = 0; index < rules.arity; index++) {
    if (operands[index] != operand_dtype(rules, index, dtype)) {
      return NO_DTYPE;
    }
  }
  if (rules.form == FORM_CAST) {
    return is_dtype(step->dtype) ? step->dtype : NO_DTYPE;
  }
  return rules.form == FORM_REDUCTION ? reduction_dtype(step->op, dtype)
                                      : elementwise_dtype(rules, dtype);
}
