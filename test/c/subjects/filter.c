#include "support/check.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/subject.h"
#include "support/view.h"

#include <math.h>

enum { AXES, MODE, EDGE, STEP, FILTER = MODE };
enum { MOST_ELEMENTS = 9000, MOST_PRODUCTS = 150000, ROOMY_BYTES = 300000 };

static const int64_t LENGTHS[] = {1, 1, 2, 2, 3, 3, 4, 4, 5, 8, 9, 17, 33, 70, 150, 700, 6000};

static lw_tensor random_real(lw_dtype dtype, lw_tensor shape) {
  lw_tensor tensor = dense(dtype, shape);
  if (dtype == LW_F32 && one_in(3)) {
    tensor.dtype = one_in(3) ? LW_I8 : LW_U8;
    tensor.scale = 1;
    if (one_in(3)) {
      quantise(&tensor);
    }
  }
  return tensor;
}

static lw_dtype random_float(void) {
  static const lw_dtype floats[] = {LW_F16, LW_F32, LW_F32, LW_F32, LW_F64};
  return CHOOSE_FROM(floats);
}

static flavour random_values(void) { return one_in(4) ? SPARSE : MODERATE; }

/* Draws x's shape and the axes. */
static lw_tensor random_image(job_case *c) {
  lw_tensor shape = {.rank = 1 + choose(4)};
  do {
    for (int axis = 0; axis < shape.rank; axis++) {
      shape.shape[axis] = CHOOSE_FROM(LENGTHS);
    }
  } while (count_of(&shape) > MOST_ELEMENTS);
  c->arguments[AXES] = LW_AXIS(choose(shape.rank));
  c->arguments[AXES] |= LW_AXIS(choose(shape.rank));
  return shape;
}

static bool is_filtered(const job_case *c, int axis) { return c->arguments[AXES] >> axis & 1; }

static double *values_of(const lw_tensor *tensor, const uint64_t *elements) {
  double *values = scratch(count_of(tensor) * sizeof *values);
  for (size_t at = 0; at < count_of(tensor); at++) {
    const double value = real_of(tensor->dtype, elements[at]);
    values[at] = tensor->scale ? (float)(value - tensor->zero_point) * tensor->scale : value;
  }
  return values;
}

/* A sum, and the sum of its terms' magnitudes, which bounds its rounding error. That one is scaled
 * down, so that it is finite if the terms are. */
typedef struct total {
  double value, bulk;
  double peak; /* In a resize, the largest element that it comes from. */
} total;

#define BULK_SCALE 0x1p-30

static void check_total(const lw_tensor *out, size_t at, double actual, total wanted) {
  const double bulk = wanted.bulk / BULK_SCALE;
  const double largest = out->dtype == LW_F64 ? 1e300 : out->dtype == LW_F16 ? 6e4 : 1e37;
  double error = out->dtype == LW_F64 ? bulk * 1e-11 + 1e-290 : bulk * 2e-6 + 1e-37;
  if (out->dtype == LW_F16) {
    error += fabs(wanted.value) * 0x1p-10 + 0x1p-24;
  }
  /* Near the end of the range, whether a sum overflows depends on its order. A cubic may overshoot
   * along one axis, however little weight the other gives to that. */
  if (!(bulk < largest) || wanted.peak > (out->dtype == LW_F64 ? 1e308 : 1e38)) {
    CHECK(out->scale || isfinite(wanted.bulk) || !isfinite(actual));
    return;
  }
  if (out->scale) {
    const double low = (double)as_real(lowest(out->dtype) - out->zero_point) * out->scale;
    wanted.value = fmin(fmax(wanted.value, low), low + 255.0 * out->scale);
    error += 0.501 * out->scale;
  }
  if (!(fabs(actual - wanted.value) <= error)) {
    fail("element %zu is %.17g, not %.17g", at, actual, wanted.value);
  }
}

/* The index on each axis of the element at a row-major position. */
static void locate(const lw_tensor *tensor, size_t at, int64_t index[]) {
  for (int axis = tensor->rank - 1; axis >= 0; axis--) {
    index[axis] = (int64_t)(at % (size_t)tensor->shape[axis]);
    at /= (size_t)tensor->shape[axis];
  }
}

/* Half the cases bring room that the function doesn't ask for, and which mustn't change the bits.
 */
static lw_options options_of(const job_case *c) {
  static char room[ROOMY_BYTES];
  lw_options options = c->options;
  if (c->outputs[0].stride[0] % 2) {
    options.workspace = room;
    options.workspace_size = sizeof room;
  }
  return options;
}

