/* What the ways of sharing out work have in common. */
#ifndef LW_PARTS_SHARE_H
#define LW_PARTS_SHARE_H

#include "parts/parts.h"

/* One pass on one batch, which the parts share. */
typedef struct shared_pass {
  const plan_run *run;
  const team *workers;
  const pass *pass;
  const binding *operands;
  const int64_t *batch_length;
  pass_run whole; /* In the run's own frame. */
} shared_pass;

INLINE int64_t divide_up(int64_t count, int64_t size) { return (count + size - 1) / size; }

/* The first of `count` things that a part takes. Part `parts` gives the end. */
INLINE int64_t first_of_part(int64_t count, size_t parts, size_t part) {
  return count / (int64_t)parts * (int64_t)part + MIN((int64_t)part, count % (int64_t)parts);
}

INLINE plan_run run_of_part(const plan_run *run, const team *workers, size_t part) {
  plan_run own = *run;
  own.frame = workers->frames + part * workers->frame_bytes;
  own.run_pass = lw__run_pass;
  return own;
}

/* Readies `blocks` to take the whole pass in a part's frame. */
INLINE void start_part(pass_run *blocks, const shared_pass *shared, size_t part) {
  const plan_run own = run_of_part(shared->run, shared->workers, part);
  lw__start_pass(blocks, &own, shared->pass, shared->operands, shared->batch_length);
}

/* Narrows a run to `length` indices of a dimension, from `first` on. */
INLINE void narrow_run(pass_run *blocks, int dimension, int64_t first, int64_t length) {
  const walk *w = &blocks->pass->blocks;
  for (size_t index = 0; index < w->stream_count; index++) {
    blocks->cursors[index].origin += (uint64_t)(first * w->streams[index].stride[dimension]);
  }
  blocks->length[dimension] = length;
}

/* Whether a pass can take less of a dimension than it was planned for. The blocks of a stream that
 * is used where it lies must still have no gaps. */
INLINE bool can_narrow(const pass *p, int dimension) {
  const walk *w = &p->blocks;
  return w->tile[dimension] < w->length[dimension] || has_axis(p->flexible, dimension) ||
         p->row_dimension >= 0 || count_in(w, w->tile, every_axis(dimension)) == 1;
}

/* Runs a pass that has reducers by giving each part some pieces of every slice. False, with nothing
 * done, if its reducers can't take pieces. */
bool lw__run_in_pieces(shared_pass *shared, size_t parts);

#endif
