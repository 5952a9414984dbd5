#include "algorithms/index/tally.h"

#include "algorithms/index/loops.h"

/* Longer sub-tables would crowd each other out of the cache. */
enum { LONGEST_SUB_TABLE = 2048 };

static block whole_of(const grid *out) {
  return (block){{0}, {1, (size_t)out->length[ROWS], (size_t)out->length[COLUMNS]}};
}

void lw__open_tally(tally *t, job *j, const view *out, int64_t slots, int64_t count,
                    bool has_weights) {
  t->has_totals = has_weights || count > UINT32_MAX;
  lw__make_grid(&t->out, j, out, LW_AXIS(0), axes_from(1), t->has_totals ? LW_F64 : as_words(out));
  uint64_t bytes = (uint64_t)(slots * t->out.length[COLUMNS]) * t->out.size;
  const bool is_split = !t->has_totals && slots <= LONGEST_SUB_TABLE &&
                        count > 2 * slots * SUB_TABLES && 2 * bytes * SUB_TABLES <= spare_room(j);
  t->pitch = is_split ? (size_t)slots : 0;
  bytes *= is_split ? SUB_TABLES : 1;
  t->bytes = (size_t)bytes;
  /* A short table is kept apart from out, so that a bad key needn't be looked for beforehand. */
  const block all = whole_of(&t->out);
  t->table = bytes <= spare_room(j) / 2 || slots > t->out.length[ROWS]
                 ? NULL
                 : lw__place_block(&t->out, &all, NULL);
  if (!t->table) {
    t->table = lw__claim(j, bytes);
  }
}

size_t lw__tally(const tally *t, const key_run *run) {
  if (!t->has_totals) {
    return lw__index_count_keys(t->table, t->pitch, run);
  }
  size_t done = 0;
  for (size_t key; done < run->count && (key = key_at(run->keys, done, run->size)) < run->limit;
       done++) {
    ((double *)t->table)[key]++;
  }
  return done;
}

void lw__merge_sub_tallies(uint32_t *tables, size_t pitch) {
  for (size_t at = (SUB_TABLES - 1) * pitch; at--;) {
    tables[at] += tables[at + pitch];
  }
}

void lw__deliver_tally(const tally *t) {
  const block all = whole_of(&t->out);
  lw__merge_sub_tallies(t->table, t->pitch);
  lw__deliver_block(&t->out, &all, t->table);
}
