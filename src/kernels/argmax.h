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

/* Finds the best block at the speed of `extreme`, then searches that block alone. */
INLINE UNSIGNED N(best_of_row)(row_kernel *extreme, bool largest, bool skips_nan, const T *x,
                               size_t count) {
  enum { BLOCK = 256 * LANES, MANY_BLOCKS = 16 };
  /* Each block stalls the reading once, and only one is searched. */
  const size_t length = IS_NATIVE && count > MANY_BLOCKS * BLOCK ? 4 * BLOCK : BLOCK;
  T best = *x;
  size_t best_block = 0;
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
  return (UNSIGNED)(best_block + N(find)(x + best_block, count - best_block, best));
}

INLINE void N(best_of_strip)(bool largest, bool skips_nan, size_t width,
                             const column_totals *totals, const terms *matrix, size_t offset) {
  const char *row = matrix->a + offset;
  const bool fresh = totals->fresh;
  BITS index = (BITS){0} + (UNSIGNED)totals->first_index;
  V best[2];
  V where[2];
  UNROLLED for (size_t at = 0; at < width; at++) {
    best[at] = N(load)((fresh ? row : totals->values + offset) + at * sizeof(V));
    where[at] = fresh ? (V)index : N(load)(totals->indices + offset + at * sizeof(V));
  }
  for (size_t line = 0; line < matrix->rows; line++, index += 1) {
    UNROLLED for (size_t at = 0; at < width; at++) {
      const V x = N(load)(row + (ptrdiff_t)line * matrix->a_stride + at * sizeof(V));
      const MASK better = N(beats)(largest, skips_nan, x, best[at]);
      best[at] = N(select)(better, x, best[at]);
      where[at] = N(select)(better, (V)index, where[at]);
    }
  }
  UNROLLED for (size_t at = 0; at < width; at++) {
    N(store)(totals->values + offset + at * sizeof(V), best[at]);
    N(store)(totals->indices + offset + at * sizeof(V), where[at]);
  }
}

INLINE void N(best_of_columns)(bool largest, bool skips_nan, column_totals totals, terms matrix) {
  size_t at = 0;
  for (; at + 2 * LANES <= matrix.count; at += 2 * LANES) {
    N(best_of_strip)(largest, skips_nan, 2, &totals, &matrix, at * SIZE);
  }
  for (; at < matrix.count; at += LANES) {
    N(best_of_strip)(largest, skips_nan, 1, &totals, &matrix, at * SIZE);
  }
}

#define ARG_KERNELS(extreme, largest, skips_nan)                                                   \
  ROW_KERNEL(arg##extreme, UNSIGNED,                                                               \
             N(best_of_row)(N(extreme##_rows), largest, skips_nan, a, count))                      \
  KERNEL void N(arg##extreme##_columns)(const column_totals *totals, const terms *matrix) {        \
    N(best_of_columns)(largest, skips_nan, *totals, *matrix);                                      \
  }

ARG_KERNELS(min, false, false)
ARG_KERNELS(max, true, false)
#if IS_FLOAT
ARG_KERNELS(min_number, false, true)
ARG_KERNELS(max_number, true, true)
#endif

#endif
