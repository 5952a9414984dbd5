/* Gives a loop a pointer to each value that it loads or stores. */
#include "emit/writer.h"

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

void lw__find_operands(writer *w) {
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

void lw__emit_prologue(const writer *w) {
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
