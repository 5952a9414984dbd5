#ifndef LW_STATUS_H
#define LW_STATUS_H

#include "lanewise.h"

/* Returns from the caller if `call` fails. */
#define TRY(call)                                                                                  \
  do {                                                                                             \
    const lw_status tried = (call);                                                                \
    if (tried != LW_OK) {                                                                          \
      return tried;                                                                                \
    }                                                                                              \
  } while (0)

#define REQUIRE(condition, status) TRY((condition) ? LW_OK : (status))

#endif
