/* The memory of one test case. All of it lasts until release_memory. */
#ifndef TEST_MEMORY_H
#define TEST_MEMORY_H

#include "lanewise.h"

void *scratch(size_t size);
void release_memory(void);

typedef enum placement {
  ON_HEAP,      /* At a random multiple of the element size, between watched margins. */
  AFTER_GUARD,  /* The byte before the first is unreadable. */
  BEFORE_GUARD, /* The byte after the last is unreadable. */
} placement;

/* Holds until release_memory. */
void place_operands(placement where);

/* Gives the tensor watched memory that just covers its shape and strides. */
void allocate_operand(lw_tensor *tensor);

void save_operands(void);
/* Whether every watched byte, in gaps and margins too, is as it was when saved. */
bool operands_unchanged(void);

#endif
