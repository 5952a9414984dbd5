/* The public functions that join tensors. */
#include "algorithms/join/join.h"
#include "api/job_call.h"

typedef struct joining {
  const lw_tensor *parts;
  size_t count;
  int axis; /* Of the output. */
  bool adds_axis;
} joining;

/* A part with the output's rank. */
static lw_status view_of_part(const joining *how, size_t index, const view *out, view *part) {
  TRY(status_of(lw__view_of(&how->parts[index], part)));
  REQUIRE(part->shape.rank + how->adds_axis == out->shape.rank, LW_ERROR_SHAPE);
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

static lw_status check_parts(const joining *how, const view *out) {
  int64_t left = out->shape.length[how->axis];
  for (size_t index = 0; index < how->count; index++) {
    view part;
    TRY(view_of_part(how, index, out, &part));
    TRY(lw__check_same_storage(out, &part));
    REQUIRE(part.dtype == how->parts[0].dtype, LW_ERROR_DTYPE);
    shape expected = out->shape;
    expected.length[how->axis] = MIN(part.shape.length[how->axis], left);
    REQUIRE(lw__same_shape(&part.shape, &expected), LW_ERROR_SHAPE);
    TRY(status_of(lw__check_overlap(&part, 1, out, 0, false)));
    left -= expected.length[how->axis];
  }
  return left == 0 ? LW_OK : LW_ERROR_SHAPE;
}

static lw_status join(joining how, const lw_tensor *out, const lw_options *options) {
  job_call call;
  TRY(lw__begin_job(running(&call), &out, 0, 1, false, options));
  view *rest = &call.operands[0]; /* Its address is that of the next part's place. */
  lw_axes axes;
  REQUIRE(how.count > 0, LW_ERROR_SHAPE);
  REQUIRE(how.parts, LW_ERROR_NULL);
  TRY(lw__single_axis(how.axis, rest->shape.rank, &axes));
  how.axis = __builtin_ctz(axes);
  TRY(check_parts(&how, rest));

  view operands[MOST_JOINED + 1];
  call.job.operands = operands;
  for (size_t first = 0; first < how.count; first += MOST_JOINED) {
    const size_t count = MIN(how.count - first, MOST_JOINED);
    int64_t length = 0;
    for (size_t index = 0; index < count; index++) {
      TRY(view_of_part(&how, first + index, rest, &operands[index]));
      length += operands[index].shape.length[how.axis];
    }
    operands[count] = *rest;
    operands[count].shape.length[how.axis] = length;
    rest->address += (uint64_t)(length * rest->stride[how.axis]) * size_of(rest->dtype);
    call.job.claimed = 0;
    TRY(lw__join(&call.job, count, how.axis));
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
