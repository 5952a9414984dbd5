/* The k best of each slice. A vector maximum rules out whole groups of terms, and the rest go
 * through a heap. */
#include "algorithms/topk.h"

#include "algorithms/heap.h"

enum { GROUP = 64, GROUPS_AT_ONCE = 16 };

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

/* Takes up to GROUPS_AT_ONCE groups, of which the last may be short. */
INLINE void scan_as(lw_dtype dtype, const routine_piece *piece, heap *best, const char *x,
                    size_t count, uint64_t first_index) {
  const bool smallest = piece->option;
  const size_t size = size_of(dtype);
  const size_t groups = count / GROUP;
  uint64_t extremes[GROUPS_AT_ONCE];
  if (groups) {
    lw__row_kernel(piece->backend, smallest ? REDUCER_MIN : REDUCER_MAX, dtype)(
        extremes,
        &(terms){.a = x, .a_stride = (ptrdiff_t)(GROUP * size), .rows = groups, .count = GROUP});
  }
  for (size_t group = 0; group * GROUP < count; group++) {
    if (group < groups &&
        !would_keep(best, key_of((const char *)extremes + group * size, dtype, smallest))) {
      continue;
    }
    for (size_t at = group * GROUP; at < MIN(count, (group + 1) * GROUP); at++) {
      candidate next = {key_of(x + at * size, dtype, smallest), first_index + at, 0};
      if (would_keep(best, next.key)) {
        memcpy(&next.element, x + at * size, size);
        keep(best, next);
      }
    }
  }
}

static void scan(const routine_piece *piece, heap *best, const char *x, size_t count,
                 uint64_t first_index) {
  if (piece->dtype == LW_F32) {
    scan_as(LW_F32, piece, best, x, count, first_index);
  } else if (piece->dtype == LW_I32) {
    scan_as(LW_I32, piece, best, x, count, first_index);
  } else {
    scan_as(piece->dtype, piece, best, x, count, first_index);
  }
}

/* A slice's state is its heap, and the option says whether the smallest are best. */
static void keep_best(const routine_piece *piece) {
  const terms *matrix = &piece->matrix;
  const size_t k = piece->state_bytes / sizeof(candidate);
  for (ptrdiff_t row = 0; row < (ptrdiff_t)matrix->rows; row++) {
    heap best = {(candidate *)(piece->state + row * piece->state_stride),
                 (size_t)MIN(piece->first_index, k), k};
    for (size_t at = 0; at < matrix->count; at += GROUP * GROUPS_AT_ONCE) {
      scan(piece, &best, matrix->a + row * matrix->a_stride + at * size_of(piece->dtype),
           MIN(matrix->count - at, GROUP * GROUPS_AT_ONCE), piece->first_index + at);
    }
    if (piece->is_last) {
      sort_heap(&best);
    }
  }
}

static value lower_topk(graph *g, const instruction *step, value x) {
  const lw_dtype compared = x.dtype == LW_F16 ? LW_F32 : size_of(x.dtype) < 4 ? LW_I32 : x.dtype;
  /* No memory holds a state of half the address space, so planning refuses it. */
  const size_t k = (size_t)MIN((uint64_t)g->selected_length, SIZE_MAX / 2 / sizeof(candidate));
  const value state = lw__routine_node(g, keep_best, step->smallest, k * sizeof(candidate),
                                       lw__convert(g, x, compared));
  if (step->op == OP_TOPK_INDICES) {
    return lw__field_node(g, state, EXTENT_SELECTED, LW_I64, offsetof(candidate, index),
                          sizeof(candidate));
  }
  const value kept = lw__field_node(g, state, EXTENT_SELECTED, compared,
                                    offsetof(candidate, element), sizeof(candidate));
  return lw__convert(g, kept, x.dtype);
}

const algorithm lw__topk = {lower_topk, sizeof(candidate)};
