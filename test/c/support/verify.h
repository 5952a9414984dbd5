/* The harness. Each `verify` function releases the case's memory. */
#ifndef TEST_VERIFY_H
#define TEST_VERIFY_H

#include "support/call.h"

/* Supplies any missing data. Then checks that the call on row-major copies agrees with the naive
 * reference, or a program with its separate steps, and that on every back end the call as given
 * yields those same bits and writes nothing else. */
void verify(api_call *call, flavour kind);

/* Checks that the call has the same status with an lw_error as without, and that if it is refused,
 * it writes nothing but an error that makes sense. */
lw_status verify_outcome(const api_call *call);
/* The same, for a call that must have this status. */
lw_error verify_refused(const api_call *call, lw_status expected, const char *reason);

/* For `for (size_t at = 0; use_backend(at); at++)`. Past the last, it goes back to the best. */
bool use_backend(size_t index);

#endif
