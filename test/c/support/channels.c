#include "support/channels.h"

#include "support/element.h"
#include "support/generate.h"
#include "support/random.h"
#include "support/view.h"

enum { MOST_CHANNELS = 16, STEPS_PER_RESULT = 6 };

typedef struct records {
  lw_tensor first; /* The lowest channel that is in use. */
  int span;        /* From that to the highest. */
} records;

static lw_tensor random_grid(void) {
  static const int64_t heights[] = {1, 1, 2, 5};
  static const int64_t widths[] = {1, 2, 3, 4, 7, 15, 16, 17, 32, 33, 64, 65, 257};
  const lw_tensor large[] = {SHAPE(1, 4099), SHAPE(1100, 3), SHAPE(40, 131)};
  const int64_t height = CHOOSE_FROM(heights);
  return one_in(20) ? CHOOSE_FROM(large) : SHAPE(height, CHOOSE_FROM(widths));
}

static records random_records(lw_dtype dtype, lw_tensor grid, int span) {
  const int channels = span + (span == 1 || one_in(3) ? 1 + choose(3) : 0);
  lw_tensor all = dense(dtype, SHAPE(grid.shape[0], grid.shape[1], span));
  all.stride[0] = grid.shape[1] * channels + (one_in(3) ? choose(20) : 0);
  all.stride[1] = one_in(4) ? -channels : channels;
  allocate_operand(&all);
  fill(&all, random_flavour());
  all.rank = 2;
  return (records){all, span};
}

static int random_span(void) { return 1 + choose(one_in(2) ? 4 : MOST_CHANNELS); }

static lw_dtype random_sized_dtype(void) {
  static const lw_dtype dtypes[] = {LW_U8, LW_I16, LW_F16, LW_I32, LW_F32, LW_I64, LW_F64};
  return CHOOSE_FROM(dtypes);
}

/* Returns how many it picked. */
static size_t pick_channels(const records *from, lw_tensor picked[]) {
  const bool shuffles = one_in(2);
  for (int channel = 0; channel < from->span; channel++) {
    const int place = shuffles ? choose(channel + 1) : channel;
    lw_tensor view = from->first;
    view.data = (char *)view.data + (size_t)channel * size_of(view.dtype);
    picked[channel] = picked[place];
    picked[place] = view;
  }
  return (size_t)(one_in(2) ? from->span : 1 + choose(from->span));
}

static int32_t append(lw_program *program, lw_step *steps, lw_step step) {
  steps[program->step_count] = step;
  return LW_STEP((int32_t)program->step_count++);
}

static int32_t add_result(api_call *call, lw_step *steps, size_t index, int reductions) {
  static const lw_op codes[] = {LW_ADD, LW_SUB, LW_MUL, LW_MAXIMUM};
  lw_program *program = &call->program;
  const int inputs = (int)call->input_count;
  int32_t value = one_in(2) ? (int)index % inputs : choose(inputs);
  for (; reductions; reductions--) {
    const int32_t most = append(program, steps, (lw_step){LW_MAX, {value}, .axes = call->axes});
    value = append(program, steps, (lw_step){.op = LW_SUB, {value, most}});
  }
  if (!one_in(4)) {
    const int32_t other = choose(inputs);
    value = append(program, steps, (lw_step){.op = CHOOSE_FROM(codes), {value, other}});
  }
  const lw_dtype dtype = call->outputs[index].dtype;
  return dtype == call->inputs[0].dtype
             ? value
             : append(program, steps, (lw_step){LW_CAST, {value}, .dtype = dtype});
}

api_call random_program_on_channels(placement where) {
  place_operands(where);
  api_call call = {.op = &fused_program, .prepared = one_in(2)};
  call.axes = LW_AXIS(choose(2));
  const lw_tensor grid = random_grid();
  const lw_dtype dtype = random_sized_dtype();
  const records source = random_records(dtype, grid, random_span());
  const lw_dtype other_dtype = one_in(2) ? dtype : random_sized_dtype();
  const records target = one_in(2) ? source : random_records(other_dtype, grid, random_span());
  call.input_count = pick_channels(&source, call.inputs);
  call.output_count = pick_channels(&target, call.outputs);

  lw_step *steps = scratch(call.output_count * STEPS_PER_RESULT * sizeof *steps);
  int32_t *results = scratch(call.output_count * sizeof *results);
  call.program = (lw_program){call.input_count, steps, 0, results, call.output_count};
  const bool has_passes = one_in(3);
  for (size_t index = 0; index < call.output_count; index++) {
    results[index] = add_result(&call, steps, index, has_passes ? choose(3) : 0);
  }
  return call;
}

/* Gives an operand of the whole shape a place in records, which may be wider or run backwards. */
static void move_into_records(lw_tensor *tensor) {
  const int span = (int)tensor->shape[2];
  const records home = random_records(tensor->dtype, *tensor, span);
  const bool is_backwards = one_in(5);
  tensor->data = (char *)home.first.data + (is_backwards ? (span - 1) * size_of(tensor->dtype) : 0);
  tensor->stride[0] = home.first.stride[0];
  tensor->stride[1] = home.first.stride[1];
  tensor->stride[2] = is_backwards ? -1 : 1;
}

api_call random_program_across_channels(placement where) {
  place_operands(where);
  const lw_tensor grid = random_grid();
  const lw_tensor whole = SHAPE(grid.shape[0], grid.shape[1], 2 + choose(4));
  api_call call = random_program_on(whole, LW_AXIS(2));
  for (size_t at = 0; at < call.input_count + call.output_count; at++) {
    lw_tensor *tensor =
        at < call.input_count ? &call.inputs[at] : &call.outputs[at - call.input_count];
    if (!tensor->data && same_shape(tensor, &whole)) {
      move_into_records(tensor);
    }
  }
  return call;
}
