#include "support/distort.h"

#include "support/check.h"
#include "support/element.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/rebuild.h"
#include "support/verify.h"

static void swap_axes(lw_tensor *tensor, int axis, int other) {
  const lw_tensor before = *tensor;
  tensor->shape[axis] = before.shape[other];
  tensor->stride[axis] = before.stride[other];
  tensor->shape[other] = before.shape[axis];
  tensor->stride[other] = before.stride[axis];
}

static void distort_axis(lw_tensor *tensor, int axis) {
  switch (tensor->shape[axis] > 0 ? choose(4) : 0) {
  case 0:
    swap_axes(tensor, axis, choose(tensor->rank));
    return;
  case 1:
    tensor->shape[axis] = choose(tensor->shape[axis]);
    return;
  case 2:
    tensor->stride[axis] = 0;
    return;
  default:
    swap_axes(tensor, axis, --tensor->rank);
  }
}

static void distort_tensor(lw_tensor *tensor, const lw_tensor *another) {
  const lw_dtype dtype = (lw_dtype)(LW_F16 + choose(LW_U64));
  switch (choose(tensor->rank ? 9 : 5)) {
  case 0:
  case 1:
    tensor->dtype = size_of(dtype) <= size_of(tensor->dtype) ? dtype : tensor->dtype;
    return;
  case 2:
    tensor->scale = tensor->scale == 0 ? 0.1F : 0;
    return;
  case 3:
    *tensor = *another;
    return;
  case 4:
    if (tensor->rank < LW_MAX_RANK) {
      tensor->shape[tensor->rank] = choose(4);
      tensor->stride[tensor->rank++] = 0;
    }
    return;
  default:
    distort_axis(tensor, choose(tensor->rank));
  }
}

static void distort_operands(lw_tensor inputs[], size_t input_count, lw_tensor outputs[],
                             size_t output_count) {
  lw_tensor *chosen[2];
  for (int at = 0; at < 2; at++) {
    const size_t index = (size_t)choose((int64_t)(input_count + output_count));
    chosen[at] = index < input_count ? &inputs[index] : &outputs[index - input_count];
  }
  distort_tensor(chosen[0], chosen[1]);
}

static void distort_options(lw_options *options) {
  static const double reals[] = {0, 1, -1, 0.5, 1e300, -1.5e-7, __builtin_inf(), __builtin_nan("")};
  options->activation = (lw_activation)choose(LW_ACTIVATION_CLAMP + 2);
  options->low = CHOOSE_FROM(reals);
  options->high = CHOOSE_FROM(reals);
  options->ddof = CHOOSE_FROM(reals);
  bool *const flags[] = {&options->skip_nan, &options->smallest,  &options->descending,
                         &options->clamp,    &options->antialias, &options->fma};
  *CHOOSE_FROM(flags) = true;
  options->workspace_size /= 1 + (size_t)choose(2);
}

/* Each is valid more often than not. */
static lw_op any_op(void) { return (lw_op)choose(last_op() + 4); }
static lw_dtype any_dtype(void) { return (lw_dtype)choose(LW_U64 + 2); }
static int any_axis(void) { return choose(9) - 4; }
static lw_axes any_axes(void) {
  return one_in(8) ? LW_ALL_AXES - (lw_axes)choose(2) : (lw_axes)choose(16);
}

static int32_t any_name(const lw_program *program) {
  return one_in(2) ? choose((int64_t)program->input_count + 1)
                   : LW_STEP(choose((int64_t)program->step_count + 1));
}

/* The generator's steps and results are in scratch memory, so they can be changed. */
static void distort_program(const lw_program *program) {
  if (!program->step_count || one_in(5)) {
    int32_t *result = (int32_t *)&program->results[choose((int64_t)program->result_count)];
    *result = any_name(program);
    return;
  }
  lw_step *step = (lw_step *)&program->steps[choose((int64_t)program->step_count)];
  int32_t *operand = &step->operands[choose(2)];
  switch (choose(4)) {
  case 0:
    step->op = any_op();
    return;
  case 1:
    *operand = any_name(program);
    return;
  case 2:
    step->axes = any_axes();
    return;
  default:
    *(step->op == LW_CAST ? &step->dtype : &step->options.dtype) = any_dtype();
  }
}

static void distort_call(api_call *call) {
  if (call->earlier || one_in(2)) {
    distort_operands(call->inputs, call->input_count, call->outputs, call->output_count);
  } else if (call->op->form == FORM_PROGRAM) {
    distort_program(&call->program);
  } else if (one_in(3)) {
    call->code = any_op();
  } else if (one_in(2)) {
    call->axes = any_axes();
    call->axis = any_axis();
  } else {
    distort_options(&call->options);
  }
}

lw_status verify_distorted_call(api_call call) {
  supply_data(&call, MODERATE);
  /* A plan that is bound again keeps its program, so only the tensors change. */
  const api_call valid = call;
  call.earlier = call.op->form == FORM_PROGRAM && one_in(3) ? &valid : NULL;
  for (int left = 1 + choose(3); left; left--) {
    distort_call(&call);
  }
  if (call.op->form == FORM_PROGRAM) {
    supply_data(&call, MODERATE); /* Other steps need another workspace. */
  }
  return verify_outcome(&call);
}

void verify_distorted_build(api_call call) {
  supply_data(&call, MODERATE);
  for (int left = 1 + choose(3); left; left--) {
    distort_call(&call);
  }
  supply_data(&call, MODERATE);
  const size_t needed = builder_size_for(&call.program);
  const size_t size = one_in(3) ? (size_t)choose((int64_t)needed) : needed;
  const lw_builder *b = build_again(&call, size);
  const lw_options *room = &call.options;
  lw_error error;
  const lw_status given = lw_explain(&call.program, call.inputs, call.outputs, room->workspace,
                                     room->workspace_size, &error);
  const lw_status built =
      lw_explain(&b->program, b->inputs, b->outputs, room->workspace, room->workspace_size, &error);
  CHECK(error.status == built);
  CHECK(built == LW_OK ? given == LW_OK : given != LW_OK || size < needed);
  save_operands();
  CHECK_STATUS(lw_run(&b->program, b->inputs, b->outputs, room->workspace, room->workspace_size),
               built);
  CHECK(built == LW_OK || operands_unchanged());
  release_memory();
}

lw_status verify_distorted_job(const subject *function) {
  job_case c = random_job(function);
  c.is_distorted = true;
  for (int left = 1 + choose(3); left; left--) {
    if (!one_in(3)) {
      distort_operands(c.inputs, c.input_count, c.outputs, c.output_count);
    } else if (one_in(2)) {
      /* Only the first argument is ever an axis. The others are enums and small counts. */
      const int at = one_in(2) ? 0 : choose(4);
      c.arguments[at] = at ? choose(4) : any_axis();
    } else {
      distort_options(&c.options);
    }
  }
  return verify_job_outcome(&c);
}
