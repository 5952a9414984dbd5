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

/* Compiles a module, and puts its function in the table. Null if the host refuses. */
__attribute__((import_module("host"), import_name("install"))) loop_kernel *
host_install(const char *module, size_t bytes);

/* The elements left for the turns to take, and those after them in the row. */
enum { LOCAL_LEFT = PARAMETER_COUNT, LOCAL_LATER, FIRST_POINTER };

/* A turn has about this many nodes, so that advancing the pointers is little of its work. */
enum { NODES_PER_TURN = 48, MOST_STRIPS = 4 };

/* What the loop knows of a node. */
typedef struct entry {
  records memory; /* With pointer 0 if the loop neither loads nor stores it. */
  int32_t row_step;
  uint8_t offset;
  bool is_used, is_uniform, owns_pointer, has_rows;
  lanes value;  /* In the current strip. */
  local totals; /* The first of a sum's lanes, with a local for each strip of a turn. */
} entry;

typedef struct writer {
  const loop_request *loop;
  entry *entries;
  size_t count; /* Of entries. */
  size_t pointers, widest, nodes;
  bool sums;
} writer;

static bool is_member(const writer *w, size_t id) {
  return w->loop->nodes[id].is_in_loop && w->loop->nodes[id].position == w->loop->last;
}

static bool is_sum(const writer *w, size_t id) {
  return is_member(w, id) && w->loop->g->nodes[id].kind == NODE_REDUCE;
}

static const stream *direct_stream(const writer *w, size_t id) {
  const stream *s = w->loop->nodes[id].stream;
  return s && s->is_direct && !is_sum(w, id) ? s : NULL;
}

/* The stream whose slot points to the node's records, if it is not in a buffer. */
static const stream *leader_of(const writer *w, size_t id) {
  const stream *s = direct_stream(w, id);
  return s ? &w->loop->pass->blocks.streams[s->leader] : NULL;
}

static void add_memory(writer *w, size_t id) {
  const pass *p = w->loop->pass;
  const walk *blocks = &p->blocks;
  const stream *leader = leader_of(w, id);
  const uint8_t size = w->loop->g->nodes[id].size;
  entry *e = &w->entries[id];
  e->memory = (records){.step = size, .bytes = size};
  if (leader) {
    e->memory.bytes = (uint8_t)record_bytes(leader);
    e->offset = direct_stream(w, id)->channel * size;
    /* A block that is one element wide steps along an outer dimension. */
    for (int d = 0; d < blocks->rank; d++) {
      e->memory.step = blocks->tile[d] > 1 ? (int32_t)leader->stride[d] : e->memory.step;
    }
    e->has_rows = p->loop_rows >= 0;
    e->row_step = e->has_rows ? (int32_t)leader->stride[p->loop_rows] : 0;
  }
  for (size_t other = 0; leader && other < id; other++) {
    if (w->entries[other].owns_pointer && leader_of(w, other) == leader) {
      e->memory.pointer = w->entries[other].memory.pointer;
      return;
    }
  }
  e->memory.pointer = FIRST_POINTER + w->pointers++;
  e->owns_pointer = true;
}

static void find_operands(writer *w) {
  const loop_request *loop = w->loop;
  for (size_t id = loop->first; id <= loop->last; id++) {
    const node *at = &loop->g->nodes[id];
    for (size_t index = 0; is_member(w, id) && index < at->arity; index++) {
      w->entries[id].is_used = w->entries[at->operands[index]].is_used = true;
    }
    w->nodes += is_member(w, id);
    w->sums |= is_sum(w, id);
  }
  for (size_t id = 0; id < w->count; id++) {
    const assignment *own = &loop->nodes[id];
    if (!w->entries[id].is_used) {
      continue;
    }
    w->widest = MAX(w->widest, loop->g->nodes[id].size);
    w->entries[id].is_uniform = own->is_uniform;
    if (!own->is_uniform && (!is_member(w, id) || own->stream || own->leaves_loop)) {
      add_memory(w, id);
    }
  }
}

/* Sets the pointers from the slots, and loads the values that are uniform. */
static void emit_prologue(const writer *w) {
  for (size_t id = 0; id < w->count; id++) {
    entry *e = &w->entries[id];
    if (!e->is_uniform && !e->owns_pointer) {
      continue;
    }
    const stream *leader = leader_of(w, id);
    lw__get_slot(leader ? leader->slot : w->loop->nodes[id].slot + is_sum(w, id));
    if (e->is_uniform) {
      const size_t size = w->loop->g->nodes[id].size;
      lw__put_access(V_LOAD, 0);
      e->value = lw__keep_lanes(size, size);
    } else {
      lw__put_op(OP_LOCAL_SET, e->memory.pointer);
    }
  }
}

static records strip_of(const entry *e, size_t first_element) {
  records strip = e->memory;
  strip.start = (int32_t)first_element * strip.step;
  return strip;
}

/* The guard that the node can be skipped by. One from outside the loop is not worth its load. */
static node_id skipping_guard(const writer *w, const node *at) {
  return at->guard != NO_GUARD && is_member(w, at->guard) ? at->guard : NO_GUARD;
}

/* With `keeps_loads`, an operand is loaded once for all its users. Under a guard, that load would
 * not always happen. */
static void emit_node(const writer *w, size_t id, bool keeps_loads) {
  const node *at = &w->loop->g->nodes[id];
  lanes operands[3] = {{0}};
  for (size_t index = 0; index < at->arity; index++) {
    operands[index] = w->entries[at->operands[index]].value;
  }
  for (size_t index = 0; keeps_loads && index < at->arity; index++) {
    lanes *x = &w->entries[at->operands[index]].value;
    if (!x->is_mask && !lw__converts_operand(at, operands, index)) {
      operands[index] = *x = lw__in_register(*x);
    }
  }
  w->entries[id].value = lw__emit_map(w->loop->g, at, operands);
}

