/* Overlap is judged by address range, so interleaved operands count as overlapping. */
#include "check/view.h"
#include "status.h"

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

static bool overlaps(const view *out, range written, const view *other) {
  const range bytes = range_of(other);
  return other->host == out->host && bytes.first <= written.last && written.first <= bytes.last &&
         !is_empty(other);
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

lw_status lw__check_overlap(const view *inputs, size_t input_count, const view *outputs,
                            size_t index, bool allows_in_place) {
  const view *out = &outputs[index];
  if (is_empty(out)) {
    return LW_OK;
  }
  REQUIRE(!overlaps_itself(out), LW_ERROR_OVERLAP);
  const range written = range_of(out);
  for (size_t other = 0; other < index; other++) {
    REQUIRE(!overlaps(out, written, &outputs[other]), LW_ERROR_OVERLAP);
  }
  for (const view *input = inputs; input < inputs + input_count; input++) {
    REQUIRE(!overlaps(out, written, input) || (allows_in_place && is_in_place(out, input)),
            LW_ERROR_OVERLAP);
  }
  return LW_OK;
}
