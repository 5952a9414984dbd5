/* Runs jobs for JavaScript, and brings its own arrays to them. */
#include "jobs/job.h"

#include "algorithms/job/passage.h"
#include "host.h"
#include "regions.h"

enum {
  /* Large arrays start near the start of a page, and some CPUs copy slowly between nearly equal
   * page offsets. */
  WINDOW_OFFSET = PAGE_BYTES / 2,
  WINDOW_BYTES = sizeof(((job_region *)0)->window) - WINDOW_OFFSET,
  LONG_RUN_BYTES = 2048, /* Copying this twice costs more than starting another run. */
};

static job_region *region(void) { return (job_region *)pointer_to(REQUEST); }

/* Copies between the host's array and `near`, in one run or in one for each index of `runs`. */
static void transfer(const passage *p, bool to_host, int64_t behind, size_t bytes,
                     const passage_axis *runs, char *near, size_t pitch) {
  host_transfer(p->grid->operand->host, to_host, (double)((int64_t)p->address[OPERAND] - behind),
                runs ? (double)runs->stride[OPERAND] : 0, near, pitch, bytes,
                runs ? runs->length : 1);
}

/* False unless the elements need only be copied, in long runs or in one. */
static bool move_straight(const passage *p) {
  const int64_t size = (int64_t)p->grid->size;
  const passage_axis *line = p->axes;
  const bool has_line =
      p->rank > 0 && line->stride[OPERAND] == size && line->stride[PACKED] == size;
  const size_t bytes = p->grid->size * (has_line ? line->length : 1);
  const passage_axis *runs = p->rank > has_line ? line + has_line : NULL;
  if (p->grid->converts || p->rank > has_line + 1 || (runs && bytes < LONG_RUN_BYTES)) {
    return false;
  }
  transfer(p, p->source == PACKED, 0, bytes, runs, pointer_to(p->address[PACKED]),
           runs ? (size_t)runs->stride[PACKED] : 0);
  return true;
}

/* The axes that are close together in the array keep their strides in the window, and make a run.
 * One more may count the runs. An output's gaps are copied in first, so that copying whole runs
 * back leaves them as they were. */
static void move_host(passage *p) {
  if (move_straight(p)) {
    return;
  }
  const view *operand = p->grid->operand;
  const int64_t gap = operand->shared_gaps ? 0 : GAP_BYTES;
  passage near = *p;
  const passage_axis *runs = NULL;
  int64_t bytes = (int64_t)size_of(operand->dtype);
  int64_t behind = 0; /* How far a run starts before its first element. */
  bool has_gaps = false;
  bool fits = true;
  for (int at = 0; at < p->rank && p->axes[at].stride[OPERAND]; at++) {
    const passage_axis *axis = &p->axes[at];
    const int64_t step = magnitude(axis->stride[OPERAND]);
    const int64_t reach = axis->stride[OPERAND] * (int64_t)(axis->length - 1);
    fits &= !runs;
    if (step <= bytes + gap) {
      has_gaps |= step > bytes;
      bytes += magnitude(reach);
      behind -= MIN(reach, 0);
    } else {
      runs = axis;
      near.axes[at].stride[OPERAND] = bytes;
    }
  }
  if (!fits || bytes > WINDOW_BYTES / (runs ? runs->length : 1)) {
    lw__move_halves(p, p->rank - 1, move_host);
    return;
  }
  char *window = region()->window + WINDOW_OFFSET;
  if (p->source == OPERAND || has_gaps) {
    transfer(p, false, behind, (size_t)bytes, runs, window, (size_t)bytes);
  }
  near.address[OPERAND] = (uintptr_t)window + (uint64_t)behind;
  lw__move_resident(&near);
  if (p->source == PACKED) {
    transfer(p, true, behind, (size_t)bytes, runs, window, (size_t)bytes);
  }
}

job *lw__begin(void) {
  job_region *given = region();
  job *j = &given->job;
  j->backend = lw__current_backend();
  j->operands = given->views;
  j->memory = given->memory;
  j->room = given->room;
  j->claimed = 0;
  j->only_measures = false;
  j->answer = 0;
  j->move_host = move_host;
  return j;
}

lw_status lw__finish(lw_status outcome) {
  const job *j = &region()->job;
  region()->answer = (double)(outcome == LW_ERROR_WORKSPACE ? (int64_t)j->claimed : j->answer);
  return outcome;
}
