/* Each merge saves a step. The absorbed node must have no other use. */
#include "graph/graph.h"

static node *sole_source(graph *g, const node *user, size_t operand, kernel_id kernel) {
  node *source = &g->nodes[user->operands[operand]];
  return source->kind == NODE_MAP && source->code == kernel && source->uses == 1 ? source : NULL;
}

static void become(node *user, kernel_id kernel, size_t arity, const node_id operands[3]) {
  user->code = (uint8_t)kernel;
  user->arity = (uint8_t)arity;
  memcpy(user->operands, operands, sizeof user->operands);
}

static void merge_multiply_into_add(graph *g, node *add) {
  for (size_t side = 0; side < 2; side++) {
    const node *product = sole_source(g, add, side, KERNEL_MUL);
    if (product) {
      become(add, KERNEL_MUL_ADD, 3,
             (node_id[]){product->operands[0], product->operands[1], add->operands[!side]});
      return;
    }
  }
}

static void merge_cast_into_mul_add(graph *g, node *mul_add) {
  for (size_t side = 0; side < 2; side++) {
    const node *cast = sole_source(g, mul_add, side, KERNEL_CAST + LW_F32);
    if (cast && (TYPES_SMALL & TYPE_BIT(cast->dtype))) {
      mul_add->dtype = cast->dtype;
      become(mul_add, KERNEL_CAST_MUL_ADD, 3,
             (node_id[]){cast->operands[0], mul_add->operands[!side], mul_add->operands[2]});
      return;
    }
  }
}

static void merge_op_into_relu(graph *g, node *relu) {
  const node *source = &g->nodes[relu->operands[0]];
  if (source->kind == NODE_MAP && source->uses == 1 &&
      kernel_with_relu(source->code) != KERNEL_LIMIT) {
    become(relu, kernel_with_relu(source->code), source->arity, source->operands);
  }
}

static void merge_subtract_into_exp(graph *g, node *exponential) {
  const node *source = sole_source(g, exponential, 0, KERNEL_SUB);
  if (source) {
    become(exponential, KERNEL_SUB_EXP, 2, source->operands);
  }
}

static const node *widened_half(const graph *g, const node *user, size_t operand) {
  const node *cast = &g->nodes[user->operands[operand]];
  const bool widens = cast->kind == NODE_MAP && cast->code == KERNEL_CAST + LW_F32;
  return widens && cast->dtype == LW_F16 ? cast : NULL;
}

/* Some back ends have float16 kernels. Those widen as cheaply as they load, so here the casts may
 * have other uses. */
static void merge_op_into_narrowing(graph *g, node *narrowing) {
  const node *op = &g->nodes[narrowing->operands[0]];
  if (op->kind != NODE_MAP || op->uses > 1 || op->arity != 2 ||
      !lw__map_kernel(g->backend, op->code, LW_F16)) {
    return;
  }
  const node *a = widened_half(g, op, 0);
  const node *b = widened_half(g, op, 1);
  if (a && b) {
    narrowing->dtype = LW_F16;
    become(narrowing, op->code, 2, (node_id[]){a->operands[0], b->operands[0], 0});
  }
}

/* A kernel can write its result to a place itself, but only to one. */
void lw__merge_stores(graph *g) {
  EACH_NODE(copy, g) {
    node *source = &g->nodes[copy->operands[0]];
    if (copy->kind == NODE_MAP && copy->code == KERNEL_COPY && is_stored(copy) &&
        (source->kind == NODE_MAP || source->kind == NODE_REDUCE) && !is_stored(source) &&
        source->extent == copy->extent) {
      source->place = copy->place;
      copy->place.area = AREA_NONE;
    }
  }
  lw__count_uses(g);
}

/* A merge hands the absorbed node's operands on, so the counts of uses stay right. */
void lw__merge_maps(graph *g) {
  EACH_NODE(at, g) {
    if (at->kind != NODE_MAP || !at->uses) {
      continue;
    }
    if (at->code == KERNEL_ADD && !(IS_NATIVE && at->dtype == LW_F16)) {
      merge_multiply_into_add(g, at);
    }
    if (at->code == KERNEL_MUL_ADD && at->dtype == LW_F32) {
      merge_cast_into_mul_add(g, at);
    } else if (at->code == KERNEL_RELU && is_float(at->dtype)) {
      merge_op_into_relu(g, at);
    } else if (at->code == KERNEL_EXP) {
      merge_subtract_into_exp(g, at);
    } else if (IS_NATIVE && at->code == KERNEL_CAST + LW_F16) {
      merge_op_into_narrowing(g, at);
    }
  }
  lw__count_uses(g);
}

/* The products of bytes that a 32-bit sum adds up, if it does. Bands take shorter rows faster. */
static const node *byte_products(graph *g, const node *sum) {
  const node *cast = &g->nodes[sum->operands[0]];
  if (sum->size != 4 || g->slice_length <= FOLD_ROWS || !extends_integer(g, cast) ||
      cast->uses > 1) {
    return NULL;
  }
  const node *product = sole_source(g, cast, 0, KERNEL_MUL_WIDE);
  return product && is_signed(product->dtype) == is_signed(cast->dtype) ? product : NULL;
}

void lw__merge_into_row_reducers(graph *g, bool has_whole_leaves) {
  EACH_NODE(sum, g) {
    if (sum->kind != NODE_REDUCE || sum->code != REDUCER_SUM || !sum->uses ||
        (is_ordered(sum) && !has_whole_leaves)) {
      continue;
    }
    const node *source = &g->nodes[sum->operands[0]];
    const node *product =
        is_float(sum->dtype) ? sole_source(g, sum, 0, KERNEL_MUL) : byte_products(g, sum);
    if (product) {
      sum->code = is_float(sum->dtype) ? REDUCER_DOT : REDUCER_WIDE_DOT;
      sum->dtype = product->dtype;
      sum->arity = 2;
      sum->operands[0] = product->operands[0];
      sum->operands[1] = product->operands[1];
    }
    /* The sum reads past casts that have other uses too, since narrow terms add faster. */
    for (; !is_float(sum->dtype) && sum->size == 8 && extends_integer(g, source);
         source = &g->nodes[source->operands[0]]) {
      /* Extending by the sign and then with zeros is no single extension. */
      if (sum->code == REDUCER_WIDE_SUM && is_signed(source->dtype) && !is_signed(sum->dtype)) {
        break;
      }
      sum->code = REDUCER_WIDE_SUM;
      sum->dtype = source->dtype;
      sum->operands[0] = source->operands[0];
    }
  }
  lw__count_uses(g);
}
