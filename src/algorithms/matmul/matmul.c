/* Sees a product's operands as grids, and picks its arithmetic and its way. */
#include "algorithms/matmul/product.h"

enum {
  FEW_VECTORS = 4,     /* Up to this many are multiplied one at a time. */
  LEAST_IN_LANES = 16, /* Fewer terms are added in line in either order. */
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
  view view;
  lw_axes kept, summed, in_result;
} factor;

static void describe_factors(factor *a, factor *b, const view *operands, const shape *whole) {
  const int a_is_matrix = operands[0].shape.rank > 1;
  const int b_is_matrix = operands[1].shape.rank > 1;
  const int batch = whole->rank - a_is_matrix - b_is_matrix;
  stretch(&a->view, &operands[0], whole, batch, 1 + a_is_matrix);
  stretch(&b->view, &operands[1], whole, batch, 1 + b_is_matrix);
  a->kept = (lw_axes)a_is_matrix << batch;
  a->summed = LW_AXIS(batch + a_is_matrix);
  b->summed = LW_AXIS(batch);
  b->kept = (lw_axes)b_is_matrix << (batch + 1);
  b->in_result = (lw_axes)b_is_matrix << (batch + a_is_matrix);
  /* The innermost batch axes that only `a` has are just more of its rows. */
  for (int axis = batch - 1, old = operands[1].shape.rank - 3;
       axis >= 0 && (old < 0 || operands[1].shape.length[old] == 1); axis--, old--) {
    a->kept |= LW_AXIS(axis);
    b->view.shape.length[axis] = 1;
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

static void make_source(const product *p, source *s, const view *operand, const lw_axes axes[],
                        int rows, int columns, lw_dtype dtype) {
  lw__make_grid(&s->grid, p->job, operand, axes[rows], axes[columns], dtype);
  s->rows = rows;
  s->columns = columns;
}

lw_status lw__matmul(job *j, const matmul_arguments *arguments) {
  const view *out = arguments->out;
  product p = {.job = j, .arguments = arguments, .kernels = matmul_kernels_for(j->backend)};
  factor factors[2];
  describe_factors(&factors[0], &factors[1], j->operands, &out->shape);
  const lw_dtype result = out->dtype == LW_F16 ? LW_F32 : value_dtype(out);
  const lw_dtype terms = value_dtype(&j->operands[0]);

  lw__make_grid(&p.result, j, out, factors[0].in_result, factors[1].in_result, result);
  const int64_t rows = p.result.length[ROWS];
  const int64_t columns = p.result.length[COLUMNS];
  const int64_t depth = j->operands[0].shape.length[j->operands[0].shape.rank - 1];
  arithmetic in = arithmetic_of(terms, result, depth);

  /* The shapes alone decide this, as it changes the order of the sums. The few vectors become rows
   * of `a`, by transposing the whole product if need be. */
  const bool is_thin = MIN(rows, columns) <= FEW_VECTORS && depth >= LEAST_IN_LANES;
  const bool swaps = is_thin && columns < rows;
  const factor *a = &factors[swaps];
  const factor *b = &factors[!swaps];
  const lw_axes a_axes[PRODUCT_RANK] = {[ROWS] = a->kept, [DEPTH] = a->summed};
  const lw_axes b_axes[PRODUCT_RANK] = {[COLUMNS] = b->kept, [DEPTH] = b->summed};
  const lw_axes axes[PRODUCT_RANK] = {[ROWS] = a->in_result, [COLUMNS] = b->in_result};

  static const uint8_t TOTALS[] = {LW_F32, LW_F64, LW_U32, LW_U64, LW_I32};
  const lw_dtype usual = (lw_dtype)TOTALS[in];
  const lw_dtype totals = size_of(usual) == size_of(result) ? result : usual;
  const lw_dtype held = in == IN_PAIRS ? LW_I16 : totals;
  lw__make_grid(&p.result, j, out, axes[ROWS], axes[COLUMNS], result);
  lw__make_grid(&p.sums, j, out, axes[ROWS], axes[COLUMNS], totals);
  make_source(&p, &p.a, &a->view, a_axes, ROWS, DEPTH, held);
  make_source(&p, &p.b, &b->view, b_axes, DEPTH, COLUMNS, held);
  view bias;
  if (arguments->bias) {
    stretch(&bias, arguments->bias, &out->shape, out->shape.rank, 0);
    make_source(&p, &p.bias, &bias, axes, ROWS, COLUMNS, result);
  }
  memcpy(p.length, p.result.length, sizeof p.result.length);
  p.length[DEPTH] = depth;

  p.typed = &p.kernels->typed[in];
  p.panel_columns = 1;
  if (is_thin && p.typed->dots &&
      (p.length[COLUMNS] < LEAST_IN_LANES || is_transposed(&p.b.grid))) {
    const bool has_bytes = in == IN_PAIRS && terms == LW_I8;
    p.way = BY_DOTS;
    p.kernel = p.kernels->typed[has_bytes ? IN_BYTE_PAIRS : in].dots;
    make_source(&p, &p.b, &b->view, b_axes, COLUMNS, DEPTH, has_bytes ? LW_I8 : held);
  } else if (is_thin && p.typed->weighted_rows) {
    p.way = BY_WEIGHTED_ROWS;
    p.kernel = p.typed->weighted_rows;
  } else if (p.typed->tiny && depth > 1 && depth <= TINY && columns <= TINY) {
    p.kernel = p.typed->tiny;
    p.panel_columns = TINY;
  } else {
    p.kernel = p.kernels->tiles;
    p.panel_columns = TILE_VECTORS * MAX(p.kernels->vector_bytes / p.sums.size, 1);
  }

  lw__size_blocks(&p);
  TRY(start_job(j));
  lw__walk_product(&p);
  return LW_OK;
}
