/* Template: argmin and argmax. An index is as wide as a term, so the engine widens terms to suit.
 */
#if SIZE >= 4 && (IS_FLOAT || IS_SIGNED)

/* Where `x` takes over from an earlier `best`. The first NaN beats all, or none if NaNs are
 * skipped. */
INLINE MASK N(beats)(bool largest, bool skips_nan, V x, V best) {
  const MASK holds = largest ? x <= best : x >= best;
  return ~holds & ~N(is_nan)(skips_nan ? x : best);
}

/* The first term that equals `wanted` or, like it, is NaN. There is one. */
static __attribute__((noinline, unused)) size_t N(find)(const T *x, size_t count, T wanted) {
  const bool wants_nan = N(is_nan)(N(splat)(wanted))[0];
  size_t at = 0;
  for (; at + 2 * LANES <= count; at += 2 * LANES) {
    const V low = N(load)(x + at);
    const V high = N(load)(x + at + LANES);
    if (N(any)(wants_nan ? N(is_nan)(low) | N(is_nan)(high) : (low == wanted) | (high == wanted))) {
      break;
    }
  }
  while (wants_nan ? !N(is_nan)(N(splat)(x[at]))[0] : x[at] != wanted) {
    at++;
  }
  return at;
}

/* Finds the best block at the speed of `extreme`, then searches that block alone. The `rival` is
 * the row's first term, or else a term before the row. */
static NOINLINE UNSIGNED N(best_of_row)(row_kernel *extreme, bool largest, bool skips_nan,
                                        const T *x, const T *rival, size_t count) {
  enum { BLOCK = 256 * LANES, MANY_BLOCKS = 16 };
  /* Each block stalls the reading once, and only one is searched. */
  const size_t length = IS_NATIVE && count > MANY_BLOCKS * BLOCK ? 4 * BLOCK : BLOCK;
  T best = *rival;
  size_t best_block = rival == x ? 0 : count;
  for (size_t block = 0; block < count; block += length) {
    T found;
    extreme(
        &found,
        &(terms){.a = (const char *)(x + block), .rows = 1, .count = MIN(length, count - block)});
    if (N(beats)(largest, skips_nan, N(splat)(found), N(splat)(best))[0]) {
      best = found;
      best_block = block;
    }
  }
  const size_t rest = count - best_block;
  return (UNSIGNED)(best_block + (rest ? N(find)(x + best_block, rest, best) : 0));
}

/* Flipping these bits reverses the order, so that one loop serves the minimum and the maximum. */
INLINE BITS N(reversing_bits)(bool reverses) {
  const UNSIGNED bits = IS_FLOAT ? (UNSIGNED)1 << (WIDTH - 1) : (UNSIGNED)-1;
  return (BITS){0} + (reverses ? bits : 0);
}

INLINE BITS N(index_step)(void) {
#if SIZE == 4
  return LITERAL(u32, 1);
#else
  return LITERAL(u64, 1);
#endif
}

/* The greatest term so far in each lane, and the bits of its index. */
typedef struct N(leader) {
  V best, where;
} N(leader);

/* A NaN neither takes the lead nor loses it. */
INLINE N(leader) N(challenge)(N(leader) leader, V x, BITS index) {
  return (N(leader)){N(pmax)(leader.best, x), N(select)(leader.best < x, (V)index, leader.where)};
}

/* Takes `width` vectors of columns, from the byte at `offset`. Unless it `minds_nan`, it may
 * instead find that it must, and then changes nothing and returns false. */
