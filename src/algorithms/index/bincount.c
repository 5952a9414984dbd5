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

/* Adds the weights of a block of keys, and returns how many keys were in range. `buffer` holds as
 * many weights as the block may have keys. */
static size_t add_weights(const tally *t, const reader *r, key_run run, const grid *weights,
                          double *buffer) {
  const int64_t width = weights->length[COLUMNS];
  for (block b = {{0}, {1}}; lw__index_next_part(&b, COLUMNS, width, r->most);) {
    double *totals = (double *)t->table + b.first[COLUMNS];
    for (size_t row = 0; row < r->count; row += run.count) {
      b.first[ROWS] = r->first + (int64_t)row;
      b.count[ROWS] = run.count = MIN(r->count - row, r->most / b.count[COLUMNS]);
      run.keys = (const char *)r->elements + row * run.size;
      const void *rows = lw__fetch_block(weights, &b, buffer);
      const size_t done = width == 1
                              ? lw__index_add_weights(totals, &run, rows, weights->size)
                              : index_kernels_for(weights->job->backend)
                                    ->add_rows(totals, (size_t)width, &run, rows, b.count[COLUMNS]);
      if (done < run.count) {
        return row + done;
      }
    }
  }
  return r->count;
}

lw_status lw__bincount(job *j, bool has_weights) {
  const view *keys = &j->operands[0];
  const view *terms = &j->operands[1];
  const view *out = &j->operands[1 + has_weights];
  const int64_t length = out->shape.length[0];
  tally t;
  reader r;
  grid weights;
  lw__open_tally(&t, j, out, length, keys->shape.length[0], has_weights);
  const int64_t width = t.out.length[COLUMNS];
  lw__index_open(&r, j, keys, lw__index_block_length(j, 16));
  double *buffer = lw__claim(j, r.most * sizeof *buffer);
  lw__make_grid(&weights, j, terms, LW_AXIS(0), axes_from(1),
                width == 1 && holds_every_value(LW_F32, terms->dtype) ? LW_F32 : LW_F64);
  TRY(start_job(j));
  /* The loops check the keys, but may not write to out before that, and see only 32 bits. */
  if ((t.table == t.out.data || r.grid.size == sizeof(int64_t) || !width) &&
      !stays_within(keys->dtype, 0, length)) {
    TRY(lw__check_indices(j, &r, 0, length));
  }
  clear_tally(&t);
  lw__index_rewind(&r, keys->dtype == LW_U8 && width == 1 ? NO_DTYPE : as_words(keys));
  while (lw__index_read_next(&r)) {
    const key_run run = {r.elements, r.grid.size, r.count, (size_t)length};
    const size_t done =
        has_weights ? add_weights(&t, &r, run, &weights, buffer) : lw__tally(&t, &run);
    j->answer = r.first + (int64_t)done;
    REQUIRE(done == r.count, LW_ERROR_RANGE);
  }
  lw__deliver_tally(&t);
  return LW_OK;
}
