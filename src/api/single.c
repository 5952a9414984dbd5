/* The public functions that run one op. Their memory is on the stack. */
#include "api/flat.h"
#include "check/request.h"
#include "check/signature.h"
#include "plan/slices.h"
#include "status.h"

typedef struct stack_memory {
  _Alignas(MAX_VECTOR_BYTES) char scratch[24 * 1024];
  char plans[10 * 1024];
} stack_memory;

/* One op with its operands: the inputs, then the outputs. */
typedef struct single {
  lw_step step;
  lw_program program;
  request request;
  view operands[4];
  uint64_t addresses[4];
  context call;
} single;

static lw_status check_options(const lw_options *options) {
  for (size_t index = 0; index < sizeof options->reserved / sizeof *options->reserved; index++) {
    REQUIRE(options->reserved[index] == 0, LW_ERROR_OPTION);
  }
  return LW_OK;
}

/* `op->step` is set; this fills in the rest. */
static lw_status begin(single *op, stack_memory *memory, const lw_tensor *const tensors[],
                       size_t inputs, size_t outputs, const lw_options *options) {
  static const lw_options defaults;
  static const int32_t result = LW_STEP(0);
  op->program = (lw_program){inputs, &op->step, 1, &result, 1};
  op->request.program = &op->program;
  op->request.operands = op->operands;
  op->request.options = options ? options : &defaults;
  op->request.activates = false;
  op->call = (context){.backend = lw__current_backend(),
                       .memory = pool_of(memory->plans, sizeof memory->plans),
                       .scratch = pool_of(memory->scratch, sizeof memory->scratch)};
  for (size_t index = 0; index < inputs + outputs; index++) {
    TRY(lw__view_of(tensors[index], &op->operands[index]));
    op->addresses[index] = op->operands[index].address;
  }
  return options ? check_options(options) : LW_OK;
}

static lw_status plan_and_run(single *op) {
  lw_plan *plan;
  TRY(lw__plan_request(&op->call, &op->request, &plan));
  lw__run(plan, op->addresses);
  return LW_OK;
}

static bool holds_bound(lw_dtype dtype, double bound) {
  if (is_float(dtype) || __builtin_isinf(bound)) {
    return true;
  }
  const double past_highest = 2 * (double)((highest_of(dtype) >> 1) + 1);
  return bound >= (double)lowest_of(dtype) && bound < past_highest &&
         (bound >= 0x1p62 || (double)(int64_t)bound == bound);
}

static lw_status check_activation(lw_op op, lw_dtype dtype, const lw_options *options) {
  REQUIRE(op >= LW_ADD && op <= LW_SQUARED_DIFFERENCE &&
              (unsigned)options->activation <= LW_ACTIVATION_CLAMP,
          LW_ERROR_OPTION);
  REQUIRE(options->activation != LW_ACTIVATION_CLAMP ||
              (holds_bound(dtype, options->low) && holds_bound(dtype, options->high)),
          LW_ERROR_OPTION);
  return LW_OK;
}

/* Out of line, so that a flat call doesn't make this stack frame. */
static __attribute__((noinline)) lw_status planned_elementwise(lw_op code, size_t arity,
                                                               bool activates,
                                                               const lw_tensor *const tensors[],
                                                               const lw_options *options) {
  stack_memory memory;
  single op;
  op.step = (lw_step){.op = code, .operands = {0, 1, 2}};
  TRY(begin(&op, &memory, tensors, arity, 1, options));
  TRY(lw__check_request(&op.call, &op.request));
  if (activates) {
    TRY(check_activation(code, value_dtype(&op.operands[0]), options));
    op.request.activates = true;
  }
  return plan_and_run(&op);
}

static lw_status elementwise(lw_op code, size_t arity, const lw_tensor *const tensors[],
                             const lw_options *options) {
  const signature rules = lw__signature(code);
  REQUIRE(rules.arity == arity && rules.form < FORM_CAST, LW_ERROR_OP);
  const bool activates = options && arity == 2 && options->activation != LW_ACTIVATION_NONE;
  const bool relu = activates && options->activation == LW_ACTIVATION_RELU;
  if (activates == relu && (!options || check_options(options) == LW_OK) &&
      lw__try_flat(code, tensors, relu)) {
    return LW_OK;
  }
  return planned_elementwise(code, arity, activates, tensors, options);
}

lw_status lw_unary(lw_op op, const lw_tensor *x, const lw_tensor *out, const lw_options *options) {
  return elementwise(op, 1, (const lw_tensor *[]){x, out}, options);
}

lw_status lw_binary(lw_op op, const lw_tensor *a, const lw_tensor *b, const lw_tensor *out,
                    const lw_options *options) {
  return elementwise(op, 2, (const lw_tensor *[]){a, b, out}, options);
}

lw_status lw_ternary(lw_op op, const lw_tensor *a, const lw_tensor *b, const lw_tensor *c,
                     const lw_tensor *out, const lw_options *options) {
  return elementwise(op, 3, (const lw_tensor *[]){a, b, c, out}, options);
}

