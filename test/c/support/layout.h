/* Random shapes and strides. */
#ifndef TEST_LAYOUT_H
#define TEST_LAYOUT_H

#include "lanewise.h"

/* Favours the lengths where plans change: 0 to 4, and around a vector, a leaf and a block. */
lw_tensor random_shape(int least_rank, int64_t most_elements, bool may_be_empty);
/* A shape that broadcasts to this one. */
lw_tensor random_broadcast(lw_tensor shape);
/* Transposes, steps, pads and reverses. Only an input gets elements that share an address. */
void randomise_strides(lw_tensor *tensor, bool is_input);

#endif
