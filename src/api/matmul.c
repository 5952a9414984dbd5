/* The public functions of the matrix product. */
#include "algorithms/matmul/matmul.h"

#include "algorithms/job/grid.h"
#include "api/job_call.h"

static const interface MATMUL = {"lw_matmul", {"a", "b", "bias"}, {"out"}};
enum { A, B, BIAS };

static lw_status check_dtypes(const report *to) {
  const size_t output = to->input_count;
  TRY(lw__expect_dtype_of(to, B, A));
  TRY(lw__expect_total(to, output, LW_DOT, A));
  return output > BIAS ? lw__expect_dtype_of(to, BIAS, output) : LW_OK;
}

static shape batch_of(const shape *factor) {
  shape batch = *factor;
  batch.rank = MAX(batch.rank - 2, 0);
  return batch;
}

static lw_status check_shapes(const report *to, const view operands[]) {
  const size_t output = to->input_count;
  const shape *a = &operands[A].shape;
  const shape *b = &operands[B].shape;
  const shape *out = &operands[output].shape;
  EXPECT(to, a->rank > 0 && b->rank > 0, LW_ERROR_SHAPE, a->rank ? B : A, "must have an axis");
  shape whole = batch_of(a);
  const shape b_batch = batch_of(b);
  const int64_t depth = a->length[a->rank - 1];
  EXPECT(to, depth == b->length[b_batch.rank], LW_ERROR_SHAPE, B,
         "must have the length {limit} on axis {given}, as {other} has on its last", .limit = depth,
         .given = b_batch.rank, .other = A);
  EXPECT(to, lw__broadcast(&whole, &b_batch), LW_ERROR_SHAPE, B,
         "has a batch that doesn't broadcast with that of {other}", .other = A);
  if (a->rank > 1) {
    whole.length[whole.rank++] = a->length[a->rank - 2];
  }
  if (b->rank > 1) {
    whole.length[whole.rank++] = b->length[b->rank - 1];
  }
  TRY(lw__expect_shape(to, output, &whole));
  EXPECT(to,
         output == BIAS ||
             (lw__broadcast(&whole, &operands[BIAS].shape) && lw__same_shape(&whole, out)),
         LW_ERROR_SHAPE, BIAS, "doesn't broadcast to the shape of {other}", .other = output);
  EXPECT(to, lw__count(out, LW_ALL_AXES) <= MAX_ELEMENTS / MAX(depth, 1), LW_ERROR_SIZE, NO_OPERAND,
         "the product has more than 2^56 terms");
  return LW_OK;
}

/* Casts an activation's bounds into `elements`. For an integer, either infinity is no bound. */
static view bounds_of(const job_call *call, lw_dtype dtype, uint64_t elements[2]) {
  const lw_options *options = call->options;
  const bool is_relu6 = options->activation == LW_ACTIVATION_RELU6;
  double limits[] = {is_relu6 ? 0 : options->low, is_relu6 ? 6 : options->high};
  for (int at = 0; at < 2 && !is_float(dtype); at++) {
    const double ends[] = {(double)lowest_of(dtype), (double)highest_of(dtype)};
    limits[at] = __builtin_isinf(limits[at]) ? ends[at] : MIN(MAX(limits[at], ends[0]), ends[1]);
  }
  const view bounds = {
      .address = (uintptr_t)elements, .dtype = dtype, .shape = {1, {2}}, .stride = {1}};
  grid g;
  lw__make_grid(&g, &call->job, &bounds, 0, LW_AXIS(0), LW_F64);
  lw__write_block(&g, &(block){.count = {1, 1, 2}}, limits, NULL);
  return bounds;
}

/* What a caller passed. */
typedef struct matmul_request {
  const lw_tensor *a, *b, *bias, *out;
  const lw_options *options;
} matmul_request;

/* The same, checked. */
typedef struct matmul_call {
  job_call base;
  matmul_arguments arguments;
  view bounds;
  uint64_t bound_elements[2];
} matmul_call;

