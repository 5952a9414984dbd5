/* The public functions that run one op of the engine's own. */
#include "api/alike.h"
#include "api/call.h"
#include "api/short.h"
#include "check/signature.h"

static const interface ELEMENTWISE[] = {{"lw_unary", {"x"}, {"out"}},
                                        {"lw_binary", {"a", "b"}, {"out"}},
                                        {"lw_ternary", {"a", "b", "c"}, {"out"}}};
static const interface REDUCTIONS[] = {{"lw_reduce", {"x"}, {"out"}},
                                       {"lw_dot", {"a", "b"}, {"out"}}};
static const interface CAST = {"lw_cast", {"x"}, {"out"}};
static const interface SOFTMAX = {"lw_softmax", {"x"}, {"out"}};
static const interface LOG_SOFTMAX = {"lw_log_softmax", {"x"}, {"out"}};

NOINLINE lw_status lw__plan_elementwise(lw_op op, size_t arity, const lw_tensor *const tensors[],
                                        const lw_options *options) {
  single_call call;
  TRY(lw__begin_call(&call, &ELEMENTWISE[arity - 1], LW_KIND_ELEMENTWISE, op, tensors, arity,
                     options));
  if (arity == 2 && call.options->activation != LW_ACTIVATION_NONE) {
    EXPECT(&call.report, op >= LW_ADD && op <= LW_SQUARED_DIFFERENCE, LW_ERROR_OPTION, NO_OPERAND,
           "options->activation is only for LW_ADD to LW_SQUARED_DIFFERENCE");
    TRY(lw__check_activation(&call.report, value_dtype(&call.operands[0]), options));
    call.request.activation = options;
  }
  return lw__finish_call(&call);
}

INLINE lw_status elementwise(lw_op op, size_t arity, const lw_tensor *const tensors[],
                             const lw_options *options) {
  const bool may_be_short = is_readable(arity, tensors, options);
  if (may_be_short && try_elementwise_alike(op, arity, tensors, options)) {
    return LW_OK;
  }
  /* With a copy to pass on, the first list can stay in registers. */
  const lw_tensor *copy[MOST_CALL_OPERANDS];
  EACH_INDEX(index, arity + 1) { copy[index] = tensors[index]; }
  return may_be_short && (lw__try_elementwise(op, arity, copy, options) ||
                          (arity == 2 && lw__try_quantized(op, copy, options)))
             ? LW_OK
             : lw__plan_elementwise(op, arity, copy, options);
}

lw_status lw_unary(lw_op op, const lw_tensor *x, const lw_tensor *out, const lw_options *options) {
  return elementwise(op, 1, (const lw_tensor *[]){x, out}, options);
}

lw_status lw_binary(lw_op op, const lw_tensor *a, const lw_tensor *b, const lw_tensor *out,
                    const lw_options *options) {
  return elementwise(op, 2, (const lw_tensor *[]){a, b, out}, options);
}

lw_status lw_ternary(lw_op op, const lw_tensor *a, const lw_tensor *b, const lw_tensor *c,
                     const lw_tensor *out, const lw_options *options) {
  return elementwise(op, 3, (const lw_tensor *[]){a, b, c, out}, options);
}

NOINLINE lw_status lw__plan_cast(const lw_tensor *const tensors[], const lw_options *options) {
  single_call call;
  TRY(lw__begin_call(&call, &CAST, LW_KIND_CAST, LW_CAST, tensors, 1, options));
  call.step.dtype = value_dtype(&call.operands[1]);
  return lw__finish_call(&call);
}

lw_status lw_cast(const lw_tensor *x, const lw_tensor *out, const lw_options *options) {
  const lw_tensor *const tensors[] = {x, out};
  if (is_readable(1, tensors, options) && is_dtype(out->dtype) &&
      (try_cast_alike(tensors) || lw__try_cast(x, out))) {
    return LW_OK;
  }
  return lw__plan_cast((const lw_tensor *[]){x, out}, options);
}

static lw_status reduce(lw_op op, size_t arity, const lw_tensor *const tensors[], lw_axes axes,
                        const lw_options *options) {
  const signature rules = lw__signature(op);
  const bool plain = !options || (!options->skip_nan && lw__has_valid_reserve(options));
  if (rules.arity == arity && rules.form == FORM_REDUCTION && plain &&
      lw__try_reduction(op, tensors, axes)) {
    return LW_OK;
  }
  single_call call;
  TRY(lw__begin_call(&call, &REDUCTIONS[arity - 1], LW_KIND_REDUCTION, op, tensors, arity,
                     options));
  instruction *step = &call.step;
  step->axes = axes;
  step->skip_nan = call.options->skip_nan;
  step->ddof = takes_ddof(op) ? call.options->ddof : 0;
  step->dtype = is_total(op) ? value_dtype(&call.operands[arity]) : NO_DTYPE;
  return lw__finish_call(&call);
}

lw_status lw_reduce(lw_op op, const lw_tensor *x, lw_axes axes, const lw_tensor *out,
                    const lw_options *options) {
  return reduce(op, 1, (const lw_tensor *[]){x, out}, axes, options);
}

lw_status lw_dot(const lw_tensor *a, const lw_tensor *b, lw_axes axes, const lw_tensor *out,
                 const lw_options *options) {
  return reduce(LW_DOT, 2, (const lw_tensor *[]){a, b, out}, axes, options);
}

static lw_status normalize(const interface *names, lw_op op, const lw_tensor *x, int axis,
                           const lw_tensor *out, const lw_options *options) {
  single_call call;
  TRY(lw__begin_call(&call, names, LW_KIND_SOFTMAX, op, (const lw_tensor *[]){x, out}, 1, options));
  TRY(lw__read_axis(&call.report, 0, &axis));
  call.step.axes = LW_AXIS(axis);
  return lw__finish_call(&call);
}

lw_status lw_softmax(const lw_tensor *x, int axis, const lw_tensor *out,
                     const lw_options *options) {
  return normalize(&SOFTMAX, LW_SOFTMAX, x, axis, out, options);
}

lw_status lw_log_softmax(const lw_tensor *x, int axis, const lw_tensor *out,
                         const lw_options *options) {
  return normalize(&LOG_SOFTMAX, LW_LOG_SOFTMAX, x, axis, out, options);
}
