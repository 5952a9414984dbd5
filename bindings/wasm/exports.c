/* What JavaScript calls in the planner. It has checked the operands, and it writes the engine's own
 * structs into the regions of regions.h. */
#include "core.h"
#include "plan/memory.h"
#include "regions.h"
#include "stage.h"
#include "status.h"

/* What is left of the plan region, and all of the scratch region. */
static pool plans, scratch;

static request_region *written(void) { return (request_region *)pointer_to(REQUEST); }

/* Forgets every plan. A machine for one large call keeps these two regions in its heap. */
EXPORT("resetPlans")
void reset_plans(char *plan_start, char *plan_end, char *scratch_start, char *scratch_end) {
  plans = pool_of(plan_start, (size_t)(plan_end - plan_start));
  scratch = pool_of(scratch_start, (size_t)(scratch_end - scratch_start));
  lw__windows = pool_of(pointer_to(WINDOWS), COPIES - WINDOWS);
}

/* Work is counted in elements times instructions. An emitted loop saves about 0.15 ns of each, and
 * costs about 0.3 ms to compile. So a plan is hot once doing without has cost as much as that. */
enum {
  WORK_PER_STEP = 64,  /* What calling a kernel costs, however short the block. */
  WORK_OF_PACKING = 2, /* For each element of a stream that a loop could use where it lies. */
  HOT_WORK = 1 << 21,
  SELF_PAYING_WORK = 1 << 26, /* One run of this much repays the compile many times. */
};

/* A plan, with what tells when to plan it again with loops. */
typedef struct resident {
  const plan *plan;
  int32_t work_per_run, work_left; /* Both 0 if it will never be replaced. */
} resident;

static lw_status make_plan(const request *r, const emitter *host, resident **made) {
  context call = {.backend = lw__current_backend(),
                  .memory = plans,
                  .scratch = scratch,
                  .stager = &lw__stager,
                  .emitter = host};
  *made = TAKE(&call.memory, resident, 1);
  REQUIRE(*made, LW_ERROR_WORKSPACE);
  **made = (resident){0};
  TRY(lw__plan_request(&call, r, &(*made)->plan));
  plans = call.memory;
  return LW_OK;
}

/* For each element. Casts, unrolled axes and further passes make more steps than there are
 * instructions. */
static size_t work_of(const plan *whole, size_t instructions) {
  size_t steps = 0;
  size_t packed = 0;
  for (const pass *p = whole->passes; p < whole->passes + whole->pass_count; p++) {
    if (p == whole->passes || (p->reducer_count && !p->is_guarded)) {
      steps += p->step_count + p->reducer_count;
      EACH_STREAM(s, &p->blocks) {
        packed += s->area == AREA_OPERAND && s->channels && !s->is_direct && !s->is_uniform;
      }
    }
  }
  return MAX(instructions, steps) + WORK_OF_PACKING * packed;
}

static lw_status plan_resident(request *r, emission when, resident **made) {
  TRY(lw__check_request(r, scratch));
  const double elements = (double)(lw__count(&r->shape, LW_ALL_AXES) + WORK_PER_STEP);
  const double work = elements * (double)r->instruction_count;
  when = lw__host_emitter() ? when : EMIT_NEVER;
  if (when == EMIT_NOW || (when == EMIT_ONCE_HOT && work >= SELF_PAYING_WORK)) {
    const lw_status status = make_plan(r, lw__host_emitter(), made);
    return status == LW_ERROR_BACKEND ? make_plan(r, NULL, made) : status;
  }
  TRY(make_plan(r, NULL, made));
  if (when == EMIT_ONCE_HOT) {
    const double per_run = elements * (double)work_of((*made)->plan, r->instruction_count);
    (*made)->work_per_run = (int32_t)MIN(per_run, SELF_PAYING_WORK);
    (*made)->work_left = HOT_WORK;
  }
  return LW_OK;
}

/* Returns the address of the request's plan, or minus a status. */
EXPORT("plan") double plan_request(emission when) {
  resident *made = NULL;
  const lw_status status = plan_resident(&written()->request, when, &made);
  return status == LW_OK ? (double)(uintptr_t)made : -(double)status;
}

/* What the request that `plan` had no room for would need. */
EXPORT("planBytes") double plan_bytes(void) {
  return (double)lw__memory_needs(&written()->request).plan_bytes;
}

/* Several times the least, so that blocks can be large and values parked. */
EXPORT("scratchBytes") double scratch_bytes(void) {
  return 4 * (double)lw__memory_needs(&written()->request).scratch_bytes;
}

/* Returns whether the plan is now hot. */
EXPORT("run") bool run_plan(resident *made) {
  lw__run(made->plan, (const binding *)pointer_to(BINDINGS), scratch.next);
  made->work_left = MAX(made->work_left - made->work_per_run, -1);
  return made->work_left < 0;
}
