#include "algorithms/sort/quantile.h"

INLINE double number_of(int64_t key, lw_dtype dtype) {
  if (dtype == LW_F32) {
    const int32_t bits = (int32_t)(key ^ ((key >> 63) & INT32_MAX));
    float single;
    memcpy(&single, &bits, sizeof single);
    return single;
  }
  if (dtype == LW_F64) {
    const int64_t bits = key ^ ((key >> 63) & INT64_MAX);
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
  }
  return dtype == LW_U64 ? (double)(uint64_t)(key ^ INT64_MIN)
                         : (double)(dtype == LW_U32 ? key - INT32_MIN : key);
}

/* NumPy's formula works from the nearer end. Where the gap isn't finite, weighing the ends gives an
 * infinite one, or what lies between two huge ones. */
INLINE double interpolate(double low, double high, double part) {
  const double gap = high - low;
  if (!__builtin_isfinite(gap)) {
    return low * (1 - part) + high * part;
  }
  return part < 0.5 ? low + gap * part : high - gap * (1 - part);
}

INLINE double result_of(int64_t low, int64_t high, double part, lw_dtype dtype) {
  const double number = number_of(low, dtype);
  return high == low ? number : interpolate(number, number_of(high, dtype), part);
}

/* A fraction of the way from rank 0 to `last` is `part` of the way from `rank` to the next. */
typedef struct position {
  int64_t rank;
  double part;
} position;

INLINE position position_of(double fraction, int64_t last) {
  const double exact = (double)last * fraction;
  return (position){(int64_t)exact, exact - (double)(int64_t)exact};
}

/* In sorted rows without NaN, a fraction has the same ranks in each. */
static void find_in_every_row(const quantiles *q) {
  const key_rows m = q->tile->held;
  const size_t size = q->tile->sorter.size;
  const lw_dtype dtype = q->dtype;
  double *result = q->results;
  for (size_t at = 0; at < q->count; at++) {
    const position p = position_of(q->fractions[at], (int64_t)m.length - 1);
    const char *keys = m.keys + (size_t)p.rank * m.step * size;
    const size_t next = p.part > 0 ? m.step : 0;
    for (size_t row = 0; row < m.rows; row++, keys += m.row_step * size) {
      *result++ = result_of(key_at(keys, 0, size), key_at(keys, next, size), p.part, dtype);
    }
  }
}

static NOINLINE void find_in_row(const quantiles *q, size_t row) {
  const key_rows *m = &q->tile->held;
  const size_t size = q->tile->sorter.size;
  const char *const keys = m->keys + row * m->row_step * size;
  const int64_t length = q->tile->source.length[COLUMNS];
  const int64_t nan = q->tile->encoding.nan;
  int64_t last = length - 1; /* The rank of the highest number. */
  if (q->census) {
    lw__take_census(q->census, row);
    last -= nan ? (int64_t)lw__census_of_nan(q->census) : 0;
  }
  while (!q->census && last >= 0 && key_at(keys, (size_t)last * m->step, size) == nan) {
    last--;
  }
  for (size_t at = 0; at < q->count; at++) {
    double result = __builtin_nan("");
    if (last >= 0 && (q->skip_nan || last == length - 1)) {
      const position p = position_of(q->fractions[at], last);
      int64_t ends[2];
      for (int end = 0; end < 2; end++) {
        const int64_t rank = p.rank + (end && p.part > 0);
        ends[end] = q->census ? lw__key_of_rank(q->census, (uint64_t)rank)
                              : key_at(keys, (size_t)rank * m->step, size);
      }
      result = result_of(ends[0], ends[1], p.part, q->dtype);
    }
    q->results[at * m->rows + row] = result;
  }
}

NOINLINE void lw__find_quantiles(const quantiles *q) {
  const key_rows m = q->tile->held;
  const size_t size = q->tile->sorter.size;
  const int64_t nan = q->tile->encoding.nan;
  const bool is_sorted = !q->census && m.length;
  if (is_sorted) {
    lw__sort_rows(&q->tile->sorter, &m);
    find_in_every_row(q);
  }
  for (size_t row = 0; (nan || !is_sorted) && row < m.rows; row++) {
    if (!is_sorted || key_at(m.keys, row * m.row_step + (m.length - 1) * m.step, size) == nan) {
      find_in_row(q, row);
    }
  }
}
