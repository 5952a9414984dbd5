/* Lowers the reductions that can overflow or underflow on the way to an answer that fits.
 *
 * Each makes a quick draft, and a guard that marks the slices whose draft can't be trusted. A
 * careful repair replaces those. It is skipped for a batch in which the guard marks none. */
#include "graph/lower.h"
#include "kernels/product.h"

typedef struct float_range {
  double least_normal, greatest;
  /* Powers of two. After `stretch`, the least subnormal has a normal square. */
  double shrink, stretch;
} float_range;

static const float_range *range_of(value x) {
  static const float_range single = {0x1p-126, 0x1.fffffep127, SHRINK_f32, 0x1p90};
  static const float_range twice = {0x1p-1022, 0x1.fffffffffffffp1023, SHRINK_f64, 0x1p600};
  return x.dtype == LW_F32 ? &single : &twice;
}

static value like(graph *g, value x, double real) { return lw__real_node(g, x.dtype, real); }

/* A mask of the values that are under `least`, or are not finite. */
static value outside(graph *g, value x, value least) {
  return lw__map_node(g, KERNEL_IS_OUTSIDE, x.dtype, LW_U8, 2, (const value[]){x, least});
}

static value outside_constant(graph *g, value x, double least) {
  return outside(g, x, like(g, x, least));
}

static value choose(graph *g, value mask, value a, value b) {
  return lw__map_node(g, KERNEL_WHERE, a.dtype, a.dtype, 3, (const value[]){mask, a, b});
}

/* Puts the nodes that follow under `guard`. Returns the draft: a private twin of `quick`, which
 * other steps may be sharing. */
static value begin_repair(graph *g, value quick, value guard) {
  if (g->nodes[quick.id].kind != NODE_MAP) {
    quick =
        seen_as(lw__map1(g, KERNEL_COPY, seen_as(quick, integer_dtype(size_of(quick.dtype), 0))),
                quick.dtype);
  }
  node twin = g->nodes[quick.id];
  twin.is_draft = true;
  const value draft = lw__share_node(g, twin, quick.dtype);
  g->guard = guard.id;
  return draft;
}

static value end_repair(graph *g, value draft, value careful) {
  const value repaired = choose(g, (value){g->guard, LW_U8}, careful, draft);
  g->guard = NO_GUARD;
  return repaired;
}

static value sum_of_squares(graph *g, value x, bool skip_nan) {
  return lw__sum(g, lw__map2(g, KERNEL_MUL, x, x), skip_nan);
}

value lw__norm(graph *g, value real_terms, bool skip_nan) {
  if (g->slice_length == 1) {
    return lw__map1(g, KERNEL_ABS, lw__sum(g, real_terms, skip_nan));
  }
  const float_range *range = range_of(real_terms);
  const value squares = sum_of_squares(g, real_terms, skip_nan);
  /* From this sum up, all that the squares lost to underflow is under half of its last place. */
  const value guard =
      outside(g, squares, lw__slice_length(g, squares.dtype, 2 * range->least_normal));
  const value draft = begin_repair(g, lw__map1(g, KERNEL_SQRT, squares), guard);

  const value needed = choose(g, outside_constant(g, squares, 0), like(g, squares, range->shrink),
                              like(g, squares, range->stretch));
  /* Scaling the other slices would only make subnormals, which are slow. */
  const value scale = choose(g, guard, needed, like(g, squares, 1));
  const value scaled = sum_of_squares(g, lw__map2(g, KERNEL_MUL, real_terms, scale), skip_nan);
  return end_repair(g, draft, lw__map2(g, KERNEL_DIV, lw__map1(g, KERNEL_SQRT, scaled), scale));
}

