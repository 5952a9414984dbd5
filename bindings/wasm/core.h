/* What the other modules ask of the core. A module can import a function but not data, so these are
 * all functions. */
#ifndef LW_CORE_H
#define LW_CORE_H

#include "backend.h"
#include "plan/emitter.h"

#define EXPORT(name) __attribute__((export_name(name)))

/* The loader runs such a function once in each machine, when it has instantiated the module. */
#define ON_LOAD static __attribute__((constructor))

/* Copies a family's kernels into the back end that has this place in lw__detect_backends. */
void lw__add_kernels(size_t index, const backend *family);

void lw__add_emitter(const emitter *added);

/* Null without SIMD. */
const emitter *lw__host_emitter(void);

#endif
