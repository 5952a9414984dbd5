/* The primitives, written on compiler vectors. Kernels use only these and C's operators.
 *
 * A back end that does a group better defines it first and says so with an OWN_ macro. Where a
 * group spans element sizes, the macro is the sum of the sizes covered: 1 | 2 for 8 and 16 bits. */
#ifndef LW_PRIMITIVES_PORTABLE_H
#define LW_PRIMITIVES_PORTABLE_H

#include "primitives/types.h"

/* Whether an exact float minimum costs no more than pmin. */
#ifndef MINIMUM_IS_CHEAP
#define MINIMUM_IS_CHEAP 0
#endif

#define TEMPLATE "primitives/lanes.h"
#include "primitives/each_type.h"

#include "primitives/convert.h"
#include "primitives/half.h"

#define TEMPLATE "primitives/float.h"
#include "primitives/each_float.h"

#define TEMPLATE "primitives/integer.h"
#include "primitives/each_integer.h"

/* Each lane is the wrapping sum of the two products that lie in it. Only with vectors. */
#if VECTOR_BYTES && !OWN_PAIR_PRODUCTS
INLINE vi32 sum_pair_products(vi16 a, vi16 b) {
  const vi32 low = ((vi32)((vu32)a << 16) >> 16) * ((vi32)((vu32)b << 16) >> 16);
  return (vi32)((vu32)low + (vu32)(((vi32)a >> 16) * ((vi32)b >> 16)));
}
#endif

#include "primitives/fma.h"
#include "primitives/shuffle.h"

#define TEMPLATE "primitives/records.h"
#include "primitives/each_integer.h"

#endif
