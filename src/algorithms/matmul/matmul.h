/* The driver of a matrix product. */
#ifndef LW_MATMUL_H
#define LW_MATMUL_H

#include "algorithms/job/job.h"

/* The factors are the job's first two operands. */
typedef struct matmul_arguments {
  const view *bias; /* Or null. */
  const view *out;
  const view *bounds; /* A clamp's low and high bound, in the result's dtype; or null. */
  bool relu, fuses;
} matmul_arguments;

lw_status lw__matmul(job *j, const matmul_arguments *arguments);

#endif
