/* What JavaScript calls. It has checked the operands, and it owns the layout of linear memory.
 *
 * A call is described by a list of doubles (bindings/js/request.js writes it), and its operands'
 * addresses by a list of their own, since a plan outlives them. */
#include "algorithms/topk.h"
#include "api/flat.h"
#include "plan/memory.h"
#include "run/run.h"
#include "stage.h"

#define EXPORT(name) __attribute__((export_name(name)))

static pool scratch;

EXPORT("configure")
void configure(char *scratch_start, char *windows, char *end) {
  scratch = (pool){scratch_start, windows, false};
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

/* Makes a plan at `start`, which is aligned to 8. Returns where it ends, or minus a status. */
EXPORT("plan") ptrdiff_t make_plan(request *r, instruction *instructions, char *start, char *end) {
  for (instruction *at = instructions; at < instructions + r->instruction_count; at++) {
    at->algorithm = at->op == OP_TOPK_VALUES || at->op == OP_TOPK_INDICES ? &lw__topk : NULL;
  }
  context call = {lw__current_backend(), {start, end, false}, scratch, &lw__stager, 0};
  const plan *made;
  lw_status status = lw__check_request(r, scratch);
  status = status == LW_OK ? lw__plan_request(&call, r, &made) : status;
  return status == LW_OK ? (ptrdiff_t)call.memory.next : -(ptrdiff_t)status;
}

EXPORT("planBytes") double plan_bytes(const request *r) { return lw__memory_needs(r).plan_bytes; }

EXPORT("scratchBytes") double scratch_bytes(const request *r) {
  return lw__memory_needs(r).scratch_bytes;
}

EXPORT("run") void run(const plan *p, const binding operands[]) {
  lw__run(p, operands, scratch.next);
}
