#include "run/copy.h"

#include "bytes.h"

typedef struct copier {
  const backend *table;
  const shuffle_kernels *shuffles; /* If it has vectors. */
  ptrdiff_t size;
} copier;

/* Field by field, since a wide load of fields that were just stored one by one waits for them all.
 */
INLINE void set_axis(copy_axis *axis, const copy_axis *value) {
  axis->length = value->length;
  axis->to = value->to;
  axis->from = value->from;
}

static NOINLINE void swap_axes(copy_axis *a, copy_axis *b) {
  copy_axis first;
  set_axis(&first, a);
  set_axis(a, b);
  set_axis(b, &first);
}

/* Drops the first `count` steps of one of the box's axes. */
static void advance(copy_box *b, copy_axis *axis, size_t count) {
  axis->length -= count;
  b->to += (ptrdiff_t)count * axis->to;
  b->from += (ptrdiff_t)count * axis->from;
}

/* Makes one of the box's axes run the other way on both sides. */
static NOINLINE void flip(copy_box *b, copy_axis *axis) {
  const copy_axis flipped = {axis->length, -axis->to, -axis->from};
  advance(b, axis, axis->length - 1);
  *axis = flipped;
}

/* Inlined even in a build for size, where each element would otherwise be a call of memcpy. */
static inline __attribute__((always_inline)) void copy_line(char *to, const char *from,
                                                            copy_axis line, size_t size) {
  for (; line.length > 4; line.length -= 4, to += 4 * line.to, from += 4 * line.from) {
    memcpy(to, from, size);
    memcpy(to + line.to, from + line.from, size);
    memcpy(to + 2 * line.to, from + 2 * line.from, size);
    memcpy(to + 3 * line.to, from + 3 * line.from, size);
  }
  EACH_STEP(line, to_element, to, from_element, from) { memcpy(to_element, from_element, size); }
}

/* Any layout, with the longer axis as the inner loop. */
static void copy_elements(const copier *c, copy_box *b) {
  if (b->rows.length > b->columns.length) {
    swap_axes(&b->columns, &b->rows);
  }
  const copy_axis line = b->columns;
  EACH_STEP(b->rows, to, b->to, from, b->from) {
    switch (c->size) {
    case 1:
      copy_line(to, from, line, 1);
      break;
    case 2:
      copy_line(to, from, line, 2);
      break;
    case 4:
      copy_line(to, from, line, 4);
      break;
    default:
      copy_line(to, from, line, 8);
    }
  }
}

static NOINLINE void copy_run(char *to, const char *from, size_t bytes) {
  copy_bytes(to, from, bytes);
}

/* One row over and over: each copy doubles what is there. */
static void repeat_row(const copier *c, copy_box *b) {
  const size_t bytes = b->columns.length * (size_t)c->size;
  const size_t total = bytes * b->rows.length;
  copy_run(b->to, b->from, bytes);
  for (size_t done = bytes; done < total; done *= 2) {
    copy_run(b->to + done, b->to, MIN(done, total - done));
  }
}

static void copy_rows(const copier *c, copy_box *b) {
  const size_t bytes = b->columns.length * (size_t)c->size;
  EACH_STEP(b->rows, to, b->to, from, b->from) { copy_run(to, from, bytes); }
}

static void fill_rows(const copier *c, copy_box *b) {
  const size_t size = (size_t)c->size;
  const size_t width = b->columns.length;
  const size_t rows = b->rows.length;
  if (has_vectors(c->table) && b->rows.to == (ptrdiff_t)(width * size)) {
    /* What a row writes past its end must land on rows that are still to come. */
    const size_t unfit = (round_up(width, c->shuffles->lanes) - 1) / width;
    if (unfit < rows) {
      b->rows.length -= unfit;
      c->shuffles->spread(b);
      if (!unfit) {
        return;
      }
      b->rows.length = rows;
      advance(b, &b->rows, rows - unfit);
    }
  }
  EACH_STEP(b->rows, to, b->to, from, b->from) {
    fill_bytes(to, repeated(from, size), width * size);
  }
}

/* Runs a kernel that takes whole groups along `axis`. The last overlaps the one before. */
static NOINLINE void by_groups(const copier *c, shuffle_kernel *kernel, copy_box *b,
                               copy_axis *axis) {
  const size_t lanes = c->shuffles->lanes;
  const size_t length = axis->length;
  axis->length &= -lanes;
  kernel(b);
  if (axis->length < length) {
    axis->length = length;
    advance(b, axis, length - lanes);
    kernel(b);
  }
}

/* A way to copy one layer. It may change the box. */
typedef void layer_copier(const copier *c, copy_box *b);

static NOINLINE void each_layer(layer_copier *copy, const copier *c, copy_box *b) {
  if (b->layers.length == 1) {
    copy(c, b);
    return;
  }
  EACH_STEP(b->layers, to, b->to, from, b->from) {
    copy(c, &(copy_box){to, from, b->columns, b->rows, {1, 0, 0}});
  }
}

static void transpose(const copier *c, copy_box *b) { c->shuffles->transpose(b); }

static void gather(const copier *c, copy_box *b) {
  shuffle_kernel *kernel = b->columns.from == -c->size ? c->shuffles->reverse : c->shuffles->gather;
  EACH_STEP(b->rows, to, b->to, from, b->from) {
    copy_box row = {.to = to, .from = from, .columns = b->columns};
    by_groups(c, kernel, &row, &row.columns);
  }
}

static NOINLINE void split(const copier *c, copy_box *b) {
  if ((ptrdiff_t)b->rows.length * c->size < b->columns.from) {
    /* The rest of the last record may lie past the source's end. */
    copy_box last = *b;
    advance(&last, &last.columns, --b->columns.length);
    last.columns = last.layers;
    copy_elements(c, &last);
  }
  by_groups(c, c->shuffles->split, b, &b->columns);
}

