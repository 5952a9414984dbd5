#include "algorithms/filter/sampling.h"

/* At t widths from the centre, with u = 1 - t, the triangle is u. Keys's cubic is the first of
 * these up to t = 1, and the second from there to 2. In this form a weight is 0 just where it
 * should be. */
INLINE double inner_cubic(double u) { return u * (0.5 + u * (2 - 1.5 * u)); }
INLINE double outer_cubic(double u) { return 0.5 * u * (1 + u) * (1 + u); }

INLINE double weight_at(double distance, double width, bool is_cubic) {
  const double u = (width - __builtin_fabs(distance)) / width;
  if (u > 0) {
    return is_cubic ? inner_cubic(u) : u;
  }
  return is_cubic && u > -1 ? outer_cubic(u) : 0;
}

/* Where a list has got to. The offset and the stride are doubled, as the list's are. */
typedef struct writer {
  term *next;
  uintptr_t offset;
  size_t stride, size;
} writer;

INLINE void add_term(writer *w, double weight, bool is_last) {
  set_weight(w->next, weight, w->size);
  w->next++->offset = w->offset + is_last;
  w->offset += w->stride;
}

/* The next piece of any output's terms, from the element at `index`. */
static NOINLINE term *weigh_piece(const sampling *s, cursor *at, int64_t index, writer w) {
  const bool is_cubic = s->filter == LW_FILTER_CUBIC;
  const double width = (double)s->width;
  const double element = (double)s->element;
  const int64_t left = MIN(at->first + s->taps, s->length) - index;
  double distance = (double)((index - at->first + 1) * s->element - at->excess - s->reach);
  if (!at->resume) {
    double total = 0;
    double each = distance;
    for (int64_t count = left; count; count--) {
      total += weight_at(each, width, is_cubic);
      each += element;
    }
    at->scale = 1 / total;
  }
  size_t count = (size_t)MIN(left, (int64_t)s->piece);
  at->resume = (int64_t)count < left ? index + (int64_t)count : 0;
  for (const double scale = at->scale; count; count--) {
    const double weight = weight_at(distance, width, is_cubic) * scale;
    distance += element;
    if (weight != 0) {
      add_term(&w, weight, false);
    } else {
      w.offset += w.stride;
    }
  }
  w.next[-1].offset |= 1;
  return w.next;
}

/* All the terms of a filter that is not widened and lies inside x. They add up to 1 as they are. */
INLINE void weigh_plain(writer *w, lw_filter filter, int64_t excess, int64_t element) {
  if (filter == LW_FILTER_NEAREST || !excess) {
    w->offset += filter == LW_FILTER_CUBIC ? w->stride : 0;
    add_term(w, 1, true);
    return;
  }
  const double after = (double)excess / (double)element;
  const double before = (double)(element - excess) / (double)element;
  if (filter == LW_FILTER_LINEAR) {
    add_term(w, before, false);
    add_term(w, after, true);
  } else {
    add_term(w, outer_cubic(-after), false);
    add_term(w, inner_cubic(before), false);
    add_term(w, inner_cubic(after), false);
    add_term(w, outer_cubic(-before), true);
  }
}

void lw__list_terms(sampling *s, cursor *at, size_t outputs, size_t stride, size_t size) {
  const int64_t origin = at->resume ? at->resume : MAX(at->first, 0);
  const bool is_plain = s->width == s->element && (int64_t)s->piece == s->taps;
  const uint64_t plain_end = is_plain ? (uint64_t)MAX(s->length - s->taps + 1, 0) : 0;
  const int64_t element = s->element;
  const int64_t whole_stride = s->whole_stride;
  const int64_t part_stride = s->part_stride;
  writer w = {s->terms, 0, 2 * stride, size};
  int64_t first = at->first;
  int64_t excess = at->excess;
  int64_t index = origin;
  for (; outputs; outputs--) {
    index = MAX(first, origin);
    w.offset = (uintptr_t)(index - origin) * w.stride;
    if ((uint64_t)first < plain_end) {
      weigh_plain(&w, s->filter, excess, element);
    } else {
      at->first = first;
      at->excess = excess;
      w.next = weigh_piece(s, at, index, w);
      if (at->resume) {
        break;
      }
    }
    excess += part_stride;
    const bool carries = excess >= element;
    excess -= carries ? element : 0;
    first += whole_stride + carries;
  }
  at->first = first;
  at->excess = excess;
  s->end = w.next;
  s->first = origin;
  s->count = (size_t)(MIN(index + (int64_t)s->piece, s->length) - origin);
}

INLINE void pick(char *to, const char *from, size_t bytes, const term *t, const term *end,
                 size_t move) {
  for (; t < end; t++, to += bytes) {
    size_t at = 0;
    do {
      memcpy(to + at, from + listed_offset(t) + at, move);
      at += move;
    } while (move == PIXEL_BYTES && at < bytes);
  }
}

void lw__pick_records(const record_rows *rows, const term *first, const term *end) {
  for (size_t row = 0; row < rows->rows; row++) {
    char *to = rows->to + row * rows->to_pitch;
    const char *from = rows->from + (ptrdiff_t)row * rows->from_pitch;
    if (rows->to_step <= sizeof(float)) {
      pick(to, from, rows->to_step, first, end, sizeof(float));
    } else {
      pick(to, from, rows->to_step, first, end, PIXEL_BYTES);
    }
  }
}
