#include "support/layout.h"

#include "support/random.h"
#include "support/view.h"

static int64_t random_length(int64_t room) {
  static const int64_t edges[] = {8, 16, 32, 64, 128, 256, 512, 768, 1024, 2048, 4096};
  int64_t length;
  switch (choose(5)) {
  case 0:
  case 1:
    length = 1 + choose(4);
    break;
  case 2:
    length = 1 + choose(40);
    break;
  case 3:
    length = CHOOSE_FROM(edges);
    length += choose(3) - 1;
    break;
  default:
    length = 1 + choose(room);
  }
  return length <= room ? length : 1 + length % room;
}

static void shuffle_axes(int order[], int rank) {
  for (int axis = rank - 1; axis > 0; axis--) {
    const int other = choose(axis + 1);
    const int moved = order[axis];
    order[axis] = order[other];
    order[other] = moved;
  }
}

lw_tensor random_shape(int least_rank, int64_t most_elements, bool may_be_empty) {
  static const int ranks[] = {0, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6, 7, 8};
  lw_tensor shape = {.rank = CHOOSE_FROM(ranks)};
  shape.rank = shape.rank < least_rank ? least_rank : shape.rank;
  int order[LW_MAX_RANK] = {0, 1, 2, 3, 4, 5, 6, 7};
  shuffle_axes(order, shape.rank);

  int64_t room = one_in(3) ? most_elements : most_elements / 16;
  for (int at = 0; at < shape.rank; at++) {
    /* Many axes stay short, or the first few would leave only ones for the rest. */
    const bool is_short = shape.rank - at > 3 && room > 3;
    shape.shape[order[at]] = is_short ? 1 + choose(3) : random_length(room);
    room /= shape.shape[order[at]];
  }
  if (may_be_empty && shape.rank && one_in(24)) {
    shape.shape[choose(shape.rank)] = 0;
  }
  return shape;
}

lw_tensor random_broadcast(lw_tensor shape) {
  if (!one_in(2)) {
    return shape;
  }
  lw_tensor smaller = {0};
  for (int axis = one_in(2) ? choose(shape.rank + 1) : 0; axis < shape.rank; axis++) {
    smaller.shape[smaller.rank++] = one_in(3) ? 1 : shape.shape[axis];
  }
  return smaller;
}

void randomise_strides(lw_tensor *tensor, bool is_input) {
  if (tensor->rank == 0 || !one_in(2)) {
    return;
  }
  int order[LW_MAX_RANK] = {0, 1, 2, 3, 4, 5, 6, 7};
  if (one_in(2)) {
    shuffle_axes(order, tensor->rank);
  }
  const int padded = choose(2 * (int64_t)tensor->rank);
  int64_t stride = one_in(3) ? 2 + choose(4) : 1;
  for (int at = tensor->rank - 1; at >= 0; at--) {
    const int axis = order[at];
    stride += at == padded ? 1 + choose(3) : 0;
    tensor->stride[axis] = one_in(5) ? -stride : stride;
    if ((is_input || tensor->shape[axis] == 1) && one_in(8)) {
      tensor->stride[axis] = one_in(2) ? choose(5) - 2 : 0;
    }
    stride *= tensor->shape[axis] ? tensor->shape[axis] : 1;
  }
}
