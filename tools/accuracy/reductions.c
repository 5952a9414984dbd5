/* The reductions and the softmaxes, against compensated long double sums. */
#include "accuracy.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 1000000 };

static union {
  float narrow[LONGEST];
  double wide[LONGEST];
} input, output;

typedef struct vector {
  const format *type;
  size_t length;
  void *data, *out;
} vector;

typedef struct total {
  long double sum, lost;
} total;

static void add(total *to, long double term) {
  const long double corrected = term + to->lost;
  const long double sum = to->sum + corrected;
  to->lost = corrected - (sum - to->sum);
  to->sum = sum;
}

static long double value(const vector *v, size_t at) { return element(v->type, v->data, at); }

static double reduction_error(lw_op op, const vector *v, long double exact) {
  const lw_tensor x = lw_vector(v->type->dtype, v->data, v->length);
  const lw_tensor out = lw_scalar(v->type->dtype, v->out);
  require(lw_reduce(op, &x, LW_ALL_AXES, &out, NULL));
  return ulp_error(v->type, element(v->type, v->out, 0), exact);
}

static long double squares_about(const vector *v, long double centre) {
  total squares = {0};
  for (size_t at = 0; at < v->length; at++) {
    add(&squares, (value(v, at) - centre) * (value(v, at) - centre));
  }
  return squares.sum;
}

/* In epsilons of the sum of the terms' magnitudes. A dot is of the vector with its reverse. */
static double sum_error(lw_op op, const vector *v) {
  const lw_tensor x = lw_vector(v->type->dtype, v->data, v->length);
  const lw_tensor out = lw_scalar(v->type->dtype, v->out);
  lw_tensor reverse = x;
  reverse.data = (char *)v->data + (v->length - 1) * lw_dtype_size(x.dtype);
  reverse.stride[0] = -1;
  require(op == LW_DOT ? lw_dot(&x, &reverse, LW_ALL_AXES, &out, NULL)
                       : lw_reduce(op, &x, LW_ALL_AXES, &out, NULL));
  total terms = {0};
  long double bulk = 0;
  for (size_t at = 0; at < v->length; at++) {
    const size_t partner = op == LW_DOT ? v->length - 1 - at : at;
    const long double factor = op == LW_SUM    ? 1
                               : op == LW_MEAN ? 1.0L / v->length
                                               : value(v, partner);
    add(&terms, value(v, at) * factor);
    bulk += fabsl(value(v, at) * factor);
  }
  const double error = (double)(fabsl(element(v->type, v->out, 0) - terms.sum) / bulk);
  return isnan(error) ? INFINITY : error / v->type->epsilon;
}

static double plain_sum_error(const vector *v) { return sum_error(LW_SUM, v); }
static double mean_error(const vector *v) { return sum_error(LW_MEAN, v); }
static double sum_squares_error(const vector *v) { return sum_error(LW_SUM_SQUARES, v); }
static double dot_error(const vector *v) { return sum_error(LW_DOT, v); }

static double norm_error(const vector *v) {
  return reduction_error(LW_NORM, v, sqrtl(squares_about(v, 0)));
}

static double prod_error(const vector *v) {
  long double product = 1;
  for (size_t at = 0; at < v->length; at++) {
    product *= value(v, at);
  }
  return reduction_error(LW_PROD, v, product);
}

static long double exact_variance(const vector *v) {
  total terms = {0};
  for (size_t at = 0; at < v->length; at++) {
    add(&terms, value(v, at));
  }
  return squares_about(v, terms.sum / v->length) / v->length;
}

static double variance_error(const vector *v) {
  return reduction_error(LW_VARIANCE, v, exact_variance(v));
}

static double std_error(const vector *v) {
  return reduction_error(LW_STD, v, sqrtl(exact_variance(v)));
}

/* The inputs are small enough for a long double to need no shift. */
static long double sum_of_exponentials(const vector *v) {
  total terms = {0};
  for (size_t at = 0; at < v->length; at++) {
    add(&terms, expl(value(v, at)));
  }
  return terms.sum;
}

static double softmax_error(const vector *v) {
  const lw_tensor x = lw_vector(v->type->dtype, v->data, v->length);
  const lw_tensor out = lw_vector(v->type->dtype, v->out, v->length);
  require(lw_softmax(&x, -1, &out, NULL));
  const long double sum = sum_of_exponentials(v);
  double worst = 0;
  for (size_t at = 0; at < v->length; at++) {
    const long double exact = expl(value(v, at)) / sum;
    worst = fmax(worst, ulp_error(v->type, element(v->type, v->out, at), exact));
  }
  return worst;
}

