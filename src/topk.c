/* The k best of each slice. Pieces of the input are converted into a buffer, where a vector maximum
 * rules out whole groups; the rest go through a heap. */
#include "heap.h"
#include "lower.h"
#include "slices.h"
#include "status.h"

enum { INPUT, VALUES, INDICES, PIECE, KEPT_VALUES, KEPT_INDICES };
enum { PIECE_PASS, LAST_PIECE_PASS, RESULT_PASS };
enum { PIECE_BYTES = 4096, GROUP = 64, STACK_CANDIDATES = 256 };

typedef struct topk_job {
  uint64_t piece[PIECE_BYTES / 8];
  candidate *candidates;
  row_kernel *extreme;
  lw_dtype dtype; /* What the input is compared as. */
  int axis;
  int64_t length;
  size_t k;
  bool smallest;
} topk_job;

/* NaN is the best in both directions, and the zeros are equal. */
INLINE uint64_t key_of(const void *element, lw_dtype dtype, bool smallest) {
  const uint64_t sign = UINT64_C(1) << 63;
  uint64_t key;
  if (is_float(dtype)) {
    float single;
    double real;
    memcpy(dtype == LW_F32 ? (void *)&single : (void *)&real, element, size_of(dtype));
    real = (dtype == LW_F32 ? single : real) + 0.0;
    if (real != real) {
      return UINT64_MAX;
    }
    memcpy(&key, &real, sizeof key);
    key ^= (uint64_t)((int64_t)key >> 63) | sign;
  } else {
    key = repeated(element, size_of(dtype)) ^ (is_signed(dtype) ? sign : 0);
  }
  return smallest ? ~key : key;
}

INLINE void scan_as(lw_dtype dtype, const topk_job *job, heap *best, const char *x, size_t count,
                    uint64_t first_index) {
  const size_t size = size_of(dtype);
  const size_t groups = count / GROUP;
  uint64_t extremes[PIECE_BYTES / 4 / GROUP];
  if (groups) {
    job->extreme(
        extremes,
        &(terms){.a = x, .a_stride = (ptrdiff_t)(GROUP * size), .rows = groups, .count = GROUP});
  }
  for (size_t group = 0; group * GROUP < count; group++) {
    if (group < groups &&
        !would_keep(best, key_of((const char *)extremes + group * size, dtype, job->smallest))) {
      continue;
    }
    for (size_t at = group * GROUP; at < MIN(count, (group + 1) * GROUP); at++) {
      candidate next = {key_of(x + at * size, dtype, job->smallest), first_index + at, 0};
      if (would_keep(best, next.key)) {
        memcpy(&next.element, x + at * size, size);
        keep(best, next);
      }
    }
  }
}

static void scan(const topk_job *job, heap *best, const char *x, size_t count,
                 uint64_t first_index) {
  if (job->dtype == LW_F32) {
    scan_as(LW_F32, job, best, x, count, first_index);
  } else if (job->dtype == LW_I32) {
    scan_as(LW_I32, job, best, x, count, first_index);
  } else {
    scan_as(job->dtype, job, best, x, count, first_index);
  }
}

static size_t piece_length(const topk_job *job) {
  return (size_t)MIN(job->length, (int64_t)(PIECE_BYTES / size_of(job->dtype)));
}

static lw_status plan_piece(context *call, batch *slices, size_t length) {
  topk_job *job = slices->job;
  slices->operands[INPUT].shape.length[job->axis] = (int64_t)length;
  lw__batch_buffer(slices, PIECE, job->dtype, job->piece, length, 1);
  graph g;
  lw__start_pass(&g, call, slices, PIECE, 0);
  lw__store(&g, PIECE, lw__convert(&g, lw__load(&g, INPUT), job->dtype));
  return lw__add_pass(call, slices, &g);
}

