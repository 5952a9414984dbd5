/* Reads a caller's program as a request. */
#ifndef LW_PROGRAM_H
#define LW_PROGRAM_H

#include "api/expect.h"

INLINE bool names_step(int32_t name, size_t steps_so_far) {
  return name >= LW_STEP(0) && (size_t)(name - LW_STEP(0)) < steps_so_far;
}

/* A builder that has failed shows a program whose `results` is this address, and whose `steps` is
 * the lw_error that says why. */
extern const int32_t lw__failed_build;
#define FAILED_PROGRAM(error) {.steps = (const void *)(error), .results = &lw__failed_build}

/* For the arguments of lw_run. `program`, the arrays and `error` may be null. */
report lw__program_report(const lw_program *program, const lw_tensor *inputs,
                          const lw_tensor *outputs, lw_error *error);

/* Checks the program's pointers and limits, after which its steps may be read. */
lw_status lw__expect_counts(const report *to, const lw_program *program);

/* Checks all that can be known of a step without the inputs' dtypes and shapes. */
lw_status lw__read_step(const report *call, const lw_step *step, size_t input_count, size_t index,
                        instruction *read);
lw_status lw__read_result(const report *to, int32_t name, size_t input_count, size_t step_count,
                          size_t index, value_id *read);

/* Reads all of a request but its operands. `memory` must have room for the instructions, the
 * results and the views. */
lw_status lw__read_program(const report *to, const lw_program *program, request *r, pool *memory);

#endif
