/* Turns a request into a plan: lower it, cut it into passes, choose a batch, and plan each pass. */
#include "graph/lower.h"
#include "graph/unroll.h"
#include "plan/planner.h"
#include "status.h"

enum { MOST_PARKED_BYTES = 256 * 1024 };

/* The part of the batch that a pass walks over. */
static void set_shape(graph *part, const batch *b, extent size) {
  part->shape = b->shape;
  for (int axis = 0; size != EXTENT_TERMS && axis < part->shape.rank; axis++) {
    if (has_axis(part->axes, axis)) {
      part->shape.length[axis] = 1;
    }
  }
}

/* Whether the graph is one pass as it stands: every reducer is a result, and feeds nothing. */
static bool is_one_pass(const graph *g) {
  EACH_NODE(at, g) {
    if (at->uses && takes_slices(at) && !(is_stored(at) && at->uses == 1)) {
      return false;
    }
    if (at->uses && at->kind == NODE_MAP && at->extent == EXTENT_SLICES && g->slice_length) {
      return false;
    }
  }
  return true;
}

static lw_status plan_one_pass(context *call, plan *made, graph *g, size_t frame_room) {
  const batch whole = {.shape = g->shape, .flexible = g->flexible, .walk = &made->batches};
  made->passes = TAKE(&call->memory, pass, 1);
  made->pass_count = 1;
  REQUIRE(made->passes, LW_ERROR_WORKSPACE);
  /* Empty slices have no reducers, and only the outputs of the reduced shape have elements. */
  set_shape(g, &whole, g->slice_length ? EXTENT_TERMS : EXTENT_SLICES);
  return lw__plan_pass(call, made->passes, g, &whole, 0, frame_room);
}

static lw_status plan_passes(context *call, plan *made, graph *g, const request *r,
                             size_t frame_room, size_t parking_room) {
  cut c;
  batch b;
  REQUIRE(lw__cut(&c, g), LW_ERROR_WORKSPACE);
  TRY(lw__plan_batches(call, made, &b, &c, r));

  size_t frame_bytes = made->batches.stream_count * (sizeof(cursor) + sizeof(binding));
  const size_t carried =
      lw__place_values(&c, b.slices, (uint64_t)lw__count(&b.shape, LW_ALL_AXES), parking_room);
  REQUIRE(carried <= frame_room, LW_ERROR_WORKSPACE);
  made->carried_offset = reserve(&frame_bytes, carried);
  made->pass_offset = reserve(&frame_bytes, 0);

  made->passes = TAKE(&call->memory, pass, c.pass_count);
  made->pass_count = c.pass_count;
  REQUIRE(made->passes, LW_ERROR_WORKSPACE);
  for (size_t index = 0; index < c.pass_count; index++) {
    const pass_kind kind = c.passes[index];
    pass *p = &made->passes[index];
    graph part;
    lw__extract_pass(&c, (pass_id)index, &part);
    REQUIRE(!part.overflowed, LW_ERROR_WORKSPACE);
    lw__merge_stores(&part);
    set_shape(&part, &b, kind.extent);
    TRY(lw__plan_pass(call, p, &part, &b, made->pass_offset, frame_room));
    p->is_guarded = kind.guard != NO_GUARD;
    p->guard = (size_t)g->nodes[kind.guard].place.at;
  }
  return LW_OK;
}

static lw_status make_plan(context *call, const request *r, bool is_roomy, const plan **result) {
  plan *made = TAKE(&call->memory, plan, 1);
  pool frame = call->scratch;
  graph g;
  REQUIRE(made && take(&frame, 0, MAX_VECTOR_BYTES) &&
              lw__lower_request(&g, r, call->backend, call->flexible, call->scratch, is_roomy),
          LW_ERROR_WORKSPACE);
  *made = (plan){.backend = call->backend, .stager = call->stager};
  *result = made;
  bool has_work = false;
  EACH_NODE(at, &g) { has_work |= at->uses > 0; }
  if (!has_work) {
    return LW_OK;
  }
  /* An unrolled graph is larger, and the memory may hold only the plain one's plan. */
  graph unrolled;
  const pool memory = call->memory;
  if (lw__unroll(&unrolled, &g, call->emitter)) {
    const lw_status status = plan_one_pass(call, made, &unrolled, room_in(&frame));
    if (status != LW_ERROR_WORKSPACE) {
      return status;
    }
    call->memory = memory;
  }
  const size_t parking_room = is_roomy ? MIN(room_in(&frame) / 2, MOST_PARKED_BYTES) : 0;
  return is_one_pass(&g) ? plan_one_pass(call, made, &g, room_in(&frame))
                         : plan_passes(call, made, &g, r, room_in(&frame), parking_room);
}

/* Buffers for parked values, or for whole slices, may need more of the frame than there is. */
lw_status lw__plan_request(context *call, const request *r, const plan **result) {
  const pool memory = call->memory;
  const lw_status status = make_plan(call, r, true, result);
  if (status != LW_ERROR_WORKSPACE) {
    return status;
  }
  call->memory = memory;
  return make_plan(call, r, false, result);
}
