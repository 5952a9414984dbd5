/* Moves a passage with the engine's own copies and cast kernels. */
#include "algorithms/job/passage.h"

#include "casts.h"
#include "run/copy.h"
#include "run/step.h"

enum {
  PIECE_BYTES = 4096, /* A conversion goes through two buffers of this size. */
  LONG_LINE = 256,    /* From this length, a line is converted where it lies, on its own. */
};

/* A stride of 0 comes last, so that it parts no neighbours. */
static uint64_t distance(const passage_axis *axis) {
  return (uint64_t)magnitude(axis->stride[OPERAND]) - 1;
}

static bool continues(const passage_axis *inner, const passage_axis *outer, side s) {
  return inner->stride[s] * (int64_t)inner->length == outer->stride[s];
}

void lw__move(const passage *p) {
  passage sorted;
  sorted.grid = p->grid;
  sorted.source = p->source;
  sorted.address[OPERAND] = p->address[OPERAND];
  sorted.address[PACKED] = p->address[PACKED];
  passage_axis *axes = sorted.axes;
  for (int next = 0; next < p->rank; next++) {
    int at = next;
    for (; at > 0 && distance(&axes[at - 1]) > distance(&p->axes[next]); at--) {
      axes[at] = axes[at - 1];
    }
    axes[at] = p->axes[next];
  }
  sorted.rank = MIN(p->rank, 1);
  for (int next = 1; next < p->rank; next++) {
    passage_axis *inner = &axes[sorted.rank - 1];
    if (continues(inner, &axes[next], OPERAND) && continues(inner, &axes[next], PACKED)) {
      inner->length *= axes[next].length;
    } else {
      axes[sorted.rank++] = axes[next];
    }
  }
  (p->grid->operand->host ? p->grid->job->move_host : lw__move_resident)(&sorted);
}

void lw__move_halves(passage *p, int at, mover *move) {
  const int rank = p->rank;
  passage_axis *axis = &p->axes[at];
  const size_t length = axis->length;
  /* A power of two is a whole number of any kernel's turns. */
  const size_t first = (size_t)1 << (63 - __builtin_clzll(length - 1 - length / 4));
  for (int half = 0; half < 2; half++) {
    axis->length = half ? length - first : first;
    p->rank = rank - (axis->length == 1);
    move(p);
    for (side s = OPERAND; s <= PACKED; s++) {
      p->address[s] += (uint64_t)(axis->stride[s] * (half ? -(int64_t)first : (int64_t)first));
    }
  }
  axis->length = length;
  p->rank = rank;
}

static size_t size_on(const passage *p, side s) {
  return s == PACKED ? p->grid->size : size_of(p->grid->operand->dtype);
}

/* Whether a side has no gaps along its first `rank` axes. */
static bool is_dense(const passage *p, side s, int rank) {
  int64_t bytes = (int64_t)size_on(p, s);
  for (int axis = 0; axis < rank; axis++) {
    if (p->axes[axis].stride[s] != bytes) {
      return false;
    }
    bytes *= (int64_t)p->axes[axis].length;
  }
  return true;
}

/* Copies from the source to the target, either of which may be a dense buffer instead. */
static void copy_sides(const passage *p, char *to_buffer, const char *from_buffer) {
  const side source = p->source;
  const side target = !source;
  const size_t size = size_on(p, to_buffer ? source : target);
  copy_axis axes[LW_MAX_RANK];
  ptrdiff_t dense = (ptrdiff_t)size;
  for (int at = 0; at < p->rank; at++) {
    const passage_axis *axis = &p->axes[at];
    axes[at] = (copy_axis){axis->length, to_buffer ? dense : (ptrdiff_t)axis->stride[target],
                           from_buffer ? dense : (ptrdiff_t)axis->stride[source]};
    dense *= (ptrdiff_t)axis->length;
  }
  lw__copy(p->grid->job->backend, to_buffer ? to_buffer : pointer_to(p->address[target]),
           from_buffer ? from_buffer : pointer_to(p->address[source]), size, axes, p->rank);
}

