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

NOINLINE void lw__find_quantiles(const quantiles *wanted) {
  const quantiles q = *wanted;
  const key_rows m = q.tile->held;
  const size_t size = q.tile->sorter.size;
  const int64_t length = q.tile->source.length[COLUMNS];
  const int64_t nan = q.tile->encoding.nan;
  for (size_t row = 0; row < m.rows; row++) {
    const char *const keys = m.keys + row * m.row_step * size;
    int64_t last = length - 1; /* The rank of the highest number. */
    if (q.census) {
      lw__take_census(q.census, row);
      last -= nan ? (int64_t)lw__census_of_nan(q.census) : 0;
    } else {
      while (nan && last >= 0 && key_at(keys, (size_t)last * m.step, size) == nan) {
        last--;
      }
    }
    for (size_t at = 0; at < q.count; at++) {
      double result = __builtin_nan("");
      if (last >= 0 && (q.skip_nan || last == length - 1)) {
        const double position = (double)last * q.fractions[at];
        const int64_t rank = (int64_t)position;
        const double part = position - (double)rank;
        const int64_t low = q.census ? lw__key_of_rank(q.census, (uint64_t)rank)
                                     : key_at(keys, (size_t)rank * m.step, size);
        result = number_of(low, q.dtype);
        if (part > 0) {
          const int64_t high = q.census ? lw__key_of_rank(q.census, (uint64_t)rank + 1)
                                        : key_at(keys, ((size_t)rank + 1) * m.step, size);
          result = high == low ? result : interpolate(result, number_of(high, q.dtype), part);
        }
      }
      q.results[at * m.rows + row] = result;
    }
  }
}
