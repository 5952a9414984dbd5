/* Sees a product's operands as grids, and picks its arithmetic and its way. */
#include "algorithms/matmul/product.h"

enum {
  LEAST_IN_LANES = 16, /* Fewer terms are added in line in either order. */
  LONG_COLUMN = 32,
  /* This many products of bytes can't overflow an int32. */
  MOST_BYTE_TERMS = INT32_MAX / (UINT8_MAX * UINT8_MAX),
};

/* Gives an operand the first `batch` axes of `whole`, by broadcasting, ahead of its last `own`. */
static void stretch(view *to, const view *from, const shape *whole, int batch, int own) {
  *to = *from;
  to->shape.rank = batch + own;
  for (int axis = 0; axis < batch + own; axis++) {
    const int old = axis + from->shape.rank - batch - own;
    const bool repeats = old < 0 || from->shape.length[old] == 1;
    to->shape.length[axis] = axis < batch ? whole->length[axis] : from->shape.length[old];
    to->stride[axis] = repeats ? 0 : from->stride[old];
  }
}

/* A factor, and its axes that the result has too, as the factor and the result number them. */
typedef struct factor {
  view *view;
  lw_axes kept, summed, in_result;
} factor;

static void describe_factors(factor *a, factor *b, const view *operands, const shape *whole) {
  const int a_is_matrix = operands[0].shape.rank > 1;
  const int b_is_matrix = operands[1].shape.rank > 1;
  const int batch = whole->rank - a_is_matrix - b_is_matrix;
  stretch(a->view, &operands[0], whole, batch, 1 + a_is_matrix);
  stretch(b->view, &operands[1], whole, batch, 1 + b_is_matrix);
  a->kept = (lw_axes)a_is_matrix << batch;
  a->summed = LW_AXIS(batch + a_is_matrix);
  b->summed = LW_AXIS(batch);
  b->kept = (lw_axes)b_is_matrix << (batch + 1);
  b->in_result = (lw_axes)b_is_matrix << (batch + a_is_matrix);
  /* The innermost batch axes that only `a` has are just more of its rows. */
  for (int axis = batch - 1, old = operands[1].shape.rank - 3;
       axis >= 0 && (old < 0 || operands[1].shape.length[old] == 1); axis--, old--) {
    a->kept |= LW_AXIS(axis);
    b->view->shape.length[axis] = 1;
  }
  a->in_result = a->kept;
}

static arithmetic arithmetic_of(lw_dtype terms, lw_dtype result, int64_t depth) {
  const bool has_bytes = size_of(terms) == 1;
  if (size_of(result) == 8) {
    return has_bytes && depth <= MOST_BYTE_TERMS ? IN_PAIRS : is_float(result) ? IN_F64 : IN_U64;
  }
  return is_float(result) ? IN_F32 : has_bytes || terms == LW_I16 ? IN_PAIRS : IN_U32;
}

/* Narrow integers are summed in 32 bits, and so are bytes whose result has 64. */
static lw_dtype dtype_of_totals(arithmetic in, lw_dtype result) {
  return size_of(result) < 4 || (in == IN_PAIRS && size_of(result) == 8) ? LW_I32 : result;
}

static bool is_tiny(int64_t depth, int64_t columns) {
  return depth > 1 && depth <= TINY && columns <= TINY;
}

/* Whether to compute the transpose, so that a few columns become a few rows. A long column then
 * fills the lanes. */
static bool gains_by_transposing(const int64_t length[], int64_t depth, lw_dtype totals) {
  if (length[COLUMNS] > FEW_VECTORS || length[COLUMNS] >= length[ROWS]) {
    return false;
  }
  return depth >= LEAST_IN_LANES ||
         (length[ROWS] >= LONG_COLUMN && !(is_float(totals) && is_tiny(depth, length[COLUMNS])));
}

