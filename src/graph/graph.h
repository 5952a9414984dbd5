/* A call as a graph of kernels. Lowering builds it from public ops, and the planner reads it. */
#ifndef LW_GRAPH_H
#define LW_GRAPH_H

#include "check/view.h"
#include "context.h"

typedef enum node_kind { NODE_INPUT, NODE_CONSTANT, NODE_MAP, NODE_REDUCE } node_kind;
typedef uint16_t node_id;

/* Nodes come after their operands. */
typedef struct node {
  uint64_t bits; /* A constant repeated to 64 bits, or an input's index. */
  node_id operands[3];
  uint8_t kind, arity;
  uint8_t code;  /* A kernel_id or reducer_id. */
  uint8_t dtype; /* That picks the kernel. */
  uint8_t size;  /* Of an element of the result. */
  bool reduced;  /* It has one element a slice: it is a reducer or comes from one. */

  /* The planner's notes. */
  bool uniform;     /* It has one value throughout a block. */
  bool needs_block; /* It must fill a block even so. */
  uint16_t uses;
  node_id last_use;
  uint16_t stream; /* One more than the index of the stream that it is read from or written to. */
  uint16_t slot;
} node;

/* A node's result, seen as a dtype. Integers of one size convert by changing only this. */
typedef struct value {
  node_id id;
  uint8_t dtype;
} value;

typedef struct graph {
  const backend *backend;
  node *nodes;
  size_t count, capacity;
  bool overflowed;

  const view *operands;
  uint16_t outputs[LW_MAX_RESULTS]; /* Indices into `operands`. */
  node_id results[LW_MAX_RESULTS];  /* What each output is given. */
  size_t output_count;

  shape shape;
  lw_axes axes;
  int64_t slice_length;
} graph;

/* `operands` holds the outputs too, with reduced axes restored. The nodes live in the scratch. */
void lw__start_graph(graph *g, const context *call, const view *operands, const shape *whole,
                     lw_axes axes);

/* Each of these gives an earlier node if there is an equal one. */
value lw__input_node(graph *g, size_t operand);
value lw__integer_node(graph *g, lw_dtype dtype, uint64_t integer);
value lw__real_node(graph *g, lw_dtype dtype, double real);
value lw__map_node(graph *g, kernel_id kernel, lw_dtype dtype, lw_dtype result, size_t arity,
                   const value operands[]);
value lw__reduce_node(graph *g, reducer_id reducer, value terms);
void lw__add_output(graph *g, size_t operand, value result);

/* For kernels whose operands and result share a dtype. */
INLINE value map1(graph *g, kernel_id kernel, value x) {
  return lw__map_node(g, kernel, x.dtype, x.dtype, 1, &x);
}

INLINE value map2(graph *g, kernel_id kernel, value a, value b) {
  return lw__map_node(g, kernel, a.dtype, a.dtype, 2, (const value[]){a, b});
}

INLINE value seen_as(value x, lw_dtype dtype) { return (value){x.id, (uint8_t)dtype}; }

INLINE bool is_indexed(reducer_id reducer) {
  return reducer >= REDUCER_ARGMIN && reducer <= REDUCER_ARGMAX_NUMBER;
}

/* Whether the reducer's result depends on the order of its terms. */
INLINE bool is_ordered(const node *reducer) {
  return is_float(reducer->dtype) &&
         (reducer->code <= REDUCER_PROD || reducer->code == REDUCER_DOT);
}

/* Sets `uses`, which is 0 for a node that no output needs. */
void lw__count_uses(graph *g);
/* Replaces neighbouring nodes with one that gives the same bits. */
void lw__merge_maps(graph *g);
void lw__merge_into_row_reducers(graph *g);

#endif
