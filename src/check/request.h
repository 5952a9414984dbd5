/* Checks a program against its operands, and lowers it. Single ops are programs of one step. */
#ifndef LW_PROGRAM_H
#define LW_PROGRAM_H

#include "plan/plan.h"

typedef struct request {
  const lw_program *program;
  view *operands;            /* The inputs, then the outputs. */
  const lw_options *options; /* Of a single op; else null. */
  bool activates;            /* The options' activation follows the op. */

  /* Checking sets these. */
  shape shape;
  lw_axes axes;
} request;

lw_status lw__check_program_size(const lw_program *program);
/* Also restores the reduced axes of the outputs. */
lw_status lw__check_request(const context *call, request *r);
lw_status lw__plan_request(context *call, const request *r, lw_plan **plan);

/* Where a value is in a list of the inputs, then the steps. */
INLINE size_t value_index(const lw_program *program, int32_t name) {
  return name < LW_MAX_INPUTS ? (size_t)name
                              : program->input_count + (size_t)(name - LW_MAX_INPUTS);
}

#endif