value lw__product(graph *g, value real_terms) {
  const value quick = lw__reduce_node(g, REDUCER_PROD, real_terms);
  if (g->slice_length == 1) {
    return quick;
  }
  const value guard =
      outside_constant(g, lw__map1(g, KERNEL_ABS, quick), range_of(quick)->least_normal);
  const value draft = begin_repair(g, quick, guard);
  const value careful =
      lw__routine_node(g, lw__wide_product, sizeof(wide_product), real_terms, LW_F64);
  return end_repair(g, draft, lw__convert(g, careful, draft.dtype));
}

/* The corrected two-pass method. The deviations from a rounded mean sum to that rounding error, so
 * `excess`, which it added to `squares`, can be taken out. */
typedef struct deviations {
  value squares, excess, count;
} deviations;

static deviations deviations_from(graph *g, value terms, value mean, bool skip_nan) {
  const value each = lw__map2(g, KERNEL_SUB, terms, mean);
  const value squares = sum_of_squares(g, each, skip_nan);
  const value drift = lw__sum(g, each, skip_nan);
  const value count = lw__term_count(g, each, skip_nan);
  const value excess = lw__map2(g, KERNEL_MUL, drift, lw__over_count(g, drift, count));
  return (deviations){squares, excess, count};
}

static value freedom_of(graph *g, value count, double ddof) {
  if (ddof == 0) {
    return count;
  }
  const value left = lw__map1(g, KERNEL_RELU, lw__map2(g, KERNEL_SUB, count, like(g, count, ddof)));
  /* Where no freedom is left, 0 / 0 makes the divisor NaN. Elsewhere the factor is 1. */
  return lw__map2(g, KERNEL_MUL, left, lw__map2(g, KERNEL_DIV, left, left));
}

static value variance_of(graph *g, deviations d, double ddof) {
  const value spread = lw__map1(g, KERNEL_RELU, lw__map2(g, KERNEL_SUB, d.squares, d.excess));
  return lw__over_count(g, spread, freedom_of(g, d.count, ddof));
}

/* Whether one kernel can stand for all the passes, and is faster. Passes take long slices of floats
 * faster once there are enough to repay their cost, and a block holds too few long columns. */
static bool suits_kernel(const graph *g, bool adds_integers, double ddof) {
  enum { FEW_TERMS = 4096 };
  if (IS_NATIVE || !g->may_take_whole_slices || (g->axes & g->flexible) ||
      g->slice_length > LONGEST_WHOLE_SLICE || ddof > 1 || ddof != (uint8_t)ddof ||
      !lw__row_kernel(g->backend, REDUCER_VARIANCE, LW_F32)) {
    return false;
  }
  return g->slice_length <= FOLD_ROWS || lw__count(&g->shape, LW_ALL_AXES) <= FEW_TERMS ||
         (adds_integers && !lw__has_columns(g));
}

/* Integers of up to 16 bits take one pass. The count squared times the variance is a whole number,
 * `count * squares - sum * sum`, which is exact for short slices. In long ones it is the same with
 * the terms measured from the integer nearest their mean, and then little cancels. */
static value small_integer_variance(graph *g, value terms, double ddof) {
  if (suits_kernel(g, true, ddof)) {
    /* Moving all the terms by one amount changes no variance. */
    const value moved = terms.dtype == LW_U16 ? lw__map2(g, KERNEL_BITWISE_XOR, terms,
                                                         lw__integer_node(g, LW_U16, 0x8000))
                                              : terms;
    return lw__variance_node(g, lw__resize(g, moved, LW_I16), (uint8_t)ddof);
  }
  const value count = lw__slice_length(g, LW_F64, 1);
  value sum = lw__exact_total(g, terms, NULL);
  value squares;
  if (g->slice_length <= INT64_C(1) << (26 - 8 * size_of(terms.dtype))) {
    squares = lw__exact_total(g, terms, &terms);
  } else {
    const value rounder = like(g, sum, 0x1.8p52);
    const value mean = lw__map2(g, KERNEL_DIV, sum, count);
    const value centre = lw__map2(g, KERNEL_SUB, lw__map2(g, KERNEL_ADD, mean, rounder), rounder);
    const value drift = lw__map2(g, KERNEL_SUB, sum, lw__map2(g, KERNEL_MUL, centre, count));
    const value both = lw__convert(g, lw__map2(g, KERNEL_ADD, sum, drift), LW_I64);
    const value excess = lw__map2(g, KERNEL_MUL, lw__convert(g, centre, LW_I64), both);
    const value all = lw__wrapping_total(g, terms, &terms, LW_I64);
    squares = lw__convert(g, lw__map2(g, KERNEL_SUB, all, excess), LW_F64);
    sum = drift;
  }
  const value spread = lw__map2(g, KERNEL_SUB, lw__map2(g, KERNEL_MUL, squares, count),
                                lw__map2(g, KERNEL_MUL, sum, sum));
  return lw__map2(g, KERNEL_DIV, spread,
                  lw__map2(g, KERNEL_MUL, count, freedom_of(g, count, ddof)));
}

