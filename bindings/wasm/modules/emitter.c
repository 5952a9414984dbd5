/* Starts the module that emits loops. */
#include "core.h"
#include "emit/loop.h"

ON_LOAD void add_emitter(void) { lw__add_emitter(lw__emitter); }
