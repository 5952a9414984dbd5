#include "algorithms/sort/sort.h"
#include "jobs/job.h"

EXPORT("sort") lw_status run_sort(int axis, bool descending, bool gives_indices) {
  return lw__finish(lw__sort(lw__begin(), axis, descending, gives_indices));
}

EXPORT("quantile") lw_status run_quantile(lw_axes axes, bool skip_nan) {
  return lw__finish(lw__quantile(lw__begin(), axes, skip_nan));
}
