/* Template: the weighted sums, for one float type. */

/* The last turn overlaps the one before. */
static void N(sum_runs)(char *to, const char *from, size_t bytes, const term_list *terms,
                        size_t count) {
  const size_t turn = RUN_VECTORS * sizeof(V);
  const size_t last = MAX(bytes, turn) - turn;
  const T *weights = terms->weights;
  const uintptr_t *offsets = terms->offsets;
  for (size_t at = 0;; at = MIN(at + turn, last)) {
    V sums[RUN_VECTORS] = {0};
    size_t term = 0;
    do {
      const V weight = N(splat)(weights[term]);
      const char *run = displaced(from + at, offsets[term]);
      UNROLLED for (size_t v = 0; v < RUN_VECTORS; v++) {
        sums[v] += weight * N(load)(run + v * sizeof(V));
      }
    } while (++term < count);
    UNROLLED for (size_t v = 0; v < RUN_VECTORS; v++) {
      N(store)(to + at + v * sizeof(V), sums[v]);
    }
    if (at == last) {
      return;
    }
  }
}

#define PIXEL N(pixel)
#define PIXEL_LANES (VECTOR_BYTES ? PIXEL_BYTES / SIZE : 1)
typedef T PIXEL __attribute__((vector_size(PIXEL_LANES * SIZE), aligned(1), may_alias));

INLINE PIXEL N(load_pixel)(const char *from, bool is_bytes) {
#if VECTOR_BYTES && SIZE == 4
  if (is_bytes) {
    return load_four_bytes(from);
  }
#endif
  (void)is_bytes;
  return *(const PIXEL *)from;
}

/* One vector of channels, in two rows that share the loads of each term. The rows may be one. */
INLINE void N(sum_pixels)(char *const to[2], const char *const from[2], record_rows r,
                          term_list terms, bool is_bytes) {
  const T *weights = terms.weights;
  size_t term = 0;
  for (size_t output = 0, at = 0; output < terms.outputs; output++, at += r.to_step) {
    PIXEL sums[2] = {0};
    if (r.continues) {
      UNROLLED for (int row = 0; row < 2; row++) { sums[row] = *(PIXEL *)to[row]; }
    }
    for (const size_t end = terms.ends[output]; term < end; term++) {
      UNROLLED for (int row = 0; row < 2; row++) {
        sums[row] += weights[term] * N(load_pixel)(from[row] + terms.offsets[term], is_bytes);
      }
    }
    UNROLLED for (int row = 0; row < 2; row++) { *(PIXEL *)(to[row] + at) = sums[row]; }
  }
}

/* A vector that a record's last channels don't fill spills onto the next record's first ones. So
 * the channels go from last to first, and the records from first to last. */
INLINE void N(sum_records_of)(record_rows r, term_list terms, bool is_bytes) {
  for (size_t row = 0; row < r.rows; row += 2) {
    const bool is_pair = row + 1 < r.rows;
    for (size_t channel = round_up(r.channels, PIXEL_LANES); channel;) {
      channel -= PIXEL_LANES;
      char *to = r.to + row * r.to_pitch + channel * SIZE;
      const char *from = r.from + (ptrdiff_t)row * r.from_pitch + channel * (is_bytes ? 1 : SIZE);
      N(sum_pixels)((char *[]){to, is_pair ? to + r.to_pitch : to},
                    (const char *[]){from, is_pair ? from + r.from_pitch : from}, r, terms,
                    is_bytes);
    }
  }
}

static void N(sum_records)(const record_rows *rows, const term_list *terms) {
  N(sum_records_of)(*rows, *terms, false);
}
