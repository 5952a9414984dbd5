/* Template: the row kernels for short rows, where folding the lanes is most of the work. They take
 * a band of rows at a time, as many as a vector has lanes, and one set of shuffles folds them all
 * into one vector of results. */
#if SIZE >= 4 && VECTOR_BYTES

/* One vector for each row of a band. */
typedef struct N(band) {
  V row[LANES];
} N(band);

INLINE N(band) N(combine_bands)(N(combiner) * combine, N(band) x, N(band) y) {
  UNROLLED for (size_t row = 0; row < LANES; row++) {
    x.row[row] = combine(x.row[row], y.row[row]);
  }
  return x;
}

/* Lane r of the result is row r, folded by halves. */
INLINE V N(fold_band)(N(combiner) * combine, N(band) x) {
  UNROLLED for (size_t half = LANES / 2; half; half /= 2) {
    UNROLLED for (size_t row = 0; row < half; row++) {
      x.row[row] = combine(SHUFFLE_GROUP(x.row[row], x.row[row + half], ZIP, 0),
                           SHUFFLE_GROUP(x.row[row], x.row[row + half], ZIP, 1));
    }
  }
  return x.row[0];
}

INLINE N(band) N(load_band)(const char *x, ptrdiff_t stride) {
  N(band) loaded;
  UNROLLED for (size_t row = 0; row < LANES; row++) {
    loaded.row[row] = N(load)(x + (ptrdiff_t)row * stride);
  }
  return loaded;
}

INLINE V N(lane_numbers)(void) {
  static const T numbers[] = {EIGHT_FROM(0), EIGHT_FROM(8)};
  return N(load)(numbers);
}

/* Puts `padding` in all but the first `count` lanes. */
INLINE N(band) N(pad_band)(N(band) x, size_t count, V padding) {
  const MASK is_term = N(lane_numbers)() < (T)count;
  UNROLLED for (size_t row = 0; row < LANES; row++) {
    x.row[row] = (V)(((MASK)x.row[row] & is_term) | ((MASK)padding & ~is_term));
  }
  return x;
}

/* Where a row's last vector starts. It may reach past the row. */
INLINE size_t N(last_vector)(size_t count) { return (count - 1) & -LANES; }

#if IS_FLOAT
/* The vectors that start `back` terms before the last. */
INLINE N(band) N(sum_level_32)(const terms *m, size_t last, size_t back) {
  const N(band) x = N(load_band)(m->a + (last - back) * SIZE, m->a_stride);
  return back ? x : N(pad_band)(x, m->count - last, N(splat)((T)-0.0));
}

/* Each of these adds the vectors that are `back` terms before the last, modulo `step`. Folding by
 * halves pairs the same terms from whichever end they are counted, and from this end the vector
 * that needs padding is always in one place. */
