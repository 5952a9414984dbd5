/* Shares a product out among parts. The parts are halved again and again, and each time their box
 * of the result is cut in proportion, across the dimension where that costs least.
 *
 * No sum is divided, and the way and the blocks are those of the whole product, so the bits are
 * too. Every part must find the same cuts, so they depend on neither the back end nor float
 * rounding. */
#include "algorithms/matmul/product.h"

enum {
  /* Fetching a factor costs about as much as this many more rows, or columns, of products do. */
  B_COST = 16,
  A_COST = 8,
  LEAST_PART_COST = 1 << 20, /* In products. It takes about as long as waking a thread does. */
  LINE_COLUMNS = 16,         /* A cache line of float32. */
};

/* Cuts lie at multiples of this. A ragged panel needs a buffer, which is claimed only if the whole
 * product has one, and two parts shouldn't both fetch a line of each of b's rows. */
static int64_t granule_of(const product *p, int dimension) {
  if (dimension != COLUMNS || p->way == BY_DOTS) {
    return 1;
  }
  return p->way == BY_TILES ? MOST_PANEL_COLUMNS : LINE_COLUMNS;
}

/* Of the box, if it had this length along one dimension. */
static uint64_t cost_of(const product *p, int dimension, int64_t length) {
  static const uint8_t FETCHING[GRID_RANK] = {[ROWS] = B_COST, [COLUMNS] = A_COST};
  uint64_t cost = 1;
  for (int d = LAYERS; d < GRID_RANK; d++) {
    cost *= (uint64_t)(d == dimension ? length : p->end[d] - p->start[d]) + FETCHING[d];
  }
  return cost;
}

typedef struct cut {
  int dimension;
  int64_t at;
  uint64_t cost; /* In proportion to that of a part on the busier side. */
} cut;

/* The cut that is nearest to leaving `lower` parts' worth before it, and `upper` after it. */
static cut cut_across(const product *p, int dimension, int lower, int upper) {
  const int64_t length = p->end[dimension] - p->start[dimension];
  const int64_t granule = granule_of(p, dimension);
  if (length <= granule) {
    return (cut){dimension, p->end[dimension], UINT64_MAX};
  }
  const int64_t parts = lower + upper;
  const int64_t even = length / parts * lower + (length % parts * lower + parts / 2) / parts;
  const int64_t granules = (even + granule / 2) / granule;
  const int64_t before = MIN(MAX(granules, 1), (length - 1) / granule) * granule;
  const uint64_t lower_cost = cost_of(p, dimension, before) * (uint64_t)upper;
  const uint64_t upper_cost = cost_of(p, dimension, length - before) * (uint64_t)lower;
  return (cut){dimension, p->start[dimension] + before, MAX(lower_cost, upper_cost)};
}

/* If nothing can be cut, the upper parts get no layers. */
static cut cheapest_cut(const product *p, int lower, int upper) {
  cut best = cut_across(p, LAYERS, lower, upper);
  for (int dimension = ROWS; dimension < GRID_RANK; dimension++) {
    const cut next = cut_across(p, dimension, lower, upper);
    best = next.cost < best.cost ? next : best;
  }
  return best;
}

static void narrow_box(product *p, int part, int parts) {
  while (parts > 1) {
    const int upper = parts / 2;
    const int lower = parts - upper;
    const cut best = cheapest_cut(p, lower, upper);
    if (part < lower) {
      p->end[best.dimension] = best.at;
      parts = lower;
    } else {
      p->start[best.dimension] = best.at;
      part -= lower;
      parts = upper;
    }
  }
}

size_t lw__count_matmul_parts(job *j, const matmul_arguments *arguments, size_t most) {
  product p;
  (void)lw__start_product(&p, j, arguments);
  const uint64_t cost = cost_of(&p, LAYERS, p.length[LAYERS]) * (uint64_t)MAX(p.length[DEPTH], 1);
  const int64_t granules = (p.length[COLUMNS] - 1) / granule_of(&p, COLUMNS) + 1;
  const uint64_t pieces = (uint64_t)(p.length[LAYERS] * p.length[ROWS] * granules);
  const uint64_t worthwhile = MIN(cost / LEAST_PART_COST, pieces);
  return (size_t)MAX(MIN(worthwhile, most), 1);
}

lw_status lw__matmul_part(job *j, const matmul_arguments *arguments, size_t part, size_t parts) {
  product p;
  TRY(lw__start_product(&p, j, arguments));
  narrow_box(&p, (int)part, (int)parts);
  lw__walk_product(&p);
  return LW_OK;
}
