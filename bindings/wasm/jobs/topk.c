#include "algorithms/sort/sort.h"
#include "jobs/job.h"

EXPORT("topk") lw_status run_topk(int axis, bool smallest, bool skip_nan) {
  return lw__finish(lw__top(lw__begin(), axis, smallest, skip_nan));
}
