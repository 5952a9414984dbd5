/* The type rules of the public ops. */
#ifndef LW_SIGNATURE_H
#define LW_SIGNATURE_H

#include "backend.h"
#include "check/request.h"

typedef enum form {
  FORM_UNKNOWN,
  FORM_SAME,   /* The operands and the result share a dtype. */
  FORM_MASK,   /* The result is a mask. */
  FORM_CHOOSE, /* The first operand is a mask. */
  FORM_WIDE,   /* The result, and a third operand, have twice the width. */
  FORM_CAST,
  FORM_REDUCTION,     /* From a slice to one value. */
  FORM_NORMALIZATION, /* From a slice to one of the same length. */
} form;

typedef struct signature {
  uint8_t form, arity;
  uint8_t kernel;  /* A kernel_id, for an element-wise op. */
  uint16_t dtypes; /* One TYPE_BIT for each that it takes. */
} signature;

/* Ops are numbered from 1 with no gaps. The lists have all but LW_CAST. */
#define ONE_MORE(...) +1 // NOLINT(bugprone-macro-parentheses)
enum { OP_LIMIT = 2 ELEMENTWISE_OPS(ONE_MORE) REDUCTION_OPS(ONE_MORE) NORMALIZATION_OPS(ONE_MORE) };
#undef ONE_MORE

extern const signature lw__signatures[OP_LIMIT];

/* Has FORM_UNKNOWN if `op` is not an op. */
signature lw__signature(lw_op op);

/* The dtype that picks an op's kernel. */
INLINE lw_dtype main_dtype(signature rules, const lw_dtype operands[]) {
  return operands[rules.form == FORM_CHOOSE];
}

/* What an operand must be, and what an element-wise op but a cast gives, for that main dtype. */
INLINE lw_dtype operand_dtype(signature rules, int index, lw_dtype dtype) {
  if (rules.form == FORM_CHOOSE && index == 0) {
    return LW_U8;
  }
  return rules.form == FORM_WIDE && index == 2 ? twice_as_wide(dtype) : dtype;
}

INLINE lw_dtype elementwise_dtype(signature rules, lw_dtype dtype) {
  if (rules.form == FORM_MASK) {
    return LW_U8;
  }
  return rules.form == FORM_WIDE ? twice_as_wide(dtype) : dtype;
}

INLINE bool works_on_slices(signature rules) { return rules.form >= FORM_REDUCTION; }

INLINE bool gives_index(lw_op op) { return op == LW_ARGMIN || op == LW_ARGMAX; }

/* Whether the caller may choose the dtype of the arithmetic. */
INLINE bool is_total(lw_op op) {
  return op == LW_SUM || op == LW_MEAN || op == LW_SUM_SQUARES || op == LW_DOT;
}

INLINE bool takes_ddof(lw_op op) { return op == LW_VARIANCE || op == LW_STD; }

/* What a reduction gives when its instruction names no dtype. */
lw_dtype lw__default_dtype(lw_op reduction, lw_dtype terms);

/* NO_DTYPE if the instruction doesn't take these operands. */
lw_dtype lw__result_dtype(const instruction *step, const lw_dtype operands[]);

#endif
