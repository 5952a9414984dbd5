/* Template: the variance of whole slices of floats. It has the bits of the passes that
 * graph/lower_safe.c makes, for the draft, the guard and the repair alike. */

/* Short slices go a band at a time, with one of these for each term and a lane for each slice. */
typedef T N(across) __attribute__((vector_size(BAND_SLICES * SIZE), aligned(1), may_alias));

/* Of the deviations from a mean. */
typedef struct N(sums) {
  N(across) drift, squares;
} N(sums);

INLINE N(sums) N(add_sums)(N(sums) a, N(sums) b) {
  return (N(sums)){a.drift + b.drift, a.squares + b.squares};
}

typedef struct N(short_band) {
  band_walk walk;
  N(across) * gathered;
  N(across) mean;
} N(short_band);

/* Folds by halves the terms that equal `first` modulo 2^`shift`, of which there are at least two.
 * Until the mean is known, it gathers them, and only their sum counts. */
INLINE N(sums)
    N(sums_of_group)(const N(short_band) * band, bool has_mean, size_t first, size_t shift) {
  const band_walk *walk = &band->walk;
  const size_t last = (walk->count - 1 - first) >> shift;
  const char *term = walk->slice + (ptrdiff_t)first * walk->term_stride;
  N(across) *const gathered = band->gathered + first * GROUP_TERMS;
  N(sums) pairs[GROUP_TERMS / 2] = {0};
  UNROLLED for (size_t at = 0; at < GROUP_TERMS; at++) {
    if (at >= 2 && at > last) {
      break;
    }
    N(across) x = {0};
    if (has_mean) {
      x = gathered[at] - band->mean;
    } else {
      term += at ? walk->term_stride * (1 << shift) : 0;
      UNROLLED for (size_t lane = 0; lane < BAND_SLICES; lane++) {
        x[lane] = *(const T *)(term + walk->offsets[lane]);
      }
      gathered[at] = x;
    }
    N(sums) *const pair = &pairs[at % (GROUP_TERMS / 2)];
    const N(sums) own = {x, has_mean ? x * x : (N(across)){0}};
    *pair = at < GROUP_TERMS / 2 ? own : N(add_sums)(*pair, own);
  }
  return N(add_sums)(N(add_sums)(pairs[0], pairs[2]), N(add_sums)(pairs[1], pairs[3]));
}

/* There are one, two or four groups, which fold by halves too. */
INLINE N(sums) N(sums_of_band)(const N(short_band) * band, bool has_mean, size_t shift) {
  N(sums) even = {0};
  N(sums) odd = {0};
  for (size_t first = 0;;) {
    const N(sums) group = N(sums_of_group)(band, has_mean, first, shift);
    if (!shift) {
      return group;
    }
    const N(sums) next = N(add_sums)(even, group);
    even = odd;
    odd = next;
    if (++first >> shift) {
      return N(add_sums)(even, odd);
    }
  }
}

static NOINLINE void N(sum_short_slices)(T *squares, const terms *m) {
  const whole_slices *w = m->others;
  T *const drifts = w->sums;
  const size_t shift = (m->count > GROUP_TERMS) + (m->count > 2 * GROUP_TERMS);
  const N(across) count = (N(across)){0} + (T)m->count;
  N(short_band) band = {.gathered = w->scratch};
  start_bands(&band.walk, m);
  do {
    band.mean = N(sums_of_band)(&band, false, shift).drift / count;
    const N(sums) found = N(sums_of_band)(&band, true, shift);
    *(N(across) *)(drifts + band.walk.row) = found.drift;
    *(N(across) *)(squares + band.walk.row) = found.squares;
  } while (next_band(&band.walk));
}

