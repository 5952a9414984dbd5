/* Streams JavaScript's own arrays through a small area of linear memory.
 *
 * A chunk is a run of consecutive blocks of the walk. For each chunk the host copies the part of
 * each input that it needs into a window, the blocks run on the windows, and the host copies the
 * outputs back. The blocks keep their order, so results are those of a call on resident arrays. */
#include "stage.h"

#include "plan/plan.h"

/* Copies `count` runs of `bytes` between host array `host` and a window. */
__attribute__((import_module("host"), import_name("transfer"))) void
host_transfer(int host, bool to_host, double offset, double stride, char *window, size_t pitch,
              size_t bytes, size_t count);

pool lw__windows;

enum {
  GOOD_RUN_BYTES = 12288,    /* Long enough that starting a copy costs little beside it. */
  CACHED_BYTES = 384 * 1024, /* A chunk grows only while it stays in a common L2 cache. */
  GAP_BYTES = 64,            /* Copying a gap this long costs less than starting another run. */
  PAGE_BYTES = 4096,
};

/* How a chunk of one stream lies in its window. The dimensions that are close together in the array
 * keep their strides and make one run; the others count runs. */
typedef struct window {
  int64_t stride[LW_MAX_RANK]; /* In the host's array. */
  char *start;
  size_t bytes, runs;
  uint8_t order[LW_MAX_RANK]; /* The dimensions that move in a chunk, closest first. */
  int count, joined;
  bool has_gaps;
} window;

typedef struct staging {
  int64_t chunk[LW_MAX_RANK];
  window windows[];
} staging;

/* Lays out a chunk, and writes the strides within the window. */
static window lay_out(const lw_plan *plan, const stream *s, const int64_t chunk[], int64_t gap,
                      int64_t packed[]) {
  window w = {.runs = 1};
  for (int d = 0; d < plan->rank; d++) {
    w.stride[d] = s->stride[d];
    packed[d] = 0;
    if (chunk[d] > 1 && s->stride[d]) {
      int at = w.count++;
      for (; at > 0 && magnitude(s->stride[w.order[at - 1]]) > magnitude(s->stride[d]); at--) {
        w.order[at] = w.order[at - 1];
      }
      w.order[at] = (uint8_t)d;
    }
  }
  int64_t bytes = s->size;
  for (int index = 0; index < w.count; index++) {
    const int d = w.order[index];
    const int64_t distance = magnitude(s->stride[d]);
    if (w.joined == index && distance <= bytes + (s->shared_gaps ? 0 : gap)) {
      w.joined++;
      w.has_gaps |= distance > bytes;
      packed[d] = s->stride[d];
      bytes += distance * (chunk[d] - 1);
    } else {
      packed[d] = bytes;
      bytes *= chunk[d];
      w.runs *= (size_t)chunk[d];
    }
  }
  w.bytes = (size_t)MIN(bytes, INT32_MAX / LW_MAX_INPUTS);
  return w;
}

typedef struct footprint {
  size_t bytes, padded_bytes, runs;
} footprint;

static footprint measure(const lw_plan *plan, const int64_t chunk[], int64_t gap) {
  footprint total = {0, PAGE_BYTES, 0};
  for (const stream *s = plan->streams; s < plan->streams + plan->stream_count; s++) {
    if (s->host) {
      int64_t packed[LW_MAX_RANK];
      const window w = lay_out(plan, s, chunk, gap, packed);
      total.bytes += w.bytes;
      total.padded_bytes += round_up(w.bytes, PAGE_BYTES);
      total.runs += w.runs;
    }
  }
  return total;
}

