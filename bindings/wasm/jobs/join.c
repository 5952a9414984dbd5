#include "algorithms/join/join.h"
#include "jobs/job.h"

EXPORT("join") lw_status run_join(size_t count, int axis) {
  return lw__finish(lw__join(lw__begin(), count, axis));
}
