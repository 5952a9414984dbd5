/* What JavaScript calls. It has checked the operands, and it owns the layout of linear memory.
 *
 * A call is described by a list of doubles (bindings/js/request.js writes it), and its operands'
 * addresses by a list of their own, since a plan outlives them. */
#include "api/flat.h"
#include "check/request.h"
#include "plan/slices.h"
#include "stage.h"

#define EXPORT(name) __attribute__((export_name(name)))

static struct {
  const uint64_t *addresses;
  const double *description;
  pool plans, scratch;
} regions;

/* Each region ends where the next starts. */
EXPORT("configure")
void configure(const uint64_t *addresses, const double *description, char *plans, char *scratch,
               char *windows, char *end) {
  regions.addresses = addresses;
  regions.description = description;
  regions.plans = (pool){plans, scratch, false};
  regions.scratch = (pool){scratch, windows, false};
  lw__windows = (pool){windows, end, false};
}

EXPORT("backendName") const char *backend_name(size_t index) { return lw_available_backend(index); }
EXPORT("useBackend") void use_backend(size_t index) { lw_set_backend(lw_available_backend(index)); }

EXPORT("flat")
bool flat(lw_op op, lw_dtype dtype, size_t count, void *out, const void *a, const void *b,
          const void *c, unsigned uniform) {
  return lw__run_flat(lw__current_backend(), op, dtype, count, out, (const void *[]){a, b, c},
                      uniform, false);
}

EXPORT("reduceFlat")
bool reduce_flat(lw_op op, lw_dtype dtype, size_t count, void *out, const void *a, const void *b) {
  return lw__reduce_flat(lw__current_backend(), op, dtype, count, out, a, b);
}

typedef struct reader {
  const double *next;
  context call;
  view *operands;
  size_t operand_count;
} reader;

static int32_t read_integer(reader *in) { return (int32_t)*in->next++; }

static reader read_operands(void) {
  reader in = {.next = regions.description,
               .call = {lw__current_backend(), regions.plans, regions.scratch, &lw__stager}};
  in.operand_count = (size_t)read_integer(&in);
  in.operands = TAKE(&in.call.scratch, view, in.operand_count);
  for (size_t index = 0; index < in.operand_count; index++) {
    view *operand = &in.operands[index];
    operand->address = regions.addresses[index];
    operand->host = (uint16_t)read_integer(&in);
    operand->shared_gaps = read_integer(&in);
    operand->dtype = (lw_dtype)read_integer(&in);
    operand->scale = (float)*in.next++;
    operand->zero_point = read_integer(&in);
    operand->shape.rank = read_integer(&in);
    for (int axis = 0; axis < operand->shape.rank; axis++) {
      operand->shape.length[axis] = (int64_t)*in.next++;
      operand->stride[axis] = (int64_t)*in.next++;
    }
  }
  return in;
}

/* A plan is made at the start of its region. Each planning function returns its size, or minus a
 * status. */
static ptrdiff_t outcome(const reader *in, lw_status status) {
  return status == LW_OK ? in->call.memory.next - regions.plans.next : -(ptrdiff_t)status;
}

EXPORT("planProgram") ptrdiff_t plan_program(void) {
  reader in = read_operands();
  lw_program program = {.step_count = (size_t)read_integer(&in)};
  lw_step *steps = TAKE(&in.call.scratch, lw_step, program.step_count);
  for (lw_step *step = steps; step < steps + program.step_count; step++) {
    *step = (lw_step){.op = (lw_op)read_integer(&in)};
    for (size_t index = 0; index < 3; index++) {
      step->operands[index] = read_integer(&in);
    }
    step->dtype = (lw_dtype)read_integer(&in);
    step->axes = (lw_axes)read_integer(&in);
    step->skip_nan = read_integer(&in);
  }
  int32_t results[LW_MAX_RESULTS];
  program.result_count = (size_t)read_integer(&in);
  for (size_t index = 0; index < program.result_count; index++) {
    results[index] = read_integer(&in);
  }
  program.input_count = in.operand_count - program.result_count;
  program.steps = steps;
  program.results = results;

  request r = {.program = &program, .operands = in.operands};
  lw_plan *made;
  const lw_status status = lw__check_request(&in.call, &r);
  return outcome(&in, status == LW_OK ? lw__plan_request(&in.call, &r, &made) : status);
}

EXPORT("planVariance") ptrdiff_t plan_variance(lw_axes axes, bool skip_nan, double ddof) {
  reader in = read_operands();
  batch_plan *made;
  lw__restore_axes(&in.operands[1], &in.operands[0].shape, axes);
  return outcome(&in, lw__plan_variance(&in.call, in.operands, axes, skip_nan, ddof, &made));
}

EXPORT("planSoftmax") ptrdiff_t plan_softmax(lw_axes axis) {
  reader in = read_operands();
  batch_plan *made;
  return outcome(&in, lw__plan_softmax(&in.call, in.operands, axis, &made));
}

EXPORT("planTopk") ptrdiff_t plan_topk(lw_axes axis, bool smallest, char *memory, size_t size) {
  reader in = read_operands();
  pool workspace = pool_of(memory, size);
  batch_plan *made;
  return outcome(
      &in, lw__plan_topk(&in.call, in.operands, axis, smallest, size ? &workspace : NULL, &made));
}

EXPORT("runProgram") void run_program(void) {
  lw__run((lw_plan *)regions.plans.next, regions.addresses);
}

EXPORT("runBatches") void run_batches(void) {
  lw__run_batches((batch_plan *)regions.plans.next, regions.addresses);
}
