/* Programs whose plans have served other tensors first. */
#ifndef TEST_REBIND_H
#define TEST_REBIND_H

#include "support/call.h"

/* The program on the first `lengths` of its tensors. Broadcast and reduced axes stay as they are.
 */
api_call corner_of(const api_call *call, lw_tensor lengths);

/* The program, with data, after one to three earlier calls. Each of them and it may differ from
 * `call` in lengths, addresses, strides and quantisation. */
api_call random_rebinding(api_call call, flavour kind);

#endif
