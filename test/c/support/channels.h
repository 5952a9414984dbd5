/* Random programs whose operands are the channels of records, such as r, g and b. They come with
 * their data, which spans only the channels that they use, so a guard page may cut a record. */
#ifndef TEST_CHANNELS_H
#define TEST_CHANNELS_H

#include "support/call.h"
#include "support/memory.h"

/* Each channel is an operand: any of them, in any order, perhaps in place or in several passes. */
api_call random_program_on_channels(placement where);
/* The channels are a short last axis, along which the program may reduce. */
api_call random_program_across_channels(placement where);

#endif
