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

/* Into how many parts, up to `most`, it pays to share the product. This claims what each part does,
 * and computes nothing. */
size_t lw__count_matmul_parts(job *j, const matmul_arguments *arguments, size_t most);
/* Computes one of up to LW_MAX_PARTS shares of the result, and touches no other element of it. */
lw_status lw__matmul_part(job *j, const matmul_arguments *arguments, size_t part, size_t parts);

#endif
