/* The public functions that join tensors. */
#include "algorithms/join/join.h"
#include "api/job_call.h"

typedef struct joining {
  const lw_tensor *parts;
  size_t count;
  int axis; /* Of the output. */
  bool adds_axis;
} joining;

static const interface CONCAT = {"lw_concat", {"parts"}, {"out"}};
static const interface STACK = {"lw_stack", {"parts"}, {"out"}};

/* A part with the output's rank. */
static lw_status view_of_part(const report *to, const joining *how, size_t index, const view *out,
                              view *part) {
  TRY(read_tensor(to, index, &how->parts[index], part));
  const int rank = out->shape.rank - how->adds_axis;
  EXPECT(to, part->shape.rank == rank, LW_ERROR_SHAPE, index,
         "must have rank {limit}, to go with {other}", .limit = rank, .other = how->count);
  if (how->adds_axis) {
    for (int axis = part->shape.rank++; axis > how->axis; axis--) {
      part->shape.length[axis] = part->shape.length[axis - 1];
      part->stride[axis] = part->stride[axis - 1];
    }
    part->shape.length[how->axis] = 1;
    part->stride[how->axis] = 0;
  }
  return LW_OK;
}

static lw_status check_parts(const report *to, const joining *how, const view *out) {
  const size_t output = how->count;
  int64_t total = 0;
  for (size_t index = 0; index < how->count; index++) {
    view part;
    TRY(view_of_part(to, how, index, out, &part));
    TRY(index == 0 ? lw__expect_copy_of(to, output, 0) : lw__expect_storage_of(to, index, 0));
    shape expected = out->shape;
    expected.length[how->axis] = part.shape.length[how->axis];
    EXPECT(to, lw__same_shape(&part.shape, &expected), LW_ERROR_SHAPE, index,
           how->adds_axis ? "must have the shape of {other} without its axis {given}"
                          : "must have the shape of {other}, except on axis {given}",
           .other = output, .given = how->axis);
    EXPECT(to, !__builtin_add_overflow(total, expected.length[how->axis], &total), LW_ERROR_SHAPE,
           index, "makes the result longer than an int64_t can count");
    if (lw__check_overlap(&part, 1, out, 0, false)) {
      return lw__refuse_overlap(to, output, index, false);
    }
  }
  EXPECT(to, total == out->shape.length[how->axis], LW_ERROR_SHAPE, output,
         "must have the length {limit} on axis {given}, as the parts do together", .limit = total,
         .given = how->axis);
  return LW_OK;
}

static lw_status join(joining how, const lw_tensor *out, const lw_options *options) {
  job_call call;
  report *to = &call.report;
  TRY(lw__begin_job(running(&call), how.adds_axis ? &STACK : &CONCAT, &out, 0, 1, false, options));
  view *rest = &call.operands[0]; /* Its address is that of the next part's place. */
  EXPECT(to, how.count > 0, LW_ERROR_SHAPE, NO_OPERAND, "count is 0, but there must be a part");
  EXPECT(to, how.parts, LW_ERROR_NULL, NO_OPERAND, "parts is null");
  TRY(lw__read_axis(to, 0, &how.axis));
  to->inputs[0] = how.parts;
  to->has_input_array = true;
  to->input_count = how.count;
  TRY(check_parts(to, &how, rest));

  view operands[MOST_JOINED + 1];
  call.job.operands = operands;
  for (size_t first = 0; first < how.count; first += MOST_JOINED) {
    const size_t count = MIN(how.count - first, MOST_JOINED);
    int64_t length = 0;
    for (size_t index = 0; index < count; index++) {
      TRY(view_of_part(to, &how, first + index, rest, &operands[index]));
      length += operands[index].shape.length[how.axis];
    }
    operands[count] = *rest;
    operands[count].shape.length[how.axis] = length;
    rest->address += (uint64_t)(length * rest->stride[how.axis]) * size_of(rest->dtype);
    call.job.claimed = 0;
    TRY(lw__end_job(&call, lw__join(&call.job, count, how.axis)));
  }
  return LW_OK;
}

lw_status lw_concat(const lw_tensor *parts, size_t count, int axis, const lw_tensor *out,
                    const lw_options *options) {
  return join((joining){parts, count, axis, false}, out, options);
}

lw_status lw_stack(const lw_tensor *parts, size_t count, int axis, const lw_tensor *out,
                   const lw_options *options) {
  return join((joining){parts, count, axis, true}, out, options);
}
