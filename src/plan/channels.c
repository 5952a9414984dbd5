/* Groups the streams that lie side by side in the records of one array, such as r, g and b. One
 * split then packs them all, one join unpacks them, and one window stages them. */
#include "plan/planner.h"

static bool is_interleaved(const walk *w, const stream *s) {
  return s->area == AREA_OPERAND && magnitude(s->stride[w->rank - 1]) > s->size;
}

static uint64_t address_of(const graph *g, const stream *s) {
  return g->operands[s->at].address + (uint64_t)s->offset;
}

/* Whether `next` starts `bytes` after `first` in every record, on every run of the plan. */
static bool lies_after(const graph *g, const stream *first, const stream *next, size_t bytes) {
  if (next->area != AREA_OPERAND) {
    return false;
  }
  const uint16_t anchor = g->operands[first->at].anchor;
  const bool keeps_distance =
      next->at == first->at || (anchor && anchor == g->operands[next->at].anchor);
  return keeps_distance && next->size == first->size && next->host == first->host &&
         address_of(g, next) == address_of(g, first) + bytes &&
         memcmp(next->stride, first->stride, sizeof next->stride) == 0;
}

/* The stream from `begin` to `end` that could be the next channel of `first`, if any. */
static stream *next_channel(const graph *g, const walk *w, const stream *first, stream *begin,
                            const stream *end) {
  const size_t bytes = record_bytes(first);
  for (stream *next = begin; next < end; next++) {
    if (next->channels && lies_after(g, first, next, bytes) &&
        first->channels + next->channels <= MOST_GROUPED &&
        (int64_t)(bytes + record_bytes(next)) <= magnitude(first->stride[w->rank - 1])) {
      return next;
    }
  }
  return NULL;
}

static void group(const graph *g, const walk *w, stream *begin, const stream *end) {
  for (stream *first = begin; first < end; first++) {
    stream *next;
    while (first->channels && is_interleaved(w, first) &&
           (next = next_channel(g, w, first, begin, end))) {
      const uint16_t joined = next->leader;
      for (stream *member = begin; member < end; member++) {
        if (member->leader == joined) {
          member->leader = first->leader;
          member->channel += first->channels;
        }
      }
      first->channels += next->channels;
      next->channels = 0;
      next->host = 0;
    }
  }
}

void lw__group_channels(walk *w, const graph *g) {
  stream *outputs = w->streams + w->input_count;
  group(g, w, w->streams, outputs);
  group(g, w, outputs, w->streams + w->stream_count - w->total_count);
}
