/* The reductions that have no fixed bound, and the softmaxes, against compensated long double sums.
 */
#include "accuracy.h"

#include <math.h>
#include <stdio.h>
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
  double low, high; /* The inputs are uniform between these. */
  /* Catches a regression, and is no promise: `allowance + growth * sqrt(length)` ULP. */
  double allowance, growth;
} reduction;

static const reduction reductions[] = {
    {"norm", norm_error, -1, 1, 4, 0},
    {"norm", norm_error, -1e30, 1e30, 4, 0},
    {"prod", prod_error, 0.99, 1.01, 4, 4},
    {"variance", variance_error, -1, 1, 8, 0},
    {"variance", variance_error, 9999, 10001, 8, 0},
    {"std", std_error, -1, 1, 4, 0},
    {"std", std_error, 9999, 10001, 4, 0},
    {"softmax", softmax_error, -1, 1, 8, 0},
    {"softmax", softmax_error, -20, 20, 48, 0},
    {"logSoftmax", log_softmax_error, -1, 1, 4, 0},
    {"logSoftmax", log_softmax_error, -20, 20, 4, 0},
};

static bool measure(const reduction *r, const format *type, const settings *chosen) {
  static const size_t lengths[] = {10, 1000, LONGEST};
  const size_t budget = chosen->full ? 10 * LONGEST : LONGEST / 10;
  bool passes = true;
  printf("%-10s %s in [%g, %g]", r->name, type->name, r->low, r->high);
  for (size_t index = 0; index < LENGTH_OF(lengths) && lengths[index] <= budget; index++) {
    const vector v = {type, lengths[index], &input, &output};
    double worst = 0;
    for (size_t spent = 0; spent < budget; spent += v.length) {
      for (size_t at = 0; at < v.length; at++) {
        set_element(type, v.data, at, random_between(r->low, r->high));
      }
      worst = fmax(worst, r->error(&v));
    }
    printf("  n = %zu: %.1f", v.length, ceil(worst * 10) / 10);
    passes &= worst <= r->allowance + r->growth * sqrt((double)v.length);
  }
  puts(passes ? "" : "  FAILED");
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
      passes &= measure(r, &float32, chosen);
      passes &= measure(r, &float64, chosen);
    }
  }
  return passes;
}