static value integer_variance(graph *g, value terms, double ddof) {
  /* From this length on, the sum of the squares might overflow. */
  if (size_of(terms.dtype) <= 2 && g->slice_length < INT64_C(1) << 31) {
    return small_integer_variance(g, terms, ddof);
  }
  if (size_of(terms.dtype) == 8) {
    /* Float64 can't hold 64-bit integers, so they are measured from their slice's least. */
    const value above = lw__map2(g, KERNEL_SUB, terms, lw__extreme(g, false, terms, false));
    terms = lw__convert(g, seen_as(above, LW_U64), LW_F64);
  }
  const value real = lw__convert(g, terms, LW_F64);
  /* Whole numbers never need the repair. */
  return suits_kernel(g, false, ddof)
             ? lw__variance_node(g, real, (uint8_t)ddof)
             : variance_of(g, deviations_from(g, real, lw__mean(g, terms, false), false), ddof);
}

value lw__variance(graph *g, value terms, bool skip_nan, double ddof) {
  if (g->slice_length == 1) {
    const value zero =
        is_float(terms.dtype) ? lw__map2(g, KERNEL_SUB, terms, terms) : lw__real_node(g, LW_F64, 0);
    return ddof == 0 ? zero : lw__map2(g, KERNEL_DIV, zero, freedom_of(g, like(g, zero, 1), ddof));
  }
  if (!is_float(terms.dtype)) {
    return integer_variance(g, terms, ddof);
  }
  if (!skip_nan && suits_kernel(g, false, ddof)) {
    return lw__variance_node(g, terms, (uint8_t)ddof);
  }
  const float_range *range = range_of(terms);
  const deviations quick = deviations_from(g, terms, lw__mean(g, terms, skip_nan), skip_nan);
  /* Negative where the mean's rounding is much of the spread, as it is for equal terms. */
  const value margin = lw__map2(
      g, KERNEL_ADD, lw__map2(g, KERNEL_MUL, quick.excess, like(g, terms, -4)), quick.squares);
  const value draft = begin_repair(g, variance_of(g, quick, ddof), outside_constant(g, margin, 0));

  const value overflowed = outside_constant(g, margin, -range->greatest);
  const value scale = choose(g, overflowed, like(g, terms, range->shrink), like(g, terms, 1));
  const value scaled = lw__map2(g, KERNEL_MUL, terms, scale);
  /* Kept between the extremes, the mean of equal terms is exact. */
  const value bounded[] = {lw__mean(g, scaled, skip_nan), lw__extreme(g, false, scaled, skip_nan),
                           lw__extreme(g, true, scaled, skip_nan)};
  const value mean = lw__map_node(g, KERNEL_CLAMP, terms.dtype, terms.dtype, 3, bounded);
  const value careful = variance_of(g, deviations_from(g, scaled, mean, skip_nan), ddof);
  return end_repair(g, draft,
                    lw__map2(g, KERNEL_DIV, lw__map2(g, KERNEL_DIV, careful, scale), scale));
}
