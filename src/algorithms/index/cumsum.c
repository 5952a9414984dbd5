/* The grids' rows are the axis, so a line of terms runs down one column of one layer. A scan takes
 * the lines of all a block's columns, or if those are few, of all its layers. */
#include "algorithms/index/index.h"
#include "algorithms/index/loops.h"
#include "algorithms/index/reader.h"

enum { SMALL_LAYER = 32 }; /* This many elements don't repay a scan of their own. */

typedef struct scanner {
  grid x, out;
  int lines; /* COLUMNS or LAYERS. */
  scan_type type;
  bool is_exact; /* The terms are integers, and float64 holds any sum of them. */
  char *buffer, *carries;
} scanner;

/* Whether its innermost dimension has no gaps. */
static bool is_packed(const grid *g) {
  return g->data && g->stride[g->length[COLUMNS] > 1 ? COLUMNS : ROWS] == (ptrdiff_t)g->size;
}

/* Where a block lies, if the grid is packed, and else the buffer. */
static char *place(const scanner *s, const grid *g, const block *b, ptrdiff_t stride[GRID_RANK]) {
  const bool is_usable = is_packed(g);
  char *start = is_usable ? g->data : s->buffer;
  ptrdiff_t dense = (ptrdiff_t)g->size;
  for (int d = COLUMNS; d >= LAYERS; dense *= (ptrdiff_t)b->count[d--]) {
    stride[d] = is_usable ? g->stride[d] : dense;
    start += is_usable ? (ptrdiff_t)b->first[d] * stride[d] : 0;
  }
  return start;
}

/* Scans what follows the first `done` of the terms or lines in `rest`. */
static void scan_rest(scan *rest, copy_axis *axis, size_t done, scan_type type) {
  if (done < axis->length) {
    axis->length -= done;
    rest->to += (ptrdiff_t)done * axis->to;
    rest->from += (ptrdiff_t)done * axis->from;
    lw__index_scan(rest, type);
  }
}

static scan_kernel *kernel_for(const scanner *s, const copy_axis *terms) {
  const index_kernels *kernels = index_kernels_for(s->x.job->backend);
  if (s->lines == COLUMNS) {
    return kernels->scan_across[s->type];
  }
  const bool are_adjacent = s->x.length[COLUMNS] == 1;
  if (!are_adjacent || terms->length < GROUP_TERMS) {
    return NULL;
  }
  return s->type == SCAN_F64 && s->is_exact ? kernels->scan_along_exact
                                            : kernels->scan_along[s->type];
}

/* Returns the carries that follow these lines'. */
static char *scan_lines(const scanner *s, scan *whole) {
  const size_t carry_size = s->type == SCAN_U32 ? sizeof(uint32_t) : sizeof(uint64_t);
  char *end = whole->carries + whole->lines.length * carry_size;
  scan_kernel *kernel = kernel_for(s, &whole->terms);
  size_t lines_done = 0;
  if (kernel) {
    scan part = *whole;
    kernel(&part);
    const size_t terms_done = part.terms.length;
    lines_done = part.lines.length;
    part.terms.length = whole->terms.length;
    scan_rest(&part, &part.terms, terms_done, s->type);
  }
  whole->carries += lines_done * carry_size;
  scan_rest(whole, &whole->lines, lines_done, s->type);
  return end;
}

static void scan_block(const scanner *s, const block *b) {
  ptrdiff_t to[GRID_RANK];
  ptrdiff_t from[GRID_RANK];
  char *results = place(s, &s->out, b, to);
  const char *terms = place(s, &s->x, b, from);
  if (terms == s->buffer) {
    lw__read_block(&s->x, b, s->buffer, NULL);
  }
  const int lines = s->lines;
  const int other = LAYERS + COLUMNS - lines;
  char *carries = s->carries;
  for (ptrdiff_t at = 0; at < (ptrdiff_t)b->count[other]; at++) {
    carries = scan_lines(s, &(scan){results + at * to[other],
                                    terms + at * from[other],
                                    {b->count[ROWS], to[ROWS], from[ROWS]},
                                    {b->count[lines], to[lines], from[lines]},
                                    carries});
  }
  if (results == s->buffer) {
    lw__write_block(&s->out, b, results, NULL);
  }
}

