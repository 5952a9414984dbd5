#include "algorithms/matmul/matmul.h"

#include "jobs/job.h"

/* The operands are the factors, any bias, any bounds, and the result. */
EXPORT("matmul") lw_status run_matmul(bool has_bias, bool has_bounds, bool relu) {
  job *j = lw__begin();
  const view *bias = j->operands + 2;
  const view *bounds = bias + has_bias;
  const matmul_arguments arguments = {.bias = has_bias ? bias : NULL,
                                      .bounds = has_bounds ? bounds : NULL,
                                      .out = bounds + has_bounds,
                                      .relu = relu};
  return lw__finish(lw__matmul(j, &arguments));
}
