#include "support/rebuild.h"

#include "support/check.h"
#include "support/element.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/view.h"

#include <string.h>

static lw_tensor constructed(const lw_tensor *t) {
  const size_t rows = (size_t)t->shape[0];
  lw_tensor made = lw_strided(t->dtype, t->data, t->rank, t->shape, t->stride);
  if (t->rank == 0) {
    made = lw_scalar(t->dtype, t->data);
  } else if (t->rank == 1 && t->stride[0] == 1) {
    made = lw_vector(t->dtype, t->data, rows);
  } else if (t->rank == 2 && t->stride[0] == t->shape[1] && t->stride[1] == 1) {
    made = lw_matrix(t->dtype, t->data, rows, (size_t)t->shape[1]);
  }
  made.scale = t->scale;
  made.zero_point = t->zero_point;
  return made;
}

static void add_input(lw_builder *b, const lw_tensor *input, bool may_be_constant) {
  const bool fits_double = is_float(input->dtype) || size_of(input->dtype) < 8;
  if (may_be_constant && input->rank == 0 && input->scale == 0 && fits_double && one_in(2)) {
    lw_build_constant(b, input->dtype, real_of(input->dtype, *gather(input)));
  } else {
    lw_build_input(b, constructed(input));
  }
}

static bool has_options(const lw_step *step) {
  return step->skip_nan || step->options.dtype || step->options.ddof != 0;
}

/* By the op's own function, if that can say all that the step does. */
static void add_step(lw_builder *b, const lw_step *step) {
  const lw_value x[] = {{b, step->operands[0]}, {b, step->operands[1]}, {b, step->operands[2]}};
  const size_t count = lw_op_operand_count(step->op);
  const lw_kind kind = has_options(step) ? LW_KIND_UNKNOWN : lw_op_kind(step->op);
  const bool is_plain = kind == LW_KIND_ELEMENTWISE && !step->axes && !step->dtype;
  if (is_plain && count == 1) {
    lw_build_unary(b, step->op, x[0]);
  } else if (is_plain && count == 2) {
    lw_build_binary(b, step->op, x[0], x[1]);
  } else if (is_plain) {
    lw_build_ternary(b, step->op, x[0], x[1], x[2]);
  } else if (kind == LW_KIND_CAST && !step->axes) {
    lw_build_cast(b, x[0], step->dtype);
  } else if (kind == LW_KIND_REDUCTION && count == 1 && !step->dtype) {
    lw_build_reduce(b, step->op, x[0], step->axes);
  } else {
    lw_build_step(b, *step, x, count);
  }
}

size_t builder_size_for(const lw_program *program) {
  return LW_BUILDER_SIZE(program->input_count + program->step_count + program->result_count);
}

static const lw_builder *build(const api_call *call, size_t size, bool has_constants) {
  const lw_program *program = &call->program;
  const size_t misalignment = (size_t)choose(16);
  lw_builder *b = lw_build_begin((char *)scratch(misalignment + size) + misalignment, size);
  for (size_t at = 0; at < program->input_count; at++) {
    add_input(b, &call->inputs[at], has_constants);
  }
  for (size_t at = 0; at < program->step_count; at++) {
    add_step(b, &program->steps[at]);
  }
  for (size_t at = 0; at < program->result_count; at++) {
    lw_build_output(b, (lw_value){b, program->results[at]}, constructed(&call->outputs[at]));
  }
  return b;
}

/* A constant would move an input away from an output that it wrongly overlaps. */
const lw_builder *build_again(const api_call *call, size_t size) {
  return build(call, size, false);
}

static void check_same_step(const lw_step *a, const lw_step *b) {
  CHECK(a->op == b->op && a->dtype == b->dtype && a->axes == b->axes && a->skip_nan == b->skip_nan);
  CHECK(a->options.dtype == b->options.dtype && a->options.ddof == b->options.ddof);
  CHECK(memcmp(a->operands, b->operands, lw_op_operand_count(a->op) * sizeof *a->operands) == 0);
}

static void check_same_elements(const lw_tensor *a, const lw_tensor *b) {
  CHECK(a->dtype == b->dtype && same_shape(a, b));
  const uint64_t *elements[] = {gather(a), gather(b)};
  for (size_t at = 0, count = count_of(a); at < count; at++) {
    CHECK(canonical(a->dtype, elements[0][at]) == canonical(a->dtype, elements[1][at]));
  }
}

api_call rebuilt(api_call call, flavour kind) {
  supply_data(&call, kind);
  const lw_program given = call.program;
  const lw_builder *b = build(&call, builder_size_for(&given), true);
  call.program = b->program;
  CHECK(call.program.input_count == given.input_count &&
        call.program.step_count == given.step_count &&
        call.program.result_count == given.result_count);
  for (size_t at = 0; at < given.input_count; at++) {
    check_same_elements(&call.inputs[at], &b->inputs[at]);
    call.inputs[at] = b->inputs[at];
  }
  for (size_t at = 0; at < given.step_count; at++) {
    check_same_step(&given.steps[at], &call.program.steps[at]);
  }
  for (size_t at = 0; at < given.result_count; at++) {
    CHECK(call.program.results[at] == given.results[at]);
    CHECK(call.outputs[at].data == b->outputs[at].data);
    call.outputs[at] = b->outputs[at];
  }
  return call;
}
