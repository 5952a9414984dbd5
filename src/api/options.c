#include "api/options.h"

#include "dtype.h"
#include "status.h"

const lw_options lw__default_options = {0};

lw_status lw__check_threads(const report *to, const lw_options *options) {
  if (options->threads) {
    EXPECT(to, options->threads->run, LW_ERROR_OPTION, NO_OPERAND, "options->threads->run is null");
    const size_t parts = options->threads->parts;
    EXPECT(to, parts >= 1 && parts <= LW_MAX_PARTS, LW_ERROR_OPTION, NO_OPERAND,
           "options->threads->parts must be from 1 to {limit}, but is {size}",
           .limit = LW_MAX_PARTS, .size = parts);
  }
  return LW_OK;
}

static lw_status check_bound(const report *to, const char *name, double bound, lw_dtype dtype) {
  /* From 2^52 up, every double is whole. */
  const bool is_whole =
      __builtin_fabs(bound) >= 0x1p52 || (bound == bound && (double)(int64_t)bound == bound);
  EXPECT(to, is_float(dtype) || is_whole, LW_ERROR_OPTION, NO_OPERAND,
         "options->{name} must be whole for a result of {dtype}, but is {real}", .name = name,
         .dtype = dtype, .real = bound);
  return LW_OK;
}

lw_status lw__check_activation(const report *to, lw_dtype dtype, const lw_options *options) {
  EXPECT(to, (unsigned)options->activation <= LW_ACTIVATION_CLAMP, LW_ERROR_OPTION, NO_OPERAND,
         "options->activation is {given}, which is not an lw_activation",
         .given = (int)options->activation);
  if (options->activation == LW_ACTIVATION_CLAMP) {
    TRY(check_bound(to, "low", options->low, dtype));
    TRY(check_bound(to, "high", options->high, dtype));
  }
  return LW_OK;
}
