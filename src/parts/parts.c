/* Chooses what the parts share: the batches if there are enough, and otherwise each pass in turn.
 * Either way a part takes a range of one dimension. */
#include "parts/share.h"

/* Threads that are closer than FAR_APART in an operand prefetch each other's data. That is still
 * better than leaving some idle, down to a few cache lines. */
enum { FAR_APART = 4096, NEAR_APART = 256 };

/* A dimension in units, of which each part takes a range. */
typedef struct split {
  int dimension;
  int64_t length, unit, units;
  size_t parts;
} split;

/* The fewest indices that keep the parts apart in each stream that has an element for each term. */
static int64_t unit_of(const walk *w, const int64_t length[], int dimension, int64_t apart) {
  int64_t unit = 1;
  EACH_STREAM(s, w) {
    bool is_full = true;
    for (int d = 0; d < w->rank; d++) {
      is_full &= s->stride[d] || length[d] == 1;
    }
    while (is_full && unit * magnitude(s->stride[dimension]) < apart) {
      unit *= 2;
    }
  }
  return unit;
}

/* How many times sooner the longest part ends than the whole would. */
static double gain_of(const split *s) {
  const int64_t longest = divide_up(s->units, (int64_t)s->parts) * s->unit;
  return (double)s->length / (double)MIN(longest, s->length);
}

static bool is_even(const split *s, size_t parts) { return gain_of(s) >= 0.85 * (double)parts; }

/* The outermost of `dimensions` that splits evenly, or else the one that gains most. */
static split choose_split(const walk *w, const int64_t length[], lw_axes dimensions, size_t parts,
                          int64_t apart) {
  split best = {.length = 1, .unit = 1, .units = 1, .parts = 1};
  for (int level = w->rank - 1; level >= 0 && !is_even(&best, parts); level--) {
    const int d = w->order[level];
    if (has_axis(dimensions, d) && length[d] > 1) {
      const int64_t unit = unit_of(w, length, d, apart);
      const int64_t units = divide_up(length[d], unit);
      const split next = {d, length[d], unit, units, (size_t)MIN(units, (int64_t)parts)};
      best = gain_of(&next) > gain_of(&best) ? next : best;
    }
  }
  return best;
}

static int64_t start_of(const split *s, size_t part) {
  return MIN(first_of_part(s->units, s->parts, part) * s->unit, s->length);
}

static size_t parts_for(const team *workers, const walk *w, const int64_t length[], size_t steps) {
  double work = (double)steps;
  for (int d = 0; d < w->rank; d++) {
    work *= (double)length[d];
  }
  const double parts = work / (double)workers->least_work;
  return (size_t)MAX(MIN(parts, (double)workers->threads->parts), 1);
}

static size_t steps_of(const pass *p) { return MAX(p->step_count + p->reducer_count, 1); }

typedef struct parted_run {
  plan_run run; /* First, so that `run_pass` can find the rest. */
  const team *workers;
} parted_run;

typedef struct pass_task {
  shared_pass shared;
  split ranges;
} pass_task;

static void run_range_of_pass(void *work, size_t part) {
  const pass_task *task = work;
  const int64_t first = start_of(&task->ranges, part);
  pass_run blocks;
  start_part(&blocks, &task->shared, part);
  narrow_run(&blocks, task->ranges.dimension, first, start_of(&task->ranges, part + 1) - first);
  lw__walk_blocks(&blocks, blocks.length);
}

static void share_pass(const plan_run *run, const pass *p, const binding operands[],
                       const int64_t batch_length[]) {
  const team *workers = ((const parted_run *)run)->workers;
  const walk *w = &p->blocks;
  pass_task task = {.shared = {run, workers, p, operands, batch_length, .whole = {0}}};
  pass_run *whole = &task.shared.whole;
  lw__start_pass(whole, run, p, operands, batch_length);

  lw_axes kept = 0;
  for (int d = 0; d < w->rank; d++) {
    kept |= !has_axis(w->reduced, d) && can_narrow(p, d) ? LW_AXIS(d) : 0;
  }
  const size_t parts = parts_for(workers, w, whole->length, steps_of(p));
  task.ranges = choose_split(w, whole->length, kept, parts, FAR_APART);
  if (!is_even(&task.ranges, parts)) {
    if (w->reduced && lw__run_in_pieces(&task.shared, parts)) {
      return;
    }
    task.ranges = choose_split(w, whole->length, kept, parts, NEAR_APART);
  }
  if (task.ranges.parts > 1) {
    workers->threads->run(workers->threads->pool, task.ranges.parts, run_range_of_pass, &task);
  } else {
    lw__walk_blocks(whole, whole->length);
  }
}

typedef struct batches_task {
  const plan_run *run;
  const team *workers;
  const int64_t *length;
  split ranges;
} batches_task;

static void run_range_of_batches(void *work, size_t part) {
  const batches_task *task = work;
  plan_run own = run_of_part(task->run, task->workers, part);
  own.carried = own.frame + own.plan->carried_offset;
  const int64_t first = start_of(&task->ranges, part);
  int64_t length[LW_MAX_RANK];
  memcpy(length, task->length, sizeof length);
  length[task->ranges.dimension] = start_of(&task->ranges, part + 1) - first;
  lw__run_batches(&own, length, task->ranges.dimension, first);
}

/* False, with nothing done, if sharing each pass would gain more. */
static bool share_batches(const plan_run *run, const int64_t length[], const team *workers) {
  const walk *w = &run->plan->batches;
  size_t steps = 0;
  size_t most_steps = 0;
  for (const pass *p = run->plan->passes; p < run->plan->passes + run->plan->pass_count; p++) {
    if (!p->is_guarded) {
      steps += steps_of(p);
      most_steps = MAX(most_steps, steps_of(p));
    }
  }
  lw_axes stepped = 0;
  for (int axis = 0; axis < w->rank; axis++) {
    stepped |= w->tile[axis] < w->length[axis] ? LW_AXIS(axis) : 0;
  }
  const size_t parts = parts_for(workers, w, length, steps);
  batches_task task = {run, workers, length, choose_split(w, length, stepped, parts, FAR_APART)};
  const double gain_by_passes = (double)parts_for(workers, w, w->tile, most_steps);
  if (task.ranges.parts == 1 ||
      (!is_even(&task.ranges, parts) && gain_of(&task.ranges) < gain_by_passes)) {
    return false;
  }
  workers->threads->run(workers->threads->pool, task.ranges.parts, run_range_of_batches, &task);
  return true;
}

void lw__run_in_parts(const plan_run *run, const int64_t length[], const team *workers) {
  if (!run->plan->batches.stream_count || !share_batches(run, length, workers)) {
    parted_run parted = {*run, workers};
    parted.run.run_pass = share_pass;
    lw__run_batches(&parted.run, length, 0, 0);
  }
}
