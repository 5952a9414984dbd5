/* Tells a caller what was wrong with a call. Until a check fails, a report is a few pointers. */
#ifndef LW_REPORT_H
#define LW_REPORT_H

#include "check/view.h"

/* A public function and its tensors, by their names in the header. Programs have no function, as
 * several take the same arguments. */
typedef struct interface {
  const char *function, *inputs[3], *outputs[2];
} interface;

/* One call. Its operands are numbered as a request's are: the inputs, and then the outputs. */
typedef struct report {
  lw_error *error; /* Null if the caller wants only the status. */
  const interface *names;
  const lw_tensor *inputs[3], *outputs[2]; /* As the names are. */
  bool has_input_array, has_output_array;  /* The first is then an array of them all. */
  size_t input_count;
  int32_t step; /* The program's step that is being checked, or -1. */
  lw_op op;     /* Of that step or of the call, or 0. */
} report;

#define NO_OPERAND SIZE_MAX

/* A failed check. The message is the operand, if there is one, and then the words. In those, a
 * field's name in braces stands for its value. So do:
 *   {strides}  the operand's;
 *   {element}  its integer at the row-major position `given`, and where that is;
 *   {reduced}  the shapes that a reduction of `shape` along `axes` may have. */
typedef struct complaint {
  lw_status status;
  size_t operand;
  const char *words;
  const char *subject; /* Stands in for an operand. */

  size_t other; /* An operand. */
  const shape *shape, *whole;
  lw_dtype dtype;
  unsigned dtypes; /* A set of TYPE_BITs, of what the operand may count as. */
  lw_axes axes, other_axes;
  size_t size;
  int64_t given, limit;
  double real;
  const char *name;
} complaint;

/* Fills in the report's error, and returns the complaint's status. */
__attribute__((cold)) lw_status lw__refuse(const report *to, const complaint *what);

/* The arguments after `culprit` are the words, and then the fields that they name:
 *   EXPECT(to, k <= length, LW_ERROR_SHAPE, VALUES, "may have {limit} values", .limit = length); */
#define REFUSE(to, code, culprit, ...)                                                             \
  (lw__refuse(to, &(complaint){.status = (code), .operand = (culprit), .words = __VA_ARGS__}))
#define EXPECT(to, condition, code, culprit, ...)                                                  \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      REFUSE(to, code, culprit, __VA_ARGS__);                                                      \
      return code;                                                                                 \
    }                                                                                              \
  } while (0)
#define EXPECT_POINTER(to, pointer)                                                                \
  EXPECT(to, pointer, LW_ERROR_NULL, NO_OPERAND, #pointer " is null")

/* For the outcome of a stage that has no words of its own. */
INLINE lw_status pass_on(const report *to, lw_status status) {
  EXPECT(to, status == LW_OK, status, NO_OPERAND, lw_status_message(status));
  return LW_OK;
}

/* For a call that has no tensors, or none yet. */
INLINE report report_for(const interface *names, lw_error *error) {
  return (report){.error = error, .names = names, .step = -1};
}

/* `tensors` are the inputs and then the outputs. */
INLINE void add_tensors(report *to, const lw_tensor *const tensors[], size_t input_count,
                        size_t output_count) {
  to->input_count = input_count;
  for (size_t index = 0; index < input_count + output_count; index++) {
    *(index < input_count ? &to->inputs[index] : &to->outputs[index - input_count]) =
        tensors[index];
  }
}

INLINE report in_step(report call, size_t step, lw_op op) {
  call.step = (int32_t)step;
  call.op = op;
  return call;
}

/* What a function that only explains starts with. */
INLINE void clear_error(lw_error *error) {
  if (error) {
    *error = (lw_error){LW_OK, -1, -1, -1, "ok"};
  }
}

/* The caller's tensor, which may be null or invalid. */
INLINE const lw_tensor *tensor_of(const report *call, size_t operand) {
  if (operand < call->input_count) {
    return call->has_input_array ? call->inputs[0] + operand : call->inputs[operand];
  }
  const size_t index = operand - call->input_count;
  return call->has_output_array ? call->outputs[0] + index : call->outputs[index];
}

#endif
