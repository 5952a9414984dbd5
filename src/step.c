#include "step.h"

#include "signature.h"

typedef struct turn {
  _Alignas(MAX_VECTOR_BYTES) char bytes[MAX_STEP_BYTES];
} turn;

void lw__run_tail(const step *s, size_t done, size_t count, char *out, const char *const in[3]) {
  turn padded[4];
  const char *operands[3];
  for (size_t index = 0; index < 3; index++) {
    const size_t size = s->in_size[index];
    operands[index] = in[index];
    if (size && !((s->uniform >> index) & 1)) {
      /* Left to chance, the padding might be subnormal, which is slow. */
      fill_bytes(padded[index].bytes, 0, s->granule * size);
      copy_bytes(padded[index].bytes, in[index] + done * size, (count - done) * size);
      operands[index] = padded[index].bytes;
    }
  }
  s->kernel(count - done, padded[3].bytes, operands[0], operands[1], operands[2], s->uniform);
  copy_bytes(out + done * s->out_size, padded[3].bytes, (count - done) * s->out_size);
}

bool lw__run_flat(const backend *table, lw_op op, lw_dtype dtype, size_t count, void *out,
                  const void *const in[3], unsigned uniform) {
  const signature rules = lw__signature(op);
  step s = {.kernel = lw__map_kernel(table, kernel_for_operands(rules.kernel, uniform), dtype),
            .uniform = (uint8_t)uniform};
  if (!s.kernel) {
    return false;
  }
  const uint8_t size = (uint8_t)size_of(dtype);
  s.out_size = rules.form == FORM_MASK ? 1 : rules.form == FORM_WIDE ? 2 * size : size;
  s.in_size[0] = rules.form == FORM_CHOOSE ? 1 : size;
  s.in_size[1] = rules.arity > 1 ? size : 0;
  s.in_size[2] = rules.arity > 2 ? s.out_size : 0;
  finish_step(&s, table);

  turn filled[3];
  const char *operands[3];
  for (size_t index = 0; index < 3; index++) {
    operands[index] = in[index < rules.arity ? index : 0];
    if ((uniform >> index) & 1) {
      fill_bytes(filled[index].bytes, repeated(in[index], s.in_size[index]), table->step_bytes);
      operands[index] = filled[index].bytes;
    }
  }
  run_step(&s, count, out, operands[0], operands[1], operands[2]);
  return true;
}
