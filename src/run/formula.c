#include "run/formula.h"

/* Gives the box the block's last three dimensions. An array is packed unless it is direct. */
static void take_rows(formula_box *b, const walk *w, const step *formula, const box *at) {
  const int inner = w->rank - 1;
  b->row_bytes = (size_t)at->length[inner] * formula->form.size;
  b->rows = inner > 0 ? (size_t)at->length[inner - 1] : 1;
  b->layers = inner > 1 ? (size_t)at->length[inner - 2] : 1;
  for (size_t array = 0; array < formula->form.array_count; array++) {
    b->row_strides[array] = (ptrdiff_t)b->row_bytes;
    b->layer_strides[array] = (ptrdiff_t)(b->rows * b->row_bytes);
    EACH_STREAM(s, w) {
      if (s->slot == formula->slots[array] && s->is_direct) {
        b->channels[array] = s->channels;
        b->row_strides[array] = inner > 0 ? (ptrdiff_t)s->stride[inner - 1] : 0;
        b->layer_strides[array] = inner > 1 ? (ptrdiff_t)s->stride[inner - 2] : 0;
      }
    }
  }
}

/* For a row that is counted through all the layers. */
static char *end_of_row(const formula_box *b, size_t array, size_t row) {
  return b->arrays[array] + (ptrdiff_t)(row / b->rows) * b->layer_strides[array] +
         (ptrdiff_t)(row % b->rows) * b->row_strides[array] + b->row_bytes * b->channels[array];
}

/* Runs the `bytes` after each of the box's rows, fewer than a vector, through padded copies. */
static NOINLINE void run_tails(const step *s, const formula_box *b, size_t bytes,
                               size_t vector_bytes) {
  char padded[MOST_FORMULA_ARRAYS][2 * MAX_VECTOR_BYTES] = {{0}};
  formula_box one = *b;
  one.row_bytes = vector_bytes;
  one.rows = one.layers = 1;
  for (size_t array = 0; array < MOST_FORMULA_ARRAYS; array++) {
    one.arrays[array] = padded[array];
  }
  for (size_t row = 0; row < b->layers * b->rows; row++) {
    for (size_t array = s->form.result_count; array < s->form.array_count; array++) {
      copy_bytes(padded[array], end_of_row(b, array, row), bytes * b->channels[array]);
    }
    s->formula(&one);
    for (size_t array = 0; array < s->form.result_count; array++) {
      copy_bytes(end_of_row(b, array, row), padded[array], bytes * b->channels[array]);
    }
  }
}

void lw__run_formula_box(const backend *table, const step *s, formula_box *b) {
  const size_t vector_bytes = table->base->vector_bytes;
  const size_t tail_bytes = b->row_bytes & (vector_bytes - 1);
  b->row_bytes -= tail_bytes;
  if (b->row_bytes) {
    s->formula(b);
  }
  if (tail_bytes) {
    run_tails(s, b, tail_bytes, vector_bytes);
  }
}

void lw__run_formula(const pass_run *run, const step *s, const box *at, size_t count) {
  formula_box b = {.row_bytes = count * s->form.size, .rows = 1, .layers = 1};
  for (size_t array = 0; array < MOST_FORMULA_ARRAYS; array++) {
    b.arrays[array] = run->slots[s->slots[array < s->form.array_count ? array : 0]];
    b.channels[array] = 1;
  }
  for (size_t index = 0; index < MIN(s->form.parameter_count, MOST_FORMULA_PARAMETERS); index++) {
    memcpy(&b.parameters[index], run->slots[s->slots[s->form.array_count + index]], sizeof(float));
  }
  if (s->form.has_gaps) {
    take_rows(&b, &run->pass->blocks, s, at);
  }
  lw__run_formula_box(run->backend, s, &b);
}
