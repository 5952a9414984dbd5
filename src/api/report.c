#include "api/report.h"

#include "api/text.h"

/* Where an operand is among the caller's arguments. */
typedef struct argument {
  const char *name;
  const lw_tensor *tensor;
  size_t index; /* Among the inputs, or among the outputs. */
  bool is_input, is_in_array;
} argument;

static argument argument_of(const report *call, size_t operand) {
  const bool is_input = operand < call->input_count;
  const size_t index = is_input ? operand : operand - call->input_count;
  const char *const *names = is_input ? call->names->inputs : call->names->outputs;
  const bool is_in_array = is_input ? call->has_input_array : call->has_output_array;
  return (argument){names[is_in_array ? 0 : index], tensor_of(call, operand), index, is_input,
                    is_in_array};
}

static void write_argument(text *to, argument given) {
  lw__write(to, given.name);
  if (given.is_in_array) {
    lw__write(to, "[");
    lw__write_size(to, given.index);
    lw__write(to, "]");
  }
  if (given.tensor) {
    lw__write(to, " (");
    lw__write_tensor(to, given.tensor);
    lw__write(to, ")");
  }
}

static void write_reduced(text *to, const shape *whole, lw_axes axes) {
  shape dropped = {0};
  shape kept = *whole;
  for (int axis = 0; axis < whole->rank; axis++) {
    if (has_axis(axes, axis)) {
      kept.length[axis] = 1;
    } else {
      dropped.length[dropped.rank++] = whole->length[axis];
    }
  }
  lw__write_list(to, dropped.length, dropped.rank);
  if (dropped.rank < kept.rank) {
    lw__write(to, " or ");
    lw__write_list(to, kept.length, kept.rank);
  }
}

static bool starts_with(const char *words, const char *start) {
  return strncmp(words, start, strlen(start)) == 0;
}

static void write_field(text *to, const char *field, const report *call, const complaint *what) {
  if (starts_with(field, "{other}")) {
    write_argument(to, argument_of(call, what->other));
  } else if (starts_with(field, "{strides}")) {
    const lw_tensor *tensor = tensor_of(call, what->operand);
    lw__write_list(to, tensor->stride, tensor->rank);
  } else if (starts_with(field, "{element}")) {
    lw__write_element(to, tensor_of(call, what->operand), what->given);
  } else if (starts_with(field, "{shape}")) {
    lw__write_list(to, what->shape->length, what->shape->rank);
  } else if (starts_with(field, "{whole}")) {
    lw__write_list(to, what->whole->length, what->whole->rank);
  } else if (starts_with(field, "{reduced}")) {
    write_reduced(to, what->shape, what->axes);
  } else if (starts_with(field, "{dtype}")) {
    lw__write_dtype(to, what->dtype);
  } else if (starts_with(field, "{dtypes}")) {
    lw__write_dtypes(to, what->dtypes);
  } else if (starts_with(field, "{axes}")) {
    lw__write_axes(to, what->axes);
  } else if (starts_with(field, "{other_axes}")) {
    lw__write_axes(to, what->other_axes);
  } else if (starts_with(field, "{size}")) {
    lw__write_size(to, what->size);
  } else if (starts_with(field, "{given}")) {
    lw__write_integer(to, what->given);
  } else if (starts_with(field, "{limit}")) {
    lw__write_integer(to, what->limit);
  } else if (starts_with(field, "{real}")) {
    lw__write_real(to, what->real, 12);
  } else if (starts_with(field, "{name}")) {
    lw__write(to, what->name);
  } else {
    lw__write_part(to, field, strcspn(field, "}") + 1);
  }
}

static void write_words(text *to, const report *call, const complaint *what) {
  const char *words = what->words;
  for (const char *field; (field = strchr(words, '{')); words = strchr(field, '}') + 1) {
    lw__write_part(to, words, (size_t)(field - words));
    write_field(to, field, call, what);
  }
  lw__write(to, words);
}

/* Such as "lw_sort: ", "lw_binary (LW_ADD): ", "step 2 (LW_ADD): " or, from a builder,
 * "lw_build_unary, step 2 (LW_ADD): ". */
static void write_heading(text *to, const report *call) {
  const char *function = call->names->function;
  if (!function && call->step < 0) {
    return;
  }
  lw__write(to, function ? function : "");
  if (call->step >= 0) {
    lw__write(to, function ? ", step " : "step ");
    lw__write_integer(to, call->step);
  }
  const char *op = lw_op_name(call->op);
  if (op && !(function && strcmp(function + strlen("lw_"), op) == 0)) {
    lw__write(to, " (");
    lw__write_op(to, call->op);
    lw__write(to, ")");
  }
  lw__write(to, ": ");
}

lw_status lw__refuse(const report *to, const complaint *what) {
  lw_error *error = to->error;
  if (!error) {
    return what->status;
  }
  *error = (lw_error){.status = what->status, .step = to->step, .input = -1, .output = -1};
  text message = text_in(error->message, sizeof error->message);
  write_heading(&message, to);
  bool is_quantised = false;
  if (what->operand != NO_OPERAND) {
    const argument culprit = argument_of(to, what->operand);
    *(culprit.is_input ? &error->input : &error->output) = (int32_t)culprit.index;
    is_quantised = culprit.tensor && culprit.tensor->scale > 0 && is_dtype(culprit.tensor->dtype);
    write_argument(&message, culprit);
    lw__write(&message, " ");
  } else if (what->subject) {
    lw__write(&message, what->subject);
    lw__write(&message, " ");
  }
  write_words(&message, to, what);
  if (is_quantised && what->dtypes) {
    lw__write(&message, "; a quantised tensor counts as LW_F32");
  }
  return what->status;
}
