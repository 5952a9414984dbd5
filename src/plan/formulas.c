/* Finds the nodes of a pass that make a formula. The scheduler takes each such set as a loop. */
#include "plan/planner.h"

enum { MOST_MEMBERS = 5 };

typedef struct match {
  formula_kernel *kernel;
  size_t member_count, result_count, array_count, parameter_count;
  node_id members[MOST_MEMBERS];
  node_id operands[MOST_FORMULA_OPERANDS]; /* The kernel's arrays, then its parameters. */
} match;

static bool is_map(const node *at, kernel_id kernel) {
  return at->uses && at->kind == NODE_MAP && at->code == kernel && at->guard == NO_GUARD;
}

/* An operand that nothing else needs, if it is a map with this kernel. */
static const node *inner(const graph *g, const node *user, size_t operand, kernel_id kernel) {
  const node *source = &g->nodes[user->operands[operand]];
  return source->uses == 1 && is_map(source, kernel) ? source : NULL;
}

static formula_kernel *kernel_of(const graph *g, formula_id formula, lw_dtype dtype) {
  return g->backend->base->formulas->of[formula][dtype];
}

static bool match_quantized(const graph *g, node_id last, match *found) {
  const node *out = &g->nodes[last];
  const kernel_id kernel = g->nodes[out->operands[0]].code;
  const formula_id formula = quantized_formula(kernel);
  const node *op = formula == FORMULA_LIMIT ? NULL : inner(g, out, 0, kernel);
  const node *a = op ? inner(g, op, 0, KERNEL_DEQUANTIZE) : NULL;
  const node *b = op ? inner(g, op, 1, KERNEL_DEQUANTIZE) : NULL;
  if (!a || !b || a->dtype != out->dtype || b->dtype != out->dtype) {
    return false;
  }
  *found =
      (match){.kernel = kernel_of(g, formula, out->dtype),
              .member_count = 4,
              .result_count = 1,
              .array_count = 3,
              .parameter_count = 6,
              .members = {last, out->operands[0], op->operands[0], op->operands[1]},
              .operands = {last, a->operands[0], b->operands[0], out->operands[1], out->operands[2],
                           a->operands[1], a->operands[2], b->operands[1], b->operands[2]}};
  return true;
}

static bool is_difference_of_products(const graph *g, const node *at) {
  return is_map(at, KERNEL_SUB) && is_float(at->dtype) && inner(g, at, 0, KERNEL_MUL) &&
         inner(g, at, 1, KERNEL_MUL);
}

/* Merging has made one of the products part of the sum. */
static bool is_sum_of_products(const graph *g, const node *at) {
  return is_map(at, KERNEL_MUL_ADD) && is_float(at->dtype) && inner(g, at, 2, KERNEL_MUL);
}

static bool multiplies(const node *at, node_id x, node_id y) {
  return (at->operands[0] == x && at->operands[1] == y) ||
         (at->operands[0] == y && at->operands[1] == x);
}

static bool match_parts(const graph *g, node_id real, node_id imaginary, match *found) {
  const node *difference = &g->nodes[real];
  const node *sum = &g->nodes[imaginary];
  if (!is_difference_of_products(g, difference) || !is_sum_of_products(g, sum)) {
    return false;
  }
  const node *addend = &g->nodes[sum->operands[2]];
  const node_id *first = g->nodes[difference->operands[0]].operands;
  const node_id *second = g->nodes[difference->operands[1]].operands;
  for (size_t side = 0; side < 2; side++) {
    const node_id p = first[0];
    const node_id r = first[1];
    const node_id q = second[side];
    const node_id s = second[!side];
    if ((multiplies(sum, p, s) && multiplies(addend, q, r)) ||
        (multiplies(sum, q, r) && multiplies(addend, p, s))) {
      *found = (match){.kernel = kernel_of(g, FORMULA_COMPLEX_MUL, sum->dtype),
                       .member_count = 5,
                       .result_count = 2,
                       .array_count = 6,
                       .members = {real, imaginary, difference->operands[0],
                                   difference->operands[1], sum->operands[2]},
                       .operands = {real, imaginary, p, q, r, s}};
      return true;
    }
  }
  return false;
}

