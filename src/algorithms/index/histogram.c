#include "algorithms/index/index.h"
#include "algorithms/index/loops.h"
#include "algorithms/index/tally.h"

/* From this many, it pays to count bytes first, and then bin their values. */
enum { MANY_BYTES = 4 * BYTE_VALUES };

typedef struct histogram {
  binning binning;
  reader x;
  tally tally;
  uint32_t *keys;
} histogram;

static double edge_of(const binning *b, uint32_t index) {
  return index == b->bins ? b->high : index * b->step + b->low;
}

static double reach_of(const binning *b) { return MAX(-b->low, b->high); }

/* Whether rounding moves no edge by more than a small part of a bin. They then increase. */
static bool is_even(const binning *b) { return b->step > reach_of(b) * 0x1p-48 + 0x1p-1000; }

static bool has_valid_edges(const binning *b) {
  bool increases = __builtin_isfinite(b->step);
  for (uint32_t at = is_even(b) ? b->bins : 0; increases && at < b->bins; at++) {
    increases = edge_of(b, at) < edge_of(b, at + 1);
  }
  return increases;
}

static float rounded_down(double value) {
  union {
    float value;
    uint32_t bits;
  } nearest = {(float)value};
  if (nearest.value > value) {
    nearest.bits += nearest.value > 0 ? UINT32_MAX : 1;
  }
  return nearest.value;
}

/* False if float32 is too coarse to find the nearest edge, or can't hold the constants. */
static bool narrow_edges(binning *b) {
  if (b->step < reach_of(b) * 0x1p-18 + 0x1p-100 || b->step > 0x1p100) {
    return false;
  }
  b->narrow.low = -rounded_down(-b->low);
  b->narrow.high = rounded_down(b->high);
  b->narrow.step = (float)b->step;
  double error = 0;
  for (uint32_t at = 1; at < b->bins; at++) {
    const float edge = (float)at * b->narrow.step + b->narrow.low;
    error = MAX(error, __builtin_fabs(edge - edge_of(b, at)));
  }
  b->narrow.doubt = -rounded_down(-2 * error);
  return true;
}

static void find_range(reader *r, double range[2]) {
  const bool is_wide = !holds_every_value(LW_F32, r->grid.operand->dtype);
  range[0] = __builtin_inf();
  range[1] = -range[0];
  lw__index_rewind(r, is_wide ? LW_F64 : LW_F32);
  while (lw__index_read_next(r)) {
    index_kernels_for(r->grid.job->backend)
        ->widen_range[is_wide](range, r->elements, r->padded_count);
  }
  if (range[0] > range[1]) {
    range[0] = range[1] = 0.5;
  }
  /* Adding 0 gives +0, whichever zero was found. */
  const double widening = range[0] == range[1] ? 0.5 : 0;
  range[0] -= widening;
  range[1] += widening;
}

static uint32_t search_edges(const binning *b, double x) {
  if (!(x >= b->low && x <= b->high)) {
    return b->bins;
  }
  uint32_t bin = 0;
  for (uint32_t step = 1U << 30; step; step /= 2) {
    bin += bin + step < b->bins && edge_of(b, bin + step) <= x ? step : 0;
  }
  return bin;
}

/* Gives the reader's next block its keys. */
static bool bin_next(histogram *h) {
  reader *r = &h->x;
  if (!lw__index_read_next(r)) {
    return false;
  }
  if (is_even(&h->binning)) {
    index_kernels_for(r->grid.job->backend)
        ->bin[r->grid.dtype == LW_F64](h->keys, r->elements, r->padded_count, &h->binning);
  } else {
    for (size_t at = 0; at < r->count; at++) {
      h->keys[at] = search_edges(&h->binning, ((const double *)r->elements)[at]);
    }
  }
  return true;
}

