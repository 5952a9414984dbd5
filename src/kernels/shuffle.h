/* Template: the shuffle kernels for elements of one size. */
#if !IS_SIGNED

/* Takes the first `planes.length` channels of each record. */
INLINE void N(split_as)(size_t width, char *to, const char *end, const char *from,
                        copy_axis planes) {
  do {
    GROUP x[MOST_INTERLEAVED];
    width == 2   ? N(load_records_2)(x, from)
    : width == 3 ? N(load_records_3)(x, from)
                 : N(load_records_4)(x, from);
    N(store_group)(to, 0, x[0]);
    UNROLLED for (size_t at = 1; at < width; at++) {
      if (at < planes.length) {
        N(store_group)(to + (ptrdiff_t)at * planes.to, 0, x[at]);
      }
    }
    from += width * sizeof(GROUP);
    to += sizeof(GROUP);
  } while (to < end);
}

static void N(split)(const copy_box *box) {
  const copy_box b = *box;
  EACH_STEP(b.layers, to, b.to, from, b.from) {
    const char *const end = to + b.columns.length * SIZE;
    if (b.columns.from == (ptrdiff_t)2 * SIZE && b.rows.length == 1) {
      /* A loop this short would feel the test of the channel count. */
      N(split_as)(2, to, end, from, (copy_axis){.length = 1});
    } else if (b.columns.from == (ptrdiff_t)2 * SIZE) {
      N(split_as)(2, to, end, from, b.rows);
    } else if (b.columns.from == (ptrdiff_t)3 * SIZE) {
      N(split_as)(3, to, end, from, b.rows);
    } else {
      N(split_as)(4, to, end, from, b.rows);
    }
  }
}

INLINE void N(join_as)(size_t width, char *to, const char *from, const char *end,
                       ptrdiff_t plane_bytes) {
  do {
    GROUP x[MOST_INTERLEAVED];
    UNROLLED for (size_t at = 0; at < width; at++) {
      x[at] = N(load_group)(from + (ptrdiff_t)at * plane_bytes, 0);
    }
    width == 2   ? N(store_records_2)(to, x)
    : width == 3 ? N(store_records_3)(to, x)
                 : N(store_records_4)(to, x);
    to += width * sizeof(GROUP);
    from += sizeof(GROUP);
  } while (from < end);
}

/* Three planes that are the same need no blends. */
INLINE void N(triple)(char *to, const char *from, const char *end) {
  do {
    const GROUP x = N(load_group)(from, 0);
    N(store_group)(to, 0, SHUFFLE_GROUP(x, x, THRICE, 0));
    N(store_group)(to, 1, SHUFFLE_GROUP(x, x, THRICE, 1));
    N(store_group)(to, 2, SHUFFLE_GROUP(x, x, THRICE, 2));
    to += 3 * sizeof(GROUP);
    from += sizeof(GROUP);
  } while (from < end);
}

static void N(join)(const copy_box *box) {
  const copy_box b = *box;
  EACH_STEP(b.layers, to, b.to, from, b.from) {
    const char *const end = from + b.rows.length * SIZE;
    if (b.columns.length == 2) {
      N(join_as)(2, to, from, end, b.columns.from);
    } else if (b.columns.length == 4) {
      N(join_as)(4, to, from, end, b.columns.from);
    } else if (b.columns.from) {
      N(join_as)(3, to, from, end, b.columns.from);
    } else {
      N(triple)(to, from, end);
    }
  }
}

static void N(reverse)(const copy_box *box) {
  const char *from = box->from + SIZE;
  char *to = box->to;
  for (const char *const end = to + box->columns.length * SIZE; to < end; to += sizeof(GROUP)) {
    from -= sizeof(GROUP);
    const GROUP x = N(load_group)(from, 0);
    N(store_group)(to, 0, SHUFFLE_GROUP(x, x, REVERSED, 0));
  }
}

