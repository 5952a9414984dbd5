/* Moves elements between memory and the lanes of vectors, and from one width to another.
 *
 * A loop takes a strip of elements at a time: as many as one vector holds of its widest value. A
 * narrower value stays wherever its bytes happen to be until an op needs it packed, so a narrowing
 * followed by a join is one shuffle, as is a split followed by a widening. */
#ifndef LW_EMIT_LANES_H
#define LW_EMIT_LANES_H

#include "emit/code.h"

/* The strip's records in memory. */
typedef struct records {
  local pointer;
  int32_t start, step; /* From the pointer to the first, and from one to the next. */
  uint8_t bytes;       /* Of the channels in use. */
} records;

/* Where one value's elements are: in a local, or still in memory if `pitch` is 0. */
typedef struct lanes {
  local vector;
  uint8_t size;
  uint8_t pitch; /* The bytes from one element to the next. Those between mean nothing. */
  bool is_mask;  /* Each is 1 or 0, and stands as `pitch` bytes of all ones or all zeros. */
  /* If not 0, they are float32s that are still integers, of this many bits with a sign. Sums of
   * pixels are exact either way, and take fewer conversions so. */
  uint8_t whole_bits;
  bool is_signed; /* Those integers, as they are held. */
  uint8_t offset; /* Within a record. */
  records memory;
} lanes;

/* The elements in the strip that is being emitted. */
extern size_t lw__strip;

/* Pops a vector whose elements are this many bytes apart. */
lanes lw__keep_lanes(size_t size, size_t pitch);

/* Each pushes a vector of the elements, from its first byte on. */
void lw__push_packed(lanes x);
void lw__push_widened(lanes x, size_t size, bool extends_sign);
/* All ones for each byte of `x` that is not 0. */
void lw__push_mask(lanes x, size_t size);

/* The same elements as plain numbers in a local. */
lanes lw__in_register(lanes x);

/* Writes all the channels of a group, and no byte between them. */
void lw__store_channels(records to, const lanes channels[], size_t count);

#endif
