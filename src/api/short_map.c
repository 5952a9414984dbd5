/* Makes an element-wise call flat. An input that is neither flat nor one value is packed into a
 * buffer, and a call of several kernels goes from buffer to buffer. */
#include "api/flat.h"
#include "api/plain.h"
#include "api/short.h"
#include "casts.h"
#include "check/signature.h"
#include "run/copy.h"

/* The stack sets this limit. Up to it, buffers cost less than planning does. */
enum { MOST_BUFFERED = 1024 };

typedef struct buffer {
  _Alignas(MAX_VECTOR_BYTES) char bytes[MOST_BUFFERED * sizeof(double)];
} buffer;

typedef struct short_call {
  const backend *table;
  const lw_tensor *out;
  size_t count;
  span written;
  lw_axes unmatched; /* The output's axes that no input has yet had, with the same length. */
} short_call;

/* Consecutive elements: as many as the output has, or else one. */
typedef struct run {
  const void *data;
  lw_dtype dtype;
  size_t count;
} run;

INLINE bool begin(short_call *call, const lw_tensor *out, lw_dtype dtype) {
  call->table = lw__current_backend();
  call->out = out;
  call->count = row_major_count(out);
  if (!call->count || !is_plain(out, dtype)) {
    return false;
  }
  call->written = span_of(out, size_of(dtype), call->count);
  call->unmatched = LW_AXIS(out->rank) - 1;
  return is_addressable(call->written, size_of(dtype));
}

typedef enum way_in {
  REFUSED,
  FLAT,    /* It is laid out as the output is. */
  UNIFORM, /* It is one value. */
  PACKED,  /* It must be copied to a buffer. */
} way_in;

INLINE way_in check_input(short_call *call, const lw_tensor *input, lw_dtype dtype) {
  const lw_tensor *out = call->out;
  if (!is_plain(input, dtype) || (uint32_t)input->rank > (uint32_t)out->rank) {
    return REFUSED;
  }
  uint64_t before = 0; /* The elements from its lowest to its first, and to its highest. */
  uint64_t reach = 0;
  bool has_out_strides = true;
  for (int own = input->rank - 1, axis = out->rank - 1; own >= 0; own--, axis--) {
    const int64_t length = input->shape[own];
    const int64_t stride = input->stride[own];
    if (length == out->shape[axis]) {
      call->unmatched &= ~LW_AXIS(axis);
    } else if (length != 1) {
      return REFUSED;
    }
    if (length > 1) {
      if ((uint64_t)stride + PLAIN_LIMIT >= 2 * PLAIN_LIMIT) {
        return REFUSED;
      }
      const uint64_t steps = (uint64_t)(magnitude(stride) * (length - 1));
      before += stride < 0 ? steps : 0;
      reach += steps;
      has_out_strides &= stride == out->stride[axis];
    }
  }
  const size_t size = size_of(dtype);
  const span read = {(uintptr_t)input->data - (size_t)before * size, (size_t)(reach + 1) * size};
  const bool is_flat = has_out_strides && reach + 1 == call->count;
  if (reach + 1 >= PLAIN_LIMIT || !is_addressable(read, size) ||
      !(are_apart(read, call->written) || (is_flat && are_same(read, call->written)))) {
    return REFUSED;
  }
  return is_flat ? FLAT : reach == 0 ? UNIFORM : call->count <= MOST_BUFFERED ? PACKED : REFUSED;
}

static void pack(const short_call *call, const lw_tensor *input, buffer *room) {
  const lw_tensor *out = call->out;
  const ptrdiff_t size = (ptrdiff_t)size_of(input->dtype);
  copy_axis axes[LW_MAX_RANK];
  int count = 0;
  for (int own = input->rank - 1, axis = out->rank - 1; axis >= 0; own--, axis--) {
    if (out->shape[axis] > 1) {
      const int64_t stride = own >= 0 && input->shape[own] > 1 ? input->stride[own] : 0;
      axes[count++] = (copy_axis){(size_t)out->shape[axis], (ptrdiff_t)out->stride[axis] * size,
                                  (ptrdiff_t)stride * size};
    }
  }
  lw__copy(call->table, room->bytes, input->data, (size_t)size, axes, count);
}

INLINE run fetch(const short_call *call, const lw_tensor *input, way_in way, buffer *room) {
  if (way == PACKED) {
    pack(call, input, room);
  }
  return (run){way == PACKED ? room : input->data, input->dtype, way == UNIFORM ? 1 : call->count};
}

/* Runs the next kernel on the route to `to`. It writes to `last` if it arrives, else to `next`. */
static run take_hop(const backend *table, run x, lw_dtype to, void *next, void *last) {
  const hop h = next_cast(table, x.dtype, to);
  step s = {.kernel = lw__map_kernel(table, h.kernel, h.typed),
            .out_size = (uint8_t)size_of(h.to),
            .in_size = {(uint8_t)size_of(x.dtype)}};
  void *out = h.to == to ? last : next;
  lw__run_flat_step(table, &s, x.count, out, &x.data);
  return (run){out, h.to, x.count};
}

