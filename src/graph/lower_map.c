/* Lowers element-wise ops. */
#include "check/signature.h"
#include "graph/lower.h"

/* No ISA divides integer lanes, but floats with bits to spare divide them exactly. */
static value divide_as_floats(graph *g, lw_op op, value a, value b) {
  const lw_dtype real = size_of(a.dtype) < 4 ? LW_F32 : LW_F64;
  const kernel_id kernel = op == LW_DIV         ? KERNEL_WHOLE_DIV
                           : op == LW_FLOOR_DIV ? KERNEL_WHOLE_FLOOR_DIV
                                                : KERNEL_WHOLE_FLOOR_MOD;
  const value dividend = lw__convert(g, a, real);
  const value whole = lw__map2(g, kernel, dividend, lw__convert(g, b, real));
  return lw__resize(g, seen_as(whole, integer_dtype(size_of(real), false)), a.dtype);
}

value lw__lower_elementwise(graph *g, lw_op op, const value operands[], lw_dtype result) {
  const signature rules = lw__signature(op);
  if (rules.form == FORM_CAST) {
    return lw__convert(g, operands[0], result);
  }
  value widened[3] = {{0}};
  lw_dtype dtypes[3] = {NO_DTYPE};
  for (size_t index = 0; index < rules.arity; index++) {
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it assumes an arity over 3.
    widened[index] = lw__widen_half(g, operands[index]);
    dtypes[index] = widened[index].dtype;
  }
  const lw_dtype dtype = main_dtype(rules, dtypes);
  if (!lw__map_kernel(g->backend, rules.kernel, dtype)) {
    return divide_as_floats(g, op, widened[0], widened[1]);
  }
  const lw_dtype computed = result == LW_F16 ? LW_F32 : result;
  return lw__convert(g, lw__map_node(g, rules.kernel, dtype, computed, rules.arity, widened),
                     result);
}

static value bound(graph *g, lw_dtype dtype, double limit, double none) {
  const bool absent = !is_float(dtype) && __builtin_isinf(limit);
  return lw__convert(g, lw__real_node(g, LW_F64, absent ? none : limit), dtype);
}

value lw__lower_activation(graph *g, value x, const lw_options *options) {
  if (options->activation == LW_ACTIVATION_RELU) {
    return lw__lower_elementwise(g, LW_RELU, &x, x.dtype);
  }
  const bool relu6 = options->activation == LW_ACTIVATION_RELU6;
  const value low = bound(g, x.dtype, relu6 ? 0 : options->low, -__builtin_inf());
  const value high = bound(g, x.dtype, relu6 ? 6 : options->high, __builtin_inf());
  return lw__lower_elementwise(g, LW_CLAMP, (const value[]){x, low, high}, x.dtype);
}
