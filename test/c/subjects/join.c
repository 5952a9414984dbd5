#include "support/check.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/layout.h"
#include "support/random.h"
#include "support/subject.h"
#include "support/view.h"

enum { AXIS, REPEATS, MOST_REPEATS = 7 };

static int axis_of(const job_case *c) {
  return (int)(c->arguments[AXIS] + c->outputs[0].rank) % c->outputs[0].rank;
}

/* The list goes through the inputs several times, so that it may be longer than one job takes. */
static void draw(job_case *c, bool adds_axis) {
  const lw_dtype dtype = (lw_dtype)(LW_F16 + choose(LW_U64));
  lw_tensor whole = dense(dtype, random_shape(1, 12000, true));
  if (one_in(6)) {
    quantise(&whole);
  }
  const int axis = choose(whole.rank);
  const int64_t longest = one_in(2) ? 1 : whole.shape[axis];
  c->arguments[AXIS] = axis - whole.rank * choose(2);
  c->arguments[REPEATS] = one_in(5) ? 1 + choose(MOST_REPEATS) : 1;
  whole.shape[axis] = 0;
  for (int left = 1 + choose(4); left; left--) {
    lw_tensor shape = whole;
    shape.shape[axis] = adds_axis ? 1 : one_in(2) ? longest : choose(longest + 1);
    whole.shape[axis] += shape.shape[axis] * c->arguments[REPEATS];
    shape.rank -= adds_axis;
    for (int at = axis; adds_axis && at < shape.rank; at++) {
      shape.shape[at] = shape.shape[at + 1];
    }
    lw_tensor *part = add_input(c, dense(whole.dtype, shape), WILD);
    part->scale = whole.scale;
    part->zero_point = whole.zero_point;
  }
  lw_tensor *out = add_output(c, dense(whole.dtype, whole));
  out->scale = whole.scale;
  out->zero_point = whole.zero_point;
}

static void draw_concat(job_case *c) { draw(c, false); }
static void draw_stack(job_case *c) { draw(c, true); }

static lw_status join(const job_case *c) {
  lw_tensor parts[MOST_JOB_INPUTS * MOST_REPEATS];
  const size_t count = c->input_count * (size_t)c->arguments[REPEATS];
  for (size_t at = 0; at < count; at++) {
    parts[at] = c->inputs[at % c->input_count];
  }
  const lw_status status = (c->subject->draw == draw_stack ? lw_stack : lw_concat)(
      parts, count, (int)c->arguments[AXIS], c->outputs, &c->options);
  /* The harness knows the inputs, and not the list. */
  lw_error *error = c->options.error;
  if (error && error->input > 0) {
    CHECK((size_t)error->input < count);
    error->input %= (int32_t)c->input_count;
  }
  return status;
}

/* For each index of the axes before the joined one, each part in turn gives an equal share. */
static void check(const job_case *c, uint64_t *const results[]) {
  const size_t rows = slice_length(&c->outputs[0], LW_AXIS(axis_of(c)) - 1);
  const uint64_t *elements[MOST_JOB_INPUTS];
  for (size_t index = 0; index < c->input_count; index++) {
    elements[index] = gather(&c->inputs[index]);
  }
  const uint64_t *next = results[0];
  for (size_t turn = 0; turn < rows * (size_t)c->arguments[REPEATS]; turn++) {
    for (size_t index = 0; index < c->input_count; index++) {
      const size_t share = count_of(&c->inputs[index]) / rows;
      for (size_t at = 0; at < share; at++) {
        CHECK(*next++ == elements[index][turn / (size_t)c->arguments[REPEATS] * share + at]);
      }
    }
  }
}

SUBJECT(concat, .draw = draw_concat, .perform = join, .check = check)
SUBJECT(stack, .draw = draw_stack, .perform = join, .check = check)
