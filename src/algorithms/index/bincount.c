#include "algorithms/index/index.h"
#include "algorithms/index/indices.h"
#include "algorithms/index/loops.h"
#include "algorithms/index/tally.h"

lw_status lw__measure_keys(job *j, int64_t limit) {
  reader r;
  lw__index_open(&r, j, &j->operands[0], lw__index_block_length(j, 8));
  TRY(start_job(j));
  return lw__check_indices(j, &r, 0, limit);
}

/* Adds the weights of the reader's block of keys. `buffer` holds as many as a block may have. */
static void add_weights(const tally *t, const reader *r, const grid *weights, double *buffer) {
  const int64_t width = weights->length[COLUMNS];
  for (block b = {{0}, {1}}; lw__index_next_part(&b, COLUMNS, width, r->most);) {
    double *totals = (double *)t->table + b.first[COLUMNS];
    for (size_t row = 0; row < r->count; row += b.count[ROWS]) {
      b.first[ROWS] = r->first + (int64_t)row;
      b.count[ROWS] = MIN(r->count - row, r->most / b.count[COLUMNS]);
      const void *keys = (const char *)r->elements + row * r->grid.size;
      const double *rows = lw__fetch_block(weights, &b, buffer);
      if (width == 1) {
        lw__index_add_weights(totals, keys, r->grid.size, b.count[ROWS], rows);
      } else {
        index_kernels_for(weights->job->backend)
            ->add_rows(totals, (size_t)width, keys, b.count[ROWS], rows, b.count[COLUMNS]);
      }
    }
  }
}

lw_status lw__bincount(job *j, bool has_weights) {
  const view *keys = &j->operands[0];
  const view *out = &j->operands[1 + has_weights];
  const int64_t length = out->shape.length[0];
  const int64_t count = keys->shape.length[0];
  /* With a slot for every byte, such keys are safe where they lie. */
  const bool takes_bytes = size_of(keys->dtype) == 1 && out->shape.rank == 1;
  tally t;
  reader r;
  grid weights;
  lw__open_tally(&t, j, out, takes_bytes ? MAX(length, BYTE_VALUES) : length, count, has_weights);
  lw__index_open(&r, j, keys, lw__index_block_length(j, 16));
  double *buffer = lw__claim(j, r.most * sizeof *buffer);
  lw__make_grid(&weights, j, &j->operands[1], LW_AXIS(0), axes_from(1), LW_F64);
  TRY(start_job(j));
  /* Keys are checked as they are used, unless the table is out, or use drops their high bits. */
  const bool may_stray = !stays_within(keys->dtype, 0, length);
  const bool checks_first = may_stray && (t.table == t.out.data || r.grid.size == sizeof(int64_t));
  if (checks_first) {
    TRY(lw__check_indices(j, &r, 0, length));
  }
  clear_tally(&t);
  const index_rule rule = {0, 0, (uint32_t)length - 1};
  lw__index_rewind(&r, takes_bytes ? NO_DTYPE : as_words(keys));
  while (lw__index_read_next(&r)) {
    if (may_stray && !checks_first) {
      TRY(lw__check_index_block(j, &r, 0, length));
    }
    if (!takes_bytes) {
      lw__resolve_indices(&r, &rule);
    }
    if (has_weights) {
      add_weights(&t, &r, &weights, buffer);
    } else {
      lw__tally(&t, r.elements, r.grid.size, r.count);
    }
  }
  lw__deliver_tally(&t);
  return LW_OK;
}
