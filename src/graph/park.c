/* Decides where values of the terms wait between passes, and when outputs may be written.
 *
 * A costly value that several passes need, such as softmax's exponential, is parked: the first pass
 * stores it and the others load it. It goes in a buffer if the batch leaves room for one, or else
 * in an output that is not written until later. */
#include "graph/cut_notes.h"

/* Loading a parked value takes about as long as one light kernel does. */
enum { HEAVY_COST = 2, LEAST_PARKED_COST = 2, MOST_BUFFERS = 8 };

/* Memory for one value of the terms. */
typedef struct bay {
  place place;
  pass_id free_until; /* This pass stores to it, and may load from it first. */
  uint8_t size;
} bay;

typedef struct parking {
  cut *cut;
  bay *bays; /* The buffers, then the outputs. */
  size_t buffer_count, output_count;
  uint64_t terms;
  size_t used_bytes, limit_bytes;
} parking;

static bool is_heavy(const node *at) {
#define IS_LIGHT false
#define IS_HEAVY true
#define IS_STAGED true
#define IS_EXP true
#define IS_ROOT true
#define WEIGHT(code, name, form, types, weight) IS_##weight,
  static const bool heavy[] = {ELEMENTWISE_OPS(WEIGHT) INTERNAL_OPS(WEIGHT)};
  const bool converts_half = at->code == KERNEL_CAST + LW_F16 || at->dtype == LW_F16;
  return at->code < KERNEL_CAST ? heavy[at->code] : converts_half;
}

static bool is_term_output(const node *at) {
  return at->extent == EXTENT_TERMS && is_stored(at) && at->place.area == AREA_OPERAND;
}

static void start_notes(const cut *c) {
  EACH_NODE(at, c->whole) {
    node_notes *notes = &c->notes[at - c->whole->nodes];
    notes->first_use = NO_PASS;
    notes->last_use = notes->last_possible_use = notes->cost = 0;
    if (at->kind == NODE_MAP && at->extent == EXTENT_TERMS) {
      unsigned cost = is_heavy(at) ? HEAVY_COST : 1;
      for (size_t index = 0; index < at->arity; index++) {
        cost += c->notes[at->operands[index]].cost;
      }
      notes->cost = (uint8_t)MIN(cost, LEAST_PARKED_COST);
    }
  }
}

static bay *free_bay(bay bays[], size_t count, const node *at, pass_id last_use) {
  for (bay *one = bays; one < bays + count; one++) {
    if (one->size == at->size && one->free_until >= last_use) {
      return one;
    }
  }
  return NULL;
}

static bay *find_bay(parking *p, const node *at, pass_id last_use) {
  bay *found = free_bay(p->bays, p->buffer_count, at, last_use);
  const size_t start = round_up(p->used_bytes, MAX_VECTOR_BYTES);
  if (!found && p->buffer_count < MOST_BUFFERS && start + p->terms * at->size <= p->limit_bytes) {
    found = &p->bays[p->buffer_count++];
    *found = (bay){.place = {start, .area = AREA_PARKED}, .size = at->size};
    p->used_bytes = start + (size_t)p->terms * at->size;
  }
  return found ? found : free_bay(p->bays + MOST_BUFFERS, p->output_count, at, last_use);
}

/* Goes from the results to the inputs, so that it parks the last of a chain of costly values. */
static void park(parking *p) {
  const cut *c = p->cut;
  start_notes(c);
  for (size_t id = c->whole->count; id-- > 0;) {
    node *at = &c->whole->nodes[id];
    node_notes *notes = &c->notes[id];
    if (!at->uses) {
      continue;
    }
    if (notes->pass == NO_PASS && notes->cost >= LEAST_PARKED_COST &&
        notes->first_use < notes->last_use) {
      bay *taken = find_bay(p, at, notes->last_possible_use);
      if (taken) {
        at->place = taken->place;
        taken->free_until = notes->pass = notes->first_use;
      }
    }
    /* From here on, the uses are the passes that compute the node. */
    if (notes->pass != NO_PASS) {
      const bool is_guarded = c->passes[notes->pass].guard != NO_GUARD;
      notes->first_use = is_guarded ? NO_PASS : notes->pass;
      notes->last_use = is_guarded ? 0 : notes->pass;
      notes->last_possible_use = notes->pass;
    }
    for (size_t index = 0; index < at->arity; index++) {
      node_notes *operand = &c->notes[at->operands[index]];
      operand->first_use = MIN(operand->first_use, notes->first_use);
      operand->last_use = MAX(operand->last_use, notes->last_use);
      operand->last_possible_use = MAX(operand->last_possible_use, notes->last_possible_use);
    }
  }
}

/* A plan doesn't know addresses, so any input of an output's shape and element size may be it. */
static bool may_overwrite_input(const parking *p) {
  const graph *g = p->cut->whole;
  const int64_t whole_count = lw__count(&g->shape, LW_ALL_AXES);
  EACH_NODE(at, g) {
    if (!at->uses || at->kind != NODE_LOAD || at->extent != EXTENT_TERMS ||
        lw__count(&g->operands[at->place.at].shape, LW_ALL_AXES) != whole_count) {
      continue;
    }
    const pass_id last_load = p->cut->notes[at - g->nodes].last_possible_use;
    for (const bay *out = p->bays + MOST_BUFFERS; out < p->bays + MOST_BUFFERS + p->output_count;
         out++) {
      if (out->size == at->size && out->free_until < last_load) {
        return true;
      }
    }
  }
  return false;
}

/* Undoes all parking, and moves the stores to outputs into the last pass over the terms. */
static void postpone_outputs(cut *c, const bay outputs[], const node_id results[], size_t count) {
  graph *g = c->whole;
  EACH_NODE(at, g) {
    if (at->extent == EXTENT_TERMS && is_stored(at)) {
      at->place.area = AREA_NONE;
      c->notes[at - g->nodes].pass = NO_PASS;
    }
  }
  size_t last = c->pass_count - 1;
  while (c->passes[last].extent != EXTENT_TERMS) {
    last--;
  }
  const pass_id pass = lw__find_pass(c, last, NO_GUARD, EXTENT_TERMS);
  for (size_t index = 0; index < count; index++) {
    c->notes[lw__append_store(g, results[index], outputs[index].place)] =
        (node_notes){.pass = pass};
  }
  lw__count_uses(g);
}

size_t lw__park_values(cut *c, uint64_t terms, size_t used_bytes, size_t spare_bytes) {
  bay bays[MOST_BUFFERS + LW_MAX_RESULTS];
  node_id results[LW_MAX_RESULTS];
  const parking empty = {
      c, bays, 0, 0, terms, used_bytes, round_up(used_bytes, MAX_VECTOR_BYTES) + spare_bytes};
  parking p = empty;
  EACH_NODE(at, c->whole) {
    if (is_term_output(at)) {
      const node_id id = (node_id)(at - c->whole->nodes);
      results[p.output_count] = id;
      bays[MOST_BUFFERS + p.output_count++] = (bay){at->place, c->notes[id].pass, at->size};
    }
  }
  park(&p);
  if (may_overwrite_input(&p)) {
    postpone_outputs(c, bays + MOST_BUFFERS, results, p.output_count);
    p = empty;
    park(&p);
  }
  return p.used_bytes;
}
