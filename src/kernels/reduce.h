/* Template: the loops that reducers share, and the reducers whose order doesn't matter. */

typedef V N(combiner)(V total, V term);

/* Combines by halves the lanes of a constant power of two of vectors, laid end to end. Every lane
 * of the result holds the total. */
INLINE V N(fold)(N(combiner) * combine, V x[], size_t count) {
  UNROLLED for (size_t half = count / 2; half; half /= 2) {
    UNROLLED for (size_t at = 0; at < half; at++) { x[at] = combine(x[at], x[at + half]); }
  }
  UNROLLED for (size_t distance = LANES / 2; distance; distance /= 2) {
    x[0] = combine(x[0], N(exchange)(x[0], distance));
  }
  return x[0];
}

/* Up to a vector of elements, then `padding`. */
INLINE V N(load_padded)(const T *x, size_t count, T padding) {
  T lanes[LANES];
  N(store)(lanes, N(splat)(padding));
  copy_tail(lanes, x, count * SIZE);
  return N(load)(lanes);
}

/* For wrapping sums and products. */
INLINE T N(total_of_row)(N(combiner) * combine, T identity, const T *x, size_t count) {
  V total = N(splat)(identity);
  for (; count >= 4 * LANES; count -= 4 * LANES, x += 4 * LANES) {
    const V low = combine(N(load)(x), N(load)(x + LANES));
    total = combine(total, combine(low, combine(N(load)(x + 2 * LANES), N(load)(x + 3 * LANES))));
  }
  for (; count >= LANES; count -= LANES, x += LANES) {
    total = combine(total, N(load)(x));
  }
  if (count) {
    total = combine(total, N(load_padded)(x, count, identity));
  }
  return N(fold)(combine, &total, 1)[0];
}

/* The sum is only good for showing a NaN, since a term may count twice. */
typedef struct N(bounds) {
  T low, high, sum;
} N(bounds);

/* The compiler drops the work for any field that the caller leaves unread. */
INLINE N(bounds)
    N(bounds_of_row)(N(combiner) * lower, N(combiner) * higher, const T *x, size_t count) {
  const V last = count >= LANES ? N(load)(x + count - LANES) : N(load_padded)(x, count, *x);
  V low[CHAINS];
  V high[CHAINS];
  V sum[CHAINS];
  UNROLLED for (size_t chain = 0; chain < CHAINS; chain++) {
    low[chain] = chain ? N(splat)(HIGHEST) : lower(N(splat)(HIGHEST), last);
    high[chain] = chain ? N(splat)(LOWEST) : higher(N(splat)(LOWEST), last);
    sum[chain] = last;
  }
  const T *const end = x + count;
  for (const T *const stop = end - count % (CHAINS * LANES); x < stop; x += CHAINS * LANES) {
    UNROLLED for (size_t chain = 0; chain < CHAINS; chain++) {
      const V term = N(load)(x + chain * LANES);
      low[chain] = lower(low[chain], term);
      high[chain] = higher(high[chain], term);
      sum[chain] += term;
    }
  }
  for (; CHAINS > 1 && (size_t)(end - x) > LANES; x += LANES) {
    low[0] = lower(low[0], N(load)(x));
    high[0] = higher(high[0], N(load)(x));
    sum[0] += N(load)(x);
  }
  return (N(bounds)){N(fold)(lower, low, CHAINS)[0], N(fold)(higher, high, CHAINS)[0],
                     N(fold)(N(add), sum, CHAINS)[0]};
}

INLINE N(bounds) N(exact_bounds)(const T *x, size_t count) {
  return N(bounds_of_row)(N(minimum), N(maximum), x, count);
}

/* A partial product that is subnormal has lost bits that a later factor could bring back into view,
 * so the whole product must end as 0. The first term of each lane counts as a partial product. A
 * long chain keeps the least magnitude beside its product, and so waits for no test. */
#if IS_FLOAT
INLINE V N(least_magnitude)(V least, V x) { return N(pmin)(least, N(magnitude)(x)); }

INLINE V N(zero_if_underflowed)(V product, V least) {
  return (V)((MASK)product & ~(least < N(lw__math).least_normal));
}

static inline V N(checked_mul)(V a, V b) {
  return N(zero_if_underflowed)(a * b, N(magnitude)(a * b));
}
#else
INLINE V N(least_magnitude)(V least, V x) { return (void)x, least; }
INLINE V N(zero_if_underflowed)(V product, V least) { return (void)least, product; }
#endif