/* Takes the terms times `scale`, and keeps each mean from `low` to `high`. */
static NOINLINE void N(sum_long_slices)(T *squares, const terms *matrix, T scale, T low, T high) {
  const whole_slices w = *(const whole_slices *)matrix->others;
  const size_t count = matrix->count;
  /* Zeros up to a round of the lanes spare the row kernels their tails. */
  const size_t padded = round_up(count, SUM_LANES);
  const terms copies = {.a = w.scratch,
                        .a_stride = (ptrdiff_t)(padded * SIZE),
                        .rows = matrix->rows,
                        .count = padded};
  terms m = *matrix;
  if (scale != 1 || w.term_stride != SIZE) {
    for (size_t row = 0; row < m.rows; row++) {
      T *const copy = (T *)w.scratch + row * padded;
      const char *const slice = m.a + (ptrdiff_t)row * m.a_stride;
      for (size_t at = 0; at < count; at++) {
        copy[at] = *(const T *)(slice + (ptrdiff_t)at * w.term_stride) * scale;
      }
    }
    m.a = copies.a;
    m.a_stride = copies.a_stride;
  }
  w.sum(squares, &m);
  for (size_t row = 0; row < m.rows; row++) {
    const T *const x = (const T *)(m.a + (ptrdiff_t)row * m.a_stride);
    T *const deviations = (T *)w.scratch + row * padded;
    const V quotient = N(splat)(squares[row] / (T)count);
    const V mean = N(pmin)(N(pmax)(quotient, N(splat)(low)), N(splat)(high));
    size_t at = 0;
    for (; at < (count & -(4 * LANES)); at += 4 * LANES) {
      UNROLLED for (size_t lane = 0; lane < 4 * LANES; lane += LANES) {
        N(store)(deviations + at + lane, N(load)(x + at + lane) - mean);
      }
    }
    for (; at < padded; at++) {
      deviations[at] = at < count ? x[at] - mean[0] : 0;
    }
  }
  w.sum(w.sums, &copies);
  w.dot(squares, &copies);
}

/* Turns the sums into variances. Where the guard marks a draft, it leaves the guard's margin, which
 * is negative or not finite. Returns whether it left any. */
static NOINLINE bool N(finish_slices)(T *squares, const terms *m, bool is_draft) {
  const whole_slices w = *(const whole_slices *)m->others;
  const V count = N(splat)((T)m->count);
  const V freedom = count - (T)w.ddof;
  const size_t rows = m->rows;
  /* Spare lanes must not be marked, or be slow subnormals. */
  N(store)(squares + rows, (V){0});
  N(store)((T *)w.sums + rows, (V){0});
  const MASK guards = (MASK){0} - is_draft;
  MASK found = {0};
  for (size_t row = 0; row < rows; row += LANES) {
    const V drift = N(load)((T *)w.sums + row);
    const V all = N(load)(squares + row);
    /* Mostly the excess is too small to change the squares, which saves a division. */
    if (!N(any)(all - drift * drift - all != 0)) {
      N(store)(squares + row, all / freedom);
      continue;
    }
    const V excess = drift * (drift / count);
    const V margin = all - excess * 4;
    const MASK marked = N(is_outside)(margin, (V){0}) & guards;
    N(store)(squares + row, N(select)(marked, margin, N(pmax)(all - excess, (V){0}) / freedom));
    found |= marked;
  }
  return N(any)(found);
}

INLINE T N(repair_slice)(const terms *m, T margin) {
  const whole_slices *w = m->others;
  T low = HIGHEST;
  T high = LOWEST;
  for (size_t at = 0; at < m->count; at++) {
    const T term = *(const T *)(m->a + (ptrdiff_t)at * w->term_stride);
    if (term - term != 0) {
      return term - term;
    }
    low = MIN(low, term);
    high = MAX(high, term);
  }
  if (low == high) {
    return 0;
  }
  const T scale = margin - margin == 0 ? 1 : (T)N(SHRINK);
  T careful[1 + LANES];
  N(sum_long_slices)(careful, m, scale, low * scale, high * scale);
  N(finish_slices)(careful, m, false);
  return careful[0] / scale / scale;
}

KERNEL void N(variance_rows)(void *results, const terms *matrix) {
  T *const variances = results;
  if (matrix->count <= FOLD_ROWS) {
    N(sum_short_slices)(variances, matrix);
  } else {
    N(sum_long_slices)(variances, matrix, 1, LOWEST, HIGHEST);
  }
  if (!N(finish_slices)(variances, matrix, true)) {
    return;
  }
  terms one = *matrix;
  one.rows = 1;
  for (size_t row = 0; row < matrix->rows; row++, one.a += one.a_stride) {
    if (!(variances[row] >= 0 && variances[row] < HIGHEST)) {
      variances[row] = N(repair_slice)(&one, variances[row]);
    }
  }
}