static void count_elements(histogram *h) {
  const bool estimates = index_kernels_for(h->x.grid.job->backend)->bin[0] &&
                         holds_every_value(LW_F32, h->x.grid.operand->dtype) &&
                         narrow_edges(&h->binning);
  lw__index_rewind(&h->x, estimates ? LW_F32 : LW_F64);
  while (bin_next(h)) {
    lw__tally(&h->tally, &(key_run){(char *)h->keys, sizeof *h->keys, h->x.count, SIZE_MAX});
  }
}

static void count_bytes(histogram *h, uint32_t *counts) {
  reader *r = &h->x;
  memset(counts, 0, sizeof *counts * SUB_TABLES * BYTE_VALUES);
  lw__index_rewind(r, NO_DTYPE);
  while (lw__index_read_next(r)) {
    lw__index_count_keys(counts, BYTE_VALUES, &(key_run){r->elements, 1, r->count, SIZE_MAX});
  }
  lw__merge_sub_tallies(counts, BYTE_VALUES);

  uint8_t *bytes = (uint8_t *)(counts + BYTE_VALUES);
  for (int value = 0; value < BYTE_VALUES; value++) {
    bytes[value] = (uint8_t)value;
  }
  view values = *r->grid.operand;
  values.address = (uintptr_t)bytes;
  values.host = 0;
  values.shape.rank = 1;
  values.shape.length[0] = BYTE_VALUES;
  values.stride[0] = 1;
  r->grid.operand = &values;
  lw__index_rewind(r, LW_F64);
  bin_next(h);
  for (int value = 0; value < BYTE_VALUES; value++) {
    ((uint32_t *)h->tally.table)[h->keys[value]] += counts[value];
  }
}

static void write_edges(const histogram *h, const job *j) {
  double *edges = (double *)h->x.buffer;
  grid out;
  lw__index_row_grid(&out, j, &j->operands[2], NO_DTYPE);
  for (block b = {{0}, {1, 1}}; lw__index_next_part(&b, COLUMNS, out.length[COLUMNS], h->x.most);) {
    for (size_t at = 0; at < b.count[COLUMNS]; at++) {
      edges[at] = edge_of(&h->binning, (uint32_t)((size_t)b.first[COLUMNS] + at));
    }
    lw__write_block(&out, &b, edges, NULL);
  }
}

lw_status lw__histogram(job *j, const double *range, bool has_edges) {
  const view *x = &j->operands[0];
  const view *counts = &j->operands[1];
  const int64_t bins = counts->shape.length[0];
  grid all;
  lw__index_row_grid(&all, j, x, NO_DTYPE);
  const int64_t count = all.length[COLUMNS];
  const bool takes_bytes = all.size == 1 && count >= MANY_BYTES && count <= UINT32_MAX;
  histogram h;
  uint32_t *byte_counts =
      lw__claim(j, takes_bytes ? sizeof(uint32_t) * SUB_TABLES * BYTE_VALUES : 0);
  /* The last slot takes the elements that are left out. */
  lw__open_tally(&h.tally, j, counts, bins + 1, takes_bytes ? 0 : count, false);
  lw__index_open(&h.x, j, x, lw__index_block_length(j, 12));
  h.keys = lw__claim(j, h.x.most * sizeof *h.keys);
  h.x.padding = UINT8_MAX; /* It makes NaNs. */
  TRY(start_job(j));

  double found[2];
  if (!range) {
    find_range(&h.x, found);
    range = found;
  }
  h.binning.low = range[0];
  h.binning.high = range[1];
  h.binning.step = (range[1] - range[0]) / (double)bins;
  h.binning.bins = (uint32_t)bins;
  j->answer = !has_valid_edges(&h.binning);
  REQUIRE(!j->answer, LW_ERROR_OPTION);
  clear_tally(&h.tally);
  if (takes_bytes) {
    count_bytes(&h, byte_counts);
  } else {
    count_elements(&h);
  }
  lw__deliver_tally(&h.tally);
  if (has_edges) {
    write_edges(&h, j);
  }
  return LW_OK;
}
