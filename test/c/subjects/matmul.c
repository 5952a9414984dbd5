#include "support/check.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/subject.h"
#include "support/view.h"

#include <math.h>

enum { MOST_TERMS = 60000, LEAF = 256, SECTION = LEAF * LEAF };

/* The dtypes of the factors and of the result. */
static const lw_dtype DTYPES[][2] = {
    {LW_F32, LW_F32}, {LW_F32, LW_F32}, {LW_F32, LW_F32}, {LW_F32, LW_F32}, {LW_F32, LW_F64},
    {LW_F64, LW_F64}, {LW_F64, LW_F64}, {LW_F16, LW_F16}, {LW_F16, LW_F32}, {LW_I8, LW_I32},
    {LW_I8, LW_I32},  {LW_I8, LW_I8},   {LW_I8, LW_F64},  {LW_I8, LW_F16},  {LW_U8, LW_U32},
    {LW_U8, LW_I16},  {LW_U8, LW_U64},  {LW_I16, LW_I32}, {LW_I16, LW_F32}, {LW_U16, LW_U16},
    {LW_I32, LW_I32}, {LW_I32, LW_F64}, {LW_U32, LW_I64}, {LW_I64, LW_I64}, {LW_U64, LW_U64}};

static int64_t random_length(void) {
  static const int64_t LENGTHS[] = {1, 2, 3, 4, 5, 8, 15, 16, 17, 32, 37, 64, 100, 256, 257, 700};
  return one_in(60) ? 0 : one_in(4) ? 1 + choose(4) : CHOOSE_FROM(LENGTHS);
}

static lw_tensor extended(lw_tensor shape, int64_t length) {
  shape.shape[shape.rank++] = length;
  return shape;
}

static void add_operand(job_case *c, lw_dtype dtype, lw_tensor shape) {
  lw_tensor tensor = dense(dtype, shape);
  if (dtype == LW_F32 && one_in(8)) {
    quantise(&tensor);
  }
  add_input(c, tensor, one_in(8) ? SPARSE : one_in(8) ? TIED : MODERATE);
}

/* An empty axis counts as 1, since the other two still make an operand. */
static int64_t bulk_of(const int64_t lengths[3]) {
  return (lengths[0] + !lengths[0]) * (lengths[1] + !lengths[1]) * (lengths[2] + !lengths[2]);
}

static void draw(job_case *c) {
  const lw_dtype *dtypes = CHOOSE_FROM(DTYPES);
  int64_t lengths[3];
  for (int at = 0; at < 3; at++) {
    lengths[at] = random_length();
  }
  while (bulk_of(lengths) > MOST_TERMS) {
    const int at = choose(3);
    lengths[at] = (lengths[at] + 1) / 2;
  }
  const int64_t terms = 1 + bulk_of(lengths);
  const lw_tensor batch = one_in(2) ? random_shape(0, 16 + MOST_TERMS / 4 / (terms + 16), true)
                                    : (lw_tensor){.rank = 0};
  lw_tensor shapes[2];
  bool is_vector[2];
  for (int at = 0; at < 2; at++) {
    is_vector[at] = one_in(6);
    shapes[at] = one_in(2) ? batch : random_broadcast(batch);
    shapes[at].rank = is_vector[at] || batch.rank > LW_MAX_RANK - 2 ? 0 : shapes[at].rank;
  }
  lw_tensor result = common_shape(shapes, 2);
  if (!is_vector[0]) {
    shapes[0] = extended(shapes[0], lengths[0]);
    result = extended(result, lengths[0]);
  }
  shapes[0] = extended(shapes[0], lengths[1]);
  shapes[1] = extended(shapes[1], lengths[1]);
  if (!is_vector[1]) {
    shapes[1] = extended(shapes[1], lengths[2]);
    result = extended(result, lengths[2]);
  }
  add_operand(c, dtypes[0], shapes[0]);
  add_operand(c, dtypes[0], shapes[1]);
  if (one_in(3)) {
    add_operand(c, dtypes[1], random_broadcast(result));
  }
  add_output(c, dense(dtypes[1], result));
  c->options.activation = (lw_activation)(one_in(3) ? choose(LW_ACTIVATION_CLAMP + 1) : 0);
  c->options.low = -choose(200);
  c->options.high = choose(200);
}

static const lw_tensor *bias_of(const job_case *c) {
  return c->input_count > 2 ? &c->inputs[2] : NULL;
}

static lw_status multiply(const job_case *c) {
  return lw_matmul(&c->inputs[0], &c->inputs[1], bias_of(c), c->outputs, &c->options);
}

static size_t workspace_size(const job_case *c) {
  return lw_matmul_workspace_size(&c->inputs[0], &c->inputs[1], bias_of(c), c->outputs,
                                  &c->options);
}

/* A float32 sum or product is the float64 one, rounded again. */
static double rounded(lw_dtype result, double x) { return result == LW_F64 ? x : (float)x; }

static double value_of(const lw_tensor *tensor, uint64_t bits) {
  const double stored = real_of(tensor->dtype, bits);
  return tensor->scale ? (float)((stored - tensor->zero_point) * tensor->scale) : stored;
}

