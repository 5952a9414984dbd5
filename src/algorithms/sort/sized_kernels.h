/* Template: the kernels for keys of one size. */

static void N(recode)(char *keys, size_t bytes, const recoding *how) {
  const V before = N(splat)((T)how->before);
  const V magnitude = N(splat)((T)how->magnitude);
  const V after = N(splat)((T)how->after);
  const V tested = N(splat)((T)how->tested);
  const V limit = N(splat)((T)how->limit);
  const V nan = N(splat)((T)how->nan);
  for (const char *const end = keys + bytes; keys < end; keys += sizeof(V)) {
    const V x = N(load)(keys);
    const V y = x ^ before;
    /* A plain test of the sign becomes a shift, which few ISAs have for 64 bits. */
    const V inverted = (V)((y | magnitude) < magnitude) & magnitude;
    N(store)(keys, N(select)((x & tested) > limit, nan, y ^ inverted ^ after));
  }
}

/* Leaves the lower of each lane's two keys in `low`. Few ISAs have a minimum of 64 bits. */
INLINE void N(order)(V *low, V *high) {
  const V a = *low;
  const V b = *high;
  if (SIZE == 4) {
    *low = N(pmin)(a, b);
    *high = N(pmax)(a, b);
  } else {
    const V change = (a ^ b) & (V)(a > b);
    *low = a ^ change;
    *high = b ^ change;
  }
}

/* Orders each key before `end` with the one that is `distance` bytes on. */
INLINE void N(order_runs)(char *keys, const char *end, size_t distance) {
  enum { TURN = VECTOR_BYTES ? MAX_VECTOR_BYTES : SIZE };
  do {
    UNROLLED for (size_t at = 0; at < TURN; at += sizeof(V)) {
      V low = N(load)(keys + at);
      V high = N(load)(keys + distance + at);
      N(order)(&low, &high);
      N(store)(keys + at, low);
      N(store)(keys + distance + at, high);
    }
    keys += TURN;
  } while (keys < end);
}

/* Batcher's merge exchange, which needs no padding. Once a `run` is done, every two rows that are
 * that far apart are in order. All lengths are in bytes. */
static void N(sort_columns)(char *keys, size_t rows, size_t row_bytes) {
  const size_t bytes = rows * row_bytes;
  const size_t longest = (row_bytes << width_of(rows - 1)) / 2;
  for (size_t run = longest; run >= row_bytes; run /= 2) {
    for (size_t first = 0, distance = run, reach = longest; distance;
         first = run, distance = reach - run, reach /= 2) {
      for (size_t at = first; at + distance < bytes; at += 2 * run) {
        N(order_runs)(keys + at, keys + MIN(at + run, bytes - distance), distance);
      }
    }
  }
}
