#include "support/memory.h"
#include "support/runner.h"
#include "support/shared_products.h"
#include "support/threads.h"
#include "support/view.h"

TEST(each_element_of_a_random_product_is_written_by_one_part_with_the_same_bits) {
  for (size_t left = scaled_by_effort(120); left; left--) {
    verify_shared_product();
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
  CHECK(shared_workspace_size(&thin, &threads) == 0);
  const size_t size = shared_workspace_size(&square, &threads);
  CHECK(size > 0 && size == 3 * shared_workspace_size(&square, NULL));
  save_operands();
  CHECK_STATUS(multiply_shared_in(&square, &threads, size - 1), LW_ERROR_WORKSPACE);
  CHECK_STATUS(multiply_shared_in(&square, &threads, 0), LW_ERROR_WORKSPACE);
  CHECK(operands_unchanged());

  CHECK_OK(multiply_shared(&square, NULL));
  save_operands();
  fill(square.outputs, WILD);
  CHECK_OK(multiply_shared_in(&square, &threads, size + 1000001));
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
  CHECK_STATUS(multiply_shared(&c, &(lw_threads){NULL, NULL, 2}), LW_ERROR_OPTION);
  CHECK_STATUS(multiply_shared(&c, &(lw_threads){run_nothing, NULL, 0}), LW_ERROR_OPTION);
  CHECK_STATUS(multiply_shared(&c, &(lw_threads){run_nothing, NULL, LW_MAX_PARTS + 1}),
               LW_ERROR_OPTION);
  CHECK_STATUS(multiply_shared(&in_place, &(lw_threads){run_nothing, NULL, 2}), LW_ERROR_OVERLAP);
  CHECK(operands_unchanged());
  release_memory();
}
