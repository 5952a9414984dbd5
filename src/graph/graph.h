/* A call, or one pass of it, as a graph of kernels. */
#ifndef LW_GRAPH_H
#define LW_GRAPH_H

#include "backend.h"
#include "check/view.h"
#include "pool.h"

typedef enum area {
  AREA_NONE, /* The value lasts only as long as its block. */
  AREA_CONSTANT,
  AREA_OPERAND,
  AREA_SCALE, /* An operand's, as is the next. */
  AREA_ZERO_POINT,
  AREA_TERM_COUNT, /* The length of a slice as a float, where that is flexible. */
  AREA_CARRIED,    /* So many bytes for each slice of a batch. */
  AREA_PARKED,     /* An element for each term of a batch. */
} area;

/* Where a value is loaded from, or stored to. */
typedef struct place {
  uint64_t at;    /* A constant repeated to 64 bits, an operand's index, or an offset in bytes. */
  int64_t offset; /* In AREA_OPERAND, the bytes from its first element to this channel's. */
  size_t slice_bytes; /* In AREA_CARRIED, from one slice to the next. */
  uint8_t area;
} place;

/* What a value has one element for. A map has the latest extent among its operands. */
typedef enum extent {
  EXTENT_ANY, /* It needs no reduction, and doesn't vary within a slice. */
  EXTENT_SLICES,
  EXTENT_TERMS,
} extent;

typedef enum node_kind {
  NODE_LOAD,
  NODE_MAP,
  NODE_REDUCE,
  NODE_ROUTINE,
  NODE_FIELD, /* The start of the state that a routine leaves. */
} node_kind;

typedef uint16_t node_id;

/* Node 0 is a load, so it is never a guard. */
enum { NO_GUARD = 0 };

/* Nodes come after their operands. */
typedef struct node {
  place place;
  routine *routine;
  node_id operands[3];
  node_id guard; /* The mask of the slices that need this node. */
  uint8_t kind, arity, extent;
  uint8_t code;  /* A kernel_id or a reducer_id. */
  uint8_t dtype; /* That picks the kernel. */
  uint8_t size;  /* Of an element of the result. */
  bool is_draft; /* Its one user is a repair, which may overwrite it. */
  uint8_t ddof;  /* Of REDUCER_VARIANCE. */
  uint16_t uses;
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
  node_id guard; /* Of the nodes that are being added. */

  const view *operands; /* The outputs too, with reduced axes restored. */
  shape shape;
  lw_axes axes, flexible;
  int64_t slice_length;
  bool may_take_whole_slices; /* The frame may have room for blocks that hold them. */
} graph;

#define EACH_NODE(at, g) for (node *at = (g)->nodes; at < (g)->nodes + (g)->count; at++)

/* Empties the graph, and lets it grow into all of `scratch`. */
void lw__start_graph(graph *g, pool scratch);
/* Gives the memory after the graph's last node. */
INLINE pool scratch_after(const graph *g) {
  return (pool){(char *)(g->nodes + g->count), (char *)(g->nodes + g->capacity), false};
}

node_id lw__append_node(graph *g, const node *added);
/* Adds a node that copies another to a place. */
node_id lw__append_store(graph *g, node_id source, place target);

/* Each of these gives an earlier node if there is an equal one. */
value lw__share_node(graph *g, node wanted, lw_dtype result);
value lw__load_node(graph *g, area from, size_t operand);
value lw__integer_node(graph *g, lw_dtype dtype, uint64_t integer);
value lw__real_node(graph *g, lw_dtype dtype, double real);
value lw__map_node(graph *g, kernel_id kernel, lw_dtype dtype, lw_dtype result, size_t arity,
                   const value operands[]);
value lw__reduce_node(graph *g, reducer_id reducer, value terms);
value lw__variance_node(graph *g, value terms, uint8_t ddof);
/* The value that a routine leaves at the start of each slice's state. */
value lw__routine_node(graph *g, routine *run, size_t state_bytes, value terms, lw_dtype result);

/* For kernels whose operands and result share a dtype. */
value lw__map1(graph *g, kernel_id kernel, value x);
value lw__map2(graph *g, kernel_id kernel, value a, value b);

INLINE value seen_as(value x, lw_dtype dtype) { return (value){x.id, (uint8_t)dtype}; }

INLINE bool takes_slices(const node *at) {
  return at->kind == NODE_REDUCE || at->kind == NODE_ROUTINE;
}

/* Whether it is a reducer whose blocks must hold whole slices. */
INLINE bool takes_whole_slices(const node *at) {
  return !IS_NATIVE && at->kind == NODE_REDUCE && at->code == REDUCER_VARIANCE;
}

INLINE bool is_stored(const node *at) {
  return at->kind != NODE_LOAD && at->kind != NODE_FIELD && at->place.area != AREA_NONE;
}

/* Whether it chooses, by its guard, between a careful value and a draft. */
INLINE bool is_repair(const graph *g, const node *at) {
  return at->arity == 3 && g->nodes[at->operands[2]].is_draft;
}

INLINE bool extends_integer(const graph *g, const node *at) {
  return at->kind == NODE_MAP && at->code > KERNEL_CAST && at->code < KERNEL_CAST_TO_ODD &&
         !is_float((lw_dtype)(at->code - KERNEL_CAST)) && !is_float(at->dtype) &&
         g->nodes[at->operands[0]].size < at->size;
}

INLINE bool is_indexed(reducer_id reducer) {
  return reducer >= REDUCER_ARGMIN && reducer <= REDUCER_ARGMAX_NUMBER;
}

/* Whether the reducer gives a minimum or a maximum, or its index. */
INLINE bool is_extreme(reducer_id reducer) {
  return reducer >= REDUCER_MIN && reducer <= REDUCER_ARGMAX_NUMBER;
}

/* Whether the reducer's result depends on the order of its terms. */
INLINE bool is_ordered(const node *reducer) {
  return is_float(reducer->dtype) &&
         (reducer->code == REDUCER_SUM || reducer->code == REDUCER_PROD ||
          reducer->code == REDUCER_DOT || reducer->code == REDUCER_VARIANCE);
}

/* An operand's, in elements, or 0 where it is broadcast. */
int64_t lw__stride_along(const graph *g, const node *at, int axis);
/* Among `axes`, the one along which an operand's elements are closest, or -1 if none moves. */
int lw__closest_axis(const graph *g, const node *at, lw_axes axes);
/* Whether some input's slices lie side by side, closer than their terms. */
bool lw__has_columns(const graph *g);

/* Sets `uses`, which is 0 for a node that no stored one needs. */
void lw__count_uses(graph *g);

/* These replace neighbouring nodes with one that gives the same bits. */
void lw__merge_stores(graph *g);
void lw__merge_maps(graph *g);
void lw__merge_into_row_reducers(graph *g, bool has_whole_leaves);

#endif
