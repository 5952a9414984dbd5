/* Chooses the shape of a block, and the order in which the walk takes the blocks. */
#include "plan/planner.h"

enum {
  LONG_ROW_BYTES = 1024, /* A row that is worth a block of its own, to save packing several. */
  SQUARE_SIDE = 32,
  STRIP_BYTES = 256,
  MOST_BYTES_IN_STRIPS = 2 << 20,
  CACHE_LINE_BYTES = 64,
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
static size_t fill(walk *w, int first, int last, size_t most) {
  size_t taken = 1;
  for (int d = last; d >= first; d--) {
    w->tile[d] = (int64_t)part_of(w->length[d], most / taken);
    taken *= (size_t)w->tile[d];
    if (w->tile[d] < w->length[d]) {
      break;
    }
  }
  return taken;
}

/* Whether kernels can use the innermost rows of the first streams where they lie. */
static bool has_plain_rows(const walk *w, size_t stream_count) {
  for (const stream *s = w->streams; s < w->streams + stream_count; s++) {
    const int64_t stride = s->stride[w->rank - 1];
    if (stride != s->size && stride != 0) {
      return false;
    }
  }
  return true;
}

/* Whether a block is best kept to one row, which kernels can then use where it lies. */
static bool suits_one_row(const walk *w, const tile_limits *limits) {
  return !limits->is_for_loops &&
         w->length[w->rank - 1] * (int64_t)limits->widest >= LONG_ROW_BYTES &&
         has_plain_rows(w, w->stream_count - w->total_count);
}

/* With no buffer to fit, a block is bounded only by what should stay in the cache. */
static size_t unbuffered_block(const tile_limits *limits) {
  const size_t cached = MIN(4 * limits->block, CACHED_BUFFER_BYTES / limits->widest);
  return limits->is_staged || limits->readings > 1 ? cached : UNBUFFERED_BLOCK;
}

static void step_first(walk *w, int dimension) {
  int at = 0;
  while (w->order[at] != dimension) {
    at++;
  }
  for (; at > 0; at--) {
    w->order[at] = w->order[at - 1];
  }
  w->order[0] = (uint8_t)dimension;
}

/* The dimension along which a stream's elements are closest. */
static int closest_dimension(const walk *w, const stream *s) {
  int closest = w->rank - 1;
  for (int d = w->rank - 2; d >= 0; d--) {
    closest = is_farther(s->stride[closest], s->stride[d]) ? d : closest;
  }
  return closest;
}

/* For a stream that runs along another dimension than the output does. */
static bool tile_across(walk *w, const stream *s, size_t block) {
  const int inner = w->rank - 1;
  const int across = closest_dimension(w, s);
  if (across == inner || !s->stride[inner] || w->length[inner] < SQUARE_SIDE) {
    return false;
  }
  if (w->length[across] <= MOST_INTERLEAVED) {
    /* Each channel of a block is taken in turn, while its source is in the cache. */
    fill(w, inner, inner, block);
    step_first(w, across);
  } else {
    const size_t rows = part_of(w->length[across], MIN(SQUARE_SIDE, block));
    fill(w, across, across, block / fill(w, inner, inner, block / rows));
  }
  return true;
}

/* A reducer takes its terms in order, so a block can't be square, and must have whole rows. */
size_t lw__tall_block(const pass *p, size_t most) {
  const walk *w = &p->blocks;
  size_t block = 1;
  EACH_INPUT(s, w) {
    const int across = closest_dimension(w, s);
    int64_t row = p->layout != LAYOUT_ELEMENTWISE &&
                  magnitude(s->stride[w->rank - 1]) >= CACHE_LINE_BYTES &&
                  magnitude(s->stride[across]) == s->size;
    for (int d = across + 1; d < w->rank; d++) {
      row *= w->length[d];
    }
    while (row < (int64_t)most && block < most &&
           (int64_t)block * s->size < row * CACHE_LINE_BYTES) {
      block *= 2;
    }
  }
  return block;
}

static void tile_elementwise(walk *w, const tile_limits *limits) {
  const int inner = w->rank - 1;
  EACH_STREAM(s, w) {
    if (tile_across(w, s, limits->block)) {
      return;
    }
  }
  if (suits_one_row(w, limits)) {
    fill(w, inner, inner, limits->steps == 1 ? unbuffered_block(limits) : limits->block);
  } else {
    fill(w, 0, inner, limits->block);
  }
}

/* Whether the reducers can read every input that moves where it lies. */
static bool reduces_in_place(const walk *w, const tile_limits *limits) {
  EACH_INPUT(s, w) {
    if (s->area != AREA_CONSTANT && s->stride[w->rank - 1] != s->size) {
      return false;
    }
  }
  return limits->steps == 0;
}

/* Whether an input has one value for each row, which a block of several would have to spread. */
static bool has_value_per_row(const walk *w) {
  EACH_INPUT(s, w) {
    if (w->rank > 1 && !s->stride[w->rank - 1] && s->stride[w->rank - 2]) {
      return true;
    }
  }
  return false;
}

static void tile_rows(pass *p, const tile_limits *limits) {
  walk *w = &p->blocks;
  const int inner = w->rank - 1;
  if (w->reduced != LW_AXIS(inner) || !reduces_in_place(w, limits)) {
    /* A routine's states are evenly spaced only along one kept dimension. */
    const int last_kept = MAX(inner - __builtin_popcount(w->reduced), 0);
    const bool by_row =
        (has_value_per_row(w) || has_axis(p->flexible, inner)) && suits_one_row(w, limits);
    fill(w, by_row ? inner : limits->has_routine ? last_kept : 0, inner, limits->block);
    return;
  }
  const size_t most = unbuffered_block(limits);
  const size_t terms = fill(w, inner, inner, most);
  p->row_dimension = MAX(inner - 1, 0);
  if (inner > 0 && (int64_t)terms == p->slice_length) {
    fill(w, inner - 1, inner - 1, MIN(most / terms, limits->block * limits->widest / 8));
  }
}

/* Whether several rows of this width can be used where they lie. */
static bool has_gapless_rows(const walk *w, size_t width) {
  const int row = __builtin_popcount(w->reduced) - 1;
  EACH_INPUT(s, w) {
    if (s->stride[row] != s->stride[w->rank - 1] * (int64_t)width) {
      return false;
    }
  }
  return true;
}

/* A float sum has SUM_LANES totals a column, and narrow blocks keep them in the first cache. A loop
 * can take those where they lie, but they arrive quickly only from another cache. */
static bool suits_strips(const pass *p, const tile_limits *limits) {
  const int64_t row_bytes = p->blocks.length[p->blocks.rank - 1] * (int64_t)limits->widest;
  return limits->is_for_loops && limits->keeps_order && p->slice_length > FOLD_ROWS &&
         row_bytes >= LONG_ROW_BYTES && p->slice_length <= MOST_BYTES_IN_STRIPS / row_bytes;
}

static void tile_columns(pass *p, const tile_limits *limits) {
  walk *w = &p->blocks;
  const int inner = w->rank - 1;
  const int first_kept = __builtin_popcount(w->reduced);
  const size_t most_columns =
      MIN(limits->columns,
          !IS_NATIVE && suits_strips(p, limits) ? STRIP_BYTES / limits->widest : limits->block);
  const bool short_slices = p->slice_length * w->length[inner] < LEAF_TERMS;
  if (short_slices || (p->slice_length < SHORT_SLICE && !has_plain_rows(w, w->input_count))) {
    const size_t columns = MIN(most_columns, limits->block / (size_t)p->slice_length);
    fill(w, 0, first_kept - 1, limits->block / fill(w, first_kept, inner, columns));
    return;
  }
  const size_t width = fill(w, inner, inner, most_columns);
  const size_t row_bytes = width * limits->widest;
  if (reduces_in_place(w, limits) && (row_bytes >= MAX_VECTOR_BYTES ||
                                      w->streams[0].stride[first_kept - 1] == (int64_t)row_bytes)) {
    p->row_dimension = first_kept - 1;
    fill(w, first_kept - 1, first_kept - 1, unbuffered_block(limits) / width);
  } else if (row_bytes < LONG_ROW_BYTES || limits->is_for_loops || limits->is_tall ||
             has_gapless_rows(w, width)) {
    fill(w, 0, first_kept - 1, limits->block / width);
  }
}

static void tile_whole_slices(pass *p, const tile_limits *limits) {
  walk *w = &p->blocks;
  const int inner = w->rank - 1;
  const int reduced = __builtin_popcount(w->reduced);
  if (p->layout == LAYOUT_ROWS) {
    fill(w, 0, inner, limits->block);
  } else {
    fill(w, reduced, inner,
         MIN(limits->columns, limits->block / fill(w, 0, reduced - 1, limits->block)));
  }
}

void lw__choose_tile(pass *p, const tile_limits *limits) {
  walk *w = &p->blocks;
  /* The reduced dimensions step fastest, so that one block of slices is finished before the next.
   */
  int next_reduced = 0;
  int next_kept = __builtin_popcount(w->reduced);
  for (int d = w->rank - 1; d >= 0; d--) {
    w->tile[d] = 1;
    w->order[has_axis(w->reduced, d) ? next_reduced++ : next_kept++] = (uint8_t)d;
  }
  p->row_dimension = -1;
  if (p->layout == LAYOUT_ELEMENTWISE) {
    tile_elementwise(w, limits);
  } else if (!IS_NATIVE && limits->takes_whole_slices) {
    tile_whole_slices(p, limits);
  } else if (p->layout == LAYOUT_ROWS) {
    tile_rows(p, limits);
  } else {
    tile_columns(p, limits);
  }
}
