#include "api/options.h"

#include "dtype.h"
#include "status.h"

const lw_options lw__default_options = {0};

bool lw__has_valid_reserve(const lw_options *options) {
  return memcmp(options->unused, lw__default_options.unused, sizeof options->unused) == 0;
}

lw_status lw__check_threads(const lw_options *options) {
  const lw_threads *threads = options->threads;
  const bool is_valid =
      !threads || (threads->run && threads->parts >= 1 && threads->parts <= LW_MAX_PARTS);
  return is_valid ? LW_OK : LW_ERROR_OPTION;
}

/* From 2^52 up, every double is whole. */
static bool suits_as_bound(lw_dtype dtype, double bound) {
  const double magnitude = __builtin_fabs(bound);
  return is_float(dtype) || magnitude >= 0x1p52 ||
         (bound == bound && (double)(int64_t)bound == bound);
}

lw_status lw__check_activation(lw_dtype dtype, const lw_options *options) {
  REQUIRE((unsigned)options->activation <= LW_ACTIVATION_CLAMP, LW_ERROR_OPTION);
  REQUIRE(options->activation != LW_ACTIVATION_CLAMP ||
              (suits_as_bound(dtype, options->low) && suits_as_bound(dtype, options->high)),
          LW_ERROR_OPTION);
  return LW_OK;
}
