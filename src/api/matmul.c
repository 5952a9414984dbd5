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

static lw_status matmul(job_call *call, const lw_tensor *a, const lw_tensor *b,
                        const lw_tensor *bias, const lw_tensor *out, const lw_options *options) {
  const size_t input_count = bias ? 3 : 2;
  TRY(lw__begin_job(call, &MATMUL, (const lw_tensor *[]){a, b, bias ? bias : out, out}, input_count,
                    1, false, options));
  const view *operands = call->operands;
  const lw_activation activation = call->options->activation;
  matmul_arguments arguments = {.bias = bias ? &operands[2] : NULL,
                                .out = &operands[input_count],
                                .relu = activation == LW_ACTIVATION_RELU,
                                .fuses = call->options->fma};
  const lw_dtype dtype = value_dtype(arguments.out);
  TRY(check_dtypes(&call->report));
  TRY(check_shapes(&call->report, operands));
  TRY(lw__check_activation(&call->report, dtype, call->options));

  uint64_t elements[2];
  view bounds;
  if (activation == LW_ACTIVATION_RELU6 || activation == LW_ACTIVATION_CLAMP) {
    bounds = bounds_of(call, dtype, elements);
    arguments.bounds = &bounds;
  }
  return lw__end_job(call, lw__matmul(&call->job, &arguments));
}

lw_status lw_matmul(const lw_tensor *a, const lw_tensor *b, const lw_tensor *bias,
                    const lw_tensor *out, const lw_options *options) {
  job_call call;
  return matmul(running(&call), a, b, bias, out, options);
}

size_t lw_matmul_workspace_size(const lw_tensor *a, const lw_tensor *b, const lw_tensor *bias,
                                const lw_tensor *out, const lw_options *options) {
  job_call call;
  return lw__workspace_size(&call, matmul(measuring(&call), a, b, bias, out, options));
}