static lw_status plan_passes(context *call, batch *slices) {
  topk_job *job = slices->job;
  const size_t piece = piece_length(job);
  TRY(plan_piece(call, slices, piece));
  TRY(plan_piece(call, slices, (size_t)((job->length - 1) % (int64_t)piece) + 1));

  lw__batch_buffer(slices, KEPT_VALUES, job->dtype, &job->candidates->element, job->k,
                   sizeof(candidate) / size_of(job->dtype));
  lw__batch_buffer(slices, KEPT_INDICES, LW_U64, &job->candidates->index, job->k,
                   sizeof(candidate) / sizeof(uint64_t));
  graph g;
  lw__start_pass(&g, call, slices, VALUES, 0);
  const lw_dtype dtype = value_dtype(&slices->operands[VALUES]);
  lw__store(&g, VALUES, lw__convert(&g, lw__load(&g, KEPT_VALUES), dtype));
  lw__store(&g, INDICES, lw__load(&g, KEPT_INDICES));
  return lw__add_pass(call, slices, &g);
}

/* A batch is several slices of one piece each, or one slice of several pieces. */
static void run_batch(batch *slices) {
  const topk_job *job = slices->job;
  const view *x = &slices->operands[INPUT];
  const size_t piece = piece_length(job);
  heap best = {job->candidates, 0, job->k};
  for (int64_t start = 0; start < job->length; start += (int64_t)piece) {
    const size_t count = (size_t)MIN(job->length - start, (int64_t)piece);
    lw__run(slices->passes[count == piece ? PIECE_PASS : LAST_PIECE_PASS], slices->addresses);
    slices->addresses[INPUT] += (uint64_t)x->stride[job->axis] * piece * size_of(x->dtype);
    for (size_t slice = 0; slice < slices->slice_count; slice++) {
      const char *row = (const char *)job->piece + slice * count * size_of(job->dtype);
      scan(job, &best, row, count, (uint64_t)start);
      if (start + (int64_t)count == job->length) {
        sort_heap(&best);
        best = (heap){best.entries + job->k, 0, job->k};
      }
    }
  }
  lw__run(slices->passes[RESULT_PASS], slices->addresses);
}

size_t lw_topk_workspace_size(size_t k) {
  const size_t most = SIZE_MAX / sizeof(candidate) - 1;
  return k <= STACK_CANDIDATES ? 0 : MIN(k, most) * sizeof(candidate) + _Alignof(candidate);
}

lw_status lw__topk(context *call, const view operands[3], lw_axes axis, bool smallest,
                   pool workspace) {
  const lw_dtype dtype = value_dtype(&operands[INPUT]);
  topk_job job;
  job.dtype = dtype == LW_F16 ? LW_F32 : size_of(dtype) < 4 ? LW_I32 : dtype;
  job.extreme = lw__row_kernel(call->backend, smallest ? REDUCER_MIN : REDUCER_MAX, job.dtype);
  job.axis = __builtin_ctz(axis);
  job.length = operands[INPUT].shape.length[job.axis];
  job.smallest = smallest;
  const int64_t k = operands[VALUES].shape.length[job.axis];
  if (lw__count(&operands[VALUES].shape, LW_ALL_AXES) == 0) {
    return LW_OK;
  }
  REQUIRE(k <= STACK_CANDIDATES || ((uint64_t)k <= room_in(&workspace) / sizeof(candidate) &&
                                    lw_topk_workspace_size((size_t)k) <= room_in(&workspace)),
          LW_ERROR_WORKSPACE);
  job.k = (size_t)k;
  candidate on_stack[STACK_CANDIDATES];
  job.candidates = k <= STACK_CANDIDATES ? on_stack : TAKE(&workspace, candidate, job.k);

  batch slices = {.operands = {operands[INPUT], operands[VALUES], operands[INDICES]},
                  .given_count = 3,
                  .axes = axis,
                  .job = &job};
  const size_t most_slices =
      MIN(STACK_CANDIDATES / job.k, PIECE_BYTES / size_of(job.dtype) / piece_length(&job));
  return lw__run_batches(call, &slices, MAX(most_slices, 1),
                         (batch_handlers){plan_passes, run_batch});
}