static void draw_convolve(job_case *c) {
  static const int64_t steps[] = {1, 1, 1, 1, 1, 2, 2, 3, 5, 40, 3000};
  lw_tensor shape;
  lw_tensor taps = {0};
  lw_tensor result;
  do {
    result = shape = random_image(c);
    c->arguments[MODE] = choose(3);
    c->arguments[EDGE] = choose(3);
    c->arguments[STEP] = CHOOSE_FROM(steps);
    taps.rank = 0;
    for (int axis = 0; axis < shape.rank; axis++) {
      const int64_t n = result.shape[axis] = shape.shape[axis] *= !one_in(60);
      if (is_filtered(c, axis)) {
        const int64_t m = taps.shape[taps.rank++] = CHOOSE_FROM(LENGTHS);
        const int64_t values[] = {n ? n + m - 1 : 0, n, n < m ? 0 : n - m + 1};
        result.shape[axis] =
            (values[c->arguments[MODE]] + c->arguments[STEP] - 1) / c->arguments[STEP];
      }
    }
  } while ((uint64_t)count_of(&taps) * (count_of(&result) + 20) > MOST_PRODUCTS);
  const lw_dtype dtype = random_float();
  const lw_tensor x = random_real(dtype, shape);
  add_input(c, x, random_values());
  const lw_tensor weights = random_real(dtype, taps);
  add_input(c, weights, random_values());
  add_output(c, random_real(dtype, result));
}

static lw_status convolve(const job_case *c) {
  const int64_t *given = c->arguments;
  const lw_options options = options_of(c);
  return lw_convolve(&c->inputs[0], &c->inputs[1], (lw_axes)given[AXES], (lw_mode)given[MODE],
                     (lw_edge)given[EDGE], (size_t)given[STEP], c->outputs, &options);
}

static size_t convolve_workspace(const job_case *c) {
  const int64_t *given = c->arguments;
  return lw_convolve_workspace_size(&c->inputs[0], &c->inputs[1], (lw_axes)given[AXES],
                                    (lw_mode)given[MODE], (lw_edge)given[EDGE], (size_t)given[STEP],
                                    c->outputs, &c->options);
}

/* -1 stands for a zero. */
static int64_t index_inside(int64_t index, int64_t length, int64_t edge) {
  if (index >= 0 && index < length) {
    return index;
  }
  if (edge == LW_EDGE_ZERO) {
    return -1;
  }
  if (edge == LW_EDGE_CLAMP || length == 1) {
    return index < 0 ? 0 : length - 1;
  }
  const int64_t turned = (index < 0 ? -index : index) % (2 * length - 2);
  return turned < length ? turned : 2 * length - 2 - turned;
}

static void check_convolve(const job_case *c, uint64_t *const results[]) {
  const lw_tensor *x = &c->inputs[0];
  const lw_tensor *taps = &c->inputs[1];
  const double *elements = values_of(x, gather(x));
  const double *weights = values_of(taps, gather(taps));
  const double *actual = values_of(c->outputs, results[0]);
  for (size_t at = 0; at < count_of(c->outputs); at++) {
    int64_t index[LW_MAX_RANK] = {0};
    locate(c->outputs, at, index);
    total sum = {0};
    for (size_t tap = 0, count = count_of(taps); tap < count; tap++) {
      int64_t shift[2] = {0};
      locate(taps, tap, shift);
      int64_t position = 0;
      bool is_zero = false;
      for (int axis = 0, own = 0; axis < x->rank; axis++) {
        int64_t source = index[axis];
        if (is_filtered(c, axis)) {
          const int64_t origins[] = {0, (taps->shape[own] - 1) / 2, taps->shape[own] - 1};
          source = origins[c->arguments[MODE]] + source * c->arguments[STEP] - shift[own++];
          source = index_inside(source, x->shape[axis], c->arguments[EDGE]);
        }
        is_zero |= source < 0;
        position = position * x->shape[axis] + source;
      }
      const double term = weights[tap] * (is_zero ? 0 : elements[position]);
      sum.value += term;
      sum.bulk += fabs(term) * BULK_SCALE;
    }
    check_total(c->outputs, at, actual[at], sum);
  }
}

