#include "support/memory.h"

#include "support/check.h"
#include "support/element.h"
#include "support/guard.h"
#include "support/random.h"
#include "support/view.h"

#include <stdlib.h>
#include <string.h>

/* AddressSanitizer watches reads as well as writes, but only outside the allocation. */
#ifdef TEST_SANITIZED
enum { MARGIN = 0 };
#else
enum { MARGIN = 128 };
#endif

enum { MAX_ALLOCATIONS = 16 * LW_MAX_STEPS, MAX_OPERANDS = 256, UNWRITTEN = 0xa5 };

typedef struct watched_block {
  char *bytes, *saved;
  size_t size;
} watched_block;

static void *allocations[MAX_ALLOCATIONS];
static size_t allocation_count;
static watched_block blocks[MAX_OPERANDS];
static size_t block_count;
static placement current_placement;

void *scratch(size_t size) {
  void *memory = malloc(size ? size : 1);
  CHECK(memory && allocation_count < MAX_ALLOCATIONS);
  allocations[allocation_count++] = memory;
  return memory;
}

void release_memory(void) {
  while (allocation_count) {
    free(allocations[--allocation_count]);
  }
  block_count = 0;
  current_placement = ON_HEAP;
}

void place_operands(placement where) { current_placement = where; }

static char *allocate_watched(size_t size, size_t alignment) {
  CHECK(block_count < MAX_OPERANDS);
  watched_block *block = &blocks[block_count];
  size_t before = 0;
  if (current_placement == ON_HEAP) {
    before = MARGIN + (size_t)random_below(64 / alignment) * alignment;
    block->size = before + size + MARGIN;
    block->bytes = scratch(block->size);
  } else {
    block->size = size;
    block->bytes = guarded_memory(block_count, size, current_placement == BEFORE_GUARD);
  }
  block->saved = scratch(block->size);
  memset(block->bytes, UNWRITTEN, block->size);
  block_count++;
  return block->bytes + before;
}

void allocate_operand(lw_tensor *tensor) {
  const size_t size = size_of(tensor->dtype);
  size_t below = 0;
  size_t span = count_of(tensor) > 0;
  for (int axis = 0; span && axis < tensor->rank; axis++) {
    const size_t reach = (size_t)llabs((tensor->shape[axis] - 1) * tensor->stride[axis]);
    below += tensor->stride[axis] < 0 ? reach : 0;
    span += reach;
  }
  tensor->data = allocate_watched(span * size, size) + below * size;
}

void save_operands(void) {
  for (size_t at = 0; at < block_count; at++) {
    memcpy(blocks[at].saved, blocks[at].bytes, blocks[at].size);
  }
}

bool operands_unchanged(void) {
  for (size_t at = 0; at < block_count; at++) {
    if (memcmp(blocks[at].saved, blocks[at].bytes, blocks[at].size) != 0) {
      return false;
    }
  }
  return true;
}
