#include "plan/memory.h"

#include "check/signature.h"
#include "plan/planner.h"

/* The most that lowering and cutting make of one instruction. */
typedef struct op_size {
  uint8_t shared_nodes, shared_values, own_nodes, reducers, term_passes, slice_passes;
} op_size;

static op_size size_of_op(lw_op op) {
  switch (op) {
  case LW_CAST: /* It may saturate, at two constants. */
    return (op_size){7, 2, 0, 0, 0, 0};
  case LW_DIV: /* Integers go to floats and back. */
  case LW_FLOOR_DIV:
  case LW_FLOOR_MOD:
    return (op_size){7, 0, 0, 0, 0, 0};
  case LW_NORM:
  case LW_PROD:
    return (op_size){0, 1, 28, 2, 2, 3};
  case LW_VARIANCE:
  case LW_STD:
    return (op_size){0, 1, 60, 4, 4, 7};
  case LW_SOFTMAX:
  case LW_LOG_SOFTMAX:
    return (op_size){5, 2, 5, 1, 2, 1};
  default: /* A float16 result is narrowed, and then widened for its users. */
    return works_on_slices(lw__signature(op)) ? (op_size){0, 1, 12, 2, 0, 1}
                                              : (op_size){3, 0, 0, 0, 0, 0};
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
  NODES_PER_OPERAND = 4,
  /* Its elements, its scale and its zero point, and two values that are parked in it. */
  STREAMS_PER_OPERAND = 5,
  STAGING_PER_STREAM = 128, /* What the stager may add to a plan. */
  /* In the least blocks, a node has at worst a buffer, a slot and a cursor of its own. That is more
   * than planning needs for it. */
  LEAST_NODE_BYTES = LEAST_BLOCK * sizeof(double) + sizeof(char *) + sizeof(cursor),
  REDUCER_STATE_BYTES = 4096,
  /* Buffers of a good size: so much for each node, up to what the planner would use. */
  GOOD_NODE_BYTES = 512,
  GOOD_FRAME_BYTES = 18 * 1024,
};

static uint64_t plan_bytes(const request_size *size, uint64_t shared_nodes) {
  const uint64_t term_passes = 1 + size->extra_term_passes;
  const uint64_t step_bytes = sizeof(step) + sizeof(size_t);
  const uint64_t streams = STREAMS_PER_OPERAND * size->operands + size->shared_values;
  const uint64_t staging = size->is_staged ? size->operands * STAGING_PER_STREAM : 0;
  const uint64_t term_pass_bytes = shared_nodes * step_bytes + streams * sizeof(stream) + staging;
  /* A node of the slices is in one pass, where its operands and its result may all be streams. */
  const uint64_t slice_nodes = size->own_nodes + (size->extra_term_passes ? shared_nodes : 0);
  /* With this, a program of plain float steps has room to be unrolled into four channels. */
  const uint64_t unrolling = shared_nodes * step_bytes / 3;
  return sizeof(plan) + size->operands * sizeof(stream) + staging + unrolling +
         (term_passes + size->extra_slice_passes) * sizeof(pass) + term_passes * term_pass_bytes +
         slice_nodes * (step_bytes + 2 * sizeof(stream)) + 3 * size->reducers * sizeof(reducer);
}

/* The scratch holds the graph and one pass of it, and later the frame. */
static uint64_t scratch_bytes(const request_size *size, uint64_t shared_nodes) {
  const uint64_t nodes = shared_nodes + size->own_nodes;
  const uint64_t good = MIN(nodes * GOOD_NODE_BYTES, GOOD_FRAME_BYTES) + nodes * sizeof(char *);
  if (!size->reducers) {
    return MAX(good, nodes * LEAST_NODE_BYTES);
  }
  /* Any node may be carried, and what a batch carries may take a quarter of the frame. */
  const uint64_t least =
      nodes * (LEAST_NODE_BYTES + MAX_VECTOR_BYTES) + size->reducers * REDUCER_STATE_BYTES;
  return MAX(MAX(good, GOOD_FRAME_BYTES) + REDUCER_STATE_BYTES, least / 3 * 4);
}

memory_needs lw__needs_of_size(const request_size *size) {
  const uint64_t shared_nodes = size->shared_nodes + NODES_PER_OPERAND * size->operands;
  return (memory_needs){plan_bytes(size, shared_nodes), scratch_bytes(size, shared_nodes)};
}

memory_needs lw__memory_needs(const request *r) {
  request_size size = {.operands = r->input_count + r->result_count, .is_staged = true};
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
