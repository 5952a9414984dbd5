#include "algorithms/sort/sort.h"
#include "jobs/job.h"

EXPORT("sort") lw_status run_sort(int axis, bool descending) {
  return lw__finish(lw__sort(lw__begin(), axis, descending));
}

EXPORT("argsort") lw_status run_argsort(int axis, bool descending) {
  return lw__finish(lw__argsort(lw__begin(), axis, descending));
}

EXPORT("quantile") lw_status run_quantile(lw_axes axes, bool skip_nan) {
  return lw__finish(lw__quantile(lw__begin(), axes, skip_nan));
}
