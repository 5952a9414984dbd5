/* The k best of each slice. A vector maximum rules out whole groups of terms, and the rest go
 * through a heap. Short slices instead take a round of argmax for each place. */
#include "algorithms/topk.h"

#include "algorithms/heap.h"
#include "run/bands.h"
#include "run/copy.h"

enum { GROUP = 64, GROUPS_AT_ONCE = 16 };

/* The rounds: a row has a bit in a word. The copy is on the stack, and has room for a band of the
 * longest rows only if vectors have up to 32 bytes. */
enum { MOST_ROUNDS = 16, MOST_ROWS = 64, COPY_BYTES = LONGEST_SEARCHED_ROW * 32 };

/* The bits of the routine's option. Only floats have NAN_LAST. */
enum { SMALLEST = 1, NAN_LAST = 2 };

/* NaN is the best in both directions, or else the worst, and the zeros are equal. */
INLINE uint64_t key_of(const void *element, lw_dtype dtype, unsigned option) {
  const uint64_t sign = UINT64_C(1) << 63;
  uint64_t key;
  if (is_float(dtype)) {
    float single;
    double real;
    memcpy(dtype == LW_F32 ? (void *)&single : (void *)&real, element, size_of(dtype));
    real = (dtype == LW_F32 ? single : real) + 0.0;
    if (real != real) {
      return option & NAN_LAST ? 0 : UINT64_MAX;
    }
    memcpy(&key, &real, sizeof key);
    key ^= (uint64_t)((int64_t)key >> 63) | sign;
  } else {
    key = repeated(element, size_of(dtype)) ^ (is_signed(dtype) ? sign : 0);
  }
  return option & SMALLEST ? ~key : key;
}

