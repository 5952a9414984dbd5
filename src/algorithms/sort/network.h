/* A bitonic network on a power of two of vectors. Key i of the result is in lane i / count of
 * vector i % count, so all but a few stages compare whole vectors and move no lane. */
#ifndef LW_SORT_NETWORK_H
#define LW_SORT_NETWORK_H

enum { FEWEST_VECTORS = 8, HALF = FEWEST_VECTORS / 2 };

INLINE void order_at_distance(vi32 x[FEWEST_VECTORS], size_t distance) {
  UNROLLED for (size_t at = 0; at < FEWEST_VECTORS; at++) {
    if (!(at & distance)) {
      order_i32(&x[at], &x[at + distance]);
    }
  }
}

INLINE void sort_four(vi32 x[HALF]) {
  order_i32(&x[0], &x[1]);
  order_i32(&x[2], &x[3]);
  order_i32(&x[0], &x[2]);
  order_i32(&x[1], &x[3]);
  order_i32(&x[1], &x[2]);
}

typedef enum pass_kind {
  UNSORTED, /* Nothing is known of the vectors, and the step is 1. */
  MIRRORED, /* Each half of a span is sorted. */
  BITONIC,  /* Each span is bitonic. */
} pass_kind;

/* Three stages at once, in spans of eight steps. A mirrored pass meets the upper half from its far
 * end, and leaves eight bitonic parts in order, as a plain one does. */
static NOINLINE void merge_by_eights(vi32 *vectors, const vi32 *end, size_t step, pass_kind kind) {
  for (vi32 *span = vectors; span < end; span += FEWEST_VECTORS * step) {
    for (size_t offset = 0; offset < step; offset++) {
      vi32 *const lower = span + offset;
      vi32 *const upper = span + HALF * step + (kind == BITONIC ? offset : step - 1 - offset);
      vi32 x[FEWEST_VECTORS];
      UNROLLED for (size_t at = 0; at < HALF; at++) {
        x[at] = lower[at * step];
        x[HALF + at] = upper[at * step];
      }
      if (kind == BITONIC) {
        order_at_distance(x, 4);
      } else {
        if (kind == UNSORTED) {
          sort_four(x);
          sort_four(x + HALF);
        }
        UNROLLED for (size_t at = 0; at < HALF; at++) {
          order_i32(&x[at], &x[FEWEST_VECTORS - 1 - at]);
        }
      }
      order_at_distance(x, 2);
      order_at_distance(x, 1);
      UNROLLED for (size_t at = 0; at < HALF; at++) {
        lower[at * step] = x[at];
        upper[at * step] = x[HALF + at];
      }
    }
  }
}

/* Sorts each lane of each span. The last pass may repeat a stage, which changes nothing. */
static NOINLINE void merge_spans(vi32 *vectors, const vi32 *end, size_t span, pass_kind kind) {
  for (; span > 1; span /= FEWEST_VECTORS, kind = BITONIC) {
    merge_by_eights(vectors, end, MAX(span / FEWEST_VECTORS, 1), kind);
  }
}

INLINE mask_i32 lanes_with(size_t bit) {
  static const i32 numbers[] = {EIGHT_FROM(0), EIGHT_FROM(8)};
  return (load_i32(numbers) & (i32)bit) != 0;
}

/* Orders lane i of `a` with lane i ^ distance of `b`. The lower goes to the lane without `bit`. */
INLINE void order_lanes(vi32 *a, vi32 *b, size_t distance, size_t bit) {
  vi32 low = *a;
  vi32 high = exchange_i32(*b, distance);
  order_i32(&low, &high);
  *b = exchange_i32(select_i32(lanes_with(bit), low, high), distance);
  *a = select_i32(lanes_with(bit), high, low);
}

/* Merges the sorted halves of each group of `lanes` lanes. */
INLINE void merge_lanes(vi32 *vectors, size_t count, size_t lanes) {
  for (vi32 *front = vectors, *back = vectors + count - 1; front < back; front++, back--) {
    vi32 a = *front;
    vi32 b = *back;
    order_lanes(&a, &b, lanes - 1, lanes / 2);
    UNROLLED for (size_t distance = KEY_LANES / 4; distance; distance /= 2) {
      if (distance <= lanes / 4) {
        order_lanes(&a, &a, distance, distance);
        order_lanes(&b, &b, distance, distance);
      }
    }
    *front = a;
    *back = b;
  }
  merge_spans(vectors, vectors + count, count, BITONIC);
}

/* Zipping each of the first half of the vectors with its partner in the second half, log2(lanes)
 * times over, transposes them. The keys after the last whole vector go one by one. */
INLINE void unload(char *to, size_t count, const vi32 *vectors, size_t height) {
  for (size_t first = 0; first < height; first += KEY_LANES) {
    vi32 x[KEY_LANES];
    UNROLLED for (size_t at = 0; at < KEY_LANES; at++) { x[at] = vectors[first + at]; }
    UNROLLED for (size_t round = 1; round < KEY_LANES; round *= 2) {
      vi32 zipped[KEY_LANES];
      UNROLLED for (size_t at = 0; at < KEY_LANES / 2; at++) {
        zipped[2 * at] = SHUFFLE(GROUP_LANES_4, x[at], x[at + KEY_LANES / 2], ZIP, 0);
        zipped[2 * at + 1] = SHUFFLE(GROUP_LANES_4, x[at], x[at + KEY_LANES / 2], ZIP, 1);
      }
      UNROLLED for (size_t at = 0; at < KEY_LANES; at++) { x[at] = zipped[at]; }
    }
    UNROLLED for (size_t lane = 0; lane < KEY_LANES; lane++) {
      const size_t at = lane * height + first;
      if (at + KEY_LANES <= count) {
        store_i32(to + at * sizeof(i32), x[lane]);
      }
    }
  }
  for (size_t at = count - count % KEY_LANES; at < count; at++) {
    set_key(to, at, key_at((const char *)&vectors[at % height], at / height, sizeof(i32)),
            sizeof(i32));
  }
}

static void sort_leaf(char *to, const char *from, size_t count, char *padded) {
  vi32 *const vectors = (vi32 *)padded;
  const size_t least = MAX((size_t)FEWEST_VECTORS, (size_t)KEY_LANES);
  const size_t height = MAX((size_t)1 << width_of((count - 1) / KEY_LANES), least);
  for (size_t at = count / KEY_LANES; at < height; at++) {
    vectors[at] = splat_i32(INT32_MAX);
  }
  copy_bytes(vectors, from, count * sizeof(i32));
  for (size_t span = FEWEST_VECTORS; span <= height; span *= 2) {
    merge_spans(vectors, vectors + height, span, span == FEWEST_VECTORS ? UNSORTED : MIRRORED);
  }
  UNROLLED for (size_t lanes = 2; lanes <= KEY_LANES; lanes *= 2) {
    merge_lanes(vectors, height, lanes);
  }
  unload(to, count, vectors, height);
}

#endif
