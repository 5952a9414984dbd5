#include "plan/memory.h"

#include "check/signature.h"
#include "plan/planner.h"

/* The most that lowering and cutting make of one instruction. */
typedef struct op_size {
  uint8_t shared_nodes, shared_values, own_nodes, reducers, term_passes, slice_passes;
} op_size;

static op_size size_of_op(lw_op op) {
  switch (op) {
  case LW_NORM:
  case LW_PROD:
    return (op_size){0, 1, 26, 2, 2, 3};
  case LW_VARIANCE:
  case LW_STD:
    return (op_size){0, 1, 60, 4, 4, 7};
  case LW_SOFTMAX:
  case LW_LOG_SOFTMAX:
    return (op_size){5, 2, 5, 1, 2, 1};
  default:
    return works_on_slices(lw__signature(op)) ? (op_size){0, 1, 12, 2, 0, 1}
                                              : (op_size){8, 0, 0, 0, 0, 0};
  }
}

void lw__add_to_size(request_size *size, lw_op op, size_t reduced_operands) {
  const op_size added = size_of_op(op);
  size->shared_nodes += added.shared_nodes;
  size->shared_values += added.shared_values;
  size->own_nodes += added.own_nodes;
  size->reducers += added.reducers;
  size->extra_term_passes += added.term_passes + reduced_operands;
  size->extra_slice_passes += added.slice_passes;
}

enum {
  NODES_PER_OPERAND = 5,
  STREAMS_PER_OPERAND = 3,  /* Its elements, its scale and its zero point. */
  MOST_CONSTANTS = 96,      /* Equal ones are shared, and lowering knows only so many. */
  STAGING_PER_STREAM = 128, /* What the stager may add to a plan. */
  BASE_FRAME_BYTES = 32768, /* Full-size blocks for a short program. */
  BATCH_BYTES = 131072,     /* Room to park a value. */
  REDUCER_STATE_BYTES = 5120,
};

static uint64_t plan_bytes(const request_size *size, uint64_t shared_nodes) {
  const uint64_t term_passes = 1 + size->extra_term_passes;
  const uint64_t step_bytes = sizeof(step) + sizeof(size_t);
  const uint64_t streams = STREAMS_PER_OPERAND * size->operands + size->shared_values +
                           MIN(shared_nodes / 4, MOST_CONSTANTS);
  const uint64_t term_pass_bytes =
      shared_nodes * step_bytes + streams * sizeof(stream) + size->operands * STAGING_PER_STREAM;
  /* A node of the slices is in one pass, where its operands and its result may all be streams. */
  const uint64_t slice_nodes = size->own_nodes + (size->extra_term_passes ? shared_nodes : 0);
  return sizeof(plan) + size->operands * (sizeof(stream) + STAGING_PER_STREAM) +
         (term_passes + size->extra_slice_passes) * sizeof(pass) + term_passes * term_pass_bytes +
         slice_nodes * (step_bytes + 2 * sizeof(stream)) + 3 * size->reducers * sizeof(reducer);
}

memory_needs lw__needs_of_size(const request_size *size) {
  const uint64_t shared_nodes = size->shared_nodes + NODES_PER_OPERAND * size->operands;
  const uint64_t nodes = shared_nodes + size->own_nodes;
  /* The scratch holds the graph and one pass of it, and later the frame. There, at worst, each
   * node is uniform and has a turn of its own. */
  const uint64_t graph_bytes = (nodes + LW_MAX_RESULTS) * 2 * (sizeof(node) + sizeof(assignment));
  const uint64_t frame_bytes = MAX_TURN_BYTES * (shared_nodes + 2 * size->own_nodes) / 2 +
                               REDUCER_STATE_BYTES * size->reducers +
                               (size->extra_term_passes ? BATCH_BYTES : 0);
  return (memory_needs){plan_bytes(size, shared_nodes),
                        BASE_FRAME_BYTES + MAX(graph_bytes, frame_bytes)};
}

memory_needs lw__memory_needs(const request *r) {
  request_size size = {.operands = r->input_count + r->result_count};
  for (const instruction *at = r->instructions; at < r->instructions + r->instruction_count; at++) {
    size_t reduced_operands = 0;
    for (size_t index = 0; index < lw__signature(at->op).arity; index++) {
      const value_id id = at->operands[index];
      reduced_operands +=
          id >= r->input_count &&
          lw__signature(r->instructions[id - r->input_count].op).form == FORM_REDUCTION;
    }
    lw__add_to_size(&size, at->op, reduced_operands);
  }
  return lw__needs_of_size(&size);
}