/* Emits the members from `first` on that share its guard, under one test. Returns the last. A
 * repair's local holds the draft unless they run. */
static size_t emit_guarded(const writer *w, size_t first, node_id guard) {
  const graph *g = w->loop->g;
  size_t last = first;
  for (size_t id = first; id <= w->loop->last && !is_repair(g, &g->nodes[last]); id++) {
    if (is_member(w, id) && g->nodes[id].guard != guard) {
      break;
    }
    last = is_member(w, id) ? id : last;
  }
  const node *end = &g->nodes[last];
  lanes repaired = {0};
  if (is_repair(g, end)) {
    lw__push_packed(w->entries[end->operands[2]].value);
    repaired = lw__keep_lanes(end->size, end->size);
  }
  const lanes mask = w->entries[guard].value;
  lw__get(mask.vector);
  if (lw__strip * mask.pitch < VECTOR) {
    /* Lanes past the strip hold anything. */
    uint8_t in_strip[VECTOR] = {0};
    memset(in_strip, UINT8_MAX, lw__strip * mask.pitch);
    lw__get_constant(in_strip);
    lw__put_simd(V_AND);
  }
  lw__put_simd(V_ANY_TRUE);
  lw__put_block(OP_IF);
  for (size_t id = first; id <= last; id++) {
    if (is_member(w, id)) {
      emit_node(w, id, false);
    }
  }
  if (repaired.pitch) {
    lw__get(w->entries[last].value.vector);
    lw__put_op(OP_LOCAL_SET, repaired.vector);
    w->entries[last].value = repaired;
  }
  lw__put(OP_END);
  return last;
}

static void emit_sum(const writer *w, size_t id, size_t first_element) {
  const node *at = &w->loop->g->nodes[id];
  const entry *e = &w->entries[id];
  const lanes in_memory = {.size = at->size, .memory = e->memory};
  const local total = e->totals + first_element / lw__strip;
  if (lw__strip == 1) {
    lw__push_packed(in_memory);
  } else {
    lw__get(total);
  }
  for (size_t index = 0; index < at->arity; index++) {
    lw__push_packed(w->entries[at->operands[index]].value);
  }
  lw__emit_add_term(at);
  if (lw__strip == 1) {
    lw__store_channels(e->memory, (const lanes[]){lw__keep_lanes(at->size, at->size)}, 1);
  } else {
    lw__put_op(OP_LOCAL_SET, total);
  }
}

static void emit_stores(const writer *w, size_t first_element) {
  /* A value may still be in memory that a store is about to overwrite. */
  for (size_t id = w->loop->first; id <= w->loop->last; id++) {
    entry *e = &w->entries[id];
    if (is_member(w, id) && e->memory.pointer && !is_sum(w, id)) {
      e->value = lw__in_register(e->value);
    }
  }
  for (size_t id = w->loop->first; id <= w->loop->last; id++) {
    const entry *e = &w->entries[id];
    if (!is_member(w, id) || !e->owns_pointer || is_sum(w, id)) {
      continue;
    }
    const size_t size = w->loop->g->nodes[id].size;
    lanes channels[MOST_GROUPED];
    for (size_t other = id; other <= w->loop->last; other++) {
      const entry *member = &w->entries[other];
      if (member->memory.pointer == e->memory.pointer) {
        channels[member->offset / size] = member->value;
      }
    }
    lw__store_channels(strip_of(e, first_element), channels, e->memory.bytes / size);
  }
}

static bool is_input(const writer *w, size_t id) {
  return w->entries[id].memory.pointer && !is_member(w, id);
}

static lanes input_at(const writer *w, size_t id, size_t first_element) {
  const entry *e = &w->entries[id];
  return (lanes){.size = w->loop->g->nodes[id].size,
                 .offset = e->offset,
                 .memory = strip_of(e, first_element)};
}

/* Loads the inputs that have one value for the row. */
static void emit_row_start(const writer *w) {
  for (size_t id = 0; id < w->count; id++) {
    if (is_input(w, id) && w->entries[id].memory.step == 0) {
      w->entries[id].value = lw__in_register(input_at(w, id, 0));
    }
  }
  lw__get(LOCAL_COUNT);
  lw__put_op(OP_LOCAL_SET, LOCAL_LEFT);
}

static void emit_strip(const writer *w, size_t first_element) {
  const graph *g = w->loop->g;
  for (size_t id = 0; id < w->count; id++) {
    if (is_input(w, id) && w->entries[id].memory.step != 0) {
      w->entries[id].value = input_at(w, id, first_element);
    }
  }
  for (size_t id = w->loop->first; id <= w->loop->last; id++) {
    const node_id guard = skipping_guard(w, &g->nodes[id]);
    if (is_sum(w, id)) {
      emit_sum(w, id, first_element);
    } else if (is_member(w, id) && guard != NO_GUARD) {
      id = emit_guarded(w, id, guard);
    } else if (is_member(w, id)) {
      emit_node(w, id, true);
    }
  }
  emit_stores(w, first_element);
}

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
    emit_strip(w, first);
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
  /* The last elements have moved the pointer to the lanes less than their whole, aligned length. */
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
  /* Later is what passes a leaf, if anything does. */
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
  find_operands(&w);

  const size_t strip = VECTOR / w.widest;
  lw__begin_code(scratch, FIRST_POINTER - PARAMETER_COUNT + w.pointers);
  emit_prologue(&w);
  lw__put_block(OP_LOOP);
  emit_row_start(&w);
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