/* Doubles the chunk along the walk until its runs are long or it would leave the cache. */
static void grow(const lw_plan *plan, int64_t chunk[], int64_t gap) {
  footprint now = measure(plan, chunk, gap);
  for (int level = 0; level < plan->rank; level++) {
    const int d = plan->grid[level];
    while (chunk[d] < plan->length[d]) {
      const int64_t before = chunk[d];
      chunk[d] = MIN(2 * before, plan->length[d]);
      const footprint next = measure(plan, chunk, gap);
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

static bool prepare(lw_plan *plan, pool *memory) {
  staging *state = take(memory, sizeof(staging) + plan->stream_count * sizeof(window), 8);
  if (!state) {
    return false;
  }
  for (int d = 0; d < plan->rank; d++) {
    state->chunk[d] = (int64_t)plan->tile[d];
  }
  const size_t room = room_in(&lw__windows);
  const int64_t gap = measure(plan, state->chunk, GAP_BYTES).padded_bytes <= room ? GAP_BYTES : 0;
  if (measure(plan, state->chunk, gap).padded_bytes > room) {
    return false;
  }
  grow(plan, state->chunk, gap);

  /* Large arrays start near the start of a page, and some CPUs copy slowly between nearly equal
   * page offsets. */
  char *next = lw__windows.next + PAGE_BYTES / 2;
  for (size_t index = 0; index < plan->stream_count; index++) {
    stream *s = &plan->streams[index];
    if (s->host) {
      int64_t packed[LW_MAX_RANK];
      state->windows[index] = lay_out(plan, s, state->chunk, gap, packed);
      state->windows[index].start = next;
      next += round_up(state->windows[index].bytes, PAGE_BYTES);
      memcpy(s->stride, packed, (size_t)plan->rank * sizeof *packed);
    }
  }
  plan->staging = state;
  return true;
}

/* One stream's part of a chunk. */
typedef struct part {
  const stream *stream;
  const window *window;
  const int64_t *length;
  int64_t offset; /* Of its first run in the host's array. */
  size_t run_bytes;
} part;

static void transfer(const part *p, bool to_host, int levels, int64_t offset, char *at) {
  const window *w = p->window;
  if (levels == w->joined) {
    host_transfer(p->stream->host, to_host, (double)offset, 0, at, 0, p->run_bytes, 1);
    return;
  }
  const int d = w->order[levels - 1];
  const size_t pitch = (size_t)p->stream->stride[d];
  if (levels == w->joined + 1) {
    host_transfer(p->stream->host, to_host, (double)offset, (double)w->stride[d], at, pitch,
                  p->run_bytes, (size_t)p->length[d]);
    return;
  }
  for (size_t index = 0; index < (size_t)p->length[d]; index++) {
    transfer(p, to_host, levels - 1, offset + (int64_t)index * w->stride[d], at + index * pitch);
  }
}

/* Points a stream at the chunk that starts at `start`. */
static part locate(const lw_plan *plan, size_t index, const uint64_t addresses[],
                   const int64_t start[], const int64_t length[]) {
  stream *s = &plan->streams[index];
  const window *w = &((const staging *)plan->staging)->windows[index];
  part p = {s, w, length, (int64_t)addresses[s->operand], s->size};
  for (int d = 0; d < plan->rank; d++) {
    p.offset += start[d] * (s->host ? w->stride[d] : s->stride[d]);
  }
  s->origin = s->host ? w->start : pointer_to((uint64_t)p.offset);
  for (int level = 0; s->host && level < w->joined; level++) {
    const int64_t reach = w->stride[w->order[level]] * (length[w->order[level]] - 1);
    p.run_bytes += (size_t)magnitude(reach);
    p.offset += MIN(reach, 0);
    s->origin -= MIN(reach, 0);
  }
  return p;
}

/* An output's gaps are copied in first, so that copying whole runs back leaves them as they were.
 */
static void move_chunk(const lw_plan *plan, const uint64_t addresses[], const int64_t start[],
                       const int64_t length[], size_t first, size_t end, bool to_host) {
  for (size_t index = first; index < end; index++) {
    if (plan->streams[index].operand != NO_OPERAND) {
      const part p = locate(plan, index, addresses, start, length);
      if (p.stream->host && (to_host || index < plan->input_count || p.window->has_gaps)) {
        transfer(&p, to_host, p.window->count, p.offset, p.window->start);
      }
    }
  }
}

static void run(lw_plan *plan, const uint64_t addresses[]) {
  const int64_t *chunk = ((const staging *)plan->staging)->chunk;
  int64_t start[LW_MAX_RANK] = {0};
  for (int level = 0; level < plan->rank;) {
    int64_t length[LW_MAX_RANK];
    bool ends_slices = true;
    for (int d = 0; d < plan->rank; d++) {
      length[d] = MIN(chunk[d], plan->length[d] - start[d]);
      ends_slices &= !has_axis(plan->reduced, d) || start[d] + length[d] == plan->length[d];
    }
    const size_t end = plan->stream_count - (ends_slices ? 0 : plan->late.output_count);
    move_chunk(plan, addresses, start, length, 0, end, false);
    lw__walk(plan, length);
    move_chunk(plan, addresses, start, length, plan->input_count, end, true);

    for (level = 0; level < plan->rank; level++) {
      const int d = plan->grid[level];
      start[d] += length[d];
      if (start[d] < plan->length[d]) {
        break;
      }
      start[d] = 0;
    }
  }
}

const stager lw__stager = {prepare, run};
