#include "algorithms/job/grid.h"

#include "algorithms/job/passage.h"

/* Lists a dimension's axes, innermost first, and joins those that the operand steps through as one.
 * Returns how many the grid now has. */
static int add_axes(grid *g, int dimension, lw_axes axes, int count) {
  const view *operand = g->operand;
  const int first = count;
  int64_t total = 1;
  for (int axis = operand->shape.rank - 1; axis >= 0; axis--) {
    const int64_t length = operand->shape.length[axis];
    if (!has_axis(axes, axis) || length == 1) {
      continue;
    }
    const int64_t stride = operand->stride[axis] * (int64_t)size_of(operand->dtype);
    if (count > first && g->axes[count - 1].stride * g->axes[count - 1].length == stride) {
      g->axes[count - 1].length *= length;
    } else {
      g->axes[count++] = (grid_axis){length, stride};
    }
    total *= length;
  }
  g->length[dimension] = total;
  g->end[dimension] = (uint8_t)count;
  return count;
}

void lw__make_grid(grid *g, const job *j, const view *operand, lw_axes rows, lw_axes columns,
                   lw_dtype dtype) {
  const lw_axes axes[GRID_RANK] = {~(rows | columns), rows, columns};
  g->job = j;
  g->operand = operand;
  g->converts = dtype != NO_DTYPE && dtype != operand->dtype;
  g->dtype = g->converts ? dtype : operand->dtype;
  g->size = size_of(g->dtype);
  bool is_usable = !g->converts && !operand->host;
  int64_t stride = (int64_t)g->size;
  for (int d = COLUMNS, count = 0; d >= LAYERS; d--) {
    const int first = count;
    count = add_axes(g, d, axes[d], count);
    is_usable &= count <= first + 1;
    stride = count > first ? g->axes[first].stride : stride;
    g->stride[d] = (ptrdiff_t)stride;
    stride *= g->length[d];
  }
  g->data = is_usable ? pointer_to(operand->address) : NULL;
}

/* Extends a passage by the largest box that starts at `index` of a dimension and has at most `most`
 * of its indices. Returns how many it has. */
static size_t add_box(passage *p, int dimension, int64_t index, size_t most, ptrdiff_t pitch) {
  const grid *g = p->grid;
  const grid_axis *end = g->axes + g->end[dimension];
  size_t count = 1;
  bool is_whole = true;
  for (const grid_axis *axis = g->axes + (dimension == COLUMNS ? 0 : g->end[dimension + 1]);
       axis < end; axis++) {
    const int64_t outer = index < axis->length ? 0 : index / axis->length;
    const int64_t start = index - outer * axis->length;
    const size_t length =
        is_whole ? (size_t)MIN((uint64_t)(axis->length - start), most / count) : 1;
    p->address[OPERAND] += (uint64_t)(start * axis->stride);
    if (length > 1) {
      p->axes[p->rank++] = (passage_axis){length, {axis->stride, pitch * (int64_t)count}};
    }
    is_whole = (int64_t)length == axis->length;
    count *= length;
    index = outer;
  }
  return count;
}

/* A range of a dimension with several axes is a few boxes. */
static void move_boxes(passage *p, const block *b, const ptrdiff_t pitch[], int dimension) {
  if (dimension < LAYERS) {
    lw__move(p);
    return;
  }
  const uint64_t operand = p->address[OPERAND];
  const uint64_t packed = p->address[PACKED];
  const int rank = p->rank;
  for (size_t done = 0; done < b->count[dimension];) {
    p->address[OPERAND] = operand;
    p->address[PACKED] = packed + (uint64_t)((int64_t)done * pitch[dimension]);
    p->rank = rank;
    done += add_box(p, dimension, b->first[dimension] + (int64_t)done, b->count[dimension] - done,
                    pitch[dimension]);
    move_boxes(p, b, pitch, dimension - 1);
  }
}

static void move_block(const grid *g, const block *b, void *packed, const ptrdiff_t pitch[],
                       side source) {
  const size_t row = b->count[COLUMNS] * g->size;
  const ptrdiff_t dense[] = {(ptrdiff_t)(b->count[ROWS] * row), (ptrdiff_t)row, (ptrdiff_t)g->size};
  char *own = pitch ? NULL : lw__place_block(g, b, NULL);
  if (own) {
    memcpy(source == PACKED ? own : packed, source == PACKED ? packed : own,
           b->count[LAYERS] * (size_t)dense[LAYERS]);
    return;
  }
  passage p;
  p.grid = g;
  p.source = source;
  p.address[OPERAND] = g->operand->address;
  p.address[PACKED] = (uintptr_t)packed;
  p.rank = 0;
  move_boxes(&p, b, pitch ? pitch : dense, COLUMNS);
}

void lw__read_block(const grid *g, const block *b, void *to, const ptrdiff_t pitch[GRID_RANK]) {
  move_block(g, b, to, pitch, OPERAND);
}

void lw__write_block(const grid *g, const block *b, const void *from,
                     const ptrdiff_t pitch[GRID_RANK]) {
  move_block(g, b, (void *)from, pitch, PACKED);
}

void *lw__place_block(const grid *g, const block *b, void *buffer) {
  char *start = g->data;
  size_t dense = g->size;
  for (int d = COLUMNS; d >= LAYERS; d--) {
    if (!start || (b->count[d] > 1 && g->stride[d] != (ptrdiff_t)dense)) {
      return buffer;
    }
    start += (ptrdiff_t)b->first[d] * g->stride[d];
    dense *= b->count[d];
  }
  return start;
}

const void *lw__fetch_block(const grid *g, const block *b, void *buffer) {
  const void *own = lw__place_block(g, b, NULL);
  if (own) {
    return own;
  }
  lw__read_block(g, b, buffer, NULL);
  return buffer;
}

void lw__deliver_block(const grid *g, const block *b, const void *from) {
  if (from != lw__place_block(g, b, NULL)) {
    lw__write_block(g, b, from, NULL);
  }
}
