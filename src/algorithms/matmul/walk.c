/* Walks a product's blocks, and brings the factors of each to a kernel. */
#include "algorithms/matmul/product.h"

/* Whether every index of a dimension has the same elements. */
static bool repeats(const grid *g, int dimension) {
  const int first = dimension == COLUMNS ? 0 : g->end[dimension + 1];
  return g->end[dimension] == first + 1 && g->axes[first].stride == 0;
}

bool lw__follow_product(const product *p, source *s) {
  const int along[GRID_RANK] = {LAYERS, s->rows, s->columns};
  bool moves = false;
  for (int d = LAYERS; d < GRID_RANK; d++) {
    const int64_t first = repeats(&s->grid, d) ? 0 : p->first[along[d]];
    moves |= first != s->held.first[d] || p->count[along[d]] != s->held.count[d];
    s->held.first[d] = first;
    s->held.count[d] = p->count[along[d]];
  }
  return moves;
}

/* The held block: where it lies if it may be read there, and else in the buffer. */
static matrices fetch(const source *s, bool has_moved, bool may_stay) {
  const grid *g = &s->grid;
  const block *b = &s->held;
  if (may_stay && has_packed_rows(g)) {
    const char *data = g->data;
    for (int d = LAYERS; d < GRID_RANK; d++) {
      data += (ptrdiff_t)b->first[d] * g->stride[d];
    }
    return (matrices){data, g->stride[LAYERS], g->stride[ROWS]};
  }
  const size_t row = b->count[COLUMNS] * g->size;
  const size_t layer = b->count[ROWS] * row;
  if (has_moved) {
    lw__read_block(g, b, s->buffer, NULL);
  }
  return (matrices){s->buffer, (ptrdiff_t)layer, (ptrdiff_t)row};
}

/* A transposed b goes straight to its panels, as their few rows transpose within the cache. */
static void pack(const product *p, block_product *next, size_t pitch) {
  const grid *g = &p->b.grid;
  if (!is_transposed(g)) {
    next->b = fetch(&p->b, true, next->columns % p->panel_columns == 0);
    p->kernels->pack(next, p->panels, pitch);
    return;
  }
  const ptrdiff_t strides[GRID_RANK] = {0, next->panel, (ptrdiff_t)g->size};
  block part = p->b.held;
  memset(p->panels + (next->panels - 1) * pitch, 0, pitch);
  for (size_t panel = 0; panel < next->panels; panel++) {
    part.count[COLUMNS] = MIN(next->columns - panel * p->panel_columns, p->panel_columns);
    lw__read_block(g, &part, p->panels + panel * pitch, strides);
    part.first[COLUMNS] += (int64_t)p->panel_columns;
  }
}

static void multiply_block(product *p, char *totals, bool adds) {
  block_product next = {
      .a = fetch(&p->a, lw__follow_product(p, &p->a), true),
      .layers = p->count[LAYERS],
      .rows = p->count[ROWS],
      .columns = p->count[COLUMNS],
      .depth = p->count[DEPTH],
      .size = size_of(p->total_dtype),
      .adds = adds,
      .folds = p->folds,
      .panels = (p->count[COLUMNS] - 1) / p->panel_columns + 1,
      .panel = (ptrdiff_t)(p->panel_columns * p->b.grid.size),
  };
  next.totals = totals;
  const bool b_has_moved = lw__follow_product(p, &p->b);
  if (p->panels) {
    const size_t pitch = next.depth * (size_t)next.panel + PANEL_GAP;
    next.is_zipped = p->typed->zip_pairs;
    if (b_has_moved) {
      pack(p, &next, pitch);
      for (size_t panel = 0; next.is_zipped && panel < next.panels; panel++) {
        p->typed->zip_pairs(p->panels + panel * pitch, next.depth);
      }
    }
    next.b = (matrices){p->panels, 0, next.panel};
    next.panel = (ptrdiff_t)pitch;
  } else {
    next.b = fetch(&p->b, b_has_moved, next.columns % p->panel_columns == 0);
  }
  for (p->kernel(&next); p->way != BY_TILES && --next.layers; p->kernel(&next)) {
    next.a.data += next.a.layer;
    next.b.data += next.b.layer;
    next.totals += next.rows * next.columns * next.size;
  }
}

/* Moves on to the next block along a dimension. At its end, returns false and goes back. */
static bool advance(product *p, int dimension) {
  p->first[dimension] += (int64_t)p->count[dimension];
  const int64_t left = p->end[dimension] - p->first[dimension];
  p->count[dimension] = (size_t)MIN(left, (int64_t)p->most[dimension]);
  if (!left) {
    p->first[dimension] = p->start[dimension];
  }
  return left > 0;
}

/* A ragged panel writes past its block. In the output itself, that must land on a later block
 * of this call's box, as the rest may be another thread's. */
static char *place_totals(const product *p, block b) {
  if (p->converted) {
    return p->totals[OF_SUM];
  }
  if (b.count[COLUMNS] % p->panel_columns) {
    const int outer =
        b.count[LAYERS] > 1 || (int64_t)b.count[ROWS] == p->length[ROWS] ? LAYERS : ROWS;
    b.count[outer] += p->panel_columns;
    if (b.first[outer] + (int64_t)b.count[outer] > p->end[outer]) {
      return p->totals[OF_SUM];
    }
  }
  return lw__place_block(&p->result, &b, p->totals[OF_SUM]);
}

static void compute_block(product *p) {
  block b;
  memcpy(b.first, p->first, sizeof b.first);
  memcpy(b.count, p->count, sizeof b.count);
  char *totals = place_totals(p, b);
  if (!p->length[DEPTH]) {
    memset(totals, 0, b.count[LAYERS] * b.count[ROWS] * b.count[COLUMNS] * size_of(p->total_dtype));
  }
  while (advance(p, DEPTH)) {
    char *section = p->first[DEPTH] < SECTION_TERMS ? totals : p->totals[OF_SECTION];
    const bool adds = p->first[DEPTH] % SECTION_TERMS;
    char *leaf = adds && p->totals[OF_LEAF] ? p->totals[OF_LEAF] : section;
    multiply_block(p, leaf, adds);
    lw__add_product_totals(p, section, leaf);
    const int64_t end = p->first[DEPTH] + (int64_t)p->count[DEPTH];
    if (end % SECTION_TERMS == 0 || end == p->length[DEPTH]) {
      lw__add_product_totals(p, totals, section);
    }
  }
  lw__finish_product_block(p, &b, totals);
}

void lw__walk_product(product *p) {
  memcpy(p->first, p->start, sizeof p->first);
  while (advance(p, LAYERS)) {
    while (advance(p, COLUMNS)) {
      while (advance(p, ROWS)) {
        compute_block(p);
      }
    }
  }
}
