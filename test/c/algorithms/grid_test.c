/* Blocks of any layout and dtype reach packed memory and come back, as lw_cast would convert them.
 */
#include "support/generate.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/subject.h"
#include "support/verify.h"
#include "support/view.h"

#include "algorithms/job/grid.h"

/* support/element.h has its own dtype facts, under the library's names. */
uint64_t canonical(lw_dtype dtype, uint64_t bits);

typedef struct trial {
  lw_tensor operand, packed;
  lw_axes rows, columns;
  job job;
  view view;
  grid grid;
  block block;
} trial;

static lw_dtype any_dtype(void) { return (lw_dtype)(LW_F16 + choose(LW_U64)); }

/* Integers that don't fit lose their high bits here, where lw_cast saturates. */
static lw_dtype packed_dtype(const lw_tensor *operand, bool is_read) {
  for (;;) {
    const lw_dtype dtype = one_in(3) ? operand->dtype : any_dtype();
    const lw_dtype from = is_read ? operand->dtype : dtype;
    const lw_dtype to = is_read ? dtype : operand->dtype;
    if (operand->scale != 0 ? is_float(dtype)
                            : is_float(from) || holds_every_value(to, from) || is_float(to)) {
      if (!is_float(from) || is_float(to) || operand->scale != 0) {
        return dtype;
      }
    }
  }
}

static void draw(trial *t, bool is_read) {
  place_operands(one_in(2) ? BEFORE_GUARD : ON_HEAP);
  const lw_dtype stored = any_dtype();
  t->operand = dense(stored, random_shape(0, 20000, false));
  if (one_in(5)) {
    quantise(&t->operand);
  }
  randomise_strides(&t->operand, is_read);
  allocate_operand(&t->operand);
  fill(&t->operand, WILD);
  t->columns = (lw_axes)choose(1 << t->operand.rank);
  t->rows = (lw_axes)choose(1 << t->operand.rank) & ~t->columns;
  t->job = (job){.backend = lw__current_backend()};
  CHECK_OK(lw__view_of(&t->operand, &t->view));
  lw__make_grid(&t->grid, &t->job, &t->view, t->rows, t->columns,
                packed_dtype(&t->operand, is_read));

  lw_tensor shape = {.rank = GRID_RANK};
  for (int d = 0; d < GRID_RANK; d++) {
    t->block.first[d] = one_in(2) ? 0 : choose(t->grid.length[d]);
    const int64_t rest = t->grid.length[d] - t->block.first[d];
    shape.shape[d] = one_in(2) ? rest : 1 + choose(rest);
    t->block.count[d] = (size_t)shape.shape[d];
  }
  t->packed = dense(t->grid.dtype, shape);
  randomise_strides(&t->packed, false);
  allocate_operand(&t->packed);
  fill(&t->packed, WILD);
}

/* The operand's axes in the order of the grid's dimensions. */
static lw_tensor in_grid_order(const trial *t) {
  const lw_axes sets[] = {~(t->rows | t->columns), t->rows, t->columns};
  lw_tensor ordered = t->operand;
  for (int d = 0, next = 0; d < GRID_RANK; d++) {
    for (int axis = 0; axis < ordered.rank; axis++) {
      if (has_axis(sets[d], axis)) {
        ordered.shape[next] = t->operand.shape[axis];
        ordered.stride[next++] = t->operand.stride[axis];
      }
    }
  }
  return ordered;
}

/* A row-major copy of the operand, and the view of the block within it. */
static lw_tensor copy_with_block(const trial *t, lw_tensor *whole) {
  const lw_tensor ordered = in_grid_order(t);
  const int64_t *length = t->grid.length;
  *whole = dense(ordered.dtype, SHAPE(length[LAYERS], length[ROWS], length[COLUMNS]));
  whole->scale = ordered.scale;
  whole->zero_point = ordered.zero_point;
  whole->data = scratch(count_of(whole) * size_of(whole->dtype));
  scatter(whole, gather(&ordered));
  lw_tensor part = *whole;
  for (int d = 0; d < GRID_RANK; d++) {
    part.shape[d] = t->packed.shape[d];
    part.data =
        (char *)part.data + t->block.first[d] * part.stride[d] * (int64_t)size_of(part.dtype);
  }
  return part;
}

static void check_elements(const lw_tensor *tensor, const uint64_t *actual,
                           const uint64_t *expected) {
  for (size_t at = 0; at < count_of(tensor); at++) {
    CHECK(canonical(tensor->dtype, actual[at]) == canonical(tensor->dtype, expected[at]));
  }
}

static void move_and_compare(bool is_read) {
  trial t;
  draw(&t, is_read);
  lw_tensor whole;
  const lw_tensor part = copy_with_block(&t, &whole);
  const lw_tensor ordered = in_grid_order(&t);
  const lw_tensor *target = is_read ? &t.packed : &ordered;
  ptrdiff_t pitch[GRID_RANK];
  for (int d = 0; d < GRID_RANK; d++) {
    pitch[d] = (ptrdiff_t)t.packed.stride[d] * (ptrdiff_t)t.grid.size;
  }
  const uint64_t *before = gather(target);
  save_operands();
  if (is_read) {
    lw__read_block(&t.grid, &t.block, t.packed.data, pitch);
  } else {
    lw__write_block(&t.grid, &t.block, t.packed.data, pitch);
  }
  const uint64_t *actual = gather(target);
  scatter(target, before);
  CHECK(operands_unchanged());
  CHECK_OK(is_read ? lw_cast(&part, &t.packed, NULL) : lw_cast(&t.packed, &part, NULL));
  check_elements(target, actual, gather(is_read ? &t.packed : &whole));
  release_memory();
}

TEST(a_block_is_read_and_written_as_a_cast_would_be) {
  for (size_t backend = 0; use_backend(backend); backend++) {
    for (size_t left = scaled_by_effort(1000); left; left--) {
      move_and_compare(one_in(2));
    }
  }
}
