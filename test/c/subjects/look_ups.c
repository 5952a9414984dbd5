#include "subjects/index.h"

#include <string.h>

static lw_tensor stored_like(const lw_tensor *model, lw_tensor shape) {
  lw_tensor tensor = dense(model->dtype, shape);
  tensor.scale = model->scale;
  tensor.zero_point = model->zero_point;
  return tensor;
}

/* Makes none, a few, half, most or all of the elements 0. */
static void thin_out(const lw_tensor *mask) {
  const uint64_t share = CHOOSE_FROM(((const uint64_t[]){0, 2, 50, 50, 98, 100}));
  uint64_t *elements = gather(mask);
  for (size_t at = 0; at < count_of(mask); at++) {
    elements[at] = random_below(100) < share ? wrapped(LW_U8, mask->zero_point) : elements[at];
  }
  scatter(mask, elements);
}

/* The indices of the elements that aren't 0. */
static size_t list_nonzero(const lw_tensor *mask, size_t **indices) {
  const number *elements = numbers_of(mask);
  size_t count = 0;
  *indices = scratch(count_of(mask) * sizeof **indices);
  for (size_t at = 0; at < count_of(mask); at++) {
    if (elements[at].real != 0) {
      (*indices)[count++] = at;
    }
  }
  return count;
}

static void check_picked(const lw_tensor *x, int axis, const size_t *indices, size_t count,
                         const uint64_t *result) {
  const uint64_t *elements = gather(x);
  const size_t width = count_after(x, axis);
  for (size_t layer = 0; layer < count_before(x, axis); layer++) {
    for (size_t at = 0; at < count; at++, result += width) {
      const uint64_t *entry = elements + (layer * (size_t)x->shape[axis] + indices[at]) * width;
      CHECK(!width || memcmp(result, entry, width * sizeof *entry) == 0);
    }
  }
}

static void draw_take(job_case *c) {
  const lw_tensor *x = add_input(c, any_tensor(random_shape(1, MOST_ELEMENTS, true)), WILD);
  const int axis = draw_axis(c, x->rank);
  const int64_t length = x->shape[axis];
  const size_t entry = count_before(x, axis) * count_after(x, axis);
  lw_tensor shape = random_shape(0, 16 + MOST_ELEMENTS / (int64_t)(entry + 1), true);
  if (!length || shape.rank + x->rank - 1 > LW_MAX_RANK) {
    shape = SHAPE(length ? (int64_t)count_of(&shape) : 0);
  }
  const lw_tensor *indices = add_input(c, dense(any_integer(), shape), WILD);
  c->options.clamp = one_in(3);
  if (!c->options.clamp || one_in(2)) {
    const int64_t beyond = c->options.clamp ? 3 : 0;
    fill_integers(indices, one_in(2) ? 0 : -length, length + beyond);
  }
  lw_tensor out = *x;
  out.rank += shape.rank - 1;
  for (int at = axis; at < out.rank; at++) {
    out.shape[at] = at - axis < shape.rank ? shape.shape[at - axis] : x->shape[at + 1 - shape.rank];
  }
  add_output(c, stored_like(x, out));
}

static lw_status take(const job_case *c) {
  return lw_take(&c->inputs[0], &c->inputs[1], (int)c->arguments[AXIS], c->outputs, &c->options);
}

static void check_take(const job_case *c, uint64_t *const results[]) {
  const int axis = axis_of(c, &c->inputs[0]);
  const whole length = c->inputs[0].shape[axis];
  const size_t count = count_of(&c->inputs[1]);
  const number *given = numbers_of(&c->inputs[1]);
  size_t *indices = scratch(count * sizeof *indices);
  for (size_t at = 0; at < count; at++) {
    const whole index = given[at].integer;
    const whole if_negative = c->options.clamp ? 0 : index + length;
    indices[at] = (size_t)(index < 0 ? if_negative : index < length ? index : length - 1);
  }
  check_picked(&c->inputs[0], axis, indices, count, results[0]);
}

SUBJECT(take, .draw = draw_take, .perform = take, .check = check_take)

static void draw_nonzero(job_case *c) {
  const lw_tensor *mask = add_input(c, any_tensor(random_shape(0, MOST_ELEMENTS, true)), WILD);
  thin_out(mask);
  size_t *indices;
  const int64_t count = (int64_t)list_nonzero(mask, &indices);
  add_output(c, dense(random_index_dtype(count_of(mask)), SHAPE(count)));
}

static lw_status nonzero(const job_case *c) {
  size_t count;
  const lw_status status = lw_nonzero(c->inputs, c->outputs, &count, &c->options);
  CHECK(status != LW_OK || c->is_distorted || count == count_of(c->outputs));
  return status;
}

static void check_nonzero(const job_case *c, uint64_t *const results[]) {
  size_t *indices;
  for (size_t at = list_nonzero(c->inputs, &indices); at--;) {
    CHECK(results[0][at] == indices[at]);
  }
}

SUBJECT(nonzero, .draw = draw_nonzero, .perform = nonzero, .check = check_nonzero)

static void draw_compress(job_case *c) {
  const int64_t rows = choose(MOST_ELEMENTS / 3);
  lw_tensor x =
      any_tensor(one_in(3) ? SHAPE(rows, 1 + choose(4)) : random_shape(1, MOST_ELEMENTS, true));
  const int axis = draw_axis(c, x.rank);
  const lw_tensor *mask = add_input(c, dense(LW_U8, SHAPE(x.shape[axis])), WILD);
  thin_out(mask);
  add_input(c, x, WILD);
  size_t *indices;
  x.shape[axis] = (int64_t)list_nonzero(mask, &indices);
  add_output(c, stored_like(&x, x));
}

static lw_status compress(const job_case *c) {
  size_t count;
  const lw_status status = lw_compress(&c->inputs[0], &c->inputs[1], (int)c->arguments[AXIS],
                                       c->outputs, &count, &c->options);
  CHECK(status != LW_OK || c->is_distorted ||
        (int64_t)count == c->outputs[0].shape[axis_of(c, c->outputs)]);
  return status;
}

static void check_compress(const job_case *c, uint64_t *const results[]) {
  size_t *indices;
  const size_t count = list_nonzero(&c->inputs[0], &indices);
  check_picked(&c->inputs[1], axis_of(c, &c->inputs[1]), indices, count, results[0]);
}

SUBJECT(compress, .draw = draw_compress, .perform = compress, .check = check_compress)
