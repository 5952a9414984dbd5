/* Template: the reducers of floats. */

#define LANE_VECTORS (SUM_LANES / LANES)
#define IDENTITY(product) ((product) ? 1 : (T) - 0.0)
#define COMBINER(product) ((product) ? N(checked_mul) : N(add))

/* The running results of a leaf. Only a product has a use for `least`. */
typedef struct N(leaf_state) {
  V lanes[LANE_VECTORS], least;
} N(leaf_state);

INLINE void N(start_leaf)(bool product, N(leaf_state) * leaf) {
  UNROLLED for (size_t at = 0; at < LANE_VECTORS; at++) {
    leaf->lanes[at] = N(splat)(IDENTITY(product));
  }
  leaf->least = N(splat)(1);
}

INLINE void N(add_to_lanes)(bool product, N(leaf_state) * leaf, const T *a, const T *b,
                            bool paired) {
  V *const lanes = leaf->lanes;
  UNROLLED for (size_t at = 0; at < LANE_VECTORS; at++) {
    const V term =
        paired ? N(load)(a + at * LANES) * N(load)(b + at * LANES) : N(load)(a + at * LANES);
    lanes[at] = product ? lanes[at] * term : lanes[at] + term;
  }
  if (!product) {
    return;
  }
  V least = N(magnitude)(lanes[0]);
  UNROLLED for (size_t at = 1; at < LANE_VECTORS; at++) {
    least = N(least_magnitude)(least, lanes[at]);
  }
  leaf->least = N(pmin)(leaf->least, least);
}

INLINE V N(finish_leaf)(bool product, N(leaf_state) * leaf) {
  if (product) {
    leaf->lanes[0] = N(zero_if_underflowed)(leaf->lanes[0], leaf->least);
  }
  return N(fold)(COMBINER(product), leaf->lanes, LANE_VECTORS);
}

/* Copies fewer terms than there are lanes. */
static NOINLINE __attribute__((unused)) void N(pad_round)(T copy[SUM_LANES], const T *x,
                                                          size_t count, T padding) {
  UNROLLED for (size_t at = 0; at < SUM_LANES; at += LANES) {
    N(store)(copy + at, N(splat)(padding));
  }
  copy_tail(copy, x, count * SIZE);
}

/* Up to LEAF_TERMS terms, each a[i] or, if `paired`, a[i] * b[i]. */
INLINE T N(leaf)(bool product, const T *a, const T *b, bool paired, size_t count) {
  /* These calls come first, or the lanes would have to be saved across them. */
  T tails[2][SUM_LANES];
  const size_t left_over = count % SUM_LANES;
  if (left_over) {
    N(pad_round)(tails[0], a + count - left_over, left_over, IDENTITY(product));
  }
  if (left_over && paired) {
    N(pad_round)(tails[1], b + count - left_over, left_over, 1);
  }
  N(leaf_state) leaf;
  N(start_leaf)(product, &leaf);
  for (; LANES > 1 && (IS_NATIVE || !product) && count >= 2 * SUM_LANES;
       count -= 2 * SUM_LANES, a += 2 * SUM_LANES, b += 2 * SUM_LANES) {
    N(add_to_lanes)(product, &leaf, a, b, paired);
    N(add_to_lanes)(product, &leaf, a + SUM_LANES, b + SUM_LANES, paired);
  }
  for (; count; count -= SUM_LANES, a += SUM_LANES, b += SUM_LANES) {
    if (count < SUM_LANES) {
      a = tails[0];
      b = tails[1];
      count = SUM_LANES;
    }
    N(add_to_lanes)(product, &leaf, a, b, paired);
  }
  return N(finish_leaf)(product, &leaf)[0];
}

/* Four whole leaves side by side, for vectors so wide that one leaf's additions would wait on each
 * other. */
INLINE T N(four_leaves)(bool product, const T *a, const T *b, bool paired) {
  N(combiner) *const combine = COMBINER(product);
  N(leaf_state) leaves[4];
  UNROLLED for (size_t leaf = 0; leaf < 4; leaf++) { N(start_leaf)(product, &leaves[leaf]); }
  for (size_t term = 0; term < LEAF_TERMS; term += SUM_LANES) {
    UNROLLED for (size_t leaf = 0; leaf < 4; leaf++) {
      const size_t at = leaf * LEAF_TERMS + term;
      N(add_to_lanes)(product, &leaves[leaf], a + at, b + at, paired);
    }
  }
  V totals[4];
  UNROLLED for (size_t leaf = 0; leaf < 4; leaf++) {
    totals[leaf] = N(finish_leaf)(product, &leaves[leaf]);
  }
  return combine(combine(totals[0], totals[1]), combine(totals[2], totals[3]))[0];
}

