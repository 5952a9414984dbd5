#include "slices.h"

#include "status.h"

enum { CACHED_TERMS = 8192 };

/* The kept axes of `x`, the closest in memory first. Returns how many there are. */
static int kept_axes(const view *x, lw_axes axes, int kept[]) {
  int count = 0;
  for (int axis = x->shape.rank - 1; axis >= 0; axis--) {
    if (has_axis(axes, axis) || x->shape.length[axis] == 1) {
      continue;
    }
    int at = count++;
    for (; at > 0 && magnitude(x->stride[kept[at - 1]]) > magnitude(x->stride[axis]); at--) {
      kept[at] = kept[at - 1];
    }
    kept[at] = axis;
  }
  return count;
}

/* Slices that are rows are best taken a few at a time, so that later passes find them in the cache.
 */
static size_t batch_limit(const view *x, lw_axes axes, int closest_kept, size_t most_slices) {
  for (int axis = 0; axis < x->shape.rank; axis++) {
    if (has_axis(axes, axis) && x->shape.length[axis] > 1 &&
        magnitude(x->stride[axis]) < magnitude(x->stride[closest_kept])) {
      return MIN(most_slices, (size_t)(CACHED_TERMS / MAX(lw__count(&x->shape, axes), 1)) + 1);
    }
  }
  return most_slices;
}

/* The batches have the first `cut` kept axes whole, part of the next, and one index of the others.
 */
typedef struct batch_grid {
  int kept[LW_MAX_RANK];
  int kept_count, cut;
  shape whole;
} batch_grid;

static void resize_batch(batch *slices, const batch_grid *grid, int64_t part) {
  slices->slice_count = 1;
  for (int index = 0; index < grid->kept_count; index++) {
    const int axis = grid->kept[index];
    const int64_t length = index < grid->cut    ? grid->whole.length[axis]
                           : index == grid->cut ? part
                                                : 1;
    slices->slice_stride[axis] = (int64_t)slices->slice_count;
    slices->slice_count *= (size_t)length;
    for (size_t operand = 0; operand < slices->given_count; operand++) {
      slices->operands[operand].shape.length[axis] = length;
    }
  }
}

/* Runs `count` batches of length `part` along the cut axis from `start`, for every outer index. */
static lw_status run_parts(context call, batch *slices, const batch_grid *grid, int64_t start,
                           int64_t part, int64_t count, batch_handlers handlers) {
  resize_batch(slices, grid, part);
  slices->pass_count = 0;
  TRY(handlers.plan(&call, slices));
  int64_t total = count;
  for (int index = grid->cut + 1; index < grid->kept_count; index++) {
    total *= grid->whole.length[grid->kept[index]];
  }
  for (int64_t number = 0; number < total; number++) {
    for (size_t operand = 0; operand < slices->given_count; operand++) {
      const view *given = &slices->operands[operand];
      int64_t offset = 0;
      int64_t rest = number;
      for (int index = grid->cut; index < grid->kept_count; index++) {
        const int axis = grid->kept[index];
        const int64_t steps = index == grid->cut ? count : grid->whole.length[axis];
        offset +=
            given->stride[axis] * (index == grid->cut ? start + rest % steps * part : rest % steps);
        rest /= steps;
      }
      slices->addresses[operand] = given->address + (uint64_t)offset * size_of(given->dtype);
    }
    handlers.run(slices);
  }
  return LW_OK;
}

lw_status lw__run_batches(context *call, batch *slices, size_t most_slices,
                          batch_handlers handlers) {
  const view *x = &slices->operands[0];
  if (lw__count(&slices->operands[1].shape, LW_ALL_AXES) == 0) {
    return LW_OK;
  }
  batch_grid grid = {.whole = x->shape};
  grid.kept_count = kept_axes(x, slices->axes, grid.kept);
  int64_t room =
      grid.kept_count ? (int64_t)batch_limit(x, slices->axes, grid.kept[0], most_slices) : 1;
  for (; grid.cut < grid.kept_count && grid.whole.length[grid.kept[grid.cut]] <= room; grid.cut++) {
    room /= grid.whole.length[grid.kept[grid.cut]];
  }
  if (grid.cut == grid.kept_count) {
    return run_parts(*call, slices, &grid, 0, 1, 1, handlers);
  }
  const int64_t length = grid.whole.length[grid.kept[grid.cut]];
  const int64_t rest = length % room;
  TRY(run_parts(*call, slices, &grid, 0, room, length / room, handlers));
  return rest ? run_parts(*call, slices, &grid, length - rest, rest, 1, handlers) : LW_OK;
}

void lw__batch_buffer(batch *slices, size_t index, lw_dtype dtype, void *data, size_t length,
                      size_t pitch) {
  view *buffer = &slices->operands[index];
  *buffer = (view){.address = (uintptr_t)data, .dtype = dtype, .shape = slices->operands[0].shape};
  for (int axis = 0; axis < buffer->shape.rank; axis++) {
    const bool along = has_axis(slices->axes, axis);
    buffer->shape.length[axis] = along ? (int64_t)length : buffer->shape.length[axis];
    buffer->stride[axis] =
        (int64_t)pitch * (along ? 1 : slices->slice_stride[axis] * (int64_t)length);
  }
  slices->addresses[index] = buffer->address;
}

void lw__start_pass(graph *g, const context *call, const batch *slices, size_t index,
                    lw_axes axes) {
  lw__start_graph(g, call, slices->operands, &slices->operands[index].shape, axes);
}

lw_status lw__add_pass(context *call, batch *slices, graph *g) {
  return lw__plan(call, g, &slices->passes[slices->pass_count++]);
}

void lw__run_passes(batch *slices) {
  for (size_t pass = 0; pass < slices->pass_count; pass++) {
    lw__run(slices->passes[pass], slices->addresses);
  }
}