/* Whether the terms are integers, and a dtype with these `digits` holds any total of so many. */
static bool totals_fit(lw_dtype terms, int64_t length, int digits) {
  const int spare = digits - DTYPE_FACTS[terms].digits;
  return !is_float(terms) && spare > 0 && length <= INT64_C(1) << spare;
}

/* Narrow integers wrap as they are stored. Float totals of integers are found in 32 bits where
 * those can't overflow: that is faster, and as exact. */
static scan_type type_for(lw_dtype terms, lw_dtype totals, int64_t length) {
  const bool is_wide = size_of(totals) == sizeof(uint64_t);
  if (!is_float(totals)) {
    return is_wide ? SCAN_U64 : SCAN_U32;
  }
  if (totals_fit(terms, length, DTYPE_FACTS[LW_I32].digits)) {
    return SCAN_U32;
  }
  return is_wide ? SCAN_F64 : SCAN_F32;
}

lw_status lw__cumsum(job *j, int axis) {
  static const uint8_t working_dtypes[SCAN_TYPES] = {LW_F32, LW_F64, LW_I32, LW_I64};
  const view *x = &j->operands[0];
  const view *out = &j->operands[1];
  scanner s;
  s.type = type_for(value_dtype(x), value_dtype(out), x->shape.length[axis]);
  s.is_exact = totals_fit(value_dtype(x), x->shape.length[axis], DTYPE_FACTS[LW_F64].digits);
  const lw_dtype dtype = working_dtypes[s.type];
  lw__make_grid(&s.x, j, x, LW_AXIS(axis), axes_from(axis + 1),
                x->dtype == unsigned_twin(dtype) ? NO_DTYPE : dtype);
  lw__make_grid(&s.out, j, out, LW_AXIS(axis), axes_from(axis + 1),
                out->dtype == unsigned_twin(dtype) ? NO_DTYPE : dtype);
  size_t most = lw__index_block_length(j, 10);
  const size_t most_lines = most / GROUP_TERMS;
  s.buffer = lw__claim(j, most * sizeof(uint64_t));
  s.carries = lw__claim(j, most_lines * sizeof(uint64_t));
  TRY(start_job(j));
  const int64_t *length = s.x.length;
  if (!length[LAYERS] || !length[ROWS] || !length[COLUMNS]) {
    return LW_OK;
  }

  if (is_packed(&s.x) && is_packed(&s.out)) {
    most *= 4; /* Only the cache limits a block that needs no buffer. */
  }
  /* A block that ends inside a line ends with a group. Two long lines hide each other's latency. */
  size_t extent[GRID_RANK];
  extent[COLUMNS] = part_of(length[COLUMNS], 0, most_lines);
  const size_t fitting = most / MAX(extent[COLUMNS], 2);
  extent[ROWS] = part_of(length[ROWS], 0, fitting & -(size_t)GROUP_TERMS);
  extent[LAYERS] = MIN(most / extent[ROWS], most_lines) / extent[COLUMNS];
  const bool is_small = length[LAYERS] > 1 && length[ROWS] * length[COLUMNS] < SMALL_LAYER;
  s.lines = length[COLUMNS] == 1 || is_small ? LAYERS : COLUMNS;

  block b = {{0}, {0}};
  while (lw__index_next_part(&b, LAYERS, length[LAYERS], extent[LAYERS])) {
    while (lw__index_next_part(&b, COLUMNS, length[COLUMNS], extent[COLUMNS])) {
      /* Only -0 changes no float that is added to it. */
      fill_bytes(s.carries, (uint64_t)is_float(dtype) << 63,
                 b.count[LAYERS] * b.count[COLUMNS] * sizeof(uint64_t));
      while (lw__index_next_part(&b, ROWS, length[ROWS], extent[ROWS])) {
        scan_block(&s, &b);
      }
    }
  }
  return LW_OK;
}
