/* Picks the lengths of a product's blocks. They never change its bits. */
#include "algorithms/matmul/product.h"

enum {
  KIB = 1024,
  STREAM_BYTES = 128 * KIB, /* The buffers of a product that uses each element just a few times. */
  LARGE_BYTES = 1408 * KIB, /* Those of one that packs b, or takes a leaf of its long rows. */
  PACKED_BYTES = 256 * KIB, /* A block of b that stays in L2. */
  IN_L1_BYTES = 16 * KIB,   /* One that gains nothing from packing. */
  FEW_STREAMS = 16,         /* Nor does one with only this many rows, which a CPU can prefetch. */
  WEIGHTED_ROW_BYTES = 4 * KIB, /* Long enough to prefetch, and its folds stay in L1. */
  MOST_LENGTH = 4096,           /* It divides SECTION_TERMS. */
  SMALL_WORK = 1 << 21,         /* Up to this many terms, a product makes do with any room. */
};

static char *claim_if(bool is_needed, product *p, int rows, int columns, size_t size,
                      size_t slack) {
  const size_t elements = p->most[rows] * p->most[columns];
  return is_needed ? lw__claim(p->job, (uint64_t)(elements * size) * p->most[LAYERS] + slack)
                   : NULL;
}

static void claim_source(bool is_needed, product *p, source *s) {
  s->buffer = claim_if(is_needed, p, s->rows, s->columns, s->grid.size, MOST_PANEL_BYTES);
}

static void claim_buffers(product *p, bool packs) {
  const bool has_panels = p->way == BY_TILES;
  const size_t columns = p->most[COLUMNS];
  const size_t total_size = size_of(p->total_dtype);
  const bool may_be_ragged = (columns | (size_t)p->length[COLUMNS]) % MOST_PANEL_COLUMNS;
  const bool has_level[LEVEL_COUNT] = {true, p->length[DEPTH] > SECTION_TERMS,
                                       p->length[DEPTH] > LEAF_TERMS && has_panels};
  p->job->claimed = 0;
  claim_source(!has_packed_rows(&p->a.grid), p, &p->a);
  claim_source(!has_packed_rows(&p->b.grid) || (has_panels && may_be_ragged), p, &p->b);
  claim_source(p->arguments->bias, p, &p->bias);
  for (int level = 0; level < LEVEL_COUNT; level++) {
    p->totals[level] = claim_if(has_level[level], p, ROWS, COLUMNS, total_size, MOST_PANEL_BYTES);
  }
  p->converted = claim_if(p->total_dtype != p->result.dtype, p, ROWS, COLUMNS, p->result.size, 0);
  p->folds = lw__claim(p->job, p->way == BY_WEIGHTED_ROWS ? FOLD_LEVELS * columns * total_size : 0);
  /* The narrowest panels have the most gaps, and the widest the most padding. */
  const size_t slack = (columns / TILE_VECTORS + 1) * PANEL_GAP + LEAF_TERMS * MOST_PANEL_BYTES;
  p->panels = claim_if(packs, p, DEPTH, COLUMNS, p->b.grid.size, slack);
}

/* The largest power of two below a length, so that blocks hold whole leaves and whole panels. */
static size_t halved(size_t length) {
  return (size_t)1 << (31 - __builtin_clz((unsigned)length - 1));
}

/* The layers go first, and then the longer side. Deep blocks keep a few columns. */
static int dimension_to_cut(const size_t most[]) {
  const int longer = most[ROWS] >= most[COLUMNS] ? ROWS : COLUMNS;
  if (most[LAYERS] > 1) {
    return LAYERS;
  }
  return most[longer] <= FEW_VECTORS && most[DEPTH] > LEAF_TERMS ? DEPTH : longer;
}

/* One leaf of one sum fits any room. */
static void fit_blocks(product *p, size_t bytes, bool packs) {
  size_t *most = p->most;
  for (int d = LAYERS; d < PRODUCT_RANK; d++) {
    most[d] = (size_t)MIN(p->length[d], MOST_LENGTH);
  }
  most[LAYERS] = packs ? 1 : most[LAYERS];
  most[DEPTH] = p->way == BY_DOTS ? most[DEPTH] : MIN(most[DEPTH], LEAF_TERMS);
  if (p->way == BY_WEIGHTED_ROWS) {
    most[COLUMNS] = MIN(most[COLUMNS], WEIGHTED_ROW_BYTES / size_of(p->total_dtype));
  }
  while (packs && most[DEPTH] * most[COLUMNS] * p->b.grid.size > PACKED_BYTES) {
    most[COLUMNS] = halved(most[COLUMNS]);
  }
  for (claim_buffers(p, packs); p->job->claimed > bytes; claim_buffers(p, packs)) {
    size_t *length = &most[dimension_to_cut(most)];
    *length = halved(*length);
  }
}

void lw__size_product_blocks(product *p) {
  const size_t room = p->job->room;
  const double b_count = (double)p->length[DEPTH] * (double)p->length[COLUMNS];
  const bool is_small = b_count * (double)p->length[ROWS] <= SMALL_WORK;
  const bool packs = p->way == BY_TILES && p->length[DEPTH] > FEW_STREAMS &&
                     b_count * (double)p->b.grid.size > IN_L1_BYTES &&
                     (!is_small || room >= LARGE_BYTES);
  const size_t wanted = p->way == BY_WEIGHTED_ROWS ? LARGE_BYTES : STREAM_BYTES;
  fit_blocks(p, packs ? LARGE_BYTES : MIN(room, wanted), packs);
}