/* `width` vectors of columns stay in registers while the rows go by. */
INLINE void N(combine_strip)(N(combiner) * combine, size_t width, T *totals, bool fresh,
                             const char *row, ptrdiff_t stride, size_t rows) {
  V total[CHAINS];
  V least[CHAINS];
  const T *start = fresh ? (const T *)row : totals;
  UNROLLED for (size_t at = 0; at < width; at++) {
    total[at] = N(load)(start + at * LANES);
    least[at] = N(least_magnitude)(N(splat)(HIGHEST), total[at]);
  }
  for (size_t index = fresh; index < rows; index++) {
    const T *x = (const T *)(row + (ptrdiff_t)index * stride);
    UNROLLED for (size_t at = 0; at < width; at++) {
      total[at] = combine(total[at], N(load)(x + at * LANES));
      least[at] = N(least_magnitude)(least[at], total[at]);
    }
  }
  UNROLLED for (size_t at = 0; at < width; at++) {
    N(store)(totals + at * LANES,
             combine == N(mul) ? N(zero_if_underflowed)(total[at], least[at]) : total[at]);
  }
}

INLINE void N(combine_columns)(N(combiner) * combine, const column_totals *totals,
                               const terms *matrix) {
  const terms m = *matrix;
  T *const values = (T *)totals->values;
  const bool fresh = totals->fresh;
  size_t at = 0;
  for (; at + CHAINS * LANES <= m.count; at += CHAINS * LANES) {
    N(combine_strip)(combine, CHAINS, values + at, fresh, m.a + at * SIZE, m.a_stride, m.rows);
  }
  for (; (CHAINS > 1 || LANES > 1) && at < m.count; at += LANES) {
    N(combine_strip)(combine, 1, values + at, fresh, m.a + at * SIZE, m.a_stride, m.rows);
  }
}

COLUMN_KERNEL(sum, N(add))
COLUMN_KERNEL(prod, N(mul))
COLUMN_KERNEL(min, N(minimum))
COLUMN_KERNEL(max, N(maximum))

#if !IS_FLOAT
ROW_KERNEL(sum, T, N(total_of_row)(N(add), 0, a, count))
ROW_KERNEL(prod, T, N(total_of_row)(N(mul), 1, a, count))

ROW_KERNEL(min, T, N(exact_bounds)(a, count).low)
ROW_KERNEL(max, T, N(exact_bounds)(a, count).high)
#endif

#if !IS_FLOAT && SIZE < 8
/* Adds the halves of each wide lane, which takes no shuffle. A wide lane has room for 2^WIDTH
 * terms. */
static inline u64 N(wide_sum_of_row)(const T *x, size_t count) {
  const size_t most_vectors = SIZE == 1 ? 1 << 7 : 1 << 15;
  u64 total = 0;
  while (LANES > 1 && count >= LANES) {
    const size_t length = MIN(count / LANES, most_vectors) * LANES;
    WIDE partial = {0};
    for (const T *const end = x + length; x < end; x += LANES) {
#if SIZE == 4 && IS_SIGNED /* Few ISAs shift signed 64-bit lanes. */
      partial += LOAD_AS(T, WIDE_T)(x) + LOAD_AS(T, WIDE_T)(x + LANES / 2);
#else
      const WIDE pairs = WIDE_N(load)(x);
      partial += (pairs >> WIDTH) + ((pairs << WIDTH) >> WIDTH);
#endif
    }
    for (size_t lane = 0; lane < LANES_OF(WIDE_T); lane++) {
      total += (u64)partial[lane];
    }
    count -= length;
  }
  for (size_t at = 0; at < count; at++) {
    total += (u64)x[at];
  }
  return total;
}

ROW_KERNEL(wide_sum, u64, N(wide_sum_of_row)(a, count))
#endif

#if !IS_FLOAT && SIZE == 1
static inline u32 N(wide_dot_of_row)(const T *a, const T *b, size_t count) {
  u32 total = 0;
#if VECTOR_BYTES
  enum { HALF = LANES / 2, TURN = 4 * HALF };
  vu32 partial = {0};
#define PRODUCTS(at)                                                                               \
  (vu32) sum_pair_products((vi16)LOAD_AS(T, WIDE_T)(a + (at)), (vi16)LOAD_AS(T, WIDE_T)(b + (at)))
  for (; count >= TURN; count -= TURN, a += TURN, b += TURN) {
    partial += (PRODUCTS(0) + PRODUCTS(HALF)) + (PRODUCTS(LANES) + PRODUCTS(LANES + HALF));
  }
  for (; count >= HALF; count -= HALF, a += HALF, b += HALF) {
    partial += PRODUCTS(0);
  }
#undef PRODUCTS
  UNROLLED for (size_t distance = LANES_OF(u32) / 2; distance; distance /= 2) {
    partial += exchange_u32(partial, distance);
  }
  total = partial[0];
#endif
  for (size_t at = 0; at < count; at++) {
    total += (u32)(a[at] * b[at]);
  }
  return total;
}

ROW_KERNEL(wide_dot, u32, N(wide_dot_of_row)(a, b, count))
#endif