/* The stack holds a subtotal for each set bit of the number of leaves so far. */
INLINE T N(pairwise)(bool product, const T *a, const T *b, bool paired, size_t count) {
  T stack[8 * sizeof(size_t)];
  size_t depth = 0;
  /* From beyond the first cache, terms arrive fastest in order. */
  const bool takes_fours =
      count <= FIRST_CACHE_BYTES / SIZE / (paired ? 2 : 1) && LANE_VECTORS <= 2;
  for (size_t done = 0;;) {
    const bool by_four = takes_fours && count - done >= 4 * LEAF_TERMS;
    const size_t length = by_four ? 4 * LEAF_TERMS : MIN(count - done, LEAF_TERMS);
    T total = by_four ? N(four_leaves)(product, a + done, b + done, paired)
                      : N(leaf)(product, a + done, b + done, paired, length);
    size_t carries = by_four ? done / (4 * LEAF_TERMS) : done / LEAF_TERMS;
    done += length;
    for (; done == count ? depth : carries & 1; carries /= 2) {
      depth--;
      total = product ? N(checked_mul)(N(splat)(stack[depth]), N(splat)(total))[0]
                      : stack[depth] + total;
    }
    if (done == count) {
      return total;
    }
    stack[depth++] = total;
  }
}

ROW_KERNEL(sum, T, N(pairwise)(false, a, a, false, count))
ROW_KERNEL(prod, T, N(pairwise)(true, a, a, false, count))
ROW_KERNEL(dot, T, N(pairwise)(false, a, b, true, count))

/* A vector of columns, from `rows` rows. Only a product has a use for `least`. */
typedef struct N(strip) {
  const char *a;
  ptrdiff_t stride, rows;
  V least;
} N(strip);

INLINE V N(watched)(N(strip) * strip, V partial) {
  strip->least = N(least_magnitude)(strip->least, partial);
  return partial;
}

/* Each of these combines the rows that equal `first` modulo `step`, from two subtotals of twice the
 * step. */