/* Float16 operands are widened for the step, and a float16 result is narrowed after it. */
INLINE void run_elementwise(const short_call *call, step *s, size_t arity,
                            const lw_tensor *const inputs[], const way_in ways[]) {
  buffer rooms[3], spare;
  const void *in[3];
  for (size_t index = 0; index < arity; index++) {
    const bool is_half = inputs[index]->dtype == LW_F16;
    const run x = fetch(call, inputs[index], ways[index], is_half ? &spare : &rooms[index]);
    in[index] = is_half ? take_hop(call->table, x, LW_F32, NULL, &rooms[index]).data : x.data;
  }
  const bool narrows = call->out->dtype == LW_F16;
  lw__run_flat_step(call->table, s, call->count, narrows ? spare.bytes : call->out->data, in);
  if (narrows) {
    take_hop(call->table, (run){&spare, LW_F32, call->count}, LW_F16, NULL, call->out->data);
  }
}

bool lw__try_elementwise(lw_op op, size_t arity, const lw_tensor *const tensors[],
                         const lw_options *options) {
  const signature rules = lw__signature(op);
  if (rules.arity != arity || rules.form >= FORM_CAST) {
    return false;
  }
  const lw_dtype dtype = tensors[rules.form == FORM_CHOOSE]->dtype;
  const lw_activation activation = options && arity == 2 ? options->activation : LW_ACTIVATION_NONE;
  const bool relu = activation == LW_ACTIVATION_RELU;
  short_call call;
  if (!is_dtype(dtype) || !(rules.dtypes & TYPE_BIT(dtype)) ||
      (activation != LW_ACTIVATION_NONE && !relu) ||
      !begin(&call, tensors[arity], elementwise_dtype(rules, dtype)) ||
      (dtype == LW_F16 && call.count > MOST_BUFFERED)) {
    return false;
  }
  const lw_dtype computed = dtype == LW_F16 ? LW_F32 : dtype;
  step s = {.out_size = (uint8_t)size_of(elementwise_dtype(rules, computed))};
  way_in ways[3];
  for (size_t index = 0; index < arity; index++) {
    ways[index] = check_input(&call, tensors[index], operand_dtype(rules, (int)index, dtype));
    if (ways[index] == REFUSED) {
      return false;
    }
    s.in_size[index] = (uint8_t)size_of(operand_dtype(rules, (int)index, computed));
    s.uniform |= (ways[index] == UNIFORM) << index;
  }
  s.kernel = flat_kernel(call.table, rules.kernel, computed, s.uniform, relu);
  if (call.unmatched || !s.kernel) {
    return false;
  }
  run_elementwise(&call, &s, arity, tensors, ways);
  return true;
}

/* `op` is LW_MINIMUM or LW_MAXIMUM. */
static run limit(const backend *table, lw_op op, run x, uint64_t bound, buffer *room) {
  const uint64_t mask = highest_of(unsigned_twin(x.dtype));
  const uint64_t bounds = (bound & mask) * (UINT64_MAX / mask); /* So either end will do. */
  lw__run_flat(table, op, x.dtype, x.count, room, (const void *[3]){x.data, &bounds}, 2, false);
  return (run){room, x.dtype, x.count};
}

static run saturate(const backend *table, run x, lw_dtype to, buffer *room) {
  if (lowest_of(to) > lowest_of(x.dtype)) {
    x = limit(table, LW_MAXIMUM, x, (uint64_t)lowest_of(to), room);
  }
  return highest_of(to) < highest_of(x.dtype) ? limit(table, LW_MINIMUM, x, highest_of(to), room)
                                              : x;
}

static void convert(const backend *table, run x, lw_dtype to, void *out, buffer rooms[2]) {
  if (x.dtype == to) {
    memmove(out, x.data, x.count * size_of(to));
  }
  while (x.dtype != to && (is_float(x.dtype) || is_float(to))) {
    x = take_hop(table, x, to, &rooms[x.data == rooms], out);
  }
  if (x.dtype != to) {
    x = saturate(table, x, to, &rooms[0]);
  }
  while (x.dtype != to) {
    x = take_hop(table, x, to, &rooms[x.data == rooms], out);
  }
}

bool lw__try_cast(const lw_tensor *x, const lw_tensor *out) {
  const lw_dtype to = out->dtype;
  short_call call;
  if (!begin(&call, out, to) || call.count > MOST_BUFFERED) {
    return false;
  }
  const way_in way = check_input(&call, x, x->dtype);
  if (way == REFUSED || way == UNIFORM || call.unmatched) {
    return false;
  }
  buffer rooms[2];
  convert(call.table, fetch(&call, x, way, &rooms[0]), to, out->data, rooms);
  return true;
}
