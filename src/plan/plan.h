/* A plan is a list of passes, which run in order on each batch of slices. It is constant: it holds
 * offsets into a frame, and all that a run changes is there. So one plan serves any addresses, and
 * any number of threads that each bring a frame. */
#ifndef LW_PLAN_H
#define LW_PLAN_H

#include "check/request.h"
#include "plan/walk.h"

/* An emitted loop over `rows` rows of `count` elements. It knows its slots and their strides. */
typedef void loop_kernel(size_t rows, size_t count, char *const slots[]);

typedef enum step_kind {
  STEP_PLAIN,
  STEP_UNIFORM, /* The result is uniform too, so one turn is enough. */
  STEP_GUARDED, /* It is skipped if its guard marks nothing in the block. */
  STEP_REPAIR,  /* The same, but then its last operand is the result. */
  STEP_LOOP,
  STEP_FORMULA,
} step_kind;

typedef struct formula_form {
  uint8_t result_count, array_count, parameter_count;
  uint8_t size;  /* Of the arrays' elements. */
  bool has_gaps; /* Between the rows or the elements of some array. */
} formula_form;

/* One call of a kernel on a block. */
typedef struct step {
  union {
    map_kernel *kernel;
    loop_kernel *loop;
    formula_kernel *formula;
  };
  union {
    struct {
      uint16_t out, in[3], guard; /* Slots. */
      uint16_t turn_length;       /* The elements in a turn of the kernel's loop, or a multiple. */
      uint8_t out_size, in_size[3]; /* 0 for an absent operand. */
      uint8_t uniform;              /* The kernel's argument. */
    };
    uint16_t slots[MOST_FORMULA_OPERANDS]; /* A formula's arrays, and then its parameters. */
  };
  formula_form form;
  uint8_t kind;
} step;

/* Works out the length of a turn, once the sizes are set. */
INLINE void finish_step(step *s, const backend *table) {
  const size_t widest = MAX(MAX(s->out_size, s->in_size[0]), MAX(s->in_size[1], s->in_size[2]));
  s->turn_length = (uint16_t)(table->turn_bytes >> __builtin_ctz((unsigned)widest));
}

/* What takes a pass's blocks and gives something for each slice: kernels, or a routine. */
typedef struct reducer {
  routine *routine;
  row_kernel *rows; /* Null if an earlier reducer's kernel does its work too. */
  column_kernel *columns;
  column_kernel *fold;           /* Makes one row of the lanes, or of a whole short slice. */
  const struct reducer *partner; /* The later one whose work `rows` does. */
  const stream *sources[2];      /* The streams that it reads where they lie, if any. */

  /* Offsets into the frame, if it takes a slice in several blocks or by columns. One that
   * takes whole slices has its results, its sums and its scratch in the first three. */
  size_t lanes;   /* Running results: `lane_count` rows of one a column. */
  size_t indices; /* Of those results. */
  size_t stack;   /* Subtotals for the pairwise merge. */
  size_t pitch;   /* From one of those to the next. */
  ptrdiff_t state_stride;

  uint16_t in[2], out; /* Slots. */
  uint8_t code, dtype; /* The node's. */
  uint8_t size, lane_count, ddof;
  bool has_lanes, ordered, indexed, paired, by_columns;
  bool takes_leaves; /* A loop has added up the lanes of each leaf, and those are its operand. */
} reducer;

/* Where the reduced dimensions are in a block. */
typedef enum layout { LAYOUT_ELEMENTWISE, LAYOUT_ROWS, LAYOUT_COLUMNS } layout;

/* For each block, a pass packs its inputs, runs its steps, feeds its reducers and unpacks its
 * outputs. */
typedef struct pass {
  walk blocks; /* Its dimensions are merged, and ordered as in a block. There is at least one. */
  layout layout;
  int64_t slice_length;
  /* Reducers read inputs where they lie, with this dimension's stride between rows; or -1. */
  int row_dimension;
  /* Loops take a block as rows, which this dimension counts; or as one line, if it is -1. */
  int loop_rows;
  /* A batch may be shorter than planned along these dimensions. Each has `scale` elements for each
   * index of one of the call's axes. */
  lw_axes flexible;
  uint8_t axis[LW_MAX_RANK];
  int64_t scale[LW_MAX_RANK];

  step *steps;
  reducer *reducers;
  /* A slot says where one value of the current block is. These are their buffers' offsets. */
  size_t *buffers;
  size_t step_count, reducer_count, slot_count;
  size_t block_terms; /* In a whole block. */

  bool has_formula; /* Its graph has one, though a uniform operand may keep it from use. */
  bool is_guarded;  /* It runs only if the mask at this offset marks a slice of the batch. */
  size_t guard;
} pass;

#define EACH_REDUCER(r, p)                                                                         \
  for (const reducer *r = (p)->reducers; r < (p)->reducers + (p)->reducer_count; r++)

typedef struct plan {
  const backend *backend;
  const stager *stager;
  /* Over the call's axes, with a stream for each operand. It has none if the passes take the
   * operands whole. */
  walk batches;
  size_t slices; /* In a whole batch. */
  pass *passes;
  size_t pass_count;
  size_t carried_offset, pass_offset; /* The frame's parts, after that of the batches. */
} plan;

/* The distance between the buffers of a group's channels. */
INLINE size_t plane_bytes(const pass *p, const stream *s) {
  return round_up(p->block_terms * s->size, MAX_VECTOR_BYTES);
}

/* What a run needs to know of each operand. */
typedef struct binding {
  uint64_t address;
  float scale, zero_point;
} binding;

typedef struct context {
  const backend *backend;
  pool memory;  /* For the plan. */
  pool scratch; /* For planning. The plan's frame will fit in it too, once aligned. */
  const stager *stager;
  const struct emitter *emitter; /* Null for a plan with no emitted loops. */
  lw_axes flexible;              /* The axes along which a run may be shorter, though not empty. */
} context;

/* Plans a checked request. The plan also depends on whether each operand has no quantisation, a
 * scale of 1 with a zero point of 0, or any other. LW_ERROR_BACKEND if a loop can't be emitted. */
lw_status lw__plan_request(context *call, const request *r, const plan **result);

#endif
