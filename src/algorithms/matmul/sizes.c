/* Picks the lengths of a product's blocks. They never change its bits. */
#include "algorithms/matmul/product.h"

enum {
  KIB = 1024,
  STREAM_BYTES = 128 * KIB, /* The buffers of a product that uses each element just a few times. */
  WIDE_BYTES = 576 * KIB,   /* Those of one that wants a leaf of long rows at a time. */
  LARGE_BYTES = 1408 * KIB,
  PACKED_BYTES = 256 * KIB, /* A block of b that stays in L2. */
  IN_L1_BYTES = 16 * KIB,   /* One that gains nothing from packing. */
  MOST_LENGTH = 4096,       /* It divides SECTION_TERMS. */
  MOST_PANEL_COLUMNS = MOST_PANEL_BYTES / sizeof(float),
  SMALL_WORK = 1 << 21, /* Up to this many terms, a product makes do with any room. */
};

static size_t block_length(const product *p, int dimension) {
  return (size_t)MIN(p->length[dimension], (int64_t)p->most[dimension]);
}

static char *claim_if(bool is_needed, product *p, int rows, int columns, size_t size,
                      size_t slack) {
  const size_t elements = block_length(p, rows) * block_length(p, columns);
  return is_needed ? lw__claim(p->job, (uint64_t)elements * block_length(p, LAYERS) * size + slack)
                   : NULL;
}

static void claim_source(bool is_needed, product *p, source *s) {
  s->buffer = claim_if(is_needed, p, s->rows, s->columns, s->grid.size, MOST_PANEL_BYTES);
}

static void claim_buffers(product *p, bool packs) {
  const bool has_panels = p->way == BY_TILES;
  const size_t columns = block_length(p, COLUMNS);
  const bool may_be_ragged = (columns | (size_t)p->length[COLUMNS]) % MOST_PANEL_COLUMNS;
  const bool has_level[LEVEL_COUNT] = {true, p->length[DEPTH] > SECTION_TERMS,
                                       p->length[DEPTH] > LEAF_TERMS && has_panels};
  p->job->claimed = 0;
  claim_source(!has_packed_rows(&p->a.grid), p, &p->a);
  claim_source(!has_packed_rows(&p->b.grid) || (has_panels && may_be_ragged), p, &p->b);
  claim_source(p->arguments->bias, p, &p->bias);
  for (int level = 0; level < LEVEL_COUNT; level++) {
    p->totals[level] = claim_if(has_level[level], p, ROWS, COLUMNS,
                                MAX(p->sums.size, p->result.size), MOST_PANEL_BYTES);
  }
  /* The narrowest panels have the most gaps, and the widest the most padding. */
  const size_t slack = (columns / TILE_VECTORS + 1) * PANEL_GAP + LEAF_TERMS * MOST_PANEL_BYTES;
  p->panels = claim_if(packs, p, DEPTH, COLUMNS, p->b.grid.size, slack);
}

/* Halves the block until its buffers fit: first its layers, then its longer side, and last its
 * depth. The block of one leaf of one sum always fits. */
static void fit_blocks(product *p, size_t bytes, bool packs) {
  const size_t leaf_bytes = (size_t)MIN(p->length[DEPTH], LEAF_TERMS) * p->b.grid.size;
  p->most[LAYERS] = packs ? 1 : MOST_LENGTH;
  p->most[ROWS] = p->most[COLUMNS] = MOST_LENGTH;
  p->most[DEPTH] = p->way == BY_DOTS ? MOST_LENGTH : LEAF_TERMS;
  while (packs && p->most[COLUMNS] * leaf_bytes > PACKED_BYTES) {
    p->most[COLUMNS] /= 2;
  }
  for (claim_buffers(p, packs); p->job->claimed > bytes; claim_buffers(p, packs)) {
    int longest = block_length(p, ROWS) >= block_length(p, COLUMNS) ? ROWS : COLUMNS;
    longest = block_length(p, LAYERS) > 1 ? LAYERS : block_length(p, longest) > 1 ? longest : DEPTH;
    while (p->most[longest] / 2 >= block_length(p, longest)) {
      p->most[longest] /= 2;
    }
    p->most[longest] /= 2;
  }
}

void lw__size_blocks(product *p) {
  const size_t room = p->job->room;
  const double b_count = (double)p->length[DEPTH] * (double)p->length[COLUMNS];
  const bool is_wide = b_count * (double)p->b.grid.size > IN_L1_BYTES && p->length[DEPTH] > 16;
  const bool is_small = b_count * (double)p->length[ROWS] <= SMALL_WORK;
  if (p->way == BY_TILES && is_wide && (!is_small || room >= LARGE_BYTES)) {
    fit_blocks(p, LARGE_BYTES, true);
  } else {
    fit_blocks(p, MIN(room, p->way == BY_WEIGHTED_ROWS ? WIDE_BYTES : STREAM_BYTES), false);
  }
}
