/* The public Fourier transforms, and their tables. */
#include "algorithms/fft/fft.h"
#include "api/job_call.h"
#include "pool.h"

static lw_status plan(lw_fft_tables *head, lw_fft_kind kind, lw_dtype dtype, size_t length) {
  REQUIRE(kind == LW_FFT_COMPLEX || kind == LW_FFT_REAL, LW_ERROR_OPTION);
  REQUIRE(dtype == LW_F32 || dtype == LW_F64, LW_ERROR_DTYPE);
  REQUIRE(length >= 1 && length <= LW_MAX_FFT_LENGTH, LW_ERROR_SHAPE);
  lw__plan_fft(head, kind, dtype, (uint32_t)length);
  return LW_OK;
}

static size_t unaligned_size(const lw_fft_tables *head) {
  return (size_t)head->bytes + MAX_VECTOR_BYTES;
}

size_t lw_fft_tables_size(lw_fft_kind kind, lw_dtype dtype, size_t length) {
  lw_fft_tables head;
  return plan(&head, kind, dtype, length) == LW_OK ? unaligned_size(&head) : 0;
}

lw_status lw_fft_make_tables(lw_fft_kind kind, lw_dtype dtype, size_t length, void *memory,
                             size_t size, const lw_fft_tables **tables) {
  lw_fft_tables head;
  TRY(plan(&head, kind, dtype, length));
  REQUIRE(memory && tables, LW_ERROR_NULL);
  REQUIRE(size >= unaligned_size(&head), LW_ERROR_WORKSPACE);
  pool given = pool_of(memory, size);
  lw_fft_tables *made = take(&given, head.bytes, MAX_VECTOR_BYTES);
  *made = head;
  lw__fill_fft_tables(made, lw__current_backend());
  *tables = made;
  return LW_OK;
}

size_t lw_fft_workspace_size(const lw_fft_tables *tables) {
  if (!tables) {
    return 0;
  }
  job_call call;
  call.job = (job){.memory = call.memory};
  lw__claim_for_fft(&call.job, tables);
  return lw__workspace_size(&call, LW_ERROR_WORKSPACE);
}

static const interface TRANSFORMS[][2] = {
    [LW_FFT_COMPLEX] = {{"lw_fft", {"z"}, {"out"}}, {"lw_ifft", {"z"}, {"out"}}},
    [LW_FFT_REAL] = {{"lw_rfft", {"x", "window"}, {"out"}}, {"lw_irfft", {"z"}, {"out"}}}};

/* Checks one side of a transform, and gives the shape of its batch. */
static lw_status check_side(const job_call *call, const lw_fft_tables *t, size_t operand,
                            bool is_real, shape *batch) {
  const report *to = &call->report;
  const bool widens = is_real && operand < to->input_count && t->dtype == LW_F32;
  const unsigned dtypes = TYPE_BIT(t->dtype) | (widens ? TYPE_BIT(LW_F16) : 0);
  EXPECT(to, dtypes & TYPE_BIT(value_dtype(&call->operands[operand])), LW_ERROR_DTYPE, operand,
         "must be {dtypes}, for these tables", .dtypes = dtypes);

  const int64_t points = t->kind == LW_FFT_REAL ? t->length / 2 + 1 : t->length;
  const shape row = is_real ? (shape){1, {t->length}} : (shape){2, {points, 2}};
  *batch = call->operands[operand].shape;
  batch->rank -= row.rank;
  EXPECT(to,
         batch->rank >= 0 && batch->length[batch->rank] == row.length[0] &&
             (is_real || batch->length[batch->rank + 1] == 2),
         LW_ERROR_SHAPE, operand, "must have a shape that ends in {shape}, for these tables",
         .shape = &row);
  return LW_OK;
}

static lw_status transform(const lw_fft_tables *t, lw_fft_kind kind, bool is_inverse,
                           const lw_tensor *x, const lw_tensor *window, const lw_tensor *out,
                           const lw_options *options) {
  enum { X, WINDOW };
  const bool is_real = kind == LW_FFT_REAL;
  const size_t output = window ? 2 : 1;
  const lw_tensor *const tensors[] = {x, window ? window : out, out};
  job_call call;
  const report *to = &call.report;
  TRY(lw__begin_job(running(&call), &TRANSFORMS[kind][is_inverse], tensors, output, 1, !is_real,
                    options));
  EXPECT(to, t, LW_ERROR_NULL, NO_OPERAND, "tables is null");
  EXPECT(to, t->kind == kind, LW_ERROR_OPTION, NO_OPERAND, "tables must be of the kind {name}",
         .name = is_real ? "LW_FFT_REAL" : "LW_FFT_COMPLEX");

  shape batches[3];
  for (size_t index = 0; index <= output; index++) {
    TRY(check_side(&call, t, index, is_real && (index < output) != is_inverse, &batches[index]));
  }
  EXPECT(to, lw__same_shape(&batches[X], &batches[output]), LW_ERROR_SHAPE, output,
         "must have the batch of {other}, which is {shape}", .other = X, .shape = &batches[X]);
  if (window) {
    TRY(lw__expect_rank(to, WINDOW, 1));
  }
  return lw__end_job(&call, lw__fft(&call.job, t, is_inverse, window));
}

lw_status lw_fft(const lw_fft_tables *tables, const lw_tensor *z, const lw_tensor *out,
                 const lw_options *options) {
  return transform(tables, LW_FFT_COMPLEX, false, z, NULL, out, options);
}

lw_status lw_ifft(const lw_fft_tables *tables, const lw_tensor *z, const lw_tensor *out,
                  const lw_options *options) {
  return transform(tables, LW_FFT_COMPLEX, true, z, NULL, out, options);
}

lw_status lw_rfft(const lw_fft_tables *tables, const lw_tensor *x, const lw_tensor *window,
                  const lw_tensor *out, const lw_options *options) {
  return transform(tables, LW_FFT_REAL, false, x, window, out, options);
}

lw_status lw_irfft(const lw_fft_tables *tables, const lw_tensor *z, const lw_tensor *out,
                   const lw_options *options) {
  return transform(tables, LW_FFT_REAL, true, z, NULL, out, options);
}
