#include "algorithms/filter/sampling.h"

/* At t widths from the centre, with u = 1 - t, the triangle is u. Keys's cubic is
 * u (1/2 + 2u - 3u²/2) up to t = 1, and u (1 + u)² / 2 from there to 2. So a weight is 0 just where
 * it should be. */
INLINE double weight_at(const sampling *s, int64_t distance) {
  const double u = (double)(s->width - magnitude(distance)) / (double)s->width;
  if (magnitude(distance) >= s->reach) {
    return 0;
  }
  if (s->filter == LW_FILTER_LINEAR) {
    return u;
  }
  return u * (u > 0 ? 0.5 + u * (2 - 1.5 * u) : 0.5 + u * (1 + 0.5 * u));
}

static NOINLINE double total_weight(const sampling *s, int64_t distance, int64_t count) {
  double total = 0;
  for (; count > 0; count--, distance += s->element) {
    total += weight_at(s, distance);
  }
  return total;
}

void lw__list_terms(sampling *s, cursor *at, size_t stride, size_t size) {
  const term_list terms = s->terms;
  const int64_t origin = at->resume ? at->resume : MAX(at->first, 0);
  cursor c = *at;
  int64_t index = origin;
  size_t count = 0;
  for (size_t output = 0; output < terms.outputs; output++) {
    if (s->filter == LW_FILTER_NEAREST) {
      terms.offsets[count++] = (size_t)(c.first - origin) * stride;
      index = c.first + 1;
    } else {
      index = c.resume ? c.resume : MAX(c.first, 0);
      const int64_t end = MIN(c.first + s->taps, s->length);
      int64_t distance = (index - c.first + 1) * s->element - c.excess - s->reach;
      if (!c.resume) {
        /* A whole filter of the elements' own width adds up to 1 as it is. */
        const bool is_unit = s->width == s->element && end - index == s->taps;
        c.scale = is_unit ? 1 : 1 / total_weight(s, distance, end - index);
      }
      const int64_t stop = MIN(end, index + (int64_t)s->piece);
      for (; index < stop; index++, distance += s->element) {
        const double weight = weight_at(s, distance) * c.scale;
        set_weight(&terms, count, weight, size);
        terms.offsets[count] = (size_t)(index - origin) * stride;
        count += weight != 0;
      }
      c.resume = stop < end ? stop : 0;
    }
    terms.ends[output] = count;
    if (!c.resume) {
      c.excess += s->part_stride;
      const bool carries = c.excess >= s->element;
      c.excess -= carries ? s->element : 0;
      c.first += s->whole_stride + carries;
    }
  }
  *at = c;
  s->first = origin;
  s->count = (size_t)(index - origin);
}

INLINE void pick_by(char *to, const char *from, size_t bytes, term_list terms, size_t move) {
  for (const uintptr_t *offset = terms.offsets; terms.outputs--; offset++, to += bytes) {
    size_t at = 0;
    do {
      memcpy(to + at, from + *offset + at, move);
      at += move;
    } while (move == PIXEL_BYTES && at < bytes);
  }
}

void lw__pick_records(char *to, const char *from, size_t bytes, const term_list *terms) {
  if (bytes <= sizeof(float)) {
    pick_by(to, from, bytes, *terms, sizeof(float));
  } else {
    pick_by(to, from, bytes, *terms, PIXEL_BYTES);
  }
}
