/* What a check found, in one word. WebAssembly compiles the checks too, so they hold no text:
 * src/api turns a fault into a message. */
#ifndef LW_FAULT_H
#define LW_FAULT_H

#include "bytes.h"
#include "status.h"

typedef enum reason {
  NO_REASON, /* The status says it all. */

  /* Of a tensor. These have no place, as the check sees only that one. */
  NULL_TENSOR,
  UNKNOWN_DTYPE,
  BAD_RANK,
  NEGATIVE_LENGTH,
  TOO_MANY_ELEMENTS,
  NULL_DATA,
  MISALIGNED_DATA,
  BAD_SPAN,
  BAD_SCALE,
  SCALE_ON_WIDE_DTYPE,
  BAD_ZERO_POINT,
  ZERO_POINT_WITHOUT_SCALE,

  /* The place is an instruction. */
  BAD_DDOF,
  BAD_DTYPES,
  NOT_WHOLE_SHAPE,
  AXIS_PAST_RANK,
  AXES_DIFFER,
  NOT_ONE_AXIS,
  EMPTY_SLICE,
  NARROW_STEP_INDEX,

  /* The place is an operand: an input, or after those an output. */
  NO_BROADCAST,
  BAD_OUTPUT_INDEX,
  BAD_OUTPUT_DTYPE,
  BAD_OUTPUT_SHAPE,
  BAD_REDUCED_SHAPE,
  PARTIAL_RESULT,
  OVERLAP, /* With the other place, which may be the same. */

  HUGE_BROADCAST,
} reason;

/* From the lowest bit: a status, a reason, a place and another place. No fault is LW_OK. */
typedef uint32_t fault;
enum { STATUS_BITS = 5, REASON_BITS = 5, PLACE_BITS = 11 };
enum { PLACE_SHIFT = STATUS_BITS + REASON_BITS, OTHER_SHIFT = PLACE_SHIFT + PLACE_BITS };

_Static_assert(LW_ERROR_RANGE < 1 << STATUS_BITS && HUGE_BROADCAST < 1 << REASON_BITS &&
                   MAX(LW_MAX_STEPS, LW_MAX_INPUTS + LW_MAX_RESULTS) <= 1 << PLACE_BITS,
               "a fault's fields hold their largest values");

#define FAULT(status, why) ((fault)(status) | (fault)(why) << STATUS_BITS)
#define FAULT_AT(status, why, place) (FAULT(status, why) | (fault)(place) << PLACE_SHIFT)

INLINE fault with_other_place(fault found, size_t other) {
  return found | (fault)other << OTHER_SHIFT;
}

INLINE lw_status status_of(fault found) { return (lw_status)(found % (1U << STATUS_BITS)); }
INLINE reason reason_of(fault found) {
  return (reason)((found >> STATUS_BITS) % (1U << REASON_BITS));
}
INLINE size_t place_of(fault found) { return (found >> PLACE_SHIFT) % (1U << PLACE_BITS); }
INLINE size_t other_place_of(fault found) { return found >> OTHER_SHIFT; }

#endif
