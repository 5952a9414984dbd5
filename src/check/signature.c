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
#define NORMALIZATION(code) [LW_##code] = {FORM_NORMALIZATION, 1, 0, TYPES_FLOAT},

const signature lw__signatures[OP_LIMIT] = {
    ELEMENTWISE_OPS(ELEMENTWISE)
    REDUCTION_OPS(REDUCTION)
    NORMALIZATION_OPS(NORMALIZATION)
    [LW_CAST] = {FORM_CAST, 1, 0, TYPES_ALL},
};
// clang-format on

signature lw__signature(lw_op op) { return lw__signatures[(size_t)op < OP_LIMIT ? op : 0]; }

lw_dtype lw__default_dtype(lw_op reduction, lw_dtype terms) {
  const bool fractional = reduction == LW_MEAN || reduction == LW_NORM || takes_ddof(reduction);
  const bool keeps = is_float(terms) || reduction == LW_MIN || reduction == LW_MAX ||
                     (size_of(terms) == 8 && !fractional);
  return keeps ? terms : LW_F64;
}

static lw_dtype reduction_dtype(const instruction *step, lw_dtype terms) {
  const lw_dtype usual = lw__default_dtype(step->op, terms);
  const lw_dtype chosen = step->dtype;
  if (!is_total(step->op) || chosen == NO_DTYPE || chosen == usual) {
    return usual;
  }
  const bool allowed = is_dtype(chosen) && holds_every_value(chosen, terms) &&
                       (is_float(chosen) || step->op != LW_MEAN);
  return allowed ? chosen : NO_DTYPE;
}

static lw_dtype index_dtype(lw_dtype chosen) {
  if (chosen == NO_DTYPE) {
    return LW_I64;
  }
  return is_dtype(chosen) && !is_float(chosen) ? chosen : NO_DTYPE;
}

lw_dtype lw__result_dtype(const instruction *step, const lw_dtype operands[]) {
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
  if (gives_index(step->op)) {
    return index_dtype(step->dtype);
  }
  return rules.form == FORM_REDUCTION ? reduction_dtype(step, dtype)
                                      : elementwise_dtype(rules, dtype);
}