INLINE bool N(best_of_strip)(bool minds_nan, bool skips_nan, size_t width, BITS flip,
                             const column_totals *totals, const terms *matrix, size_t offset) {
  const char *row = matrix->a + offset;
  char *const values = totals->values + offset;
  char *const indices = totals->indices + offset;
  BITS index = (BITS){0} + (UNSIGNED)totals->first_index;
  N(leader) leaders[2];
  V first_sum = {0}; /* A sum shows any NaN. */
  V sum = {0};
  UNROLLED for (size_t at = 0; at < width; at++) {
    leaders[at].best = (V)((BITS)N(load)((totals->fresh ? row : values) + at * sizeof(V)) ^ flip);
    leaders[at].where = totals->fresh ? (V)index : N(load)(indices + at * sizeof(V));
    first_sum += leaders[at].best;
  }
  for (size_t left = matrix->rows;; row += matrix->a_stride, index += N(index_step)()) {
    V x[2];
    UNROLLED for (size_t at = 0; at < width; at++) {
      x[at] = (V)((BITS)N(load)(row + at * sizeof(V)) ^ flip);
      const N(leader) old = leaders[at];
      const MASK better = N(beats)(true, skips_nan, x[at], old.best);
      leaders[at] = minds_nan ? (N(leader)){N(select)(better, x[at], old.best),
                                            N(select)(better, (V)index, old.where)}
                              : N(challenge)(old, x[at], index);
    }
    sum += width > 1 ? x[0] + x[1] : x[0];
    if (!--left) {
      break;
    }
  }
  if (IS_FLOAT && !minds_nan && N(any)(N(is_nan)(skips_nan ? first_sum : sum))) {
    return false;
  }
  UNROLLED for (size_t at = 0; at < width; at++) {
    N(store)(values + at * sizeof(V), (V)((BITS)leaders[at].best ^ flip));
    N(store)(indices + at * sizeof(V), leaders[at].where);
  }
  return true;
}

KERNEL NOINLINE void N(best_of_columns)(const column_totals *totals, const terms *matrix,
                                        bool largest, bool skips_nan) {
  const column_totals t = *totals;
  const terms m = *matrix;
  const BITS flip = N(reversing_bits)(!largest);
  for (size_t at = 0; at < m.count; at += LANES) {
    if (LANES > 1 && at + LANES < m.count &&
        N(best_of_strip)(false, skips_nan, 2, flip, &t, &m, at * SIZE)) {
      at += LANES;
    } else if (LANES == 1 || !N(best_of_strip)(false, skips_nan, 1, flip, &t, &m, at * SIZE)) {
      N(best_of_strip)(true, skips_nan, 1, flip, &t, &m, at * SIZE);
    }
  }
}

/* One term from each row of a band. */
INLINE V N(load_across)(const char *x, ptrdiff_t stride, BITS flip) {
  V term = {0};
  UNROLLED for (ptrdiff_t row = 0; row < (ptrdiff_t)LANES; row++) {
    term[row] = *(const T *)(x + row * stride);
  }
  return (V)((BITS)term ^ flip);
}

KERNEL NOINLINE void N(best_of_bands)(void *results, const terms *matrix, bool largest) {
  const terms m = *matrix;
  const BITS flip = N(reversing_bits)(!largest);
  const BITS step = N(index_step)();
  for (size_t row = 0; row < m.rows; row += LANES) {
    const char *x = m.a + (ptrdiff_t)row * m.a_stride;
    const char *const last = x + (m.count - 1) * SIZE;
    BITS index = {0};
    N(leader) leader = {N(load_across)(x, m.a_stride, flip), (V)index};
    V sum = leader.best;
    do {
      x += SIZE;
      index += step;
      const V term = N(load_across)(x, m.a_stride, flip);
      leader = N(challenge)(leader, term, index);
      sum += term;
    } while (x < last);
    if (IS_FLOAT && N(any)(N(is_nan)(sum))) {
      leader.where = N(select)(N(is_nan)(sum), (V)(index + step), leader.where);
      *(bool *)m.others = true;
    }
    N(store)((T *)results + row, leader.where);
  }
}

KERNEL void N(band_argmin_rows)(void *results, const terms *matrix) {
  N(best_of_bands)(results, matrix, false);
}

KERNEL void N(band_argmax_rows)(void *results, const terms *matrix) {
  N(best_of_bands)(results, matrix, true);
}

#define ARG_KERNELS(extreme, largest, skips_nan)                                                   \
  ROW_KERNEL(arg##extreme, UNSIGNED,                                                               \
             N(best_of_row)(N(extreme##_rows), largest, skips_nan, a, b, count))                   \
  KERNEL void N(arg##extreme##_columns)(const column_totals *totals, const terms *matrix) {        \
    N(best_of_columns)(totals, matrix, largest, skips_nan);                                        \
  }

ARG_KERNELS(min, false, false)
ARG_KERNELS(max, true, false)
#if IS_FLOAT
ARG_KERNELS(min_number, false, true)
ARG_KERNELS(max_number, true, true)
#endif

#endif