#define SUM_LEVEL(step, next)                                                                      \
  INLINE N(band) N(sum_level_##step)(const terms *m, size_t last, size_t back) {                   \
    const N(band) near = N(sum_level_##next)(m, last, back);                                       \
    if ((step) < LANES || back + (step) > last) {                                                  \
      return near;                                                                                 \
    }                                                                                              \
    return N(combine_bands)(N(add), near, N(sum_level_##next)(m, last, back + (step)));            \
  }

SUM_LEVEL(16, 32)
SUM_LEVEL(8, 16)
SUM_LEVEL(4, 8)
SUM_LEVEL(2, 4)

INLINE N(band) N(add_vectors)(const terms *m) {
  return N(sum_level_2)(m, N(last_vector)(m->count), 0);
}
#else
INLINE N(band) N(add_vectors)(const terms *m) {
  const size_t last = N(last_vector)(m->count);
  const char *const end = m->a + last * SIZE;
  N(band) totals = N(pad_band)(N(load_band)(end, m->a_stride), m->count - last, (V){0});
  for (const char *x = m->a; x < end; x += sizeof(V)) {
    totals = N(combine_bands)(N(add), totals, N(load_band)(x, m->a_stride));
  }
  return totals;
}
#endif

KERNEL void N(band_sum_rows)(void *results, const terms *matrix) {
  const terms m = *matrix;
  for (size_t row = 0; row < m.rows; row += LANES) {
    const terms band = {
        .a = m.a + (ptrdiff_t)row * m.a_stride, .a_stride = m.a_stride, .count = m.count};
    N(store)((T *)results + row, N(fold_band)(N(add), N(add_vectors)(&band)));
  }
}

#if IS_FLOAT || IS_SIGNED
/* Extremes. A term may count twice, so a row's last vector overlaps the one before. Only a row that
 * is shorter than a vector needs padding. */

#define MAY_PAD (LANES > SHORTEST_ROW)

INLINE N(band) N(load_flipped)(const char *x, ptrdiff_t stride, BITS flip) {
  N(band) loaded = N(load_band)(x, stride);
  UNROLLED for (size_t row = 0; row < LANES; row++) {
    loaded.row[row] = (V)((BITS)loaded.row[row] ^ flip);
  }
  return loaded;
}

KERNEL NOINLINE void N(extreme_bands)(void *results, const terms *matrix, bool largest) {
  const terms m = *matrix;
  const BITS flip = N(reversing_bits)(largest);
  const size_t last = MAX(m.count, LANES) - LANES;
  for (size_t row = 0; row < m.rows; row += LANES) {
    const char *x = m.a + (ptrdiff_t)row * m.a_stride;
    const char *const end = x + last * SIZE;
    N(band) least = N(load_flipped)(end, m.a_stride, flip);
    if (MAY_PAD) {
      least = N(pad_band)(least, m.count, N(splat)(HIGHEST));
    }
    for (; x < end; x += sizeof(V)) {
      least = N(combine_bands)(N(minimum), least, N(load_flipped)(x, m.a_stride, flip));
    }
    N(store)((T *)results + row, (V)((BITS)N(fold_band)(N(minimum), least) ^ flip));
  }
}

KERNEL void N(band_min_rows)(void *results, const terms *matrix) {
  N(extreme_bands)(results, matrix, false);
}

KERNEL void N(band_max_rows)(void *results, const terms *matrix) {
  N(extreme_bands)(results, matrix, true);
}

/* The ranks below are small enough to compare as 32-bit lanes, which every ISA does in one step. */
static inline V N(higher_rank)(V a, V b) { return (V)pmax_i32((vi32)a, (vi32)b); }

/* `rank` in the lanes that hold what their row wants, else 0. */
INLINE N(band) N(rank_matches)(N(band) x, const N(band) * wanted, MASK rank) {
  UNROLLED for (size_t row = 0; row < LANES; row++) {
    x.row[row] = (V)((x.row[row] == wanted->row[row]) & rank);
  }
  return x;
}

/* A term's rank is its distance from the row's end, so what lies past the end has none. */
KERNEL void N(band_find_rows)(void *results, const terms *matrix) {
  const terms m = *matrix;
  const size_t last = MAX(m.count, LANES) - LANES;
  const MASK length = (MASK)((BITS){0} + (UNSIGNED)m.count);
  const MASK first_ranks = length - __builtin_convertvector(N(lane_numbers)(), MASK);
  const MASK to_end = (MASK)((BITS)first_ranks - (UNSIGNED)last);
  const MASK last_ranks = MAY_PAD ? to_end & (to_end > 0) : to_end;
  for (size_t row = 0; row < m.rows; row += LANES) {
    T *const found = (T *)results + row;
    N(band) wanted;
    UNROLLED for (size_t at = 0; at < LANES; at++) { wanted.row[at] = N(splat)(found[at]); }
    const char *x = m.a + (ptrdiff_t)row * m.a_stride;
    const char *const end = x + last * SIZE;
    N(band) best = N(rank_matches)(N(load_band)(end, m.a_stride), &wanted, last_ranks);
    for (MASK rank = first_ranks; x < end; x += sizeof(V), rank -= (int)LANES) {
      best = N(combine_bands)(N(higher_rank), best,
                              N(rank_matches)(N(load_band)(x, m.a_stride), &wanted, rank));
    }
    const MASK ranks = (MASK)N(fold_band)(N(higher_rank), best);
    N(store)(found, (V)(length - ranks));
    if (IS_FLOAT && N(any)(ranks == 0)) {
      *(bool *)m.others = true;
    }
  }
}
#endif

#endif
