#include "api/call.h"

lw_status lw__begin_call(single_call *call, const interface *names, lw_kind kind, lw_op op,
                         const lw_tensor *const tensors[], size_t input_count,
                         const lw_options *options) {
  static const value_id numbers[] = {0, 1, 2, 3};
  call->step = (instruction){.op = op, .operands = {0, 1, 2}};
  call->request.instructions = &call->step;
  call->request.results = numbers + input_count;
  call->request.operands = call->operands;
  call->request.input_count = input_count;
  call->request.instruction_count = call->request.result_count = 1;
  call->request.activation = NULL;
  call->options = options ? options : &lw__default_options;

  report *to = &call->report;
  TRY(begin_report(to, names, options));
  to->op = op;
  TRY(lw__expect_op(to, op, kind, input_count));
  add_tensors(to, tensors, input_count, 1);
  for (size_t index = 0; index <= input_count; index++) {
    TRY(read_tensor(to, index, tensors[index], &call->operands[index]));
  }
  return LW_OK;
}

lw_status lw__finish_call(single_call *call) {
  /* The scratch becomes the frame. */
  _Alignas(MAX_VECTOR_BYTES) char scratch[22 * 1024];
  _Alignas(plan) char memory[14 * 1024];
  request *r = &call->request;
  context planning = {.backend = lw__current_backend(),
                      .memory = pool_of(memory, sizeof memory),
                      .scratch = pool_of(scratch, sizeof scratch)};
  const plan *made;
  TRY(accept_request(&call->report, r, planning.scratch));
  TRY(pass_on(&call->report, lw__plan_request(&planning, r, &made)));

  binding operands[MOST_CALL_OPERANDS];
  for (size_t index = 0; index < r->input_count + r->result_count; index++) {
    operands[index] = binding_of(&call->operands[index]);
  }
  lw__run(made, operands, scratch);
  return LW_OK;
}
