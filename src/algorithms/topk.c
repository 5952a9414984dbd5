/* The k best of each slice. Pieces of the input are converted into a buffer, where a vector maximum
 * rules out whole groups; the rest go through a heap. */
#include "algorithms/heap.h"
#include "graph/lower.h"
#include "plan/slices.h"
#include "status.h"

enum { INPUT, VALUES, INDICES, PIECE, KEPT_VALUES, KEPT_INDICES };
enum { PIECE_PASS, LAST_PIECE_PASS, RESULT_PASS };
enum { PIECE_BYTES = 4096, GROUP = 64, BATCH_CANDIDATES = 256 };

typedef struct topk_job {
  char *piece;
  candidate *candidates;
  row_kernel *extreme;
  lw_dtype dtype; /* What the input is compared as. */
  int axis;
  int64_t length;
  int64_t stride; /* Of the input along the axis, in bytes. */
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

static lw_status plan_piece(batch_planner *p, const topk_job *job, size_t length) {
  p->operands[INPUT].shape.length[job->axis] = (int64_t)length;
  lw__batch_buffer(p, PIECE, job->dtype, job->piece, length, 1);
  graph g;
  lw__start_pass(&g, p, PIECE, 0);
  lw__store(&g, PIECE, lw__convert(&g, lw__load(&g, INPUT), job->dtype));
  return lw__add_pass(p, &g);
}

static lw_status plan_passes(batch_planner *p, const void *shared) {
  const topk_job *job = shared;
  const size_t piece = piece_length(job);
  TRY(plan_piece(p, job, piece));
  TRY(plan_piece(p, job, (size_t)((job->length - 1) % (int64_t)piece) + 1));

  lw__batch_buffer(p, KEPT_VALUES, job->dtype, &job->candidates->element, job->k,
                   sizeof(candidate) / size_of(job->dtype));
  lw__batch_buffer(p, KEPT_INDICES, LW_U64, &job->candidates->index, job->k,
                   sizeof(candidate) / sizeof(uint64_t));
  graph g;
  lw__start_pass(&g, p, VALUES, 0);
  const lw_dtype dtype = value_dtype(&p->operands[VALUES]);
  lw__store(&g, VALUES, lw__convert(&g, lw__load(&g, KEPT_VALUES), dtype));
  lw__store(&g, INDICES, lw__load(&g, KEPT_INDICES));
  return lw__add_pass(p, &g);
}

/* A batch is several slices of one piece each, or one slice of several pieces. */
static void run_batch(batch_plan *plan, const batch_run *batches) {
  const topk_job *job = plan->job;
  const size_t piece = piece_length(job);
  heap best = {job->candidates, 0, job->k};
  for (int64_t start = 0; start < job->length; start += (int64_t)piece) {
    const size_t count = (size_t)MIN(job->length - start, (int64_t)piece);
    lw__run(batches->passes[count == piece ? PIECE_PASS : LAST_PIECE_PASS], plan->addresses);
    plan->addresses[INPUT] += (uint64_t)job->stride * piece;
    for (size_t slice = 0; slice < batches->slice_count; slice++) {
      const char *row = job->piece + slice * count * size_of(job->dtype);
      scan(job, &best, row, count, (uint64_t)start);
      if (start + (int64_t)count == job->length) {
        sort_heap(&best);
        best = (heap){best.entries + job->k, 0, job->k};
      }
    }
  }
  lw__run(batches->passes[RESULT_PASS], plan->addresses);
}

size_t lw_topk_workspace_size(size_t k) {
  const size_t most = SIZE_MAX / sizeof(candidate) - 1;
  return k <= BATCH_CANDIDATES ? 0 : MIN(k, most) * sizeof(candidate) + _Alignof(candidate);
}

lw_status lw__plan_topk(context *call, const view operands[3], lw_axes axis, bool smallest,
                        pool *workspace, batch_plan **plan) {
  batch_planner p;
  REQUIRE(lw__start_batches(&p, call, operands, 3, axis), LW_ERROR_WORKSPACE);
  *plan = p.plan;
  if (lw__count(&operands[VALUES].shape, LW_ALL_AXES) == 0) {
    return LW_OK;
  }
  const int along = __builtin_ctz(axis);
  const int64_t k = operands[VALUES].shape.length[along];
  pool *source = workspace ? workspace : &call->scratch;
  REQUIRE((uint64_t)k <= room_in(source) / sizeof(candidate), LW_ERROR_WORKSPACE);
  candidate *candidates = TAKE(source, candidate, (size_t)MAX(k, BATCH_CANDIDATES));
  topk_job *job = TAKE(&call->memory, topk_job, 1);
  REQUIRE(candidates && job, LW_ERROR_WORKSPACE);

  const view *x = &operands[INPUT];
  const lw_dtype dtype = value_dtype(x);
  const lw_dtype compared = dtype == LW_F16 ? LW_F32 : size_of(dtype) < 4 ? LW_I32 : dtype;
  *job = (topk_job){
      .piece = keep_scratch(&p, PIECE_BYTES),
      .candidates = candidates,
      .extreme = lw__row_kernel(call->backend, smallest ? REDUCER_MIN : REDUCER_MAX, compared),
      .dtype = compared,
      .axis = along,
      .length = x->shape.length[along],
      .stride = x->stride[along] * (int64_t)size_of(x->dtype),
      .k = (size_t)k,
      .smallest = smallest,
  };
  p.plan->job = job;
  p.plan->run = run_batch;
  const size_t most_slices =
      MIN(BATCH_CANDIDATES / job->k, PIECE_BYTES / size_of(compared) / piece_length(job));
  return lw__plan_batches(&p, MAX(most_slices, 1), job, plan_passes);
}
