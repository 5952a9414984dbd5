#include "support/shared_products.h"

#include "support/check.h"
#include "support/element.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/verify.h"
#include "support/view.h"

#include <string.h>

static const lw_tensor *bias_of(const job_case *c) {
  return c->input_count > 2 ? &c->inputs[2] : NULL;
}

size_t shared_workspace_size(const job_case *c, const lw_threads *threads) {
  return lw_matmul_workspace_size(&c->inputs[0], &c->inputs[1], bias_of(c), c->outputs,
                                  &(lw_options){.threads = threads});
}

lw_status multiply_shared_in(const job_case *c, const lw_threads *threads, size_t size) {
  lw_options options = c->options;
  options.threads = threads;
  options.workspace = size ? scratch(size) : NULL;
  options.workspace_size = size;
  return lw_matmul(&c->inputs[0], &c->inputs[1], bias_of(c), c->outputs, &options);
}

lw_status multiply_shared(const job_case *c, const lw_threads *threads) {
  return multiply_shared_in(c, threads, shared_workspace_size(c, threads));
}

/* Checks that each element is changed by just one part, whatever back end each finds in use. */
static void run_audited(void *pool, size_t parts, lw_task *task, void *work) {
  audit *self = pool;
  const lw_dtype dtype = self->out->dtype;
  const size_t count = count_of(self->out);
  uint64_t *actual = gather(self->out);
  uint8_t *writers = memset(scratch(count), 0, count);
  self->parts = parts;
  for (size_t part = 0; part < parts; part++) {
    scatter(self->out, self->blank);
    use_backend((size_t)choose(5));
    task(work, part);
    gather_into(actual, self->out);
    size_t share = 0;
    for (size_t at = 0; at < count; at++) {
      if (actual[at] != self->blank[at]) {
        CHECK(canonical(dtype, actual[at]) == canonical(dtype, self->expected[at]));
        CHECK(writers[at]++ == 0);
        share++;
      }
    }
    self->largest_share = share > self->largest_share ? share : self->largest_share;
  }
  CHECK(!memchr(writers, 0, count));
  use_backend(0);
}

audit audit_parts(const job_case *c, size_t parts) {
  audit found = {.out = c->outputs};
  CHECK_OK(multiply_shared(c, NULL));
  found.expected = gather(found.out);
  found.blank = gather(found.out);
  for (size_t at = 0, count = count_of(found.out); at < count; at++) {
    found.blank[at] ^= UINT64_C(0x7f) << (width_of(found.out->dtype) - 8);
  }
  CHECK_OK(multiply_shared(c, &(lw_threads){run_audited, &found, parts}));
  CHECK(found.parts <= parts && found.parts != 1);
  return found;
}

/* Grows one length at a time until the product is worth sharing, so that any may be short. */
static lengths random_lengths(void) {
  int64_t length[] = {1, 1, 1, 1};
  const int first_to_grow = choose(2);
  const int held = choose(6);
  while (length[0] * (length[1] + 16) * length[2] * (length[3] + 8) < 1 << 21) {
    const int at = first_to_grow + choose(4 - first_to_grow);
    if (at != held || length[at] < 3) {
      length[at] += 1 + choose(length[at]);
    }
  }
  return (lengths){length[0], length[1], length[2], length[3]};
}

void verify_shared_product(void) {
  static const lw_dtype DTYPES[][2] = {{LW_F32, LW_F32}, {LW_F32, LW_F32}, {LW_F64, LW_F64},
                                       {LW_F16, LW_F16}, {LW_I8, LW_I32},  {LW_U8, LW_U8},
                                       {LW_I8, LW_F64},  {LW_I32, LW_I64}};
  const lw_dtype *dtypes = CHOOSE_FROM(DTYPES);
  const lengths n = random_lengths();
  const lw_tensor result = SHAPE(n.layers, n.rows, n.columns);
  job_case c = {.options = {.activation = (lw_activation)choose(LW_ACTIVATION_CLAMP)}};
  add_input(&c, dense(dtypes[0], SHAPE(n.layers, n.rows, n.depth)), MODERATE);
  add_input(&c, dense(dtypes[0], SHAPE(one_in(4) ? 1 : n.layers, n.depth, n.columns)), MODERATE);
  if (one_in(2)) {
    add_input(&c, dense(dtypes[1], random_broadcast(result)), MODERATE);
  }
  add_output(&c, dense(dtypes[1], result));
  audit_parts(&c, 2 + (size_t)choose(4));
  release_memory();
}
