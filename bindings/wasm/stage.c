/* Streams JavaScript's own arrays through a small area of linear memory.
 *
 * A chunk is a run of consecutive boxes of a walk. For each chunk the host copies the part of each
 * input that it needs into a window, the boxes run on the windows, and the host copies the outputs
 * back. The boxes keep their order, so results are those of a call on resident arrays. */
#include "stage.h"

#include "host.h"

pool lw__windows;

enum {
  GOOD_RUN_BYTES = 49152,    /* Long enough that starting a copy costs little beside it. */
  CACHED_BYTES = 384 * 1024, /* A chunk grows only while it stays in a common L2 cache. */
};

/* How a chunk of one stream lies in its window. The dimensions that are close together in the array
 * keep their strides and make one run; the others count runs. */
typedef struct window {
  int64_t stride[LW_MAX_RANK]; /* In the host's array. */
  int64_t bytes, runs;
  char *start;
  uint8_t order[LW_MAX_RANK]; /* The dimensions that move in a chunk, closest first. */
  int count, joined;
  bool has_gaps;
} window;

typedef struct staging {
  int64_t chunk[LW_MAX_RANK];
  window *windows[]; /* For each stream, if it is the host's. */
} staging;

/* The roomy way copies faster, and the tight way fits any block. */
typedef struct spacing {
  int64_t gap, alignment;
} spacing;

/* Copying an output's gaps back would undo what another thread, or another output, wrote there. */
static bool has_gaps_in_use(const walk *boxes, const stream *s) {
  const stream *outputs = boxes->streams + boxes->input_count;
  bool in_use = s->shared_gaps;
  for (const stream *other = outputs; s >= outputs && other < boxes->streams + boxes->stream_count;
       other++) {
    in_use |= other != s && other->host == s->host;
  }
  return in_use;
}

/* Lays out a chunk, and writes the strides within the window. */
static window lay_out(const walk *boxes, const stream *s, const int64_t chunk[], spacing space,
                      int64_t packed[]) {
  const int64_t gap = has_gaps_in_use(boxes, s) ? 0 : space.gap;
  window w = {.runs = 1, .bytes = record_bytes(s)};
  for (int d = 0; d < boxes->rank; d++) {
    w.stride[d] = s->stride[d];
    packed[d] = 0;
    if (chunk[d] > 1 && s->stride[d]) {
      int at = w.count++;
      for (; at > 0 && is_farther(s->stride[w.order[at - 1]], s->stride[d]); at--) {
        w.order[at] = w.order[at - 1];
      }
      w.order[at] = (uint8_t)d;
    }
  }
  for (int index = 0; index < w.count; index++) {
    const int d = w.order[index];
    const int64_t distance = magnitude(w.stride[d]);
    if (w.joined == index && distance <= w.bytes + gap) {
      w.joined++;
      w.has_gaps |= distance > w.bytes;
      packed[d] = w.stride[d];
      w.bytes += distance * (chunk[d] - 1);
    } else {
      packed[d] = w.bytes;
      w.bytes *= chunk[d];
      w.runs *= chunk[d];
    }
  }
  return w;
}

static int64_t padded(const window *w, spacing space) {
  return (w->bytes + space.alignment - 1) & -space.alignment;
}

typedef struct footprint {
  int64_t bytes, padded_bytes, runs;
} footprint;

static footprint measure(const walk *boxes, const int64_t chunk[], spacing space) {
  footprint total = {0, PAGE_BYTES, 0};
  EACH_STREAM(s, boxes) {
    if (s->host) {
      int64_t packed[LW_MAX_RANK];
      const window w = lay_out(boxes, s, chunk, space, packed);
      total.bytes += w.bytes;
      total.padded_bytes += padded(&w, space);
      total.runs += w.runs;
    }
  }
  return total;
}

/* Doubles the chunk along the walk until its runs are long or it would leave the cache. */
static void grow(const walk *boxes, int64_t chunk[], spacing space) {
  footprint now = measure(boxes, chunk, space);
  for (int level = 0; level < boxes->rank; level++) {
    const int d = boxes->order[level];
    while (chunk[d] < boxes->length[d]) {
      const int64_t before = chunk[d];
      chunk[d] = MIN(2 * before, boxes->length[d]);
      const footprint next = measure(boxes, chunk, space);
      /* The channels of a pixel stay together, or each would copy the pixels again. */
      const bool worthwhile =
          now.bytes < now.runs * GOOD_RUN_BYTES || (level == 0 && chunk[d] <= MOST_INTERLEAVED);
      if (!worthwhile || next.padded_bytes > CACHED_BYTES) {
        chunk[d] = before;
        return;
      }
      now = next;
    }
  }
}

