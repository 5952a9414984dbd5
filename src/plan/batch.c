/* Chooses how many slices the passes take together. A batch has the kept axes that are closest in
 * memory whole, a part of the next, which is the cut axis, and one index of each of the rest. */
#include "plan/planner.h"
#include "status.h"

enum {
  CACHED_BYTES = 64 * 1024,       /* Of an operand, so that later passes find it in the cache. */
  MOST_CARRIED_BYTES = 32 * 1024, /* The same for what the passes carry. */
  LEAST_RUN_BYTES = 2048,         /* Columns side by side, for which the prefetchers work well. */
};

stream lw__operand_stream(const view *operands, size_t index, int rank) {
  const view *source = &operands[index];
  stream s = {.at = index,
              .area = AREA_OPERAND,
              .size = (uint8_t)size_of(source->dtype),
              .channels = 1,
              .shared_gaps = source->shared_gaps,
              .host = source->host};
  const int missing = rank - source->shape.rank;
  for (int axis = 0; axis < source->shape.rank; axis++) {
    s.stride[missing + axis] = source->shape.length[axis] > 1 ? source->stride[axis] * s.size : 0;
  }
  return s;
}

const stream *lw__largest_input(const walk *w, const shape *lengths) {
  const stream *largest = w->streams;
  int64_t most = 0;
  EACH_INPUT(s, w) {
    int64_t count = 1;
    for (int axis = 0; axis < lengths->rank; axis++) {
      count *= s->stride[axis] ? lengths->length[axis] : 1;
    }
    if (count > most) {
      most = count;
      largest = s;
    }
  }
  return largest;
}

/* An input that no pass loads gets a stream that doesn't move. */
static void add_streams(walk *w, const graph *g) {
  for (size_t index = 0; index < w->stream_count; index++) {
    w->streams[index] = (stream){.size = 1, .channels = 1};
  }
  EACH_NODE(at, g) {
    if (at->uses && at->place.area == AREA_OPERAND) {
      w->streams[at->place.at] = lw__operand_stream(g->operands, (size_t)at->place.at, w->rank);
    }
  }
}

/* The closest in memory first, and a broadcast axis last. */
static void order_axes(walk *w, const stream *lead) {
  for (int count = 0; count < w->rank; count++) {
    const int axis = w->rank - 1 - count;
    int at = count;
    for (; at > 0 && is_farther(lead->stride[w->order[at - 1]], lead->stride[axis]); at--) {
      w->order[at] = w->order[at - 1];
    }
    w->order[at] = (uint8_t)axis;
  }
}

static int64_t most_slices(const context *call, const cut *c, const walk *w, size_t term_size) {
  const size_t room = MIN(room_in(&call->scratch) / 4, MOST_CARRIED_BYTES);
  int64_t most = (int64_t)(room / MAX(c->slice_bytes, 1));
  if (c->rereads) {
    const int64_t cached = (int64_t)(CACHED_BYTES / term_size) / c->whole->slice_length;
    const bool are_columns = !has_axis(w->reduced, w->order[0]);
    most = MIN(most, are_columns ? MAX(cached, (int64_t)(LEAST_RUN_BYTES / term_size)) : cached);
  }
  return MAX(most, 1);
}

static void choose_shape(batch *b, walk *w, int64_t room) {
  int64_t slices = 1;
  int64_t terms = 1;
  for (int level = 0; level < w->rank; level++) {
    const int axis = w->order[level];
    const bool is_kept = !has_axis(w->reduced, axis);
    int64_t length = w->length[axis];
    if (is_kept && length > room) {
      /* A round part leaves the kernels no tails. */
      length = room > SUM_LANES ? room & -SUM_LANES : room;
      b->flexible |= LW_AXIS(axis);
      room = length;
    }
    b->shape.length[axis] = w->tile[axis] = length;
    b->slice_stride[axis] = is_kept && length > 1 ? slices : 0;
    b->term_stride[axis] = length > 1 ? terms : 0;
    room /= is_kept ? length : 1;
    slices *= is_kept ? length : 1;
    terms *= length;
  }
  b->slices = (size_t)slices;
}

/* Only a pass can group them, so that they share a window. */
static bool has_host_channels(const walk *w, const graph *g) {
  bool found = false;
  EACH_STREAM(s, w) { found |= s->host && g->operands[s->at].anchor; }
  return found;
}

lw_status lw__plan_batches(context *call, plan *made, batch *b, const cut *c, const request *r) {
  const graph *g = c->whole;
  walk *w = &made->batches;
  const pool unused = call->memory;
  *w = (walk){.rank = g->shape.rank,
              .reduced = g->axes,
              .input_count = r->input_count,
              .stream_count = r->input_count + r->result_count};
  w->streams = TAKE(&call->memory, stream, w->stream_count);
  REQUIRE(w->streams, LW_ERROR_WORKSPACE);
  memcpy(w->length, g->shape.length, sizeof w->length);
  add_streams(w, g);

  const stream *lead = lw__largest_input(w, &g->shape);
  order_axes(w, lead);
  *b = (batch){.shape.rank = w->rank, .flexible = g->flexible, .walk = w};
  choose_shape(b, w, most_slices(call, c, w, MAX(lead->size, sizeof(float))));
  made->slices = b->slices;

  /* A batch that fits in the windows is staged once for all passes. Otherwise each stages itself.
   */
  const bool is_staged = c->rereads && has_host(w) && !has_host_channels(w, g) &&
                         call->stager->prepare(w, &call->memory);
  if (!is_staged && lw__same_shape(&b->shape, &g->shape)) {
    w->stream_count = 0;
    call->memory = unused;
  }
  return LW_OK;
}
