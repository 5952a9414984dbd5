#include "support/golden.h"

#include "support/call.h"
#include "support/check.h"
#include "support/element.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/subject.h"
#include "support/view.h"

static uint64_t hash_call(uint64_t hash, api_call call, flavour kind) {
  /* The inputs have a seed of their own, so that changing the harness leaves them alone. */
  supply_data(&call, ZEROS);
  seed_random(kind);
  for (size_t at = 0; at < call.input_count; at++) {
    fill_input(&call, at, kind);
  }
  CHECK_OK(perform(&call));
  for (const lw_tensor *out = call.outputs; out < call.outputs + call.output_count; out++) {
    const uint64_t *elements = gather(out);
    for (size_t at = 0, count = count_of(out); at < count; at++) {
      hash = mixed(hash, canonical(out->dtype, elements[at]));
    }
  }
  release_memory();
  return hash;
}

static uint64_t hash_slices(uint64_t hash, const operation *op, lw_dtype dtype) {
  static const flavour kinds[] = {SPARSE, GAPPY, NEAR_ONE};
  for (int variant = 0; variant < 6; variant++) {
    const int axis = variant % 2;
    api_call call = new_call(op, dtype, SHAPE(variant < 2 ? 530 : 21, 3));
    if (is_reduction(op)) {
      set_axes(&call, LW_AXIS(axis), false);
    }
    set_axis(&call, axis, 2);
    call.options.skip_nan = is_reduction(op) && kinds[variant / 2] == GAPPY;
    hash = hash_call(hash, call, kinds[variant / 2]);
  }
  return hash_call(hash, new_call(op, dtype, SHAPE(801)), MODERATE);
}

static uint64_t hash_elements(uint64_t hash, const operation *op, lw_dtype dtype) {
  api_call call = new_call(op, dtype, SHAPE(is_float(dtype) ? 1500 : 300));
  if (op->form == FORM_CAST) {
    FOR_EACH_DTYPE(to) {
      call.outputs[0].dtype = to;
      hash = hash_call(hash, call, WILD);
    }
    call.outputs[0].dtype = LW_I8;
    call.outputs[0].scale = 0.1F;
  }
  return hash_call(hash, call, WILD);
}

/* A layer norm that feeds a softmax, with every reduction that takes passes or a dtype. */
static uint64_t hash_program(void) {
  static const flavour kinds[] = {MODERATE, PATCHY};
  uint64_t hash = 0;
  for (int variant = 0; variant < 12; variant++) {
    const lw_dtype dtype = (lw_dtype)(LW_F16 + variant % 3);
    const lw_axes axes = LW_AXIS(variant / 3 % 2);
    const lw_step steps[] = {
        {LW_MEAN, {0}, .axes = axes},
        {.op = LW_SUB, {0, LW_STEP(0)}},
        {LW_STD, {0}, .axes = axes, .options.ddof = 1},
        {.op = LW_DIV, {LW_STEP(1), LW_STEP(2)}},
        {.op = LW_MUL, {LW_STEP(3), 1}},
        {LW_LOG_SOFTMAX, {LW_STEP(4)}, .axes = axes},
        {LW_SOFTMAX, {LW_STEP(4)}, .axes = axes},
        {LW_DOT, {LW_STEP(5), LW_STEP(6)}, .axes = axes, .options.dtype = LW_F64},
        {LW_NORM, {0}, .axes = axes},
        {LW_PROD, {1}, .axes = axes},
    };
    const int32_t results[] = {LW_STEP(5), LW_STEP(7), LW_STEP(2), LW_STEP(8), LW_STEP(9)};
    const lw_tensor shape = SHAPE(45, 70);
    api_call call = new_program_call(
        (lw_program){2, steps, COUNT_OF(steps), results, COUNT_OF(results)}, shape);
    call.axes = axes;
    call.inputs[0].dtype = call.inputs[1].dtype = call.outputs[0].dtype = dtype;
    for (size_t at = 1; at < COUNT_OF(results); at++) {
      call.outputs[at] = dense(at == 1 ? LW_F64 : dtype, reduced_shape(shape, axes, false));
    }
    hash = hash_call(hash, call, kinds[variant / 6]);
  }
  return hash;
}

static uint64_t hash_operation(const operation *op) {
  if (op == &fused_program) {
    return hash_program();
  }
  uint64_t hash = 0;
  FOR_EACH_DTYPE(dtype) {
    if (accepts(op, dtype)) {
      hash = (is_elementwise(op) ? hash_elements : hash_slices)(mixed(hash, dtype), op, dtype);
    }
  }
  return hash;
}

static uint64_t hash_subject(const subject *function) {
  uint64_t hash = 0;
  for (uint64_t seed = 0; seed < 40; seed++) {
    seed_random(seed);
    hash = mixed(hash, hash_random_job(function));
  }
  return hash;
}

void each_golden_hash(void (*visit)(const char *name, uint64_t hash)) {
  FOR_EACH_OPERATION(op) { visit(op->name, hash_operation(op)); }
  visit(fused_program.name, hash_operation(&fused_program));
  FOR_EACH_SUBJECT(function) { visit(function->name, hash_subject(function)); }
}
