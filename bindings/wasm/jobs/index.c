#include "algorithms/index/index.h"
#include "jobs/job.h"

__attribute__((import_module("host"), import_name("gather"))) host_gather gather_from_host;

EXPORT("take") lw_status run_take(int axis, bool clamps) {
  return lw__finish(lw__take(lw__begin(), axis, clamps, gather_from_host));
}

EXPORT("countNonzero") lw_status run_count_nonzero(void) {
  return lw__finish(lw__count_nonzero(lw__begin()));
}

EXPORT("nonzero") lw_status run_nonzero(void) { return lw__finish(lw__nonzero(lw__begin())); }

EXPORT("compress") lw_status run_compress(int axis) {
  return lw__finish(lw__compress(lw__begin(), axis, gather_from_host));
}

EXPORT("measureKeys") lw_status run_measure_keys(int limit) {
  return lw__finish(lw__measure_keys(lw__begin(), limit));
}

EXPORT("bincount") lw_status run_bincount(bool has_weights) {
  return lw__finish(lw__bincount(lw__begin(), has_weights));
}

EXPORT("histogram") lw_status run_histogram(bool has_range, double low, double high) {
  return lw__finish(lw__histogram(lw__begin(), has_range ? (double[]){low, high} : NULL, true));
}

EXPORT("cumsum") lw_status run_cumsum(int axis) {
  return lw__finish(lw__cumsum(lw__begin(), axis));
}
