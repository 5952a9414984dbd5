/* One call of a map kernel on exactly `count` elements. */
#ifndef LW_STEP_H
#define LW_STEP_H

#include "backend.h"
#include "bytes.h"

typedef struct step {
  map_kernel *kernel;
  uint16_t out, in[3];          /* Slots. */
  uint16_t granule;             /* The elements in a turn of the kernel's loop, or a multiple. */
  uint8_t out_size, in_size[3]; /* 0 for an absent operand. */
  uint8_t uniform;              /* The kernel's argument. */
  bool once;                    /* The result is uniform too, so one turn is enough. */
} step;

/* Room for one turn of any kernel's operand. */
typedef struct turn {
  _Alignas(MAX_VECTOR_BYTES) char bytes[MAX_STEP_BYTES];
} turn;

/* Works out the granule, once the sizes are set. */
INLINE void finish_step(step *s, const backend *table) {
  const size_t widest = MAX(MAX(s->out_size, s->in_size[0]), MAX(s->in_size[1], s->in_size[2]));
  s->granule = (uint16_t)(table->step_bytes >> __builtin_ctz((unsigned)widest));
}

_Static_assert(KERNEL_DIV - KERNEL_ADD == KERNEL_DIV_RELU - KERNEL_ADD_RELU,
               "the two runs of ops match");

/* The float kernel that does `kernel` and then ReLU, or KERNEL_LIMIT. */
INLINE kernel_id kernel_with_relu(kernel_id kernel) {
  if (kernel >= KERNEL_ADD && kernel <= KERNEL_DIV) {
    return (kernel_id)(KERNEL_ADD_RELU + (kernel - KERNEL_ADD));
  }
  return kernel == KERNEL_MUL_ADD ? KERNEL_MUL_ADD_RELU : KERNEL_LIMIT;
}

/* Every ISA shifts faster when all lanes have one count. */
INLINE kernel_id kernel_for_operands(kernel_id kernel, unsigned uniform) {
  if (!(uniform & 2)) {
    return kernel;
  }
  return kernel == KERNEL_SHIFT_LEFT    ? KERNEL_SHIFT_LEFT_BY
         : kernel == KERNEL_SHIFT_RIGHT ? KERNEL_SHIFT_RIGHT_BY
                                        : kernel;
}

/* Runs the elements from `done` on, fewer than a granule, through padded copies. */
void lw__run_tail(const step *s, size_t done, size_t count, char *out, const char *const in[3]);

INLINE void run_step(const step *s, size_t count, char *out, const char *a, const char *b,
                     const char *c) {
  const size_t whole = count & -(size_t)s->granule;
  if (whole) {
    s->kernel(whole, out, a, b, c, s->uniform);
  }
  if (whole != count) {
    lw__run_tail(s, whole, count, out, (const char *const[]){a, b, c});
  }
}

#endif
