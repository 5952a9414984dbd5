#include "run/step.h"

/* In a long tail, the C library's wide moves repay its call. WebAssembly's tails are short. */
INLINE void copy_tail(char *to, const char *from, size_t bytes) {
#ifndef __wasm__
  if (bytes >= MAX_VECTOR_BYTES) {
    memcpy(to, from, bytes);
    return;
  }
#endif
  copy_bytes(to, from, bytes);
}

void lw__run_tail(const step *s, size_t done, size_t count, char *out, const char *const in[3]) {
  turn padded[4];
  const char *operands[3];
  for (size_t index = 0; index < 3; index++) {
    const size_t size = s->in_size[index];
    operands[index] = in[index];
    if (size && !((s->uniform >> index) & 1)) {
      /* Left to chance, the padding might be subnormal, which is slow. */
      fill_turn(&padded[index], 0, (count - done) * size, s->turn_length * size);
      copy_tail(padded[index].bytes, in[index] + done * size, (count - done) * size);
      operands[index] = padded[index].bytes;
    }
  }
  s->kernel(count - done, padded[3].bytes, operands[0], operands[1], operands[2], s->uniform);
  copy_tail(out + done * s->out_size, padded[3].bytes, (count - done) * s->out_size);
}
