#include "lanewise.h"

const char *lw_status_message(lw_status status) {
  static const char *const messages[] = {
      [LW_OK] = "ok",
      [LW_ERROR_NULL] = "a required pointer, or a non-empty tensor's data, is null",
      [LW_ERROR_OP] = "the op is unknown, or belongs to another function",
      [LW_ERROR_DTYPE] = "a dtype is unknown, mixed with another, or wrong for the op",
      [LW_ERROR_SHAPE] = "a shape is invalid, or the shapes don't broadcast to the output's",
      [LW_ERROR_SIZE] = "a tensor's size or strides overflow",
      [LW_ERROR_ALIGNMENT] = "data is not aligned for its dtype",
      [LW_ERROR_OVERLAP] = "an output overlaps itself, another output, or part of an input",
      [LW_ERROR_AXIS] = "an axis is out of range, or the op can't take these axes",
      [LW_ERROR_EMPTY] = "an empty slice has no argmin or argmax",
      [LW_ERROR_INDEX] = "the index output's dtype is too narrow for the axis",
      [LW_ERROR_QUANTIZATION] = "the scale or zero point is invalid, or the dtype is not 8-bit",
      [LW_ERROR_OPTION] = "an option has a bad value, or doesn't apply to the op",
      [LW_ERROR_PROGRAM] = "the program is malformed or past a limit",
      [LW_ERROR_WORKSPACE] = "the workspace is too small",
      [LW_ERROR_BACKEND] = "the back end is unknown, or this machine can't run it",
      [LW_ERROR_RANGE] = "an index or a key is out of range",
  };
  return (size_t)status < sizeof messages / sizeof *messages ? messages[status] : "unknown status";
}