/* Quantised data meets float32, and nothing else. */
static hop next_hop(const passage *p, lw_dtype from, lw_dtype to) {
  const view *operand = p->grid->operand;
  const backend *table = p->grid->job->backend;
  if (operand->scale == 0) {
    return next_cast(table, from, to);
  }
  if (p->source == OPERAND) {
    return from != operand->dtype    ? next_cast(table, from, to)
           : has_unit_scale(operand) ? next_cast(table, from, LW_F32)
                                     : (hop){KERNEL_DEQUANTIZE, from, LW_F32};
  }
  return from != LW_F32                           ? next_cast(table, from, LW_F32)
         : has_unit_scale(operand) && to == LW_U8 ? (hop){KERNEL_ROUND_TO_BYTE, from, to}
                                                  : (hop){KERNEL_QUANTIZE, to, to};
}

static void run_hop(const passage *p, const hop *h, lw_dtype from, size_t count, char *out,
                    const char *in) {
  const backend *table = p->grid->job->backend;
  step s = {.kernel = lw__map_kernel(table, h->kernel, h->typed),
            .out_size = (uint8_t)size_of(h->to),
            .in_size = {(uint8_t)size_of(from)}};
  turn parameters[2];
  if (h->kernel == KERNEL_QUANTIZE || h->kernel == KERNEL_DEQUANTIZE) {
    const float values[] = {p->grid->operand->scale, (float)p->grid->operand->zero_point};
    for (int at = 0; at < 2; at++) {
      fill_bytes(parameters[at].bytes, repeated(&values[at], sizeof(float)), table->turn_bytes);
    }
  }
  s.uniform = 2 | 4;
  finish_step(&s, table);
  run_step(&s, count, out, in, parameters[0].bytes, parameters[1].bytes);
}

static lw_dtype dtype_on(const passage *p, side s) {
  return s == PACKED ? p->grid->dtype : p->grid->operand->dtype;
}

static NOINLINE void convert_piece(const passage *p, size_t count) {
  _Alignas(MAX_VECTOR_BYTES) char buffers[2][PIECE_BYTES];
  const side target = !p->source;
  const lw_dtype wanted = dtype_on(p, target);
  const bool lands = is_dense(p, target, p->rank);
  const char *in = pointer_to(p->address[p->source]);
  if (!is_dense(p, p->source, p->rank)) {
    copy_sides(p, buffers[0], NULL);
    in = buffers[0];
  }
  for (lw_dtype dtype = dtype_on(p, p->source); dtype != wanted;) {
    const hop h = next_hop(p, dtype, wanted);
    char *out =
        lands && h.to == wanted ? pointer_to(p->address[target]) : buffers[in == buffers[0]];
    run_hop(p, &h, dtype, count, out, in);
    in = out;
    dtype = h.to;
  }
  if (!lands) {
    copy_sides(p, NULL, in);
  }
}

static bool is_dense_on_both(const passage *p, int rank) {
  return is_dense(p, OPERAND, rank) && is_dense(p, PACKED, rank);
}

void lw__move_resident(passage *p) {
  size_t count = 1;
  for (int axis = 0; axis < p->rank; axis++) {
    count *= p->axes[axis].length;
  }
  const bool is_line = is_dense_on_both(p, p->rank);
  const side target = !p->source;
  if (!p->grid->converts) {
    if (is_line) {
      memcpy(pointer_to(p->address[target]), pointer_to(p->address[p->source]),
             count * p->grid->size);
    } else {
      copy_sides(p, NULL, NULL);
    }
    return;
  }
  const lw_dtype wanted = dtype_on(p, target);
  const bool needs_no_buffer = is_line && next_hop(p, dtype_on(p, p->source), wanted).to == wanted;
  /* No route passes through a dtype that is wider than both its ends and float32. */
  const size_t widest = MAX(MAX(size_on(p, OPERAND), size_on(p, PACKED)), sizeof(float));
  const bool has_long_lines =
      p->rank > 1 && p->axes[0].length >= LONG_LINE && is_dense_on_both(p, 1);
  if (has_long_lines || (!needs_no_buffer && count * widest > PIECE_BYTES)) {
    /* Pieces that stay square can be transposed by shuffles. */
    const bool halves_lines =
        p->rank == 2 && !is_dense(p, PACKED, 1) && p->axes[0].length > p->axes[1].length;
    lw__move_halves(p, halves_lines ? 0 : p->rank - 1, lw__move_resident);
  } else {
    convert_piece(p, count);
  }
}
