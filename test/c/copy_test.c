/* Strided copies, against a loop over the elements. Where there are unreadable pages, both sides
 * lie against them. */
#include "run/copy.h"
#include "support/guard.h"
#include "support/random.h"
#include "support/runner.h"

#include <stdio.h>
#include <stdlib.h>

enum { RANK = 4, MOST_BYTES = 1 << 20, UNWRITTEN = 0xa5 };

/* The axes start as [channel, record, row, sheet]. */
static copy_axis axes[RANK];
static size_t size;

static void print_copy(void) {
  fprintf(stderr, "  %s, elements of %zu bytes\n", lw_backend(), size);
  for (int d = 0; d < RANK; d++) {
    fprintf(stderr, "  length %zu, to %td, from %td\n", axes[d].length, axes[d].to, axes[d].from);
  }
}

static ptrdiff_t *stride_of(int d, bool is_source) {
  return is_source ? &axes[d].from : &axes[d].to;
}

/* Lays one side out as records or as planes, with some gaps, reversals and repeats. */
static void choose_strides(bool is_source) {
  static const int orders[][RANK] = {{0, 1, 2, 3}, {1, 2, 3, 0}, {1, 0, 2, 3}, {2, 1, 0, 3}};
  const int *order = orders[choose(one_in(4) ? 4 : 2)];
  size_t next = size * (one_in(8) ? 2 + (size_t)choose(4) : 1);
  for (int at = 0; at < RANK; at++) {
    const int d = order[at];
    if (is_source && one_in(8)) {
      *stride_of(d, is_source) = 0;
      continue;
    }
    *stride_of(d, is_source) = one_in(8) ? -(ptrdiff_t)next : (ptrdiff_t)next;
    next = next * axes[d].length + (one_in(4) ? size * (1 + (size_t)choose(3)) : 0);
  }
}

typedef struct span {
  size_t bytes, first; /* The offset of the element whose indices are all 0. */
} span;

static span span_of(bool is_source) {
  span found = {size, 0};
  for (int d = 0; d < RANK; d++) {
    const ptrdiff_t reach = *stride_of(d, is_source) * (ptrdiff_t)(axes[d].length - 1);
    found.bytes += (size_t)labs(reach);
    found.first += reach < 0 ? (size_t)-reach : 0;
  }
  return found;
}

static void copy_naively(char *to, const char *from, int rank) {
  if (rank == 0) {
    memcpy(to, from, size);
    return;
  }
  const copy_axis axis = axes[rank - 1];
  for (ptrdiff_t at = 0; at < (ptrdiff_t)axis.length; at++) {
    copy_naively(to + at * axis.to, from + at * axis.from, rank - 1);
  }
}

static void check_copy(void) {
  static char expected[MOST_BYTES];
  const span source = span_of(true);
  const span destination = span_of(false);
  if (source.bytes > MOST_BYTES || destination.bytes > MOST_BYTES) {
    return;
  }
  const bool at_end = !one_in(3);
  char *const from = guarded_memory(0, source.bytes, at_end);
  char *const to = guarded_memory(1, destination.bytes, at_end);
  for (size_t at = 0; at < source.bytes; at++) {
    from[at] = (char)random_bits();
  }
  memset(expected, UNWRITTEN, destination.bytes);
  copy_naively(expected + destination.first, from + source.first, RANK);

  for (size_t index = 0; lw_available_backend(index); index++) {
    CHECK_OK(lw_set_backend(lw_available_backend(index)));
    copy_axis given[RANK];
    int count = 0;
    for (int d = 0; d < RANK; d++) {
      given[count] = axes[d];
      count += axes[d].length > 1;
    }
    memset(to, UNWRITTEN, destination.bytes);
    lw__copy(lw__current_backend(), to + destination.first, from + source.first, size, given,
             count);
    CHECK(memcmp(to, expected, destination.bytes) == 0);
  }
}

TEST(a_copy_writes_its_elements_and_nothing_else) {
  describe_call = print_copy;
  for (size_t left = scaled_by_effort(20000); left; left--) {
    size = (size_t)1 << choose(4);
    axes[0].length = 1 + (size_t)choose(one_in(3) ? 40 : 4);
    axes[1].length = 1 + (size_t)choose(one_in(8) ? 300 : 40);
    axes[2].length = one_in(2) ? 1 + (size_t)choose(5) : 1;
    axes[3].length = one_in(8) ? 2 : 1;
    choose_strides(true);
    choose_strides(false);
    check_copy();
  }
  describe_call = NULL;
}
