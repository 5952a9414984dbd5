#include "algorithms/filter/filter.h"
#include "jobs/job.h"

EXPORT("convolve") lw_status run_convolve(lw_axes axes, lw_mode mode, lw_edge edge, double step) {
  return lw__finish(lw__convolve(lw__begin(), axes, mode, edge, (int64_t)step));
}

EXPORT("resize") lw_status run_resize(lw_axes axes, lw_filter filter, bool antialias) {
  return lw__finish(lw__resample(lw__begin(), axes, filter, antialias));
}
