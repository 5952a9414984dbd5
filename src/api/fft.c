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

/* Checks one side of a transform, and gives the shape of its batch. */
static lw_status check_side(const lw_fft_tables *t, const view *operand, bool is_real,
                            shape *batch) {
  const int64_t points = t->kind == LW_FFT_REAL ? t->length / 2 + 1 : t->length;
  *batch = operand->shape;
  batch->rank -= is_real ? 1 : 2;
  REQUIRE(batch->rank >= 0, LW_ERROR_SHAPE);
  const int64_t *row = &batch->length[batch->rank];
  REQUIRE(is_real ? row[0] == t->length : row[0] == points && row[1] == 2, LW_ERROR_SHAPE);
  return LW_OK;
}

static lw_status transform(const lw_fft_tables *t, lw_fft_kind kind, bool is_inverse,
                           const lw_tensor *x, const lw_tensor *window, const lw_tensor *out,
                           const lw_options *options) {
  const bool is_real = kind == LW_FFT_REAL;
  const size_t input_count = window ? 2 : 1;
  const lw_tensor *const tensors[] = {x, window ? window : out, out};
  job_call call;
  REQUIRE(t, LW_ERROR_NULL);
  TRY(lw__begin_job(running(&call), tensors, input_count, 1, !is_real, options));
  REQUIRE(t->kind == kind, LW_ERROR_OPTION);

  shape batches[3];
  for (size_t index = 0; index <= input_count; index++) {
    const view *operand = &call.operands[index];
    const bool is_input = index < input_count;
    const bool has_reals = is_real && is_input != is_inverse;
    const bool widens = has_reals && is_input && operand->dtype == LW_F16;
    REQUIRE((widens ? LW_F32 : value_dtype(operand)) == t->dtype, LW_ERROR_DTYPE);
    TRY(check_side(t, operand, has_reals, &batches[index]));
  }
  REQUIRE(lw__same_shape(&batches[0], &batches[input_count]), LW_ERROR_SHAPE);
  REQUIRE(!window || batches[1].rank == 0, LW_ERROR_SHAPE);
  return lw__fft(&call.job, t, is_inverse, window);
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
