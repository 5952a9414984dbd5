#include "support/operations.h"

#include "ops.h"
#include "support/check.h"
#include "support/element.h"

#define INPUT_COUNT(form) (1 + ((form) >= FORM_binary) + ((form) >= FORM_ternary))
#define ELEMENTWISE_ROW(code, name, form, types, unrolling)                                        \
  {#code, LW_##code, FORM_##form, TYPES_##types, INPUT_COUNT(FORM_##form)},
#define REDUCTION_ROW(code, input_count) {#code, LW_##code, FORM_REDUCE, TYPES_ALL, input_count},
#define NORMALIZATION_ROW(code) {#code, LW_##code, FORM_SOFTMAX, TYPES_FLOAT, 1},

// clang-format off
const operation operations[] = {
    ELEMENTWISE_OPS(ELEMENTWISE_ROW)
    REDUCTION_OPS(REDUCTION_ROW)
    {"CAST", LW_CAST, FORM_CAST, TYPES_ALL, 1},
    NORMALIZATION_OPS(NORMALIZATION_ROW)
    {"TOPK", .form = FORM_TOPK, TYPES_ALL, 1},
    {0},
};
// clang-format on

const operation fused_program = {"PROGRAM", .form = FORM_PROGRAM, TYPES_ALL};

lw_op last_op(void) {
  lw_op last = LW_ABS;
  FOR_EACH_OPERATION(op) { last = op->code > last ? op->code : last; }
  return last;
}

const operation *operation_of(lw_op code) {
  FOR_EACH_OPERATION(op) {
    if (op->code == code) {
      return op;
    }
  }
  fail("op %d is not in the op list", code);
}

const operation *operation_in_form(op_form form) {
  const operation *op = operations;
  while (op->form != form) {
    op++;
  }
  return op;
}

void for_each_typed(bool (*wanted)(const operation *), void (*visit)(const operation *, lw_dtype)) {
  FOR_EACH_OPERATION(op) {
    FOR_EACH_DTYPE(dtype) {
      if (wanted(op) && accepts(op, dtype)) {
        visit(op, dtype);
      }
    }
  }
}

bool is_any(const operation *op) { return op->name; }
bool is_elementwise(const operation *op) { return op->form <= FORM_CAST; }
bool is_reduction(const operation *op) { return op->form == FORM_REDUCE; }
bool is_along_axis(const operation *op) {
  return op->form == FORM_SOFTMAX || op->form == FORM_TOPK;
}
bool gives_index(const operation *op) { return op->code == LW_ARGMIN || op->code == LW_ARGMAX; }
bool accepts(const operation *op, lw_dtype dtype) { return op->dtypes & TYPE_BIT(dtype); }

bool takes_activation(const operation *op) {
  return op->code >= LW_ADD && op->code <= LW_SQUARED_DIFFERENCE;
}

bool takes_ddof(const operation *op) { return op->code == LW_VARIANCE || op->code == LW_STD; }

bool takes_dtype(const operation *op) {
  return op->code == LW_SUM || op->code == LW_MEAN || op->code == LW_SUM_SQUARES ||
         op->code == LW_DOT;
}

static lw_dtype twice_as_wide(lw_dtype dtype) {
  return dtype >= LW_I8 && dtype <= LW_U32 ? dtype + (LW_I16 - LW_I8) : dtype;
}

lw_dtype input_dtype(const operation *op, lw_dtype dtype, size_t position) {
  if (op->form == FORM_choose && position == 0) {
    return LW_U8;
  }
  return op->form == FORM_accumulate && position == 2 ? twice_as_wide(dtype) : dtype;
}

static lw_dtype reduced_dtype(const operation *op, lw_dtype dtype) {
  if (gives_index(op)) {
    return LW_I32;
  }
  const bool may_wrap = op->code != LW_MEAN && op->code != LW_NORM && !takes_ddof(op);
  const bool keeps = is_float(dtype) || op->code == LW_MIN || op->code == LW_MAX ||
                     (size_of(dtype) == 8 && may_wrap);
  return keeps ? dtype : LW_F64;
}

lw_dtype result_dtype(const operation *op, lw_dtype dtype) {
  switch (op->form) {
  case FORM_test:
  case FORM_compare:
    return LW_U8;
  case FORM_widen:
  case FORM_accumulate:
    return twice_as_wide(dtype);
  case FORM_REDUCE:
    return reduced_dtype(op, dtype);
  default:
    return dtype;
  }
}

static bool holds_every_value(lw_dtype wide, lw_dtype narrow) {
  static const int precisions[] = {[LW_F16] = 11, [LW_F32] = 24, [LW_F64] = 53};
  if (is_float(wide)) {
    return precisions[wide] >= (is_float(narrow) ? precisions[narrow] : width_of(narrow));
  }
  return !is_float(narrow) && lowest(wide) <= lowest(narrow) && highest(wide) >= highest(narrow);
}

bool may_give(const operation *op, lw_dtype dtype, lw_dtype result) {
  if (result == result_dtype(op, dtype)) {
    return true;
  }
  return takes_dtype(op) && holds_every_value(result, dtype) &&
         (is_float(result) || op->code != LW_MEAN);
}

lw_dtype counted_dtype(const lw_tensor *tensor) {
  return tensor->scale > 0 ? LW_F32 : tensor->dtype;
}