/* Takes up to GROUPS_AT_ONCE groups, of which the last may be short. */
INLINE void scan_as(lw_dtype dtype, const routine_piece *piece, heap *best, const char *x,
                    size_t count, uint64_t first_index) {
  static const uint8_t reducers[] = {[0] = REDUCER_MAX,
                                     [SMALLEST] = REDUCER_MIN,
                                     [NAN_LAST] = REDUCER_MAX_NUMBER,
                                     [SMALLEST | NAN_LAST] = REDUCER_MIN_NUMBER};
  const unsigned option = piece->option;
  const size_t size = size_of(dtype);
  const size_t groups = count / GROUP;
  uint64_t extremes[GROUPS_AT_ONCE];
  if (groups) {
    lw__row_kernel(piece->backend, reducers[option], dtype)(
        extremes,
        &(terms){.a = x, .a_stride = (ptrdiff_t)(GROUP * size), .rows = groups, .count = GROUP});
  }
  for (size_t group = 0; group * GROUP < count; group++) {
    if (group < groups &&
        !would_keep(best, key_of((const char *)extremes + group * size, dtype, option))) {
      continue;
    }
    for (size_t at = group * GROUP; at < MIN(count, (group + 1) * GROUP); at++) {
      candidate next = {key_of(x + at * size, dtype, option), first_index + at, 0};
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

/* A slice's state is its heap. */
static NOINLINE void keep_by_heap(const routine_piece *piece, size_t k, ptrdiff_t row) {
  const terms *matrix = &piece->matrix;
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

/* The bits of the value that all others beat: an infinity, or an end of a signed integer's range.
 */
static uint64_t worst_bits(lw_dtype dtype, bool smallest) {
  const uint64_t sign = UINT64_C(1) << (8 * size_of(dtype) - 1);
  if (!is_float(dtype)) {
    return sign - smallest;
  }
  return (dtype == LW_F32 ? 0x7f800000 : UINT64_C(0x7ff) << 52) | (smallest ? 0 : sign);
}

/* Whether a winner is NaN, or may be one that was struck out before. */
INLINE bool is_doubtful(uint64_t bits, uint64_t worst, lw_dtype dtype, size_t size) {
  const uint64_t magnitude_bits = (UINT64_C(1) << (8 * size - 1)) - 1;
  return bits == worst || (is_float(dtype) && (bits & magnitude_bits) > (worst & magnitude_bits));
}

/* Records each row's winner in a place, and strikes it out of `copies` if there are any. Returns a
 * bit for each doubtful row. */
static uint64_t take_winners(const routine_piece *part, size_t place, const char *indices,
                             char *copies) {
  const size_t size = size_of(part->dtype) == 4 ? 4 : 8;
  const terms m = part->matrix;
  const ptrdiff_t state_stride = part->state_stride;
  const lw_dtype dtype = part->dtype;
  const uint64_t worst = worst_bits(dtype, part->option & SMALLEST);
  char *const kept = part->state + place * sizeof(candidate);
  uint64_t doubtful = 0;
  for (ptrdiff_t row = 0; row < (ptrdiff_t)m.rows; row++) {
    candidate *const winner = (candidate *)(kept + row * state_stride);
    const size_t index = (size_t)unsigned_at(indices + (size_t)row * size, size);
    const ptrdiff_t offset = row * m.a_stride + (ptrdiff_t)(index * size);
    const uint64_t bits = unsigned_at(m.a + offset, size);
    doubtful |= (uint64_t)is_doubtful(bits, worst, dtype, size) << row;
    winner->index = index;
    store_unsigned(&winner->element, bits, size);
    if (copies) {
      store_unsigned(copies + offset, worst, size);
    }
  }
  return doubtful;
}

INLINE reducer_id finder_for(const routine_piece *piece) {
  return piece->option & SMALLEST ? REDUCER_ARGMIN : REDUCER_ARGMAX;
}

/* Each round finds the best of every row, and strikes it out of a copy. That settles only the order
 * of ordinary numbers: a doubtful row goes through the heap, so `key_of` alone ranks NaN. */
static void keep_by_rounds(const routine_piece *piece, size_t k, ptrdiff_t first, size_t rows) {
  _Alignas(MAX_VECTOR_BYTES) char copies[COPY_BYTES];
  _Alignas(MAX_VECTOR_BYTES) char indices[MOST_ROWS * sizeof(uint64_t)];
  const size_t size = size_of(piece->dtype);
  routine_piece part = *piece;
  terms *const matrix = &part.matrix;
  part.state += first * part.state_stride;
  matrix->a += first * matrix->a_stride;
  matrix->rows = rows;
  if (k > 1) {
    const ptrdiff_t row_bytes = (ptrdiff_t)(matrix->count * size);
    copy_axis axes[] = {{(size_t)row_bytes, 1, 1}, {rows, row_bytes, matrix->a_stride}};
    lw__copy(piece->backend, copies, matrix->a, 1, axes, 2);
    matrix->a = copies;
    matrix->a_stride = row_bytes;
  }
  uint64_t doubtful = 0;
  for (size_t place = 0; place < k; place++) {
    char *const struck = place + 1 < k ? copies : NULL;
    lw__reduce_bands(piece->backend, finder_for(piece), piece->dtype, indices, matrix);
    doubtful |= take_winners(&part, place, indices, struck);
  }
  for (; doubtful; doubtful &= doubtful - 1) {
    keep_by_heap(piece, k, first + __builtin_ctzll(doubtful));
  }
}

static void keep_best(const routine_piece *piece) {
  const terms *matrix = &piece->matrix;
  const size_t k = piece->state_bytes / sizeof(candidate);
  const bool is_whole = piece->first_index == 0 && piece->is_last;
  size_t row = 0;
  if (is_whole && k <= MOST_ROUNDS &&
      suits_bands(piece->backend, finder_for(piece), piece->dtype, matrix->count)) {
    /* A power of two of rows is a whole number of bands. */
    size_t most = MOST_ROWS;
    while (k > 1 && most * matrix->count * size_of(piece->dtype) > COPY_BYTES) {
      most /= 2;
    }
    for (; row < matrix->rows; row += most) {
      keep_by_rounds(piece, k, (ptrdiff_t)row, MIN(most, matrix->rows - row));
    }
  }
  for (; row < matrix->rows; row++) {
    keep_by_heap(piece, k, (ptrdiff_t)row);
  }
}

static value lower_topk(graph *g, const instruction *step, value x) {
  const lw_dtype compared = x.dtype == LW_F16 ? LW_F32 : size_of(x.dtype) < 4 ? LW_I32 : x.dtype;
  /* No memory holds a state of half the address space, so planning refuses it. */
  const size_t k = (size_t)MIN((uint64_t)g->selected_length, SIZE_MAX / 2 / sizeof(candidate));
  const unsigned option =
      (step->smallest ? SMALLEST : 0) | (step->skip_nan && is_float(compared) ? NAN_LAST : 0);
  const value state =
      lw__routine_node(g, keep_best, option, k * sizeof(candidate), lw__convert(g, x, compared));
  if (step->op == OP_TOPK_INDICES) {
    return lw__field_node(g, state, EXTENT_SELECTED, LW_I64, offsetof(candidate, index),
                          sizeof(candidate));
  }
  const value kept = lw__field_node(g, state, EXTENT_SELECTED, compared,
                                    offsetof(candidate, element), sizeof(candidate));
  return lw__convert(g, kept, x.dtype);
}

const algorithm lw__topk = {lower_topk, sizeof(candidate)};
