#include "subjects/index.h"

#include <math.h>
#include <string.h>

static int64_t draw_bins(void) {
  return 1 + choose(CHOOSE_FROM(((const int[]){1, 4, 20, 20, 300, 300, 6000})));
}

static void draw_bincount(job_case *c) {
  const int rank = choose(3); /* Of the weights, if any. */
  const int64_t width = rank < 2 ? 1 : one_in(10) ? 1500 + choose(200) : choose(20);
  const int64_t count = choose(1 + (one_in(3) ? 70 : MOST_ELEMENTS) / (1 + width / 2));
  const int64_t length = count || one_in(2) ? 1 + draw_bins() / (width + 1) : 0;
  const lw_tensor *keys = add_input(c, dense(any_integer(), SHAPE(count)), WILD);
  fill_integers(keys, 0, one_in(5) ? 1 : length);
  if (rank) {
    const lw_tensor weights = any_tensor(rank == 1 ? SHAPE(count) : SHAPE(count, width));
    add_input(c, weights, one_in(4) ? SPARSE : MODERATE);
  }
  const lw_dtype dtype = rank ? LW_F64 : random_index_dtype((size_t)count + 1);
  add_output(c, dense(dtype, rank == 2 ? SHAPE(length, width) : SHAPE(length)));
}

static const lw_tensor *weights_of(const job_case *c) {
  return c->input_count > 1 ? &c->inputs[1] : NULL;
}

static lw_status bincount(const job_case *c) {
  return lw_bincount(c->inputs, weights_of(c), c->outputs, &c->options);
}

static size_t bincount_workspace_size(const job_case *c) {
  return lw_bincount_workspace_size(c->inputs, weights_of(c), c->outputs, &c->options);
}

static double *zeros(size_t count) {
  return memset(scratch((count + 1) * sizeof(double)), 0, count * sizeof(double));
}

static void check_totals(const lw_tensor *out, const uint64_t *result, const double *totals) {
  for (size_t at = 0; at < count_of(out); at++) {
    const double total = real_of(out->dtype, result[at]);
    CHECK(isnan(totals[at]) ? isnan(total) : total == totals[at]);
  }
}

static void check_bincount(const job_case *c, uint64_t *const results[]) {
  const number *keys = numbers_of(c->inputs);
  const number *weights = weights_of(c) ? numbers_of(weights_of(c)) : NULL;
  const size_t width = count_after(c->outputs, 0);
  double *totals = zeros(count_of(c->outputs));
  for (size_t at = 0; at < count_of(c->inputs) * width; at++) {
    totals[(size_t)keys[at / width].integer * width + at % width] += weights ? weights[at].real : 1;
  }
  check_totals(c->outputs, results[0], totals);
}

SUBJECT(bincount, .draw = draw_bincount, .perform = bincount,
        .workspace_size = bincount_workspace_size, .check = check_bincount)

static double edge_of(const double range[2], size_t bins, size_t index) {
  return index == bins ? range[1]
                       : (double)index * ((range[1] - range[0]) / (double)bins) + range[0];
}

static void find_range(const lw_tensor *x, double range[2]) {
  const number *elements = numbers_of(x);
  double low = INFINITY;
  double high = -INFINITY;
  for (size_t at = 0; at < count_of(x); at++) {
    low = isfinite(elements[at].real) ? fmin(low, elements[at].real) : low;
    high = isfinite(elements[at].real) ? fmax(high, elements[at].real) : high;
  }
  range[0] = low > high ? 0 : low == high ? low - 0.5 : low;
  range[1] = low > high ? 1 : low == high ? high + 0.5 : high;
}

static bool has_valid_edges(const double range[2], size_t bins) {
  bool is_valid = isfinite(range[1] - range[0]);
  for (size_t at = 0; at < bins; at++) {
    is_valid &= edge_of(range, bins, at) < edge_of(range, bins, at + 1);
  }
  return is_valid;
}

/* Puts some of a float tensor's elements on edges, and just to each side of them. */
static void crowd_edges(const lw_tensor *x, const double range[2], size_t bins) {
  const uint64_t share = 1 + random_below(200);
  uint64_t *elements = gather(x);
  for (size_t at = 0; at < count_of(x); at += share < 100 ? 1 : share) {
    const uint64_t edge = nearest(x->dtype, edge_of(range, bins, random_below(bins + 1)));
    elements[at] = (edge + random_below(3) - 1) & UINT64_MAX >> (64 - width_of(x->dtype));
  }
  scatter(x, elements);
}

static void draw_histogram(job_case *c) {
  static const double ranges[][2] = {
      {0, 1},          {-8, 8},          {0.1, 0.7},     {-4.9, 4.9},       {0, 255},
      {0, 256},        {-3e4, 1e3},      {1000, 1000.1}, {1, 1 + 0x1p-44},  {1, 1 + 0x1p-50},
      {-8e307, 8e307}, {-3e38, 3e38},    {0, 1e-40},     {-1e-320, 3e-320}, {-1, -1e-60},
      {1e-60, 7},      {1e15, 1e15 + 64}};
  const lw_tensor tensor = any_tensor(random_shape(0, MOST_ELEMENTS, true));
  const lw_tensor *x = add_input(c, tensor, one_in(2) ? MODERATE : random_flavour());
  size_t bins = (size_t)draw_bins();
  double found[2];
  find_range(x, found);
  if (!has_valid_edges(found, bins) || !one_in(3)) {
    const double *range = CHOOSE_FROM(ranges);
    c->extra = range;
    while (!has_valid_edges(range, bins)) {
      bins /= 2;
    }
    if (is_float(x->dtype)) {
      crowd_edges(x, range, bins);
    }
  }
  add_output(c, dense(random_index_dtype(count_of(x) + 1), SHAPE((int64_t)bins)));
  if (!one_in(4)) {
    add_output(c, dense(LW_F64, SHAPE((int64_t)bins + 1)));
  }
}

static const lw_tensor *edges_of(const job_case *c) {
  return c->output_count > 1 ? &c->outputs[1] : NULL;
}

static lw_status histogram(const job_case *c) {
  return lw_histogram(c->inputs, c->extra, c->outputs, edges_of(c), &c->options);
}

static size_t histogram_workspace_size(const job_case *c) {
  return lw_histogram_workspace_size(c->inputs, c->extra, c->outputs, edges_of(c), &c->options);
}

static void check_histogram(const job_case *c, uint64_t *const results[]) {
  const size_t bins = count_of(c->outputs);
  double found[2];
  find_range(c->inputs, found);
  const double *range = c->extra ? c->extra : found;
  double *edges = zeros(bins + 1);
  for (size_t at = 0; at <= bins; at++) {
    edges[at] = edge_of(range, bins, at);
  }
  const number *x = numbers_of(c->inputs);
  double *counts = zeros(bins);
  for (size_t at = 0; at < count_of(c->inputs); at++) {
    size_t bin = 0;
    for (size_t end = bins; end - bin > 1;) {
      const size_t middle = (bin + end) / 2;
      *(x[at].real < edges[middle] ? &end : &bin) = middle;
    }
    counts[bin] += x[at].real >= range[0] && x[at].real <= range[1];
  }
  check_totals(c->outputs, results[0], counts);
  if (edges_of(c)) {
    check_totals(edges_of(c), results[1], edges);
  }
}

SUBJECT(histogram, .draw = draw_histogram, .perform = histogram,
        .workspace_size = histogram_workspace_size, .check = check_histogram)
