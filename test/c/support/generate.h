/* Random valid calls, for the property tests and the fuzzer. They have no data yet, unless they are
 * in place. */
#ifndef TEST_GENERATE_H
#define TEST_GENERATE_H

#include "support/call.h"

const operation *random_operation(bool (*wanted)(const operation *));
lw_dtype random_dtype(const operation *op);
flavour random_flavour(void);

api_call random_call(const operation *op);
api_call random_program(void);
/* A program of several passes, whose reductions take these axes of this shape. */
api_call random_program_on(lw_tensor shape, lw_axes axes);

typedef struct slicing {
  lw_tensor shape;
  lw_axes axes;
} slicing;

/* A batch holds about 64 KiB of terms, and at most a few thousand slices. These have several
 * batches and a short last one, or slices that are longer than a batch, or hardly any terms. */
slicing random_slicing(void);
api_call random_program_in_batches(void);

/* The parts that random_program shares with random_call. */
lw_axes random_axes(int rank, bool for_index);
lw_dtype random_index_dtype(size_t length);
lw_dtype random_result_dtype(const operation *op, lw_dtype dtype);
float random_ddof(const operation *op);
void quantise(lw_tensor *tensor);
/* `may_be_in_place` has a bit for each output. */
void vary_operands(api_call *call, unsigned may_be_in_place);

#endif