static lw_status begin(matmul_call *call, const matmul_request *given, bool only_measures) {
  job_call *base = only_measures ? measuring(&call->base) : running(&call->base);
  const size_t input_count = given->bias ? 3 : 2;
  const lw_tensor *tensors[] = {given->a, given->b, given->bias ? given->bias : given->out,
                                given->out};
  TRY(lw__begin_job(base, &MATMUL, tensors, input_count, 1, false, given->options));
  const view *operands = base->operands;
  const view *out = &operands[input_count];
  const lw_options *options = base->options;
  TRY(check_dtypes(&base->report));
  TRY(check_shapes(&base->report, operands));
  TRY(lw__check_activation(&base->report, value_dtype(out), options));
  TRY(lw__check_threads(&base->report, options));

  call->arguments = (matmul_arguments){.bias = given->bias ? &operands[BIAS] : NULL,
                                       .out = out,
                                       .relu = options->activation == LW_ACTIVATION_RELU,
                                       .fuses = options->fma};
  if (options->activation == LW_ACTIVATION_RELU6 || options->activation == LW_ACTIVATION_CLAMP) {
    call->bounds = bounds_of(base, value_dtype(out), call->bound_elements);
    call->arguments.bounds = &call->bounds;
  }
  return LW_OK;
}

/* A matmul_call is half the stack that a call may use, and the calling thread may run a part. So
 * the two functions that have one are never inlined. */
static NOINLINE lw_status run_part(const matmul_request *given, size_t part, size_t parts) {
  matmul_call call;
  TRY(begin(&call, given, false));
  return lw__end_job(&call.base, lw__matmul_part(&call.base.job, &call.arguments, part, parts));
}

typedef struct shared_call {
  const matmul_request *given;
  size_t parts;
  size_t workspace_size; /* The least that will do for them all. */
} shared_call;

static NOINLINE lw_status share_out(shared_call *shared, bool only_measures) {
  matmul_call call;
  TRY(begin(&call, shared->given, only_measures));
  const lw_options *options = call.base.options;
  const lw_threads *threads = options->threads;
  job *j = &call.base.job;
  j->room = LEAST_ROOM;
  shared->parts = lw__count_matmul_parts(j, &call.arguments, threads ? threads->parts : 1);
  shared->workspace_size = shared->parts * lw__workspace_size(&call.base, LW_ERROR_WORKSPACE);
  const size_t room = options->workspace ? options->workspace_size : 0;
  return only_measures || shared->workspace_size <= room
             ? LW_OK
             : lw__refuse_workspace(&call.base, shared->workspace_size);
}

/* Each part has an equal piece of the workspace. The call has been checked, so none can fail. */
static void run_task(void *work, size_t part) {
  const shared_call *shared = work;
  matmul_request own = *shared->given;
  lw_options options = *own.options;
  if (options.workspace) {
    options.workspace_size /= shared->parts;
    options.workspace = (char *)options.workspace + part * options.workspace_size;
  }
  own.options = &options;
  (void)run_part(&own, part, shared->parts);
}

lw_status lw_matmul(const lw_tensor *a, const lw_tensor *b, const lw_tensor *bias,
                    const lw_tensor *out, const lw_options *options) {
  const matmul_request given = {a, b, bias, out, options};
  if (options && options->threads) {
    shared_call shared = {.given = &given};
    TRY(share_out(&shared, false));
    if (shared.parts > 1) {
      options->threads->run(options->threads->pool, shared.parts, run_task, &shared);
      return LW_OK;
    }
  }
  return run_part(&given, 0, 1);
}

size_t lw_matmul_workspace_size(const lw_tensor *a, const lw_tensor *b, const lw_tensor *bias,
                                const lw_tensor *out, const lw_options *options) {
  shared_call shared = {.given = &(matmul_request){a, b, bias, out, options}};
  return share_out(&shared, true) == LW_OK ? shared.workspace_size : 0;
}
