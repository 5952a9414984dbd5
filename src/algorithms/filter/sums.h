/* Template: the weighted sums, for one float type. */

/* The last turn overlaps the one before. */
static void N(sum_runs)(char *to, const char *from, size_t bytes, const term *first,
                        const term *end) {
  const size_t turn = RUN_VECTORS * sizeof(V);
  const size_t last = MAX(bytes, turn) - turn;
  for (size_t at = 0;; at = MIN(at + turn, last)) {
    V sums[RUN_VECTORS] = {0};
    const term *t = first;
    do {
      const V weight = N(splat)(t->weight.T);
      const char *run = displaced(from + at, t->offset);
      UNROLLED for (size_t v = 0; v < RUN_VECTORS; v++) {
        sums[v] += weight * N(load)(run + v * sizeof(V));
      }
    } while (++t < end);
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
    return load_pixel_bytes(from);
  }
#endif
  (void)is_bytes;
  return *(const PIXEL *)from;
}

/* One vector of channels, in `rows` rows. One loop serves all the sums, as most have few terms. */
INLINE void N(sum_pixels)(record_rows r, const term *t, const term *end, size_t rows,
                          bool is_bytes) {
  PIXEL sums[ROW_GROUP] = {0};
  if (r.continues) {
    UNROLLED for (size_t row = 0; row < rows; row++) {
      sums[row] = *(PIXEL *)(r.to + row * r.to_pitch);
    }
  }
  for (; t < end; t++) {
    const char *from = r.from + listed_offset(t);
    UNROLLED for (size_t row = 0; row < rows; row++) {
      sums[row] += t->weight.T * N(load_pixel)(from + (ptrdiff_t)row * r.from_pitch, is_bytes);
    }
    if (ends_sum(t)) {
      UNROLLED for (size_t row = 0; row < rows; row++) {
        *(PIXEL *)(r.to + row * r.to_pitch) = sums[row];
        sums[row] = (PIXEL){0};
      }
      r.to += r.to_step;
    }
  }
}

/* A vector that a record's last channels don't fill spills onto the next record's first ones. So
 * the channels go from last to first, and the records from first to last. */
INLINE void N(sum_records_of)(const record_rows *rows, const term *first, const term *end,
                              bool is_bytes) {
  for (size_t row = 0; row < rows->rows;) {
    const size_t left = VECTOR_BYTES ? rows->rows - row : 1;
    const size_t group = left >= ROW_GROUP ? ROW_GROUP : MIN(left, 2);
    for (size_t channel = round_up(rows->channels, PIXEL_LANES); channel;) {
      channel -= PIXEL_LANES;
      record_rows r = *rows;
      r.to += row * r.to_pitch + channel * SIZE;
      r.from += (ptrdiff_t)row * r.from_pitch + (ptrdiff_t)channel * (is_bytes ? 1 : SIZE);
      if (group == ROW_GROUP) {
        N(sum_pixels)(r, first, end, ROW_GROUP, is_bytes);
      } else if (group == 2) {
        N(sum_pixels)(r, first, end, 2, is_bytes);
      } else {
        N(sum_pixels)(r, first, end, 1, is_bytes);
      }
    }
    row += group;
  }
}

static void N(sum_records)(const record_rows *rows, const term *first, const term *end) {
  N(sum_records_of)(rows, first, end, false);
}
