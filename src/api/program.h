/* Reads a caller's program as a request. */
#ifndef LW_PROGRAM_H
#define LW_PROGRAM_H

#include "check/request.h"

INLINE bool names_step(int32_t name, size_t steps_so_far) {
  return name >= LW_STEP(0) && (size_t)(name - LW_STEP(0)) < steps_so_far;
}

/* Checks the program's pointers and limits, after which its steps may be read. */
lw_status lw__check_counts(const lw_program *program);

/* `memory` must have room for the instructions, the results and the views. */
lw_status lw__read_program(const lw_program *program, const lw_tensor *inputs,
                           const lw_tensor *outputs, request *r, pool *memory);

#endif
