/* Nonzero and compress. Their mask has been counted, but another thread may have changed it since,
 * so a block goes straight to out only if out has room for all that it could keep. */
#include "algorithms/index/picker.h"

/* Any element that isn't 0 stays so as a float32, but for a tiny float64. */
static void open_mask(reader *r, job *j, size_t bytes_an_element) {
  const view *mask = &j->operands[0];
  lw__index_open(r, j, mask, lw__index_block_length(j, bytes_an_element));
  if (mask->dtype != LW_F64 && size_of(value_dtype(mask)) > 1) {
    lw__index_rewind(r, LW_F32);
  }
}

/* The next block as bytes, or null. */
static const uint8_t *read_mask(reader *r) {
  if (!lw__index_read_next(r)) {
    return NULL;
  }
  if (r->grid.size == 1) {
    return r->elements;
  }
  uint8_t *flags = (uint8_t *)r->buffer;
  index_kernels_for(r->grid.job->backend)
      ->flag[r->grid.dtype == LW_F64](flags, r->elements, r->padded_count);
  return flags;
}

/* Each entry's order is written as four bytes, and the next entry's overwrites any too many. */
static void make_sieve(sieve *s, size_t entry_bytes) {
  static const uint8_t bytes[SIEVE_BYTES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  memset(s, 0, sizeof *s);
  s->entry_bytes = entry_bytes;
  for (unsigned bits = 1; bits < 1 << SIEVE_ENTRIES; bits++) {
    uint8_t *order = s->orders[bits];
    for (unsigned left = bits; left; left &= left - 1, order += entry_bytes) {
      memcpy(order, bytes + (size_t)__builtin_ctz(left) * entry_bytes, sizeof(uint32_t));
    }
  }
}

lw_status lw__count_nonzero(job *j) {
  reader r;
  open_mask(&r, j, 8);
  TRY(start_job(j));
  for (const uint8_t *mask; (mask = read_mask(&r));) {
    j->answer += (int64_t)index_kernels_for(j->backend)->count_set(mask, r.padded_count);
  }
  return LW_OK;
}

lw_status lw__nonzero(job *j) {
  const view *indices = &j->operands[1];
  const bool is_wide = size_of(indices->dtype) == sizeof(int64_t);
  reader r;
  grid out;
  sieve s;
  open_mask(&r, j, 16);
  lw__make_grid(&out, j, indices, LW_ALL_AXES, 0, is_wide ? NO_DTYPE : as_words(indices));
  uint32_t *positions = lw__claim(j, r.most * sizeof *positions + SIEVE_BYTES);
  TRY(start_job(j));
  make_sieve(&s, sizeof *positions);
  int64_t done = 0;
  for (const uint8_t *mask; (mask = read_mask(&r));) {
    void *to = lw__place_entries(&out, done, r.count, is_wide ? (void *)r.buffer : positions);
    const size_t kept = index_kernels_for(j->backend)
                            ->list(is_wide ? positions : to, mask, r.padded_count, &s,
                                   is_wide ? 0 : (uint32_t)r.first);
    for (size_t at = 0; is_wide && at < kept; at++) {
      ((int64_t *)to)[at] = r.first + positions[at];
    }
    done = lw__deliver_entries(&out, done, kept, to);
  }
  return LW_OK;
}

/* For one layer of narrow entries. The kernel reads past a block, so the last ones are copied. */
static void sift_block(picker *p, const reader *r, const sieve *s) {
  const block rows = {{0, r->first}, {1, r->count, (size_t)p->x.length[COLUMNS]}};
  char *from = lw__place_entries(&p->x, r->first, r->count, p->positions);
  if (from == (char *)p->positions) {
    lw__read_block(&p->x, &rows, from, NULL);
  }
  char *to = lw__place_entries(&p->out, p->done, r->count, p->entries);
  const size_t kept =
      index_kernels_for(p->x.job->backend)->sift(to, r->elements, r->padded_count, s, from);
  p->done = lw__deliver_entries(&p->out, p->done, kept, to);
}

lw_status lw__compress(job *j, int axis, host_gather *gather) {
  const index_kernels *kernels = index_kernels_for(j->backend);
  reader r;
  picker p;
  sieve s;
  open_mask(&r, j, 32);
  p.positions = lw__claim(j, r.most * sizeof *p.positions + SIEVE_BYTES);
  lw__open_picker(&p, j, &j->operands[1], &j->operands[2], axis, r.most, 0, gather);
  TRY(start_job(j));
  const size_t entry_bytes = narrow_entry_bytes(&p);
  const bool sifts = kernels->sift && entry_bytes;
  make_sieve(&s, sifts ? entry_bytes : sizeof *p.positions);
  while (lw__index_read_next(&r)) {
    if (sifts) {
      sift_block(&p, &r, &s);
    } else {
      const size_t kept = kernels->list(p.positions, r.elements, r.padded_count, &s, 0);
      lw__pick(&p, r.first, r.count, part_of(p.out.length[ROWS], p.done, kept), (int64_t)kept);
    }
  }
  return LW_OK;
}
