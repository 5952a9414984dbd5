#include "run/copy.h"

#include "bytes.h"

typedef struct matrix {
  char *to;
  const char *from;
  ptrdiff_t size;
  copy_axis rows, columns;
} matrix;

#define EACH_ROW(m, to_row, from_row)                                                              \
  char *to_row = (m).to;                                                                           \
  const char *from_row = (m).from;                                                                 \
  for (size_t left = (m).rows.length; left--;                                                      \
       (to_row) += left ? (m).rows.to : 0, (from_row) += left ? (m).rows.from : 0)

INLINE void copy_line(char *to, const char *from, copy_axis line, size_t size) {
  ptrdiff_t at = 0;
  for (; at + 4 <= (ptrdiff_t)line.length; at += 4) {
    memcpy(to + at * line.to, from + at * line.from, size);
    memcpy(to + (at + 1) * line.to, from + (at + 1) * line.from, size);
    memcpy(to + (at + 2) * line.to, from + (at + 2) * line.from, size);
    memcpy(to + (at + 3) * line.to, from + (at + 3) * line.from, size);
  }
  for (; at < (ptrdiff_t)line.length; at++) {
    memcpy(to + at * line.to, from + at * line.from, size);
  }
}

static void copy_elements(matrix m) {
  if (m.rows.length > m.columns.length) {
    m = (matrix){m.to, m.from, m.size, m.columns, m.rows};
  }
  EACH_ROW(m, to, from) {
    switch (m.size) {
    case 1:
      copy_line(to, from, m.columns, 1);
      break;
    case 2:
      copy_line(to, from, m.columns, 2);
      break;
    case 4:
      copy_line(to, from, m.columns, 4);
      break;
    default:
      copy_line(to, from, m.columns, 8);
    }
  }
}

/* Copies what a shuffle kernel has left of one axis of the matrix. */
static void copy_rest(matrix m, bool of_rows, size_t done) {
  copy_axis *axis = of_rows ? &m.rows : &m.columns;
  if (done < axis->length) {
    axis->length -= done;
    m.to += (ptrdiff_t)done * axis->to;
    m.from += (ptrdiff_t)done * axis->from;
    copy_elements(m);
  }
}

static void copy_rows(matrix m) {
  const size_t bytes = m.columns.length * (size_t)m.size;
  if (m.rows.from == 0 && m.rows.to == (ptrdiff_t)bytes) {
    /* One row over and over: each copy doubles what is there. */
    const size_t total = bytes * m.rows.length;
    copy_bytes(m.to, m.from, bytes);
    for (size_t done = bytes; done < total; done *= 2) {
      copy_bytes(m.to + done, m.to, MIN(done, total - done));
    }
    return;
  }
  EACH_ROW(m, to, from) { copy_bytes(to, from, bytes); }
}

static void fill_rows(matrix m) {
  const size_t size = (size_t)m.size;
  EACH_ROW(m, to, from) { fill_bytes(to, repeated(from, size), m.columns.length * size); }
}

static void pick_rows(const shuffle_kernels *shuffles, matrix m) {
  size_t done = 0;
  EACH_ROW(m, to, from) {
    done = shuffles->pick(to, from, m.columns.from / m.size, m.columns.length);
  }
  copy_rest(m, false, done);
}

static void copy_matrix(const shuffle_kernels *shuffles, matrix m) {
  const size_t lanes = SHUFFLE_BYTES / (size_t)m.size;
  const size_t width = m.columns.length;
  const ptrdiff_t step = m.columns.from;
  const bool crosses = shuffles && m.rows.from == m.size;
  if (m.columns.to != m.size) {
    copy_elements(m);
  } else if (crosses && width >= 2 && width <= MOST_INTERLEAVED &&
             m.rows.to == (ptrdiff_t)width * m.size) {
    copy_rest(m, true, shuffles->interleave(m.to, m.from, step, width, m.rows.length));
  } else if (step == m.size) {
    copy_rows(m);
  } else if (step == 0) {
    fill_rows(m);
  } else if (shuffles && width > lanes && step >= -m.size && step <= MOST_INTERLEAVED * m.size) {
    pick_rows(shuffles, m);
  } else if (crosses && width >= lanes && m.rows.length >= lanes) {
    shuffles->transpose(m.to, m.rows.to, m.from, step, width, m.rows.length);
  } else {
    copy_elements(m);
  }
}

static void copy_matrices(const shuffle_kernels *shuffles, matrix m, const copy_axis outer[],
                          int count) {
  if (count == 0) {
    copy_matrix(shuffles, m);
    return;
  }
  const copy_axis axis = outer[count - 1];
  for (ptrdiff_t at = 0; at < (ptrdiff_t)axis.length; at++) {
    const matrix part = {m.to + at * axis.to, m.from + at * axis.from, m.size, m.rows, m.columns};
    copy_matrices(shuffles, part, outer, count - 1);
  }
}

static ptrdiff_t distance(ptrdiff_t stride) { return stride < 0 ? -stride : stride; }

/* Puts the axes in the destination's order, innermost first, and joins those that both sides step
 * through as one. Returns how many are left. */
static int simplify(copy_axis axes[], int count) {
  for (int next = 1; next < count; next++) {
    for (int at = next; at > 0 && distance(axes[at].to) < distance(axes[at - 1].to); at--) {
      const copy_axis inner = axes[at];
      axes[at] = axes[at - 1];
      axes[at - 1] = inner;
    }
  }
  int kept = MIN(count, 1);
  for (int next = 1; next < count; next++) {
    copy_axis *inner = &axes[kept - 1];
    if (axes[next].to == inner->to * (ptrdiff_t)inner->length &&
        axes[next].from == inner->from * (ptrdiff_t)inner->length) {
      inner->length *= axes[next].length;
    } else {
      axes[kept++] = axes[next];
    }
  }
  return kept;
}

void lw__copy(const backend *table, char *to, const char *from, size_t size, copy_axis axes[],
              int count) {
  const copy_axis single = {1, (ptrdiff_t)size, (ptrdiff_t)size};
  count = simplify(axes, count);
  matrix m = {to, from, (ptrdiff_t)size, {1, 0, 0}, count ? axes[0] : single};
  if (count > 1) {
    /* The longest axis makes the rows, so that the fewest matrices are left to loop over. */
    int longest = 1;
    for (int at = 2; at < count; at++) {
      longest = axes[at].length > axes[longest].length ? at : longest;
    }
    m.rows = axes[longest];
    axes[longest] = axes[1];
  }
  const shuffle_kernels *shuffles = table->base->shuffles;
  copy_matrices(shuffles ? shuffles + __builtin_ctz((unsigned)size) : NULL, m, axes + 2,
                MAX(count - 2, 0));
}
