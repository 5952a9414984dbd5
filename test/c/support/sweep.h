/* Runs one op and dtype at every length up to a few turns of the widest unrolled loop. */
#ifndef TEST_SWEEP_H
#define TEST_SWEEP_H

#include "support/call.h"

/* `arrange` adjusts each one-dimensional call before it is verified. It may be null. */
void sweep_lengths(const operation *op, lw_dtype dtype, int turns, void (*arrange)(api_call *));

/* Gives each operand a stride of -2 to 4, other than 0. */
void give_short_strides(api_call *call);

#endif
