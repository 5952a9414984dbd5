/* Matrix products that are shared among parts. */
#ifndef TEST_SHARED_PRODUCTS_H
#define TEST_SHARED_PRODUCTS_H

#include "support/subject.h"

/* The lengths of a product. */
typedef struct lengths {
  int64_t layers, rows, depth, columns;
} lengths;

size_t shared_workspace_size(const job_case *c, const lw_threads *threads);
/* In a workspace of this size, or of the size that it asks for. */
lw_status multiply_shared_in(const job_case *c, const lw_threads *threads, size_t size);
lw_status multiply_shared(const job_case *c, const lw_threads *threads);

/* A pool that runs each part alone, on an output that differs everywhere from the expected one. */
typedef struct audit {
  const lw_tensor *out;
  uint64_t *expected, *blank;
  size_t parts, largest_share;
} audit;

/* Its `parts` is 0 if the call didn't use the pool. */
audit audit_parts(const job_case *c, size_t parts);

/* Audits a random product that is worth sharing. */
void verify_shared_product(void);

#endif
