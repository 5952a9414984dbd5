#ifndef LW_STATUS_H
#define LW_STATUS_H

#include "lanewise.h"

/* Returns from the caller if `call` fails: gives a status or a fault that is not LW_OK. */
#define TRY(call)                                                                                  \
  do {                                                                                             \
    const __auto_type tried = (call);                                                              \
    if (tried != LW_OK) {                                                                          \
      return tried;                                                                                \
    }                                                                                              \
  } while (0)

#define REQUIRE(condition, status) TRY((condition) ? LW_OK : (status))

#endif
