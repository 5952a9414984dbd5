#ifndef LW_EMIT_LOOP_H
#define LW_EMIT_LOOP_H

#include "plan/emitter.h"

/* Compiles loops with the host's WebAssembly engine. It is null in a module without SIMD. */
extern const emitter *const lw__emitter;

#endif
