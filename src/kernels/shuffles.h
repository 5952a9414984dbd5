/* Instantiates the shuffle kernels. */
#ifndef LW_KERNELS_SHUFFLES_H
#define LW_KERNELS_SHUFFLES_H

#define GROUP N(group)
#define GROUP_LANES (SHUFFLE_BYTES / SIZE)

/* Lane i of the result is lane `order(i)` of a and b laid end to end. */
#define SHUFFLE(a, b, order) __builtin_shufflevector(a, b, PASTE(LANE_LIST_, SIZE)(order))
#define LANE_LIST_8(f) f(0), f(1)
#define LANE_LIST_4(f) LANE_LIST_8(f), f(2), f(3)
#define LANE_LIST_2(f) LANE_LIST_4(f), f(4), f(5), f(6), f(7)
#define LANE_LIST_1(f) LANE_LIST_2(f), f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)

#define REVERSED(i) (GROUP_LANES - 1 - (i))
#define EVEN(i) (2 * (i))
#define ZIP_LOW(i) ((i) / 2 + (i) % 2 * GROUP_LANES)
#define ZIP_HIGH(i) (ZIP_LOW(i) + GROUP_LANES / 2)

/* Every third element of three vectors: first from two of them, then from the last. */
#define THIRD_OF_TWO(i) (3 * (i) < 2 * GROUP_LANES ? 3 * (i) : (i))
#define THIRD_OF_LAST(i) (3 * (i) < 2 * GROUP_LANES ? (i) : 3 * (i) - GROUP_LANES)

/* Each element three times, over three vectors. */
#define THRICE_0(i) ((i) / 3)
#define THRICE_1(i) THRICE_0((i) + GROUP_LANES)
#define THRICE_2(i) THRICE_0((i) + 2 * GROUP_LANES)

/* Element n of three interleaved vectors: first from two of them, then from the last. */
#define WEAVE_TWO(n) ((n) / 3 + ((n) % 3 == 1 ? GROUP_LANES : 0))
#define WEAVE_LAST(n) ((n) % 3 == 2 ? GROUP_LANES + (n) / 3 : (n) % GROUP_LANES)
#define WEAVE_TWO_0(i) WEAVE_TWO(i)
#define WEAVE_TWO_1(i) WEAVE_TWO((i) + GROUP_LANES)
#define WEAVE_TWO_2(i) WEAVE_TWO((i) + 2 * GROUP_LANES)
#define WEAVE_LAST_0(i) WEAVE_LAST(i)
#define WEAVE_LAST_1(i) WEAVE_LAST((i) + GROUP_LANES)
#define WEAVE_LAST_2(i) WEAVE_LAST((i) + 2 * GROUP_LANES)

#define TEMPLATE "kernels/shuffle.h"
#include "primitives/each_integer.h"

#define SHUFFLE_ENTRY(DTYPE, t, ...) {pick_##t, interleave_##t, transpose_##t},
static const shuffle_kernels shuffles[] __attribute__((unused)) = {EACH_BITWISE(SHUFFLE_ENTRY, )};

#endif
