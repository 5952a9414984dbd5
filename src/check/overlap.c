/* Which operands share memory. The answer is exact for slices of one row-major tensor that have
 * equal strides, and otherwise errs towards overlap. bindings/js/run/overlap.js has the same rule,
 * and must never find operands apart that this doesn't. */
#include "check/view.h"

/* The first and last bytes. */
typedef struct range {
  uint64_t first, last;
} range;

static range range_of(const view *operand) {
  const int64_t size = (int64_t)size_of(operand->dtype);
  range bytes = {operand->address, operand->address + (uint64_t)size - 1};
  for (int axis = 0; axis < operand->shape.rank; axis++) {
    const int64_t reach = operand->stride[axis] * (operand->shape.length[axis] - 1) * size;
    *(reach < 0 ? &bytes.first : &bytes.last) += (uint64_t)reach;
  }
  return bytes;
}

static bool is_empty(const view *operand) { return lw__count(&operand->shape, LW_ALL_AXES) == 0; }

/* A distance in bytes that may be taken any number of times, up to `most`. */
typedef struct move {
  uint64_t bytes, most;
} move;

/* Longest first, and no two of one length. */
typedef struct move_list {
  move at[2 * LW_MAX_RANK];
  int count;
  uint64_t divisor; /* The greatest that they have in common. */
} move_list;

static uint64_t common_divisor(uint64_t a, uint64_t b) { return b ? common_divisor(b, a % b) : a; }

static void add_moves(move_list *moves, const view *operand) {
  for (int axis = 0; axis < operand->shape.rank; axis++) {
    const uint64_t bytes = (uint64_t)magnitude(operand->stride[axis]) * size_of(operand->dtype);
    if (bytes == 0 || operand->shape.length[axis] == 1) {
      continue;
    }
    int index = 0;
    while (index < moves->count && moves->at[index].bytes > bytes) {
      index++;
    }
    if (index == moves->count || moves->at[index].bytes != bytes) {
      for (int later = moves->count++; later > index; later--) {
        moves->at[later] = moves->at[later - 1];
      }
      moves->at[index] = (move){bytes, 0};
    }
    moves->at[index].most += (uint64_t)operand->shape.length[axis] - 1;
    moves->divisor = common_divisor(bytes, moves->divisor);
  }
}

/* Whether the moves from `index` on may add up to `distance`, where `reach` is the most that they
 * and the bytes within two elements can cover. In slices of one tensor the shorter moves cover less
 * than two of a longer one, which leaves at most two counts of it to try. */
static bool may_cover(const move_list *moves, int index, uint64_t distance, uint64_t reach) {
  if (distance > reach || index == moves->count) {
    return distance <= reach;
  }
  const move longest = moves->at[index];
  const uint64_t rest = reach - longest.bytes * longest.most;
  const uint64_t taken = MIN(distance / longest.bytes, longest.most);
  const uint64_t left = distance - taken * longest.bytes;
  return rest >= 2 * longest.bytes || may_cover(moves, index + 1, left, rest) ||
         (taken > 0 && may_cover(moves, index + 1, left + longest.bytes, rest));
}

/* A shared byte is some moves after the first byte of `out`, and some before the last of `other`.
 */
static bool overlaps(const view *out, range written, const view *other) {
  const range bytes = range_of(other);
  if (other->host != out->host || bytes.first > written.last || written.first > bytes.last ||
      is_empty(other)) {
    return false;
  }
  move_list moves = {.count = 0};
  add_moves(&moves, out);
  add_moves(&moves, other);
  const uint64_t distance = bytes.last - written.first;
  const uint64_t within_elements = size_of(out->dtype) + size_of(other->dtype) - 2;
  if (moves.divisor && distance % moves.divisor > within_elements) {
    return false;
  }
  const uint64_t reach = (written.last - written.first) + (bytes.last - bytes.first);
  return moves.count > LW_MAX_RANK || may_cover(&moves, 0, distance, reach);
}

/* Each stride must pass the span of all the smaller ones. */
static bool overlaps_itself(const view *out) {
  for (int axis = 0; axis < out->shape.rank; axis++) {
    const int64_t stride = magnitude(out->stride[axis]);
    int64_t span = 0;
    for (int other = 0; other < out->shape.rank; other++) {
      if (other != axis && magnitude(out->stride[other]) <= stride) {
        span += magnitude(out->stride[other]) * (out->shape.length[other] - 1);
      }
    }
    if (out->shape.length[axis] > 1 && stride <= span) {
      return true;
    }
  }
  return false;
}

/* Whether each element of the output lies on the input element that it is computed from. */
static bool is_in_place(const view *out, const view *input) {
  const int missing = out->shape.rank - input->shape.rank;
  bool same = missing >= 0 && out->address == input->address &&
              size_of(out->dtype) == size_of(input->dtype);
  for (int axis = 0; same && axis < out->shape.rank; axis++) {
    const bool moves = axis >= missing && input->shape.length[axis - missing] > 1;
    same = out->shape.length[axis] == 1 ||
           (moves && input->stride[axis - missing] == out->stride[axis]);
  }
  return same;
}

fault lw__check_overlap(const view *inputs, size_t input_count, const view *outputs, size_t index,
                        bool allows_in_place) {
  const view *out = &outputs[index];
  if (is_empty(out)) {
    return LW_OK;
  }
  const fault found = FAULT_AT(LW_ERROR_OVERLAP, OVERLAP, input_count + index);
  REQUIRE(!overlaps_itself(out), with_other_place(found, input_count + index));
  const range written = range_of(out);
  for (size_t other = 0; other < index; other++) {
    REQUIRE(!overlaps(out, written, &outputs[other]), with_other_place(found, input_count + other));
  }
  for (size_t other = 0; other < input_count; other++) {
    const view *input = &inputs[other];
    REQUIRE(!overlaps(out, written, input) || (allows_in_place && is_in_place(out, input)),
            with_other_place(found, other));
  }
  return LW_OK;
}