/* A result near 0 is the logarithm of a sum near 1, so there the unit is an epsilon. */
static double log_softmax_error(const vector *v) {
  const lw_tensor x = lw_vector(v->type->dtype, v->data, v->length);
  const lw_tensor out = lw_vector(v->type->dtype, v->out, v->length);
  require(lw_log_softmax(&x, -1, &out, NULL));
  const long double shift = logl(sum_of_exponentials(v));
  double worst = 0;
  for (size_t at = 0; at < v->length; at++) {
    const long double exact = value(v, at) - shift;
    const double got = element(v->type, v->out, at);
    const double error =
        exact > -1 ? (double)fabsl(got - exact) / v->type->epsilon : ulp_error(v->type, got, exact);
    worst = fmax(worst, isnan(error) ? INFINITY : error);
  }
  return worst;
}

typedef struct reduction {
  const char *name;
  double (*error)(const vector *v);
  const char *range; /* The inputs are uniform in it. */
  bool has_bound;
} reduction;

static const reduction reductions[] = {
    {"sum", plain_sum_error, "[0, 1]", true},
    {"mean", mean_error, "[0, 1]", true},
    {"sumSquares", sum_squares_error, "[-1, 1]", true},
    {"dot", dot_error, "[0, 1]", true},
    {"norm", norm_error, "[-1, 1]", false},
    {"norm", norm_error, "[-1e30, 1e30]", false},
    {"prod", prod_error, "[0.99, 1.01]", false},
    {"variance", variance_error, "[-1, 1]", false},
    {"variance", variance_error, "[9999, 10001]", false},
    {"std", std_error, "[-1, 1]", false},
    {"std", std_error, "[9999, 10001]", false},
    {"softmax", softmax_error, "[-1, 1]", false},
    {"softmax", softmax_error, "[-20, 20]", false},
    {"logSoftmax", log_softmax_error, "[-1, 1]", false},
    {"logSoftmax", log_softmax_error, "[-20, 20]", false},
};

/* The quick sample is the start of the full one. */
static double worst_error(const reduction *r, const format *type, size_t length,
                          const settings *chosen) {
  char *comma;
  const double low = strtod(r->range + 1, &comma);
  const double high = strtod(comma + 1, NULL);
  const vector v = {type, length, &input, &output};
  double worst = 0;
  begin(chosen, r->name);
  for (size_t spent = 0; spent < (chosen->full ? 10 * LONGEST : LONGEST / 10); spent += length) {
    for (size_t at = 0; at < length; at++) {
      set_element(type, v.data, at, random_between(low, high));
    }
    worst = fmax(worst, r->error(&v));
  }
  return worst;
}

static bool measure(const reduction *r, const settings *chosen) {
  static const struct {
    size_t length;
    const char *heading;
  } columns[] = {{10, "n = 10"}, {1000, "n = 1,000"}, {LONGEST, "n = 1,000,000"}};
  char row[64];
  snprintf(row, sizeof row, "`%s` of %s", r->name, r->range);
  const bound stated = r->has_bound ? stated_bound(row) : (bound){.constant = INFINITY};
  bool passes = true;
  for (size_t index = 0; index < LENGTH_OF(columns); index++) {
    const size_t length = columns[index].length;
    const double errors[] = {worst_error(r, &float32, length, chosen),
                             worst_error(r, &float64, length, chosen)};
    passes &= check_figures(chosen, row, columns[index].heading, errors);
    if (!(fmax(errors[0], errors[1]) <
          stated.constant + stated.per_doubling * log2((double)length))) {
      printf("%s passes its bound  FAILED\n", row);
      passes = false;
    }
  }
  return passes;
}

bool is_reduction(const char *name) {
  for (const reduction *r = reductions; r < reductions + LENGTH_OF(reductions); r++) {
    if (strcmp(r->name, name) == 0) {
      return true;
    }
  }
  return false;
}

bool measure_reductions(const settings *chosen) {
  bool passes = true;
  for (const reduction *r = reductions; r < reductions + LENGTH_OF(reductions); r++) {
    if (begin(chosen, r->name)) {
      passes &= measure(r, chosen);
    }
  }
  return passes;
}