static bool prepare(walk *boxes, pool *memory) {
  const spacing roomy = {GAP_BYTES, PAGE_BYTES};
  const spacing tight = {0, sizeof(uint64_t)};
  const int64_t room = room_in(&lw__windows);
  const spacing space = measure(boxes, boxes->tile, roomy).padded_bytes <= room ? roomy : tight;
  pool rest = *memory;
  staging *state = take(&rest, sizeof(staging) + boxes->stream_count * sizeof(window *), 8);
  pool all_windows = rest;
  EACH_STREAM(s, boxes) { TAKE(&all_windows, window, s->host != 0); }
  if (all_windows.exhausted || measure(boxes, boxes->tile, space).padded_bytes > room) {
    return false;
  }
  memcpy(state->chunk, boxes->tile, sizeof state->chunk);
  grow(boxes, state->chunk, space);

  /* Large arrays start near the start of a page, and some CPUs copy slowly between nearly equal
   * page offsets. */
  char *next = lw__windows.next + PAGE_BYTES / 2;
  EACH_STREAM(s, boxes) {
    if (s->host) {
      window *w = state->windows[s - boxes->streams] = TAKE(&rest, window, 1);
      int64_t packed[LW_MAX_RANK] = {0};
      // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `all_windows` had room for them.
      *w = lay_out(boxes, s, state->chunk, space, packed);
      w->start = next;
      next += padded(w, space);
      memcpy(s->stride, packed, sizeof packed);
    }
  }
  boxes->staging = state;
  *memory = rest;
  return true;
}

/* One stream's part of a chunk. */
typedef struct part {
  const stream *stream;
  const window *window;
  const int64_t *length;
  size_t run_bytes;
  bool to_host;
} part;

static void transfer(const part *p, int levels, int64_t offset, char *at) {
  const window *w = p->window;
  if (levels == w->joined) {
    host_transfer(p->stream->host, p->to_host, (double)offset, 0, at, 0, p->run_bytes, 1);
    return;
  }
  const int d = w->order[levels - 1];
  const size_t pitch = (size_t)p->stream->stride[d];
  if (levels == w->joined + 1) {
    host_transfer(p->stream->host, p->to_host, (double)offset, (double)w->stride[d], at, pitch,
                  p->run_bytes, (size_t)p->length[d]);
    return;
  }
  for (size_t index = 0; index < (size_t)p->length[d]; index++) {
    transfer(p, levels - 1, offset + (int64_t)index * w->stride[d], at + index * pitch);
  }
}

/* Points a stream's cursor at a chunk, and copies what the host has of it. An output's gaps are
 * copied in first, so that copying whole runs back leaves them as they were. */
static void move_chunk(const walk *boxes, size_t index, cursor *place, const box *chunk,
                       bool to_host) {
  const stream *s = &boxes->streams[index];
  if (!s->host) {
    place->origin = place->start + (uint64_t)offset_of(chunk, boxes->rank, s->stride);
    return;
  }
  const window *w = boxes->staging->windows[index];
  part p = {s, w, chunk->length, record_bytes(s), to_host};
  int64_t behind = 0; /* How far the run starts before its first element. */
  for (int level = 0; level < w->joined; level++) {
    const int64_t reach = w->stride[w->order[level]] * (chunk->length[w->order[level]] - 1);
    p.run_bytes += (size_t)magnitude(reach);
    behind -= MIN(reach, 0);
  }
  place->origin = (uintptr_t)w->start + (uint64_t)behind;
  if (to_host || index < boxes->input_count || w->has_gaps) {
    const int64_t first = (int64_t)place->start + offset_of(chunk, boxes->rank, w->stride);
    transfer(&p, w->count, first - behind, w->start);
  }
}

static void run(const walk *boxes, const int64_t length[], cursor cursors[], part_walker *visit,
                void *state) {
  for (size_t index = 0; index < boxes->stream_count; index++) {
    cursors[index].start = cursors[index].origin;
  }
  box chunk;
  first_box(&chunk, boxes, boxes->staging->chunk, length);
  do {
    bool ends_slices = true;
    for (int d = 0; d < boxes->rank; d++) {
      ends_slices &= !has_axis(boxes->reduced, d) || chunk.start[d] + chunk.length[d] == length[d];
    }
    const size_t end = boxes->stream_count - (ends_slices ? 0 : boxes->total_count);
    for (size_t index = 0; index < boxes->stream_count; index++) {
      if (index < end || !boxes->streams[index].host) {
        move_chunk(boxes, index, &cursors[index], &chunk, false);
      }
    }
    visit(state, chunk.length);
    for (size_t index = boxes->input_count; index < end; index++) {
      move_chunk(boxes, index, &cursors[index], &chunk, true);
    }
  } while (next_box(&chunk, boxes, boxes->staging->chunk, length));
}

const stager lw__stager = {prepare, run};
