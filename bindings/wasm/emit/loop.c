/* Emits a run of steps as one function:
 *
 *   for each row:
 *     while a turn of elements is left, and then while one is:
 *       for each strip: load, compute, and only then store, so that a loop may work in place
 *       advance the pointers
 *
 * A loop that sums takes each row a leaf at a time. A turn then covers the lanes, which stay in
 * registers until the leaf's last few elements are added to them in memory.
 */
#include "emit/loop.h"

#ifdef EMITS_LOOPS

#include "emit/recipes.h"
#include "emit/writer.h"

/* Compiles a module, and puts its function in the table. Null if the host refuses. */
__attribute__((import_module("host"), import_name("install"))) loop_kernel *
host_install(const char *module, size_t bytes);

/* A turn has about this many nodes, so that advancing the pointers is little of its work. */
enum { NODES_PER_TURN = 48, MOST_STRIPS = 4 };

static void add_to_local(local sum, int32_t amount) {
  lw__get(sum);
  lw__put_integer(amount);
  lw__put(OP_I32_ADD);
  lw__put_op(OP_LOCAL_SET, sum);
}

static void test_left(size_t least) {
  lw__get(LOCAL_LEFT);
  lw__put_integer((int32_t)least);
  lw__put(OP_I32_GE_U);
}

static void emit_turns(const writer *w, size_t strip, size_t strips) {
  const size_t turn = strip * strips;
  lw__strip = strip;
  test_left(turn);
  lw__put_block(OP_IF);
  lw__put_block(OP_LOOP);
  for (size_t first = 0; first < turn; first += strip) {
    lw__emit_strip(w, first);
  }
  for (const entry *e = w->entries; e < w->entries + w->count; e++) {
    if (e->owns_pointer && (strip == 1 || !is_sum(w, (size_t)(e - w->entries)))) {
      add_to_local(e->memory.pointer, (int32_t)turn * e->memory.step);
    }
  }
  add_to_local(LOCAL_LEFT, -(int32_t)turn);
  test_left(turn);
  lw__put_op(OP_BR_IF, 0);
  lw__put(OP_END);
  lw__put(OP_END);
}

static void emit_leaf(const writer *w, size_t strip) {
  for (size_t id = w->loop->first; id <= w->loop->last; id++) {
    const size_t size = w->loop->g->nodes[id].size;
    for (size_t lane = 0; is_sum(w, id) && lane < SUM_LANES; lane += strip) {
      lw__get_repeated(UINT64_C(1) << (8 * size - 1), size); /* -0 changes no sum. */
      w->entries[id].totals = lw__keep() - lane / strip;
    }
  }
  emit_turns(w, strip, SUM_LANES / strip);
  for (size_t id = w->loop->first; id <= w->loop->last; id++) {
    const entry *e = &w->entries[id];
    const uint8_t size = w->loop->g->nodes[id].size;
    for (size_t lane = 0; is_sum(w, id) && lane < SUM_LANES; lane += strip) {
      const lanes totals = {.vector = e->totals + lane / strip, .size = size, .pitch = size};
      lw__store_channels(strip_of(e, lane), &totals, 1);
    }
  }
  emit_turns(w, 1, 1);
  /* The last elements have moved a sum's pointer part of the way through the leaf's lanes. Those
   * are aligned to their size, so rounding up finds the next leaf's. */
  for (size_t id = w->loop->first; id <= w->loop->last; id++) {
    const records *lanes_at = &w->entries[id].memory;
    if (is_sum(w, id)) {
      lw__get(lanes_at->pointer);
      lw__put_integer(SUM_LANES * lanes_at->step - 1);
      lw__put(OP_I32_OR);
      lw__put_op(OP_LOCAL_SET, lanes_at->pointer);
      add_to_local(lanes_at->pointer, 1);
    }
  }
}

static void emit_leaves(const writer *w, size_t strip) {
  lw__put_block(OP_LOOP);
  /* later = max(left - LEAF_TERMS, 0), and left -= later. */
  lw__get(LOCAL_LEFT);
  lw__put_integer(LEAF_TERMS);
  lw__put(OP_I32_SUB);
  test_left(LEAF_TERMS);
  lw__put(OP_I32_MUL);
  lw__put_op(OP_LOCAL_SET, LOCAL_LATER);
  lw__get(LOCAL_LEFT);
  lw__get(LOCAL_LATER);
  lw__put(OP_I32_SUB);
  lw__put_op(OP_LOCAL_SET, LOCAL_LEFT);
  emit_leaf(w, strip);
  lw__get(LOCAL_LATER);
  lw__put_op(OP_LOCAL_TEE, LOCAL_LEFT);
  lw__put_op(OP_BR_IF, 0);
  lw__put(OP_END);
}

/* A buffer's rows follow each other, so its pointer is at the next already. */
static void emit_next_row(const writer *w) {
  for (const entry *e = w->entries; e < w->entries + w->count; e++) {
    if (e->owns_pointer && e->has_rows) {
      lw__get(e->memory.pointer);
      lw__get(LOCAL_COUNT);
      lw__put_integer(e->memory.step);
      lw__put(OP_I32_MUL);
      lw__put(OP_I32_SUB);
      lw__put_op(OP_LOCAL_SET, e->memory.pointer);
      add_to_local(e->memory.pointer, e->row_step);
    }
  }
  add_to_local(LOCAL_ROWS, -1);
  lw__get(LOCAL_ROWS);
  lw__put_op(OP_BR_IF, 0);
}

/* Short rows should leave few elements to be taken one at a time. */
static size_t strips_per_turn(const writer *w, size_t strip) {
  const pass *p = w->loop->pass;
  const size_t row = p->loop_rows < 0 ? p->block_terms : (size_t)p->blocks.tile[p->blocks.rank - 1];
  size_t strips = MOST_STRIPS;
  while (strips > 1 && (strips * w->nodes > NODES_PER_TURN ||
                        (row < 32 * strips * strip && row % (strips * strip) >= strip))) {
    strips /= 2;
  }
  return strips;
}

static loop_kernel *emit(const loop_request *loop, pool scratch) {
  writer w = {.loop = loop, .count = loop->last + 1U, .widest = 1};
  w.entries = TAKE(&scratch, entry, w.count);
  if (!w.entries) {
    return NULL;
  }
  memset(w.entries, 0, w.count * sizeof *w.entries);
  lw__find_operands(&w);

  const size_t strip = VECTOR / w.widest;
  lw__begin_code(scratch, FIRST_POINTER - PARAMETER_COUNT + w.pointers);
  lw__emit_prologue(&w);
  lw__put_block(OP_LOOP);
  lw__emit_row_start(&w);
  lw__get(LOCAL_COUNT);
  lw__put_op(OP_LOCAL_SET, LOCAL_LEFT);
  if (w.sums) {
    emit_leaves(&w, strip);
  } else {
    emit_turns(&w, strip, strips_per_turn(&w, strip));
    emit_turns(&w, 1, 1);
  }
  emit_next_row(&w);
  lw__put(OP_END);
  const pool module = lw__finish_code();
  return module.exhausted ? NULL : host_install(module.next, room_in(&module));
}

const emitter *const lw__emitter = &(const emitter){lw__has_recipe, emit};

#else

const emitter *const lw__emitter = NULL;

#endif