/* Splits one channel from each row's records. */
static void pick(const copier *c, copy_box *b) {
  swap_axes(&b->rows, &b->layers);
  split(c, b);
}

/* A shorter row doesn't repay a call of the kernel. */
enum { SHORTEST_GATHERED = 16 };
/* WebAssembly's shuffles pick one channel of longer records more slowly than loads of each lane. */
enum { LONGEST_PICKED_RECORD = IS_NATIVE ? 32 : 8 };

/* For packed columns. False if no kernel suits. */
static bool shuffle(const copier *c, copy_box *b) {
  const ptrdiff_t size = c->size;
  const size_t lanes = c->shuffles->lanes;
  if (b->rows.from == -size) {
    flip(b, &b->rows);
  }
  const ptrdiff_t step = b->columns.from;
  const size_t width = b->columns.length;
  const size_t rows = b->rows.length;
  const bool crosses = b->rows.from == size;
  const bool from_records = step > size && step <= MOST_INTERLEAVED * size;
  const ptrdiff_t unwanted = step - (ptrdiff_t)rows * size;
  if (crosses && width <= MOST_INTERLEAVED && rows >= lanes &&
      b->rows.to == (ptrdiff_t)width * size) {
    by_groups(c, c->shuffles->join, b, &b->rows);
  } else if (from_records && crosses && unwanted >= 0 && width >= lanes + (unwanted > 0)) {
    split(c, b);
  } else if (from_records && step <= LONGEST_PICKED_RECORD && width > lanes) {
    each_layer(pick, c, b);
  } else if (step && crosses && MIN(width, rows) * (size_t)size >= SQUARE_BYTES) {
    each_layer(transpose, c, b);
  } else if (step && width >= MAX(lanes, SHORTEST_GATHERED)) {
    each_layer(gather, c, b);
  } else {
    return false;
  }
  return true;
}

static void copy_packed_rows(const copier *c, copy_box *b) {
  /* Doubling takes several calls, which only many short rows repay. */
  enum { MANY_ROWS = 16, SHORT_ROW_BYTES = 64 };
  const size_t bytes = b->columns.length * (size_t)c->size;
  if (b->rows.from == 0 && b->rows.to == (ptrdiff_t)bytes && b->rows.length > MANY_ROWS &&
      bytes < SHORT_ROW_BYTES) {
    each_layer(repeat_row, c, b);
  } else if (has_vectors(c->table) && bytes > 1) {
    b->columns.length = bytes;
    c->shuffles->move(b);
  } else {
    each_layer(copy_rows, c, b);
  }
}

static void copy_one_box(const copier *c, copy_box *b) {
  const bool is_packed = b->columns.to == c->size;
  if (is_packed && b->columns.from == c->size) {
    copy_packed_rows(c, b);
  } else if (!is_packed || !has_vectors(c->table) || !shuffle(c, b)) {
    each_layer(is_packed && b->columns.from == 0 ? fill_rows : copy_elements, c, b);
  }
}

static void copy_boxes(const copier *c, copy_box *b, const copy_axis outer[], int count) {
  if (count <= 0) {
    copy_one_box(c, b);
    return;
  }
  EACH_STEP(outer[count - 1], to, b->to, from, b->from) {
    copy_boxes(c, &(copy_box){to, from, b->columns, b->rows, b->layers}, outer, count - 1);
  }
}

/* Puts the axes in the destination's order, innermost first and running forward, and joins those
 * that both sides step through as one. Returns how many are left. */
static int simplify(copy_box *b, copy_axis axes[], int count) {
  for (int next = 0; next < count; next++) {
    if (axes[next].to < 0) {
      flip(b, &axes[next]);
    }
    for (int at = next; at > 0 && axes[at].to < axes[at - 1].to; at--) {
      swap_axes(&axes[at], &axes[at - 1]);
    }
  }
  int kept = MIN(count, 1);
  for (int next = 1; next < count; next++) {
    copy_axis *inner = &axes[kept - 1];
    if (axes[next].to == inner->to * (ptrdiff_t)inner->length &&
        axes[next].from == inner->from * (ptrdiff_t)inner->length) {
      inner->length *= axes[next].length;
    } else {
      set_axis(&axes[kept++], &axes[next]);
    }
  }
  return kept;
}

/* An axis along which the source is packed lets a shuffle do the work. Of the others, the longest
 * leave the fewest boxes to loop over. */
static size_t merit(const copier *c, const copy_axis *axis) {
  return axis->from == c->size || axis->from == -c->size ? SIZE_MAX : axis->length;
}

void lw__copy(const backend *table, char *to, const char *from, size_t size, copy_axis axes[],
              int count) {
  const copier c = {
      table, has_vectors(table) ? table->base->shuffles + __builtin_ctz((unsigned)size) : NULL,
      (ptrdiff_t)size};
  copy_box b = {to, from, {1, c.size, c.size}, {1, 0, 0}, {1, 0, 0}};
  count = simplify(&b, axes, count);
  for (int next = 2; next < count; next++) {
    for (int at = next; at > 1 && merit(&c, &axes[at]) > merit(&c, &axes[at - 1]); at--) {
      swap_axes(&axes[at], &axes[at - 1]);
    }
  }
  if (count > 0) {
    set_axis(&b.columns, &axes[0]);
  }
  if (count > 1) {
    set_axis(&b.rows, &axes[1]);
  }
  if (count > 2) {
    set_axis(&b.layers, &axes[2]);
  }
  copy_boxes(&c, &b, axes + MIN(count, 3), count - 3);
}
