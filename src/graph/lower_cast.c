/* Conversions, by the routes of casts.h. */
#include "casts.h"
#include "graph/lower.h"

static value cast(graph *g, value x, lw_dtype to) {
  return lw__map_node(g, (kernel_id)(KERNEL_CAST + to), x.dtype, to, 1, &x);
}

value lw__resize(graph *g, value x, lw_dtype to) {
  const size_t wanted = size_of(to);
  /* There is no need to extend a value by bits that are then dropped. */
  while (extends_integer(g, &g->nodes[x.id]) &&
         g->nodes[g->nodes[x.id].operands[0]].size >= wanted) {
    x = (value){g->nodes[x.id].operands[0], g->nodes[x.id].dtype};
  }
  while (size_of(x.dtype) != wanted) {
    const resizing next = next_resizing(x.dtype, to);
    x = cast(g, seen_as(x, next.from), next.to);
  }
  return seen_as(x, to);
}

static value saturate(graph *g, value x, lw_dtype to) {
  if (lowest_of(to) > lowest_of(x.dtype)) {
    x = lw__map2(g, KERNEL_MAXIMUM, x, lw__integer_node(g, x.dtype, (uint64_t)lowest_of(to)));
  }
  if (highest_of(to) < highest_of(x.dtype)) {
    x = lw__map2(g, KERNEL_MINIMUM, x, lw__integer_node(g, x.dtype, highest_of(to)));
  }
  return lw__resize(g, x, to);
}

value lw__convert(graph *g, value x, lw_dtype to) {
  const lw_dtype from = x.dtype;
  if (from == to) {
    return x;
  }
  if (!is_float(from) && !is_float(to)) {
    return saturate(g, x, to);
  }
  if (lw__map_kernel(g->backend, (kernel_id)(KERNEL_CAST + to), from)) {
    return cast(g, x, to);
  }
  if (from == LW_F64 && to == LW_F16) {
    return cast(g, lw__map_node(g, KERNEL_CAST_TO_ODD, LW_F64, LW_F32, 1, &x), LW_F16);
  }
  return lw__convert(g, lw__convert(g, x, hub_between(from, to)), to);
}

value lw__widen_half(graph *g, value x) {
  // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it assumes an arity over 3.
  return x.dtype == LW_F16 ? cast(g, x, LW_F32) : x;
}

/* The scale and the zero point are read on each run, so new ones need no new plan. */
static value with_quantization(graph *g, kernel_id kernel, value x, size_t operand,
                               lw_dtype result) {
  const value operands[] = {x, lw__load_node(g, AREA_SCALE, operand),
                            lw__load_node(g, AREA_ZERO_POINT, operand)};
  return lw__map_node(g, kernel, g->operands[operand].dtype, result, 3, operands);
}

value lw__load(graph *g, size_t operand) {
  const view *input = &g->operands[operand];
  const value x = lw__load_node(g, AREA_OPERAND, operand);
  if (has_unit_scale(input)) {
    return cast(g, x, LW_F32);
  }
  return input->scale != 0 ? with_quantization(g, KERNEL_DEQUANTIZE, x, operand, LW_F32) : x;
}

void lw__store(graph *g, size_t operand, value result) {
  const view *out = &g->operands[operand];
  if (has_unit_scale(out) && out->dtype == LW_U8) {
    result = lw__map_node(g, KERNEL_ROUND_TO_BYTE, LW_F32, LW_U8, 1, &result);
  } else if (out->scale != 0) {
    result = with_quantization(g, KERNEL_QUANTIZE, result, operand, out->dtype);
  } else if (!is_float(out->dtype)) {
    result = lw__resize(g, result, out->dtype);
  }
  node *store = &g->nodes[lw__append_store(g, result.id, (place){operand, .area = AREA_OPERAND})];
  if (store->extent == EXTENT_ANY) {
    store->extent =
        lw__count(&out->shape, g->axes) == g->slice_length ? EXTENT_TERMS : EXTENT_SLICES;
  }
}
