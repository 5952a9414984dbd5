/* Long sums in the algorithms. Every term is 0.1, so that the roundings don't cancel. */
#include "accuracy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One value, repeated over a vector or a square. */
static lw_tensor repeated(const format *type, const double *value, int rank, int64_t length) {
  return lw_strided(type->dtype, value, rank, (int64_t[]){length, length}, (int64_t[]){0, 0});
}

typedef struct terms {
  const format *type;
  double tenth, one; /* Storage for an element each. */
  long double exact; /* What `tenth` holds. */
} terms;

static lw_options with_room(size_t size) {
  return (lw_options){.workspace = allocate(size, 1), .workspace_size = size};
}

static double cumsum_error(const terms *t, int64_t length) {
  void *totals = allocate((size_t)length, sizeof(double));
  const lw_tensor x = repeated(t->type, &t->tenth, 1, length);
  const lw_tensor out = lw_vector(t->type->dtype, totals, (size_t)length);
  require(lw_cumsum(&x, 0, &out, NULL));
  double worst = 0;
  for (size_t at = 0; at < (size_t)length; at++) {
    worst = fmax(worst, ulp_error(t->type, element(t->type, totals, at), (at + 1) * t->exact));
  }
  free(totals);
  return worst;
}

/* Vectors and matrices add in different orders. */
static double matmul_error(const terms *t, int64_t length) {
  enum { SIDE = 5 };
  double worst = 0;
  for (size_t side = 1; side <= SIDE; side += SIDE - 1) {
    double totals[SIDE * SIDE];
    lw_tensor a = repeated(t->type, &t->tenth, 2, length);
    lw_tensor b = repeated(t->type, &t->one, 2, length);
    a.shape[0] = b.shape[1] = (int64_t)side;
    const lw_tensor out = lw_matrix(t->type->dtype, totals, side, side);
    const lw_options options = with_room(lw_matmul_workspace_size(&a, &b, NULL, &out, NULL));
    require(lw_matmul(&a, &b, NULL, &out, &options));
    free(options.workspace);
    worst = fmax(worst, ulp_error(t->type, element(t->type, totals, 0), length * t->exact));
  }
  return worst;
}

static double convolve_error(const terms *t, int64_t length) {
  double total;
  const lw_tensor x = repeated(t->type, &t->tenth, 1, length);
  const lw_tensor taps = repeated(t->type, &t->one, 1, length);
  const lw_tensor out = lw_vector(t->type->dtype, &total, 1);
  require(lw_convolve(&x, &taps, LW_AXIS(0), LW_MODE_VALID, LW_EDGE_ZERO, 1, &out, NULL));
  return ulp_error(t->type, element(t->type, &total, 0), length * t->exact);
}

/* Of square images, by each filter that sums. */
static double resize_error(const terms *t, int64_t antialias) {
  enum { LONGEST = 200 };
  static const int64_t sides[][2] = {{77, LONGEST}, {64, 128},  {100, 99},
                                     {300, 77},     {1270, 10}, {2000, 3}};
  static const lw_filter filters[] = {LW_FILTER_LINEAR, LW_FILTER_CUBIC};
  void *pixels = allocate((size_t)LONGEST * LONGEST, sizeof(double));
  double worst = 0;
  for (size_t index = 0; index < 2 * LENGTH_OF(sides); index++) {
    const size_t side = (size_t)sides[index / 2][1];
    const lw_tensor x = repeated(t->type, &t->tenth, 2, sides[index / 2][0]);
    const lw_tensor out = lw_matrix(t->type->dtype, pixels, side, side);
    require(lw_resize(&x, LW_AXIS(0) | LW_AXIS(1), filters[index % 2], &out,
                      &(lw_options){.antialias = antialias}));
    for (size_t at = 0; at < side * side; at++) {
      worst = fmax(worst, ulp_error(t->type, element(t->type, pixels, at), t->exact));
    }
  }
  free(pixels);
  return worst;
}

static const struct algorithm {
  const char *name, *row;
  double (*error)(const terms *t, int64_t argument);
  int64_t argument;
} algorithms[] = {
    {"cumsum", "`cumsum` of ten million", cumsum_error, 10000000},
    {"matmul", "`matmul` by 100,000 ones", matmul_error, 100000},
    {"matmul", "`matmul` by ten million ones", matmul_error, 10000000},
    {"convolve", "`convolve` by 4,096 ones", convolve_error, 4096},
    {"convolve", "`convolve` by a million ones", convolve_error, 1000000},
    {"resize", "`resize` at six ratios", resize_error, false},
    {"resize", "`resize` with `antialias`", resize_error, true},
};

bool is_algorithm(const char *name) {
  for (const struct algorithm *a = algorithms; a < algorithms + LENGTH_OF(algorithms); a++) {
    if (strcmp(a->name, name) == 0) {
      return true;
    }
  }
  return false;
}

static double measure(const struct algorithm *a, const format *type) {
  terms t = {.type = type};
  set_element(type, &t.tenth, 0, 0.1);
  set_element(type, &t.one, 0, 1);
  t.exact = element(type, &t.tenth, 0);
  return a->error(&t, a->argument);
}

bool measure_algorithms(const settings *chosen) {
  bool passes = true;
  for (const struct algorithm *a = algorithms; a < algorithms + LENGTH_OF(algorithms); a++) {
    if (begin(chosen, a->name)) {
      const double errors[] = {measure(a, &float32), measure(a, &float64)};
      passes &= check_figures(chosen, a->row, "Worst measured", errors);
    }
  }
  return passes;
}