static void draw_resize(job_case *c) {
  const lw_tensor shape = random_image(c);
  lw_tensor result = shape;
  do {
    for (int axis = 0; axis < shape.rank; axis++) {
      const int64_t n = shape.shape[axis];
      const int64_t near[] = {n, 3 * n, (n + 2) / 3, n - n / 4, n + n / 2, CHOOSE_FROM(LENGTHS)};
      result.shape[axis] = !is_filtered(c, axis) ? n : one_in(3) ? near[5] : CHOOSE_FROM(near);
    }
  } while (count_of(&result) > MOST_ELEMENTS);
  c->arguments[FILTER] = choose(3);
  c->options.antialias = one_in(2);
  const lw_dtype dtype = random_float();
  const lw_tensor x = random_real(dtype, shape);
  add_input(c, x, random_values());
  add_output(c, random_real(dtype, result));
}

static lw_status resize(const job_case *c) {
  const lw_options options = options_of(c);
  return lw_resize(c->inputs, (lw_axes)c->arguments[AXES], (lw_filter)c->arguments[FILTER],
                   c->outputs, &options);
}

static size_t resize_workspace(const job_case *c) {
  return lw_resize_workspace_size(c->inputs, (lw_axes)c->arguments[AXES],
                                  (lw_filter)c->arguments[FILTER], c->outputs, &c->options);
}

/* Of element j in output i, from n elements to m, before it is divided by the total. */
static double weight_of(const job_case *c, int64_t n, int64_t m, int64_t i, int64_t j) {
  if (c->arguments[FILTER] == LW_FILTER_NEAREST) {
    return j == (2 * i + 1) * n / (2 * m);
  }
  const int64_t width = c->options.antialias && n > m ? n : m;
  const double t = fabs((double)((2 * j + 1) * m - (2 * i + 1) * n) / (double)(2 * width));
  if (c->arguments[FILTER] == LW_FILTER_LINEAR) {
    return t < 1 ? 1 - t : 0;
  }
  return t < 1 ? (1 - t) * (1 + t - 1.5 * t * t) : t < 2 ? -0.5 * (t - 1) * (t - 2) * (t - 2) : 0;
}

/* Resizes the middle axis of [outer, n, inner]. */
static total *resize_axis(const job_case *c, const total *x, int axis, size_t outer, size_t inner) {
  const int64_t n = c->inputs[0].shape[axis];
  const int64_t m = c->outputs[0].shape[axis];
  const int64_t reach = 2 * n / m + 3;
  total *result = scratch(outer * (size_t)m * inner * sizeof *result);
  for (size_t at = 0; at < outer * (size_t)m * inner; at++) {
    const int64_t i = (int64_t)(at / inner) % m;
    const total *line = x + at / inner / (size_t)m * (size_t)n * inner + at % inner;
    total sum = {0};
    double weights = 0;
    for (int64_t j = i * n / m - reach; j < (i + 1) * n / m + reach; j++) {
      const double weight = j >= 0 && j < n ? weight_of(c, n, m, i, j) : 0;
      if (weight != 0) {
        sum.value += weight * line[(size_t)j * inner].value;
        sum.bulk += fabs(weight) * line[(size_t)j * inner].bulk;
        sum.peak = fmax(sum.peak, line[(size_t)j * inner].peak);
        weights += weight;
      }
    }
    result[at] = (total){sum.value / weights, sum.bulk / weights, sum.peak};
  }
  return result;
}

static void check_resize(const job_case *c, uint64_t *const results[]) {
  const lw_tensor *x = c->inputs;
  const double *elements = values_of(x, gather(x));
  const double *actual = values_of(c->outputs, results[0]);
  total *wanted = scratch(count_of(x) * sizeof *wanted);
  for (size_t at = 0; at < count_of(x); at++) {
    wanted[at] = (total){elements[at], fabs(elements[at]) * BULK_SCALE, fabs(elements[at])};
  }
  lw_tensor shape = *x;
  /* Shrinking first keeps the image in between small. */
  for (int grows = 0; grows < 2; grows++) {
    for (int axis = 0; axis < x->rank; axis++) {
      if (is_filtered(c, axis) && (c->outputs[0].shape[axis] > x->shape[axis]) == grows) {
        const size_t outer = slice_length(&shape, LW_AXIS(axis) - 1);
        wanted = resize_axis(c, wanted, axis, outer,
                             count_of(&shape) / outer / (size_t)shape.shape[axis]);
        shape.shape[axis] = c->outputs[0].shape[axis];
      }
    }
  }
  for (size_t at = 0; at < count_of(c->outputs); at++) {
    check_total(c->outputs, at, actual[at], wanted[at]);
  }
}

SUBJECT(convolve, .draw = draw_convolve, .perform = convolve, .workspace_size = convolve_workspace,
        .check = check_convolve)
SUBJECT(resize, .draw = draw_resize, .perform = resize, .workspace_size = resize_workspace,
        .check = check_resize)
