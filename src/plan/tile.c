/* Chooses the shape of a block, and the order in which the walk takes the blocks. */
#include "plan/plan.h"

enum {
  LONG_ROW_BYTES = 1024, /* A row that is worth a block of its own, to save gathering several. */
  SQUARE_SIDE = 32,
  UNBUFFERED_BLOCK = 1 << 20,
};

/* A part of `length`. Round sizes leave the kernels no tails. */
static size_t part_of(int64_t length, size_t most) {
  if (length <= (int64_t)most) {
    return (size_t)length;
  }
  return most >= 256 ? most & -(size_t)64 : most >= 16 ? most & -(size_t)16 : MAX(most, 1);
}

/* Takes whole dimensions from `last` outward, then part of one. Returns the elements taken. */
static size_t fill(lw_plan *plan, int first, int last, size_t most) {
  size_t taken = 1;
  for (int d = last; d >= first; d--) {
    plan->tile[d] = part_of(plan->length[d], most / taken);
    taken *= plan->tile[d];
    if ((int64_t)plan->tile[d] < plan->length[d]) {
      break;
    }
  }
  return taken;
}

/* Whether kernels can use the innermost rows of these streams where they lie. */
static bool has_plain_rows(const lw_plan *plan, size_t stream_count) {
  for (const stream *s = plan->streams; s < plan->streams + stream_count; s++) {
    const int64_t stride = s->stride[plan->rank - 1];
    if (stride != s->size && stride != 0) {
      return false;
    }
  }
  return true;
}

/* With no buffer to fit, a block is bounded only by what later passes should find in the cache. */
static size_t unbuffered_block(const lw_plan *plan, const tile_limits *limits) {
  return plan->stager || limits->passes > 1 ? 4 * limits->block : UNBUFFERED_BLOCK;
}

static void step_first(lw_plan *plan, int dimension) {
  int at = 0;
  while (plan->grid[at] != dimension) {
    at++;
  }
  for (; at > 0; at--) {
    plan->grid[at] = plan->grid[at - 1];
  }
  plan->grid[0] = (uint8_t)dimension;
}

/* For a stream that runs along another dimension than the output does. */
static bool tile_across(lw_plan *plan, const stream *s, size_t block) {
  const int inner = plan->rank - 1;
  const int across = closest_dimension(plan, s);
  if (across == inner || !s->stride[inner] || plan->length[inner] < SQUARE_SIDE) {
    return false;
  }
  if (plan->length[across] <= MOST_INTERLEAVED) {
    /* Each channel of a block is taken in turn, while its source is in the cache. */
    fill(plan, inner, inner, block);
    step_first(plan, across);
  } else {
    const size_t rows = part_of(plan->length[across], MIN(SQUARE_SIDE, block));
    plan->tile[across] =
        part_of(plan->length[across], block / fill(plan, inner, inner, block / rows));
  }
  return true;
}

static void tile_elementwise(lw_plan *plan, const tile_limits *limits) {
  const int inner = plan->rank - 1;
  for (size_t index = 0; index < plan->stream_count; index++) {
    if (tile_across(plan, &plan->streams[index], limits->block)) {
      return;
    }
  }
  const bool long_rows = plan->length[inner] * (int64_t)limits->widest >= LONG_ROW_BYTES;
  if (long_rows && has_plain_rows(plan, plan->stream_count)) {
    fill(plan, inner, inner,
         limits->early_steps == 1 ? unbuffered_block(plan, limits) : limits->block);
  } else {
    fill(plan, 0, inner, limits->block);
  }
}

/* Whether the reductions can read every input that moves where it lies. */
static bool reduces_in_situ(const lw_plan *plan, const tile_limits *limits) {
  for (const stream *s = plan->streams; s < plan->streams + plan->input_count; s++) {
    if (s->operand != NO_OPERAND && s->stride[plan->rank - 1] != s->size) {
      return false;
    }
  }
  return limits->early_steps == 0;
}

static void tile_rows(lw_plan *plan, const tile_limits *limits) {
  const int inner = plan->rank - 1;
  if (plan->reduced != LW_AXIS(inner) || !reduces_in_situ(plan, limits)) {
    fill(plan, 0, inner, limits->block);
    return;
  }
  const size_t most = unbuffered_block(plan, limits);
  const size_t terms = fill(plan, inner, inner, most);
  plan->row_dimension = MAX(inner - 1, 0);
  if (inner > 0 && (int64_t)terms == plan->slice_length) {
    fill(plan, inner - 1, inner - 1, MIN(most / terms, limits->block * limits->widest / 8));
  }
}

static void tile_columns(lw_plan *plan, const tile_limits *limits) {
  const int inner = plan->rank - 1;
  const int first_kept = __builtin_popcount(plan->reduced);
  const size_t most_columns = MIN(limits->columns, limits->block);
  const bool short_slices = plan->slice_length * plan->length[inner] < LEAF_TERMS;
  if (short_slices ||
      (plan->slice_length < SHORT_SLICE && !has_plain_rows(plan, plan->input_count))) {
    const size_t columns = MIN(most_columns, limits->block / (size_t)plan->slice_length);
    fill(plan, 0, first_kept - 1, limits->block / fill(plan, first_kept, inner, columns));
    return;
  }
  const size_t width = fill(plan, inner, inner, most_columns);
  if (first_kept && reduces_in_situ(plan, limits) &&
      (width * limits->widest >= MAX_VECTOR_BYTES ||
       plan->streams[0].stride[first_kept - 1] == (int64_t)(width * limits->widest))) {
    plan->row_dimension = first_kept - 1;
    fill(plan, first_kept - 1, first_kept - 1, unbuffered_block(plan, limits) / width);
  } else if (width * limits->widest < LONG_ROW_BYTES) {
    fill(plan, 0, first_kept - 1, limits->block / width);
  }
}

void lw__choose_tile(lw_plan *plan, const tile_limits *limits) {
  /* The reduced dimensions step fastest, so that one block of slices is finished before the next.
   */
  int count = 0;
  for (int pass = 0; pass < 2; pass++) {
    for (int d = plan->rank - 1; d >= 0; d--) {
      plan->tile[d] = 1;
      if (has_axis(plan->reduced, d) == (pass == 0)) {
        plan->grid[count++] = (uint8_t)d;
      }
    }
  }
  plan->row_dimension = -1;
  if (plan->length[0] == 0) {
    return;
  }
  if (plan->layout == LAYOUT_ELEMENTWISE) {
    tile_elementwise(plan, limits);
  } else if (plan->layout == LAYOUT_ROWS) {
    tile_rows(plan, limits);
  } else {
    tile_columns(plan, limits);
  }
}
