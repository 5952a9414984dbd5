#include "algorithms/index/indices.h"
#include "algorithms/index/picker.h"

/* For indices whose high 32 bits matter. On an axis too long for positions, they go singly. */
static void take_wide(picker *p, reader *r, int64_t length, bool clamps) {
  const bool has_sign = is_signed(r->grid.dtype);
  const bool is_long = length > INT32_MAX;
  r->most = is_long ? 1 : r->most;
  lw__index_rewind(r, LW_I64);
  while (lw__index_read_next(r)) {
    int64_t index = 0;
    for (size_t at = 0; at < r->count; at++) {
      index = (int64_t)((const volatile unaligned_double_word *)r->elements)[at];
      if (has_sign && index < 0) {
        index = clamps ? 0 : index + length;
      }
      index = (int64_t)MIN((uint64_t)index, (uint64_t)length - 1);
      p->positions[at] = is_long ? 0 : (uint32_t)index;
    }
    lw__pick(p, is_long ? index : 0, is_long ? 1 : (size_t)length, r->count,
             r->grid.length[COLUMNS]);
  }
}

/* Every byte has a word of the table, so whatever the indices become, they are safe. */
static void take_by_bytes(picker *p, reader *r, size_t entry_bytes) {
  const size_t size = p->x.size;
  const block rows = {{0}, {1, part_of(p->x.length[ROWS], 0, BYTE_VALUES), entry_bytes / size}};
  uint32_t *table = (uint32_t *)p->entries;
  char *buffer = (char *)(table + BYTE_VALUES);
  memset(table, 0, BYTE_VALUES * sizeof *table);
  lw__read_block(&p->x, &rows, table, (ptrdiff_t[]){0, sizeof *table, (ptrdiff_t)size});
  lw__index_rewind(r, NO_DTYPE);
  while (lw__index_read_next(r)) {
    char *to = lw__place_entries(&p->out, r->first, r->padded_count, buffer);
    index_kernels_for(p->x.job->backend)
        ->look_up(to, r->elements, r->padded_count, table, entry_bytes);
    lw__deliver_entries(&p->out, r->first, r->count, to);
  }
}

lw_status lw__take(job *j, int axis, bool clamps, host_gather *gather) {
  const view *x = &j->operands[0];
  const view *indices = &j->operands[1];
  const int64_t length = x->shape.length[axis];
  const size_t most = lw__index_block_length(j, 24);
  reader r;
  picker p;
  lw__index_open(&r, j, indices, most);
  lw__open_picker(&p, j, x, &j->operands[2], axis, most, r.grid.length[COLUMNS], gather);
  p.positions = (uint32_t *)r.buffer;
  TRY(start_job(j));
  if (!(clamps && length) && !stays_within(indices->dtype, -length, length)) {
    TRY(lw__check_indices(j, &r, -length, length));
  }
  if (length > INT32_MAX || (clamps && r.grid.size == sizeof(int64_t))) {
    take_wide(&p, &r, length, clamps);
    return LW_OK;
  }
  if (indices->dtype == LW_U8 && narrow_entry_bytes(&p) && (!clamps || length >= BYTE_VALUES)) {
    take_by_bytes(&p, &r, narrow_entry_bytes(&p));
    return LW_OK;
  }
  const bool has_sign = is_signed(indices->dtype);
  const index_rule rule = {clamps && has_sign ? 0 : INT32_MIN, has_sign ? (uint32_t)length : 0,
                           (uint32_t)length - 1};
  lw__index_rewind(&r, as_words(indices));
  while (lw__index_read_next(&r)) {
    if (!stays_within(indices->dtype, 0, length)) {
      index_kernels_for(j->backend)->resolve(p.positions, r.elements, r.padded_count, &rule);
    }
    lw__pick(&p, 0, (size_t)length, r.count, r.grid.length[COLUMNS]);
  }
  return LW_OK;
}