static void choose_kernel(product *p, bool is_thin) {
  const typed_kernels *typed = p->typed;
  const int64_t columns = p->length[COLUMNS];
  p->panel_columns = 1;
  if (is_thin && typed->dots && (columns < LEAST_IN_LANES || is_transposed(&p->b.grid))) {
    p->way = BY_DOTS;
    p->kernel = typed->dots;
  } else if (is_thin && typed->weighted_rows) {
    p->way = BY_WEIGHTED_ROWS;
    p->kernel = typed->weighted_rows;
  } else if (typed->tiny && is_tiny(p->length[DEPTH], columns)) {
    p->kernel = typed->tiny;
    p->panel_columns = TINY;
  } else {
    p->kernel = p->arguments->fuses && typed->fused_tiles ? typed->fused_tiles : typed->tiles;
    p->panel_columns = TILE_VECTORS * MAX(p->kernels->vector_bytes / size_of(p->total_dtype), 1);
  }
}

lw_status lw__start_product(product *p, job *j, const matmul_arguments *arguments) {
  const view *out = arguments->out;
  const view *first = &j->operands[0];
  const int64_t depth = first->shape.length[first->shape.rank - 1];
  /* A plain array from JavaScript has the result's dtype, which the other factor then takes. */
  const lw_dtype terms = value_dtype(value_dtype(first) == value_dtype(first + 1) ? first : out);
  const lw_dtype result = out->dtype == LW_F16 ? LW_F32 : value_dtype(out);
  const arithmetic in = arithmetic_of(terms, result, depth);
  const lw_dtype totals = dtype_of_totals(in, result);
  const lw_dtype held = in == IN_PAIRS ? LW_I16 : totals;

  *p = (product){.job = j, .arguments = arguments, .kernels = matmul_kernels_for(j->backend)};
  factor factors[] = {{.view = &p->stretched[0]}, {.view = &p->stretched[1]}};
  factor *a = &factors[0];
  factor *b = &factors[1];
  describe_factors(a, b, j->operands, &out->shape);
  lw__make_grid(&p->result, j, out, a->in_result, b->in_result, result);
  const int64_t *length = p->result.length;
  if (!length[LAYERS] || !length[ROWS] || !length[COLUMNS]) {
    return start_job(j);
  }

  /* The shapes alone decide this, as it changes the order of the sums. */
  const bool is_thin = MIN(length[ROWS], length[COLUMNS]) <= FEW_VECTORS && depth >= LEAST_IN_LANES;
  if (gains_by_transposing(length, depth, totals)) {
    a = &factors[1];
    b = &factors[0];
    lw__make_grid(&p->result, j, out, a->in_result, b->in_result, result);
  }
  memcpy(p->length, length, sizeof p->result.length);
  p->length[DEPTH] = depth;
  memcpy(p->end, p->length, sizeof p->end);
  p->total_dtype = totals;
  lw__make_grid(&p->a.grid, j, a->view, a->kept, a->summed, held);
  lw__make_grid(&p->b.grid, j, b->view, b->summed, b->kept, held);
  p->a.rows = p->bias.rows = ROWS;
  p->a.columns = p->b.rows = DEPTH;
  p->b.columns = p->bias.columns = COLUMNS;
  if (arguments->bias) {
    view *bias = &p->stretched[2];
    stretch(bias, arguments->bias, &out->shape, out->shape.rank, 0);
    lw__make_grid(&p->bias.grid, j, bias, a->in_result, b->in_result, result);
  }

  p->typed = &p->kernels->typed[in];
  choose_kernel(p, is_thin);
  if (p->way == BY_DOTS) {
    const bool keeps_bytes = in == IN_PAIRS && size_of(terms) == 1;
    if (keeps_bytes) {
      p->kernel = terms == LW_I8 ? p->kernels->i8_dots : p->kernels->u8_dots;
    }
    lw__make_grid(&p->b.grid, j, b->view, b->kept, b->summed, keeps_bytes ? terms : held);
    p->b.rows = COLUMNS;
    p->b.columns = DEPTH;
  }
  lw__size_product_blocks(p);
  return start_job(j);
}

lw_status lw__matmul(job *j, const matmul_arguments *arguments) {
  product p;
  TRY(lw__start_product(&p, j, arguments));
  lw__walk_product(&p);
  return LW_OK;
}
