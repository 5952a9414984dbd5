/* Walks a product's blocks, and brings the factors of each to a kernel. */
#include "algorithms/matmul/product.h"

/* Whether every index of a dimension has the same elements. */
static bool repeats(const grid *g, int dimension) {
  const int first = dimension == COLUMNS ? 0 : g->end[dimension + 1];
  return g->end[dimension] == first + 1 && g->axes[first].stride == 0;
}

bool lw__move_to_block(const product *p, source *s) {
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

static void multiply_block(product *p, char *totals) {
  const typed_kernels *typed = p->typed;
  block_product next = {
      .layers = p->count[LAYERS],
      .rows = p->count[ROWS],
      .columns = p->count[COLUMNS],
      .depth = p->count[DEPTH],
      .size = p->sums.size,
      .tile = p->arguments->fuses && typed->fused_tile ? typed->fused_tile : typed->tile,
      .adds = p->first[DEPTH] % SECTION_TERMS != 0,
  };
  next.totals = totals;
  const bool is_tiny =
      typed->tiny && p->length[DEPTH] > 1 && p->length[DEPTH] <= TINY && next.columns <= TINY;
  const size_t panel_columns =
      is_tiny ? TINY : panel_bytes_of(p->kernels->vector_bytes, next.size) / next.size;
  const bool reads_past = p->way == BY_TILES && next.columns % panel_columns;
  next.panel = (ptrdiff_t)(panel_columns * p->b.grid.size);
  next.a = fetch(&p->a, lw__move_to_block(p, &p->a), true);
  const bool b_has_moved = lw__move_to_block(p, &p->b);
  next.b = fetch(&p->b, b_has_moved, !reads_past);
  if (p->panels) {
    const size_t pitch = next.depth * (size_t)next.panel + PANEL_GAP;
    if (b_has_moved) {
      p->kernels->pack(&next, p->panels, pitch, (next.columns - 1) / panel_columns + 1);
    }
    next.b = (matrices){p->panels, 0, next.panel};
    next.panel = (ptrdiff_t)pitch;
  }
  if (is_tiny) {
    typed->tiny(&next);
    return;
  }
  product_kernel *kernel = p->way == BY_TILES  ? p->kernels->tiles
                           : p->way == BY_DOTS ? typed->dots
                                               : typed->weighted_rows;
  for (kernel(&next); --next.layers; kernel(&next)) {
    next.a.data += next.a.layer;
    next.b.data += next.b.layer;
    next.totals += next.rows * next.columns * next.size;
  }
}

/* Moves on to the next block along a dimension. At its end, returns false and goes back. */
static bool advance(product *p, int dimension) {
  p->first[dimension] += (int64_t)p->count[dimension];
  const int64_t left = p->length[dimension] - p->first[dimension];
  p->count[dimension] = (size_t)MIN(left, (int64_t)p->most[dimension]);
  if (!left) {
    p->first[dimension] = 0;
  }
  return left > 0;
}

static void compute_block(product *p) {
  block b;
  memcpy(b.first, p->first, sizeof b.first);
  memcpy(b.count, p->count, sizeof b.count);
  char *totals = lw__place_block(&p->sums, &b, p->totals);
  if (!p->length[DEPTH]) {
    memset(totals, 0, b.count[LAYERS] * b.count[ROWS] * b.count[COLUMNS] * p->sums.size);
  }
  while (advance(p, DEPTH)) {
    const bool is_first_section = p->first[DEPTH] < SECTION_TERMS;
    const int64_t end = p->first[DEPTH] + (int64_t)p->count[DEPTH];
    multiply_block(p, is_first_section ? totals : p->sections);
    if (!is_first_section && (end % SECTION_TERMS == 0 || end == p->length[DEPTH])) {
      lw__add_totals(p, totals, p->sections);
    }
  }
  lw__finish_block(p, &b, totals);
}

void lw__walk_product(product *p) {
  while (p->length[ROWS] && p->length[COLUMNS] && advance(p, LAYERS)) {
    while (advance(p, COLUMNS)) {
      while (advance(p, ROWS)) {
        compute_block(p);
      }
    }
  }
}
