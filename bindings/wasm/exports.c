/* What JavaScript calls. It has checked the operands, and it writes the engine's own structs into
 * the regions of regions.h. */
#include "algorithms/topk.h"
#include "api/flat.h"
#include "plan/memory.h"
#include "regions.h"
#include "stage.h"

#define EXPORT(name) __attribute__((export_name(name)))

/* What is left of the plan region, and all of the scratch region. */
static pool plans, scratch;

static request_region *written(void) { return (request_region *)pointer_to(REQUEST); }

/* Forgets every plan. A machine for one large call keeps these two regions in its heap. */
EXPORT("resetPlans") void reset_plans(char *plan_start, char *scratch_start, char *scratch_end) {
  plans = pool_of(plan_start, (size_t)(scratch_start - plan_start));
  scratch = pool_of(scratch_start, (size_t)(scratch_end - scratch_start));
  lw__windows = pool_of(pointer_to(WINDOWS), COPIES - WINDOWS);
}

EXPORT("backendName") const char *backend_name(size_t index) { return lw_available_backend(index); }
EXPORT("useBackend") void use_backend(size_t index) { lw_set_backend(lw_available_backend(index)); }

EXPORT("flat")
bool flat(lw_op op, lw_dtype dtype, size_t count, void *out, const void *a, const void *b,
          const void *c, unsigned uniform, bool relu) {
  return lw__run_flat(lw__current_backend(), op, dtype, count, out, (const void *[]){a, b, c},
                      uniform, relu);
}

EXPORT("reduceFlat")
bool reduce_flat(lw_op op, lw_dtype dtype, size_t count, void *out, const void *a, const void *b) {
  return lw__reduce_flat(lw__current_backend(), op, dtype, count, out, a, b);
}

/* Returns the address of the request's plan, or minus a status. */
EXPORT("plan") double plan_request(void) {
  request *r = &written()->request;
  for (size_t index = 0; index < r->instruction_count; index++) {
    instruction *step = &written()->instructions[index];
    step->algorithm = step->op == OP_TOPK_VALUES || step->op == OP_TOPK_INDICES ? &lw__topk : NULL;
  }
  context call = {
      .backend = lw__current_backend(), .memory = plans, .scratch = scratch, .stager = &lw__stager};
  const plan *made = NULL;
  lw_status status = lw__check_request(r, scratch);
  if (status == LW_OK) {
    status = lw__plan_request(&call, r, &made);
  }
  if (status != LW_OK) {
    return -(double)status;
  }
  plans = call.memory;
  return (uintptr_t)made;
}

/* What the request that `plan` had no room for would need. */
EXPORT("planBytes") double plan_bytes(void) {
  return (double)lw__memory_needs(&written()->request).plan_bytes;
}

EXPORT("scratchBytes") double scratch_bytes(void) {
  return (double)lw__memory_needs(&written()->request).scratch_bytes;
}

EXPORT("run") void run_plan(const plan *made) {
  lw__run(made, (const binding *)pointer_to(BINDINGS), scratch.next);
}
