/* A call as every caller hands it to the engine. A single op is a request of one instruction. */
#ifndef LW_REQUEST_H
#define LW_REQUEST_H

#include "check/view.h"
#include "pool.h"

/* Indexes a list of the request's inputs and then its instructions. */
typedef uint16_t value_id;

typedef struct instruction {
  double ddof;
  lw_op op;
  lw_dtype dtype; /* Of a cast's, a total's or an index's result, or NO_DTYPE for the default. */
  lw_axes axes;
  value_id operands[3];
  bool skip_nan;
} instruction;

typedef struct request {
  const instruction *instructions;
  const value_id *results;
  view *operands; /* The inputs, then an output for each result. */
  size_t input_count, instruction_count, result_count;
  const lw_options *activation; /* Follows a single op. Else null. */

  /* Checking sets these: the shape before reduction, and the axes that make a slice. */
  shape shape;
  lw_axes axes;
} request;

/* What checking learns of each input, and then of each instruction's value. */
typedef struct value_facts {
  lw_dtype dtype;
  bool needed, from_reduction;
  /* Its shape, given the whole: a rank, and which of the whole's axes are not of length 1. */
  int32_t rank;
  lw_axes long_axes;
} value_facts;

/* Where checking keeps them, and leaves them. */
INLINE value_facts *facts_in(pool *scratch, const request *r) {
  return TAKE(scratch, value_facts, r->input_count + r->instruction_count);
}

INLINE size_t operand_count(const request *r) { return r->input_count + r->result_count; }

/* Finds everything that can be wrong, and gives reduced outputs back the axes that they dropped. */
fault lw__find_fault(request *r, pool scratch);

/* The same, for a caller that has no use for words. */
INLINE lw_status lw__check_request(request *r, pool scratch) {
  return status_of(lw__find_fault(r, scratch));
}

#endif
