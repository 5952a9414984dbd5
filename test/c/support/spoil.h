/* Ways to turn a valid call into one with a single known fault. */
#ifndef TEST_SPOIL_H
#define TEST_SPOIL_H

#include "support/call.h"

typedef struct spoiler {
  const char *fault;
  lw_status status;
  bool (*apply)(api_call *call); /* False if this call can't have the fault. */
} spoiler;

extern const spoiler spoilers[];
extern const size_t spoiler_count;

/* Checks that the spoiled call is refused, and the changed tensor or step blamed, if the spoiler
 * applies. Releases the case's memory. */
bool verify_spoiled(api_call *call, const spoiler *how);

#endif
