/* Makes a program again through the builder and the constructors of tensors. */
#ifndef TEST_REBUILD_H
#define TEST_REBUILD_H

#include "support/call.h"

size_t builder_size_for(const lw_program *program);

/* The call has its data, and needn't be valid. The builder is in scratch memory of this size. */
const lw_builder *build_again(const api_call *call, size_t size);

/* A valid call as a builder gives it back, with its data. */
api_call rebuilt(api_call call, flavour kind);

#endif