static double sum_of_leaf(lw_dtype result, const double *terms, size_t count, size_t lane_count) {
  double lanes[16] = {0};
  size_t at = 0;
  for (; at < count / lane_count * lane_count; at++) {
    lanes[at % lane_count] = rounded(result, lanes[at % lane_count] + terms[at]);
  }
  for (size_t half = lane_count / 2; half; half /= 2) {
    for (size_t lane = 0; lane < half; lane++) {
      lanes[lane] = rounded(result, lanes[lane] + lanes[lane + half]);
    }
  }
  for (; at < count; at++) {
    lanes[0] = rounded(result, lanes[0] + terms[at]);
  }
  return lanes[0];
}

/* The terms of one element of the result. */
typedef struct sum {
  const uint64_t *a, *b, *bias;
  size_t depth, b_step;
  bool is_in_lanes;
} sum;

static void activation_bounds(const lw_options *options, double *low, double *high) {
  const lw_activation kind = options->activation;
  *low = kind == LW_ACTIVATION_CLAMP ? options->low : kind ? 0 : -INFINITY;
  *high = kind == LW_ACTIVATION_CLAMP ? options->high : kind == LW_ACTIVATION_RELU6 ? 6 : INFINITY;
}

static uint64_t real_result(const job_case *c, const sum *s) {
  const lw_dtype result = c->outputs[0].dtype;
  const size_t lane_count = !s->is_in_lanes ? 1 : result == LW_F64 ? 8 : 16;
  CHECK(s->depth <= SECTION);
  double total = 0;
  for (size_t first = 0; first < s->depth; first += LEAF) {
    double terms[LEAF];
    size_t count = 0;
    for (size_t at = first; at < s->depth && count < LEAF; at++) {
      terms[count++] = rounded(result, value_of(&c->inputs[0], s->a[at]) *
                                           value_of(&c->inputs[1], s->b[at * s->b_step]));
    }
    total = rounded(result, total + sum_of_leaf(result, terms, count, lane_count));
  }
  total = s->bias ? rounded(result, total + value_of(bias_of(c), *s->bias)) : total;
  double low;
  double high;
  activation_bounds(&c->options, &low, &high);
  return nearest(result, total < low ? low : total > high ? high : total);
}

static uint64_t integer_result(const job_case *c, const sum *s) {
  const lw_dtype terms = c->inputs[0].dtype;
  const lw_dtype result = c->outputs[0].dtype;
  uint64_t total = s->bias ? *s->bias : 0;
  for (size_t at = 0; at < s->depth; at++) {
    total += (uint64_t)whole_of(terms, s->a[at]) * (uint64_t)whole_of(terms, s->b[at * s->b_step]);
  }
  const whole value = whole_of(result, wrapped(result, total));
  double low;
  double high;
  activation_bounds(&c->options, &low, &high);
  const double real = (double)as_real(value);
  const whole limited = real < low ? truncated(low) : real > high ? truncated(high) : value;
  return wrapped(result, saturated(result, limited));
}

/* A factor's elements, with the result's batch axes. */
static const uint64_t *elements_of(const lw_tensor *factor, lw_tensor shape) {
  for (int axis = factor->rank > 1 ? factor->rank - 2 : 0; axis < factor->rank; axis++) {
    shape = extended(shape, factor->shape[axis]);
  }
  const lw_tensor stretched = broadcast_to(factor, &shape);
  return gather(&stretched);
}

static void check(const job_case *c, uint64_t *const results[]) {
  const lw_tensor *a = &c->inputs[0];
  const lw_tensor *b = &c->inputs[1];
  const lw_tensor *out = &c->outputs[0];
  lw_tensor batch = *out;
  batch.rank -= (a->rank > 1) + (b->rank > 1);
  const size_t rows = a->rank > 1 ? (size_t)a->shape[a->rank - 2] : 1;
  const size_t columns = b->rank > 1 ? (size_t)b->shape[b->rank - 1] : 1;
  const size_t depth = (size_t)a->shape[a->rank - 1];
  size_t shared_rows = rows; /* Those in a run that meet the same matrix of b. */
  for (int back = 1;
       back <= batch.rank && (back > b->rank - 2 || b->shape[b->rank - 2 - back] == 1); back++) {
    shared_rows *= (size_t)batch.shape[batch.rank - back];
  }
  const uint64_t *left = elements_of(a, batch);
  const uint64_t *right = elements_of(b, batch);
  const lw_tensor bias = bias_of(c) ? broadcast_to(bias_of(c), out) : *out;
  const uint64_t *addends = gather(&bias);
  for (size_t at = 0, count = count_of(out); at < count; at++) {
    const sum s = {.a = left + at / columns * depth,
                   .b = right + at / columns / rows * depth * columns + at % columns,
                   .bias = bias_of(c) ? addends + at : NULL,
                   .depth = depth,
                   .b_step = columns,
                   .is_in_lanes = depth >= 16 && (shared_rows <= 4 || columns <= 4)};
    const uint64_t expected = (is_float(out->dtype) ? real_result : integer_result)(c, &s);
    if (canonical(out->dtype, results[0][at]) != canonical(out->dtype, expected)) {
      fail("element %zu is %s, not %s", at, show(out->dtype, results[0][at]).text,
           show(out->dtype, expected).text);
    }
  }
}

SUBJECT(matmul, .draw = draw, .perform = multiply, .workspace_size = workspace_size, .check = check)
