/* Everything that the API computes, taken from the op list, with the type rules of the contract. */
#ifndef TEST_OPERATIONS_H
#define TEST_OPERATIONS_H

#include "lanewise.h"

/* The names in lower case are those of the op list. */
typedef enum op_form {
  FORM_unary,
  FORM_test,
  FORM_binary,
  FORM_compare,
  FORM_widen,
  FORM_ternary,
  FORM_choose,
  FORM_accumulate,
  FORM_CAST,
  FORM_REDUCE,
  FORM_SOFTMAX,
  FORM_TOPK,
  FORM_PROGRAM
} op_form;

typedef struct operation {
  const char *name; /* Null after the last. */
  lw_op code;       /* 0 for topk and programs. */
  op_form form;
  unsigned dtypes;
  size_t input_count;
} operation;

extern const operation operations[];
extern const operation fused_program;

#define FOR_EACH_OPERATION(op) for (const operation *op = operations; (op)->name; (op)++)

/* The codes count from 1 to this. */
lw_op last_op(void);

const operation *operation_of(lw_op code);
const operation *operation_in_form(op_form form);

/* Calls `visit` for each dtype of each operation that is `wanted`. */
void for_each_typed(bool (*wanted)(const operation *), void (*visit)(const operation *, lw_dtype));

bool is_any(const operation *op);
bool is_elementwise(const operation *op); /* A cast is one. */
bool is_reduction(const operation *op);
bool is_along_axis(const operation *op);
bool gives_index(const operation *op);
bool takes_activation(const operation *op);
bool takes_ddof(const operation *op);
bool takes_dtype(const operation *op); /* The dtype of its result and arithmetic may be chosen. */
bool accepts(const operation *op, lw_dtype dtype);

lw_dtype input_dtype(const operation *op, lw_dtype dtype, size_t position);
lw_dtype result_dtype(const operation *op, lw_dtype dtype);
/* Whether a reduction of `dtype` may give `result`, by default or by choice. */
bool may_give(const operation *op, lw_dtype dtype, lw_dtype result);
/* What a tensor counts as: float32 if it is quantised. */
lw_dtype counted_dtype(const lw_tensor *tensor);

#endif
