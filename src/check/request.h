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

/* Finds everything that can be wrong, and gives reduced outputs back the axes that they dropped. */
lw_status lw__check_request(request *r, pool scratch);

#endif