lw_status lw_cast(const lw_tensor *x, const lw_tensor *out, const lw_options *options) {
  stack_memory memory;
  single op;
  TRY(begin(&op, &memory, (const lw_tensor *[]){x, out}, 1, 1, options));
  op.step = (lw_step){.op = LW_CAST, .dtype = value_dtype(&op.operands[1])};
  TRY(lw__check_request(&op.call, &op.request));
  return plan_and_run(&op);
}

static __attribute__((noinline)) lw_status planned_reduction(lw_op code, size_t arity,
                                                             const lw_tensor *const tensors[],
                                                             lw_axes axes,
                                                             const lw_options *options) {
  stack_memory memory;
  single op;
  TRY(begin(&op, &memory, tensors, arity, 1, options));
  options = op.request.options;
  op.step = (lw_step){.op = code, .operands = {0, 1}, .axes = axes, .skip_nan = options->skip_nan};
  TRY(lw__check_request(&op.call, &op.request));
  if (code != LW_VARIANCE) {
    return plan_and_run(&op);
  }
  REQUIRE(options->ddof >= 0 && __builtin_isfinite(options->ddof), LW_ERROR_OPTION);
  batch_plan *plan;
  TRY(lw__plan_variance(&op.call, op.operands, op.request.axes, options->skip_nan, options->ddof,
                        &plan));
  lw__run_batches(plan, op.addresses);
  return LW_OK;
}

static lw_status reduce(lw_op code, size_t arity, const lw_tensor *const tensors[], lw_axes axes,
                        const lw_options *options) {
  const signature rules = lw__signature(code);
  REQUIRE(rules.arity == arity && rules.form == FORM_REDUCTION, LW_ERROR_OP);
  const bool plain = !options || (!options->skip_nan && check_options(options) == LW_OK);
  if (plain && lw__try_flat_reduction(code, tensors, axes)) {
    return LW_OK;
  }
  return planned_reduction(code, arity, tensors, axes, options);
}

lw_status lw_reduce(lw_op op, const lw_tensor *x, lw_axes axes, const lw_tensor *out,
                    const lw_options *options) {
  return reduce(op, 1, (const lw_tensor *[]){x, out}, axes, options);
}

lw_status lw_dot(const lw_tensor *a, const lw_tensor *b, lw_axes axes, const lw_tensor *out,
                 const lw_options *options) {
  return reduce(LW_DOT, 2, (const lw_tensor *[]){a, b, out}, axes, options);
}

lw_status lw_softmax(const lw_tensor *x, int axis, const lw_tensor *out,
                     const lw_options *options) {
  stack_memory memory;
  single op;
  op.step = (lw_step){.op = LW_EXP}; /* It has softmax's rules for operands. */
  TRY(begin(&op, &memory, (const lw_tensor *[]){x, out}, 1, 1, options));
  TRY(lw__check_request(&op.call, &op.request));
  lw_axes axes;
  TRY(lw__single_axis(axis, x->rank, &axes));
  batch_plan *plan;
  TRY(lw__plan_softmax(&op.call, op.operands, axes, &plan));
  lw__run_batches(plan, op.addresses);
  return LW_OK;
}

lw_status lw_topk(const lw_tensor *x, int axis, const lw_tensor *values, const lw_tensor *indices,
                  const lw_options *options) {
  stack_memory memory;
  single op;
  TRY(begin(&op, &memory, (const lw_tensor *[]){x, values, indices}, 1, 2, options));
  options = op.request.options;
  const view *outputs = &op.operands[1];
  lw_axes axes;
  TRY(lw__single_axis(axis, x->rank, &axes));
  axis = __builtin_ctz(axes);
  REQUIRE(value_dtype(&outputs[0]) == value_dtype(&op.operands[0]), LW_ERROR_DTYPE);
  TRY(lw__check_index_output(&outputs[1], x->shape[axis]));
  REQUIRE(values->rank == x->rank && values->shape[axis] <= x->shape[axis], LW_ERROR_SHAPE);
  shape expected = op.operands[0].shape;
  expected.length[axis] = values->shape[axis];
  for (size_t index = 0; index < 2; index++) {
    REQUIRE(lw__same_shape(&outputs[index].shape, &expected), LW_ERROR_SHAPE);
    TRY(lw__check_overlap(op.operands, 1, outputs, index, false));
  }
  const bool needs_workspace =
      lw_topk_workspace_size((size_t)MIN(values->shape[axis], INT32_MAX)) > 0;
  pool workspace = {NULL, NULL, false};
  if (options->workspace) {
    workspace = pool_of(options->workspace, options->workspace_size);
  }
  batch_plan *plan;
  TRY(lw__plan_topk(&op.call, op.operands, axes, options->smallest,
                    needs_workspace ? &workspace : NULL, &plan));
  lw__run_batches(plan, op.addresses);
  return LW_OK;
}
