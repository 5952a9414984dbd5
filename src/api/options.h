/* The checks of lw_options that several functions share. */
#ifndef LW_OPTIONS_H
#define LW_OPTIONS_H

#include "api/report.h"

/* What a null pointer stands for. */
extern const lw_options lw__default_options;

/* The pointers lie in bytes that were once spare, so one that isn't aligned is stray bytes too. */
INLINE bool lw__has_valid_reserve(const lw_options *options) {
  /* The spare bytes may not be whole words, so the last word may overlap the one before. */
  const size_t last = sizeof options->unused - sizeof(uint64_t);
  uint64_t bits;
  memcpy(&bits, options->unused + last, sizeof bits);
  for (size_t at = 0; at < last; at += sizeof bits) {
    uint64_t word;
    memcpy(&word, options->unused + at, sizeof word);
    bits |= word;
  }
  const uintptr_t pointers = (uintptr_t)options->threads | (uintptr_t)options->error;
  return (bits | pointers % _Alignof(lw_error)) == 0;
}

/* Starts the report of a call. Options with stray bytes may never have been initialised, so they
 * are refused before their `error` is trusted. */
INLINE lw_status begin_report(report *call, const interface *names, const lw_options *options) {
  *call = report_for(names, options ? options->error : NULL);
  return !options || lw__has_valid_reserve(options) ? LW_OK : LW_ERROR_OPTION;
}

/* Options with no threads pass. */
lw_status lw__check_threads(const report *to, const lw_options *options);
/* For a result of this dtype. */
lw_status lw__check_activation(const report *to, lw_dtype dtype, const lw_options *options);

#endif
