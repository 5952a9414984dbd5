#include "support/element.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/subject.h"
#include "support/threads.h"
#include "support/verify.h"
#include "support/view.h"

#include <string.h>

static const lw_tensor *bias_of(const job_case *c) {
  return c->input_count > 2 ? &c->inputs[2] : NULL;
}

static size_t workspace_size(const job_case *c, const lw_threads *threads) {
  return lw_matmul_workspace_size(&c->inputs[0], &c->inputs[1], bias_of(c), c->outputs,
                                  &(lw_options){.threads = threads});
}

static lw_status multiply_in(const job_case *c, const lw_threads *threads, size_t size) {
  lw_options options = c->options;
  options.threads = threads;
  options.workspace = size ? scratch(size) : NULL;
  options.workspace_size = size;
  return lw_matmul(&c->inputs[0], &c->inputs[1], bias_of(c), c->outputs, &options);
}

static lw_status multiply(const job_case *c, const lw_threads *threads) {
  return multiply_in(c, threads, workspace_size(c, threads));
}

/* A pool that runs each part alone, on an output that differs everywhere from the expected one. */
typedef struct audit {
  const lw_tensor *out;
  uint64_t *expected, *blank;
  size_t parts, largest_share;
} audit;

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

/* Its `parts` is 0 if the call didn't use the pool. */
static audit audit_parts(const job_case *c, size_t parts) {
  audit found = {.out = c->outputs};
  CHECK_OK(multiply(c, NULL));
  found.expected = gather(found.out);
  found.blank = gather(found.out);
  for (size_t at = 0, count = count_of(found.out); at < count; at++) {
    found.blank[at] ^= UINT64_C(0x7f) << (width_of(found.out->dtype) - 8);
  }
  CHECK_OK(multiply(c, &(lw_threads){run_audited, &found, parts}));
  CHECK(found.parts <= parts && found.parts != 1);
  return found;
}

/* The lengths of a product. */
typedef struct lengths {
  int64_t layers, rows, depth, columns;
} lengths;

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

TEST(each_element_of_a_random_product_is_written_by_one_part_with_the_same_bits) {
  static const lw_dtype DTYPES[][2] = {{LW_F32, LW_F32}, {LW_F32, LW_F32}, {LW_F64, LW_F64},
                                       {LW_F16, LW_F16}, {LW_I8, LW_I32},  {LW_U8, LW_U8},
                                       {LW_I8, LW_F64},  {LW_I32, LW_I64}};
  for (size_t left = scaled_by_effort(120); left; left--) {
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
}

static lw_tensor filled(lw_dtype dtype, lw_tensor shape) {
  lw_tensor tensor = dense(dtype, shape);
  allocate_operand(&tensor);
  fill(&tensor, MODERATE);
  return tensor;
}

static job_case dense_product(lw_dtype terms, lw_dtype result, lengths n) {
  job_case c = {.input_count = 2, .output_count = 1};
  c.inputs[0] = filled(terms, SHAPE(n.layers, n.rows, n.depth));
  c.inputs[1] = filled(terms, SHAPE(n.layers, n.depth, n.columns));
  c.outputs[0] = filled(result, SHAPE(n.layers, n.rows, n.columns));
  return c;
}

TEST(products_of_every_kind_are_shared_out_evenly) {
  static const lengths SHAPES[] = {{1, 160, 260, 150}, {3, 64, 400, 70},  {1, 1, 200, 2000},
                                   {1, 2000, 400, 1},  {1, 240001, 3, 1}, {8000, 4, 4, 3},
                                   {1, 6, 160, 2000},  {1, 600, 700, 7},  {1, 42, 13000, 1}};
  for (size_t at = 0; at < 2 * COUNT_OF(SHAPES); at++) {
    const bool is_bytes = at % 2;
    const job_case c =
        dense_product(is_bytes ? LW_I8 : LW_F32, is_bytes ? LW_I32 : LW_F32, SHAPES[at / 2]);
    for (size_t parts = 2 + is_bytes; parts <= 6; parts += 2) {
      const audit found = audit_parts(&c, parts);
      CHECK(found.parts == parts);
      const size_t even_share = count_of(c.outputs) / parts;
      CHECK(found.largest_share <= even_share + even_share / 4);
    }
    release_memory();
  }
}

TEST(a_product_has_no_more_parts_than_repay_a_thread_or_than_it_has_elements) {
  const job_case small = dense_product(LW_F32, LW_F32, (lengths){1, 32, 32, 32});
  const job_case empty = dense_product(LW_F32, LW_F32, (lengths){1, 0, 300, 300});
  const job_case deep = dense_product(LW_F32, LW_F32, (lengths){1, 2, 140000, 3});
  CHECK(audit_parts(&small, LW_MAX_PARTS).parts == 0);
  CHECK(audit_parts(&empty, LW_MAX_PARTS).parts == 0);
  CHECK(audit_parts(&deep, LW_MAX_PARTS).parts == 6);
  release_memory();
}

TEST(each_part_needs_the_workspace_that_the_whole_product_does) {
  const lw_threads threads = shuffled_parts(3);
  const job_case thin = dense_product(LW_F32, LW_F32, (lengths){1, 1, 500, 500});
  const job_case square = dense_product(LW_F32, LW_F32, (lengths){1, 150, 150, 150});
  CHECK(workspace_size(&thin, &threads) == 0);
  const size_t size = workspace_size(&square, &threads);
  CHECK(size > 0 && size == 3 * workspace_size(&square, NULL));
  save_operands();
  CHECK_STATUS(multiply_in(&square, &threads, size - 1), LW_ERROR_WORKSPACE);
  CHECK_STATUS(multiply_in(&square, &threads, 0), LW_ERROR_WORKSPACE);
  CHECK(operands_unchanged());

  CHECK_OK(multiply(&square, NULL));
  save_operands();
  fill(square.outputs, WILD);
  CHECK_OK(multiply_in(&square, &threads, size + 1000001));
  CHECK(operands_unchanged());
  release_memory();
}

static void run_nothing(void *pool, size_t parts, lw_task *task, void *work) {
  (void)pool, (void)task, (void)work;
  fail("a bad call asked for %zu parts", parts);
}

TEST(a_bad_call_is_refused_before_any_part_runs) {
  const job_case c = dense_product(LW_F32, LW_F32, (lengths){1, 130, 130, 130});
  job_case in_place = c;
  in_place.outputs[0] = c.inputs[0];
  save_operands();
  CHECK_STATUS(multiply(&c, &(lw_threads){NULL, NULL, 2}), LW_ERROR_OPTION);
  CHECK_STATUS(multiply(&c, &(lw_threads){run_nothing, NULL, 0}), LW_ERROR_OPTION);
  CHECK_STATUS(multiply(&c, &(lw_threads){run_nothing, NULL, LW_MAX_PARTS + 1}), LW_ERROR_OPTION);
  CHECK_STATUS(multiply(&in_place, &(lw_threads){run_nothing, NULL, 2}), LW_ERROR_OVERLAP);
  CHECK(operands_unchanged());
  release_memory();
}
