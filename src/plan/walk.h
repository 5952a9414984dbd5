/* A walk visits a shape one box at a time. A plan walks its batches, and a pass its blocks. */
#ifndef LW_WALK_H
#define LW_WALK_H

#include "graph/graph.h"

enum { MOST_GROUPED = 16 };

/* A value in memory, as a walk sees it. */
typedef struct stream {
  int64_t stride[LW_MAX_RANK]; /* In bytes, by the walk's dimensions. */
  uint64_t at;                 /* With `area` and `offset`, the place of its first element. */
  int64_t offset;
  uint8_t area, size;
  bool shared_gaps; /* These two are the view's. */
  uint16_t host;

  /* Streams that lie side by side in records are a group, which its first, the leader, moves for
   * all. `channels` is the group's size in the leader, and 0 in the others. */
  uint8_t channels, channel;
  uint16_t leader;

  /* In a pass only. */
  uint16_t slot;
  bool is_direct; /* Kernels use it where it lies, not packed into its slot's buffer. */
  bool is_uniform;
} stream;

INLINE size_t record_bytes(const stream *s) { return (size_t)s->size * s->channels; }

typedef struct walk {
  int rank;
  lw_axes reduced; /* The dimensions that run within a slice. */
  int64_t length[LW_MAX_RANK];
  int64_t tile[LW_MAX_RANK];  /* A whole box's lengths. */
  uint8_t order[LW_MAX_RANK]; /* The dimensions as the walk steps them, fastest first. */

  /* The inputs, then the outputs. Of those, the last `total_count` are written by reducers, and so
   * only by a box that ends its slices. */
  stream *streams;
  size_t input_count, total_count, stream_count;
  const struct staging *staging; /* Null unless a host's arrays pass through windows. */
} walk;

#define EACH_STREAM(s, w) for (stream *s = (w)->streams; s < (w)->streams + (w)->stream_count; s++)
#define EACH_INPUT(s, w) for (stream *s = (w)->streams; s < (w)->streams + (w)->input_count; s++)

INLINE bool has_host(const walk *w) {
  bool found = false;
  EACH_STREAM(s, w) { found |= s->host; }
  return found;
}

/* Whether a step of `a` goes farther in memory than one of `b`. Broadcasting counts as farthest. */
INLINE bool is_farther(int64_t a, int64_t b) { return b && (!a || magnitude(a) > magnitude(b)); }

/* Where a run has one stream. */
typedef struct cursor {
  uint64_t origin; /* Its first element in the part that is being walked. */
  uint64_t start;  /* The same for the whole walk, which the stager moves `origin` from. */
  char *position;  /* Its first element in the current box. */
} cursor;

/* Walks the part of a shape that has these lengths, and starts at the cursors' origins. */
typedef void part_walker(void *run, const int64_t length[]);

/* Moves a host's arrays through memory that the kernels can reach. See bindings/wasm/stage.c. */
typedef struct stager {
  /* Gives the host's streams the strides of their copies. False if a box doesn't fit. */
  bool (*prepare)(walk *w, pool *memory);
  void (*run)(const walk *w, const int64_t length[], cursor cursors[], part_walker *visit,
              void *run);
} stager;

enum { STEPPED_SEVERAL = -1, STEPPED_NONE = -2 };

typedef struct box {
  int64_t start[LW_MAX_RANK], length[LW_MAX_RANK];
  int stepped;      /* The one dimension in which it differs from the last box, if there is one. */
  bool is_reshaped; /* Its lengths differ from the last box's. */
  bool is_only;     /* It is the whole walk. */
} box;

INLINE void first_box(box *at, const walk *w, const int64_t tile[], const int64_t length[]) {
  bool is_only = true;
  for (int d = 0; d < w->rank; d++) {
    at->start[d] = 0;
    at->length[d] = MIN(length[d], tile[d]);
    is_only &= length[d] <= tile[d];
  }
  at->stepped = STEPPED_NONE;
  at->is_reshaped = true;
  at->is_only = is_only;
}

/* False after the last. */
INLINE bool next_box(box *at, const walk *w, const int64_t tile[], const int64_t length[]) {
  if (at->is_only) {
    return false;
  }
  bool has_wrapped = false;
  at->is_reshaped = false;
  for (int level = 0; level < w->rank; level++) {
    const int d = w->order[level];
    const int64_t end = at->start[d] + at->length[d];
    const bool wraps = end >= length[d];
    has_wrapped |= wraps && at->start[d];
    at->start[d] = wraps ? 0 : end;
    const int64_t next = MIN(length[d] - at->start[d], tile[d]);
    at->is_reshaped |= next != at->length[d];
    at->length[d] = next;
    if (!wraps) {
      at->stepped = has_wrapped ? STEPPED_SEVERAL : d;
      return true;
    }
  }
  return false;
}

INLINE int64_t offset_of(const box *at, int rank, const int64_t stride[]) {
  int64_t offset = 0;
  for (int d = 0; d < rank; d++) {
    offset += at->start[d] * stride[d];
  }
  return offset;
}

/* The product of the lengths of some dimensions of a box that fits in memory. */
INLINE size_t count_in(const walk *w, const int64_t length[], lw_axes dimensions) {
  size_t count = 1;
  for (int d = 0; d < w->rank; d++) {
    count *= has_axis(dimensions, d) ? (size_t)length[d] : 1;
  }
  return count;
}

#endif
