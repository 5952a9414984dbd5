/* Recognises quantised arithmetic that is one formula, on operands that are laid out alike. */
#include "api/plain.h"
#include "api/short.h"
#include "check/signature.h"
#include "run/formula.h"

/* FORMULA_LIMIT if there is none. */
static formula_id formula_for(lw_op op, const lw_options *options) {
  const lw_activation activation = options ? options->activation : LW_ACTIVATION_NONE;
  const signature rules = lw__signature(op);
  const bool relu = activation == LW_ACTIVATION_RELU;
  if (rules.form != FORM_SAME || (activation != LW_ACTIVATION_NONE && !relu)) {
    return FORMULA_LIMIT;
  }
  return quantized_formula(relu ? kernel_with_relu(rules.kernel) : rules.kernel);
}

static bool is_quantized_like(const lw_tensor *tensor, const lw_tensor *out) {
  view checked;
  return tensor->scale > 0 && tensor->dtype == out->dtype &&
         lw__view_of(tensor, &checked) == LW_OK && row_major_count(tensor) &&
         has_same_shape(tensor, out);
}

bool lw__try_quantized(lw_op op, const lw_tensor *const tensors[], const lw_options *options) {
  const backend *table = lw__current_backend()->base;
  const formula_id formula = formula_for(op, options);
  const lw_tensor *out = tensors[2];
  if (!table->formulas || formula == FORMULA_LIMIT) {
    return false;
  }
  formula_box b = {.row_bytes = row_major_count(out), .rows = 1, .layers = 1};
  const span written = span_of(out, 1, b.row_bytes);
  for (size_t array = 0; array < 3; array++) {
    const lw_tensor *tensor = array ? tensors[array - 1] : out;
    const span own = span_of(tensor, 1, b.row_bytes);
    if (!is_quantized_like(tensor, out) || !(are_apart(own, written) || are_same(own, written))) {
      return false;
    }
    b.arrays[array] = tensor->data;
    b.channels[array] = 1;
    b.parameters[2 * array] = tensor->scale;
    b.parameters[2 * array + 1] = (float)tensor->zero_point;
  }
  const step s = {.formula = table->formulas->of[formula][out->dtype],
                  .form = {.result_count = 1, .array_count = 3}};
  lw__run_formula_box(table, &s, &b);
  return true;
}
