/* One run of one pass, on one batch. */
#ifndef LW_RUN_PASS_H
#define LW_RUN_PASS_H

#include "plan/plan.h"

typedef struct pass_run {
  const pass *pass;
  const backend *backend;
  char *frame;
  cursor *cursors; /* One for each stream. */
  char **slots;
  int64_t length[LW_MAX_RANK], slice_length; /* No more than the pass was planned for. */
  /* How much of the current slices the reducers have had. */
  int64_t terms_seen;
  uint64_t blocks_seen;
} pass_run;

/* Whether a guard marks any of `count` slices. */
bool lw__marks_any(const char *mask, size_t count);

/* Takes a pass_run. */
part_walker lw__walk_blocks;

/* Copies a block, over `dimensions`, between a stream's `position` and its buffer. */
void lw__move_block(const pass_run *run, const stream *s, char *position, const box *at,
                    lw_axes dimensions, bool to_buffer);

/* Gives a reducer a block of `width` slices with `term_count` terms each. It writes their results
 * if the block ends them. */
void lw__feed(const pass_run *run, const reducer *r, size_t width, size_t term_count);

#endif