/* Whether a step before `last` needs the value of `earlier`. */
static bool is_needed_sooner(const graph *g, node_id earlier, node_id last) {
  bool found = false;
  for (const node *at = &g->nodes[earlier]; at < &g->nodes[last]; at++) {
    for (size_t index = 0; at->uses && index < at->arity; index++) {
      found |= at->operands[index] == earlier;
    }
  }
  return found;
}

static bool match_complex(const graph *g, node_id last, match *found) {
  for (node_id earlier = last; earlier-- > 0;) {
    if (match_parts(g, earlier, last, found) || match_parts(g, last, earlier, found)) {
      return !is_needed_sooner(g, earlier, last);
    }
  }
  return false;
}

/* The formula whose last node this is. */
static bool match_formula(const graph *g, node_id last, match *found) {
  const node *at = &g->nodes[last];
  if (is_map(at, KERNEL_QUANTIZE)) {
    return match_quantized(g, last, found);
  }
  return (is_difference_of_products(g, at) || is_sum_of_products(g, at)) &&
         match_complex(g, last, found);
}

bool lw__has_formula(const graph *g) {
  match found;
  for (size_t id = 0; g->backend->base->formulas && id < g->count; id++) {
    if (match_formula(g, (node_id)id, &found)) {
      return true;
    }
  }
  return false;
}

/* A uniform value fills only a turn, and a node can be in only one formula. */
static bool is_available(const match *found, const assignment nodes[]) {
  bool available = true;
  for (size_t index = 0; index < found->array_count; index++) {
    const assignment *array = &nodes[found->operands[index]];
    available &= !array->is_uniform && !(index < found->result_count && array->is_in_loop);
  }
  return available;
}

static bool is_interleaved(const stream *real, const stream *imaginary) {
  return real && imaginary && real->channels == 2 && imaginary->leader == real->leader &&
         imaginary->channel == 1;
}

/* A channel has to be packed, unless it and its neighbour are the two parts of a complex array. */
static void mark_channels(const match *found, assignment nodes[]) {
  for (size_t index = 0; index < found->array_count; index++) {
    assignment *own = &nodes[found->operands[index]];
    const node_id *parts = &found->operands[index - index % 2];
    const bool is_part =
        found->result_count == 2 && is_interleaved(nodes[parts[0]].stream, nodes[parts[1]].stream);
    own->leaves_loop |= own->stream && own->stream->channels != 1 && !is_part;
  }
}

void lw__find_formulas(const graph *g, assignment nodes[]) {
  for (size_t id = 0; id < g->count; id++) {
    match found;
    if (match_formula(g, (node_id)id, &found) && is_available(&found, nodes)) {
      for (size_t index = 0; index < found.member_count; index++) {
        nodes[found.members[index]].is_in_loop = true;
        nodes[found.members[index]].position = (node_id)id;
      }
      mark_channels(&found, nodes);
    }
  }
}

bool lw__suits_formula(const pass *p, const graph *g, const stream *s) {
  /* The end of a row goes through padded copies, which only a long row repays. */
  enum { LONG_ROW_BYTES = 2048 };
  const walk *w = &p->blocks;
  const size_t row_bytes = (size_t)w->tile[w->rank - 1] * s->size;
  const bool is_one_box = w->rank <= 3 || count_in(w, w->tile, every_axis(w->rank - 3)) == 1;
  return is_one_box && s->stride[w->rank - 1] == (int64_t)record_bytes(&w->streams[s->leader]) &&
         (row_bytes % g->backend->base->vector_bytes == 0 || row_bytes >= LONG_ROW_BYTES);
}

step lw__formula_step(const pass *p, const graph *g, const assignment nodes[], node_id last) {
  match found = {0};
  match_formula(g, last, &found);
  step made = {.formula = found.kernel,
               .form = {.result_count = (uint8_t)found.result_count,
                        .array_count = (uint8_t)found.array_count,
                        .parameter_count = (uint8_t)found.parameter_count,
                        .size = g->nodes[last].size},
               .kind = STEP_FORMULA};
  for (size_t index = 0; index < found.array_count + found.parameter_count; index++) {
    const assignment *own = &nodes[found.operands[index]];
    made.slots[index] = own->slot;
    made.form.has_gaps |=
        own->stream && own->stream->is_direct && !lw__is_dense(p, own->stream, LW_ALL_AXES);
  }
  return made;
}