static void N(spread)(const copy_box *box) {
  const size_t bytes = box->columns.length * SIZE;
  EACH_STEP(box->rows, to, box->to, from, box->from) {
    T element;
    memcpy(&element, from, SIZE);
    const GROUP x = element + (GROUP){0};
    size_t at = 0;
    do {
      N(store_group)(to + at, 0, x);
      at += sizeof x;
    } while (at < bytes);
  }
}

typedef T N(line) __attribute__((vector_size(SQUARE_BYTES), aligned(1), may_alias));

/* Each few loads share one step of the pointer, so that they don't wait for each other. */
static void N(gather)(const copy_box *box) {
  enum { FEW = SQUARE_LANES < 4 ? SQUARE_LANES : 4 };
  const ptrdiff_t step = box->columns.from;
  const char *from = box->from;
  N(line) *to = (N(line) *)box->to;
  for (const N(line) *const end = to + box->columns.length / SQUARE_LANES;; from += FEW * step) {
    N(line) x = {0};
    UNROLLED for (ptrdiff_t lane = 0; lane < SQUARE_LANES; lane++) {
      T element;
      from += lane && lane % FEW == 0 ? FEW * step : 0;
      memcpy(&element, from + lane % FEW * step, SIZE);
      x[lane] = element;
    }
    *to++ = x;
    if (to == end) {
      return;
    }
  }
}

/* Zipping each of the first half of the lines with its partner in the second half, log2(lines)
 * times over, transposes them. */
INLINE void N(transpose_step)(char *to, const char *from, ptrdiff_t to_line, ptrdiff_t from_line) {
  N(line) lines[SQUARE_LANES];
  UNROLLED for (size_t at = 0; at < SQUARE_LANES; at++) {
    lines[at] = *(const N(line) *)(from + (ptrdiff_t)at * from_line);
  }
  UNROLLED for (size_t round = 1; round < SQUARE_LANES; round *= 2) {
    N(line) zipped[SQUARE_LANES];
    UNROLLED for (size_t at = 0; at < SQUARE_LANES / 2; at++) {
      zipped[2 * at] = SHUFFLE(SQUARE_LANES, lines[at], lines[at + SQUARE_LANES / 2], ZIP, 0);
      zipped[2 * at + 1] = SHUFFLE(SQUARE_LANES, lines[at], lines[at + SQUARE_LANES / 2], ZIP, 1);
    }
    UNROLLED for (size_t at = 0; at < SQUARE_LANES; at++) { lines[at] = zipped[at]; }
  }
  UNROLLED for (size_t at = 0; at < SQUARE_LANES; at++) {
    *(N(line) *)(to + (ptrdiff_t)at * to_line) = lines[at];
  }
}

/* The last square of each axis overlaps the one before. The longer axis is the inner loop,
 * unless the shorter is long enough to use up a cache line while it is at hand. */
static void N(transpose)(const copy_box *box) {
  const copy_box b = *box;
  const bool fills_lines = MIN(b.rows.length, b.columns.length) > 2 * SQUARE_LANES;
  const bool rows_are_inner = (b.rows.length > b.columns.length) != fills_lines;
  const copy_axis inner = rows_are_inner ? b.rows : b.columns;
  const copy_axis outer = rows_are_inner ? b.columns : b.rows;
  for (size_t next_outer = 0; next_outer < outer.length; next_outer += SQUARE_LANES) {
    const ptrdiff_t i = (ptrdiff_t)MIN(next_outer, outer.length - SQUARE_LANES);
    for (size_t next_inner = 0; next_inner < inner.length; next_inner += SQUARE_LANES) {
      const ptrdiff_t j = (ptrdiff_t)MIN(next_inner, inner.length - SQUARE_LANES);
      N(transpose_step)(b.to + i * outer.to + j * inner.to,
                        b.from + i * outer.from + j * inner.from, b.rows.to, b.columns.from);
    }
  }
}

#endif