#define FOLD_LEVEL(step, next)                                                                     \
  INLINE V N(fold_##step)(N(combiner) * combine, N(strip) * strip, ptrdiff_t first) {              \
    const V low = N(fold_##next)(combine, strip, first);                                           \
    return first + (step) < strip->rows                                                            \
               ? N(watched)(strip, combine(low, N(fold_##next)(combine, strip, first + (step))))   \
               : low;                                                                              \
  }

INLINE V N(fold_32)(N(combiner) * combine, N(strip) * strip, ptrdiff_t first) {
  (void)combine;
  const V term = N(load)(strip->a + first * strip->stride);
  return first < SUM_LANES ? N(watched)(strip, term) : term;
}

FOLD_LEVEL(16, 32)
FOLD_LEVEL(8, 16)
FOLD_LEVEL(4, 8)
FOLD_LEVEL(2, 4)
FOLD_LEVEL(1, 2)

/* The same as fold_1, in a quarter of the code. */
INLINE V N(fold_by_quarters)(N(combiner) * combine, N(strip) * strip) {
  V earlier = {0};
  V later = {0};
  NOT_UNROLLED for (ptrdiff_t first = 0; first < MIN(strip->rows, 4); first++) {
    const V quarter = N(fold_4)(combine, strip, first);
    const V half = first < 2 ? quarter : N(watched)(strip, combine(earlier, quarter));
    earlier = later;
    later = half;
  }
  return strip->rows > 1 ? N(watched)(strip, combine(earlier, later)) : later;
}

INLINE void N(fold_columns)(bool product, char *totals, terms m) {
  N(combiner) *const combine = product ? N(mul) : N(add);
  for (size_t at = 0; at < m.count * SIZE; at += sizeof(V)) {
    N(strip) strip = {m.a + at, m.a_stride, (ptrdiff_t)m.rows, N(splat)(N(lw__math).one)};
    /* In a download, only sums of vectors repay the whole tree. */
    const V total =
        (IS_NATIVE || (VECTOR_BYTES && !product) ? N(fold_1)(combine, &strip, 0)
                                                 : N(fold_by_quarters)(combine, &strip));
    N(store)(totals + at, product ? N(zero_if_underflowed)(total, strip.least) : total);
  }
}

KERNEL void N(fold_sum_columns)(const column_totals *totals, const terms *matrix) {
  N(fold_columns)(false, totals->values, *matrix);
}

KERNEL void N(fold_prod_columns)(const column_totals *totals, const terms *matrix) {
  N(fold_columns)(true, totals->values, *matrix);
}

/* These give NaN only if both operands are. */
static inline V N(minimum_number)(V a, V b) {
  return N(minimum)(N(replace_nan)(a, b), N(replace_nan)(b, a));
}

static inline V N(maximum_number)(V a, V b) {
  return N(maximum)(N(replace_nan)(a, b), N(replace_nan)(b, a));
}

COLUMN_KERNEL(min_number, N(minimum_number))
COLUMN_KERNEL(max_number, N(maximum_number))

/* Whether any term has exactly the bits of `wanted`, or is NaN if `wanted` is. */
static __attribute__((noinline, unused)) bool N(row_holds)(const T *x, size_t count, T wanted) {
  const MASK bits = (MASK)N(splat)(wanted);
  const MASK wants_nan = N(is_nan)((V)bits);
  const V last = count >= LANES ? N(load)(x + count - LANES) : N(load_padded)(x, count, *x);
  MASK found = ((MASK)last == bits) | (N(is_nan)(last) & wants_nan);
  for (; count > LANES; count -= LANES, x += LANES) {
    const V term = N(load)(x);
    found |= ((MASK)term == bits) | (N(is_nan)(term) & wants_nan);
  }
  return N(any)(found);
}

/* pmin and pmax pass over NaNs and don't order zeros. A second look settles those cases, and only
 * rows that give a zero, an infinity or a NaN sum need one. `sum` is 0 if NaNs are to be skipped.
 */
static __attribute__((noinline, unused)) T N(look_again)(bool largest, T best, T sum, const T *x,
                                                         size_t count) {
  const T nan = (T)__builtin_nanf("");
  const T best_zero = largest ? (T)0.0 : (T)-0.0;
  if (sum != sum && N(row_holds)(x, count, nan)) {
    return nan;
  }
  if (best == 0) {
    const bool settled = !__builtin_signbit(best) == largest;
    return settled || N(row_holds)(x, count, best_zero) ? best_zero : best;
  }
  return best != (largest ? LOWEST : HIGHEST) || N(row_holds)(x, count, best) ? best : nan;
}

INLINE T N(settle)(bool largest, bool skips_nan, N(bounds) found, const T *x, size_t count) {
  const T best = largest ? found.high : found.low;
  const T sum = skips_nan ? 0 : found.sum;
  const bool plain = best != 0 && best != (largest ? LOWEST : HIGHEST) && sum == sum;
  return plain || (MINIMUM_IS_CHEAP && !skips_nan) ? best
                                                   : N(look_again)(largest, best, sum, x, count);
}

INLINE N(bounds) N(quick_bounds)(bool skips_nan, const T *x, size_t count) {
  return MINIMUM_IS_CHEAP && !skips_nan ? N(exact_bounds)(x, count)
                                        : N(bounds_of_row)(N(pmin), N(pmax), x, count);
}

INLINE T N(extreme)(bool largest, bool skips_nan, const T *x, size_t count) {
  return N(settle)(largest, skips_nan, N(quick_bounds)(skips_nan, x, count), x, count);
}

/* Returns the minimum. */
INLINE T N(range)(bool skips_nan, const T *x, size_t count, T *maximum) {
  const N(bounds) found = N(quick_bounds)(skips_nan, x, count);
  *maximum = N(settle)(true, skips_nan, found, x, count);
  return N(settle)(false, skips_nan, found, x, count);
}

ROW_KERNEL(min, T, N(extreme)(false, false, a, count))
ROW_KERNEL(max, T, N(extreme)(true, false, a, count))
ROW_KERNEL(min_number, T, N(extreme)(false, true, a, count))
ROW_KERNEL(max_number, T, N(extreme)(true, true, a, count))
ROW_KERNEL(range, T, N(range)(false, a, count, (T *)matrix->others + row))
ROW_KERNEL(range_number, T, N(range)(true, a, count, (T *)matrix->others + row))
