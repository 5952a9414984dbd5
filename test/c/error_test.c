/* A bad argument gives its status and an lw_error, and the call writes nothing else. */
#include "support/distort.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/spoil.h"
#include "support/verify.h"
#include "support/view.h"

#include <string.h>

static api_call any_random_call(void) {
  switch (choose(5)) {
  case 0:
    return random_program();
  case 1:
    return random_call(random_operation(is_reduction));
  case 2:
    return random_call(random_operation(is_along_axis));
  default:
    return random_call(random_operation(is_elementwise));
  }
}

TEST(every_kind_of_fault_is_refused_in_random_calls) {
  for (const spoiler *how = spoilers; how < spoilers + spoiler_count; how++) {
    size_t refused = 0;
    for (size_t tries = 0; tries < scaled_by_effort(500) || (!refused && tries < 5000); tries++) {
      api_call call = any_random_call();
      refused += verify_spoiled(&call, how);
    }
    if (!refused) {
      fail("no call could be given %s", how->fault);
    }
  }
}

TEST(any_change_to_a_call_is_either_taken_or_explained) {
  size_t refused = 0;
  const size_t count = scaled_by_effort(10000);
  for (size_t left = count; left; left--) {
    refused += verify_distorted_call(any_random_call()) != LW_OK;
  }
  CHECK(refused > count / 2 && refused < count);
}

static void refuse(api_call call, lw_status status, const char *reason) {
  supply_data(&call, MODERATE);
  verify_refused(&call, status, reason);
}

TEST(an_op_refuses_the_dtypes_that_it_does_not_list) {
  FOR_EACH_OPERATION(op) {
    FOR_EACH_DTYPE(dtype) {
      if (!accepts(op, dtype)) {
        refuse(new_call(op, dtype, SHAPE(5)), LW_ERROR_DTYPE, "an unlisted dtype");
      }
    }
  }
}

TEST(argmin_and_argmax_need_one_axis_that_is_not_empty) {
  for (lw_op code = LW_ARGMIN; code <= LW_ARGMAX; code++) {
    api_call call = new_call(operation_of(code), LW_F32, SHAPE(2, 0, 3));
    refuse(call, LW_ERROR_EMPTY, "an empty array");
    set_axes(&call, LW_AXIS(1), false);
    refuse(call, LW_ERROR_EMPTY, "an empty axis");
    call = new_call(operation_of(code), LW_F32, SHAPE(2, 4, 3));
    set_axes(&call, LW_AXIS(0) | LW_AXIS(2), false);
    refuse(call, LW_ERROR_AXIS, "two axes of three");
  }
}

TEST(an_index_dtype_must_hold_the_last_index) {
  const operation *ops[] = {operation_of(LW_ARGMAX), operation_in_form(FORM_TOPK)};
  for (size_t at = 0; at < COUNT_OF(ops); at++) {
    for (lw_dtype dtype = LW_I8; dtype <= LW_U16; dtype++) {
      for (int64_t excess = 0; excess <= 1; excess++) {
        api_call call = new_call(ops[at], LW_F32, SHAPE((int64_t)highest(dtype) + 1 + excess));
        set_axis(&call, 0, 1);
        call.outputs[call.output_count - 1].dtype = dtype;
        if (excess) {
          refuse(call, LW_ERROR_INDEX, "a narrow index");
        } else {
          verify(&call, MODERATE);
        }
      }
    }
  }
}

TEST(k_may_not_pass_the_length_of_the_axis) {
  api_call call = new_call(operation_in_form(FORM_TOPK), LW_F32, SHAPE(4));
  set_axis(&call, 0, 5);
  refuse(call, LW_ERROR_SHAPE, "k = 5 of 4");
}

TEST(an_output_does_not_broadcast_its_inputs) {
  api_call call = new_call(operation_of(LW_ADD), LW_F32, SHAPE(1, 4));
  call.outputs[0] = dense(LW_F32, SHAPE(3, 4));
  refuse(call, LW_ERROR_SHAPE, "an output larger than the broadcast shape");
}

TEST(an_element_count_that_overflows_is_refused) {
  const int64_t huge = INT64_C(1) << 40;
  float values[2] = {1, 2};
  const lw_tensor out = lw_scalar(LW_F32, &values[1]);
  const lw_tensor repeated =
      lw_strided(LW_F32, values, 2, (int64_t[]){huge, huge}, (int64_t[2]){0});
  const lw_tensor row_major = lw_strided(LW_F32, values, 3, (int64_t[]){huge, huge, huge}, NULL);
  const lw_tensor endless = lw_vector(LW_F32, values, PTRDIFF_MAX);
  CHECK_STATUS(lw_reduce(LW_SUM, &repeated, LW_ALL_AXES, &out, NULL), LW_ERROR_SIZE);
  CHECK_STATUS(lw_reduce(LW_SUM, &row_major, LW_ALL_AXES, &out, NULL), LW_ERROR_SIZE);
  CHECK_STATUS(lw_reduce(LW_SUM, &endless, LW_ALL_AXES, &out, NULL), LW_ERROR_SIZE);

  /* Each of these is small enough alone. */
  const int64_t large = INT64_C(1) << 30;
  const lw_tensor a = lw_strided(LW_F32, values, 3, (int64_t[]){large, 1, 1}, (int64_t[3]){0});
  const lw_tensor b = lw_strided(LW_F32, values, 2, (int64_t[]){large, large}, (int64_t[2]){0});
  CHECK_STATUS(lw_dot(&a, &b, LW_ALL_AXES, &out, NULL), LW_ERROR_SIZE);
  CHECK(values[1] == 2);
}

TEST(a_constructors_bad_arguments_surface_in_the_call) {
  float value = 1;
  const int64_t ones[LW_MAX_RANK + 1] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
  const lw_tensor bad[] = {
      lw_strided(LW_F32, &value, LW_MAX_RANK + 1, ones, NULL),
      lw_strided(LW_F32, &value, -1, ones, ones), lw_strided(LW_F32, &value, 1, NULL, NULL),
      lw_vector(LW_F32, &value, SIZE_MAX), lw_matrix(LW_F32, &value, SIZE_MAX / 2, SIZE_MAX / 2)};
  for (size_t at = 0; at < COUNT_OF(bad); at++) {
    CHECK(lw_unary(LW_NEG, &bad[at], &bad[at], NULL) != LW_OK && value == 1);
  }
}

TEST(operands_may_touch_but_not_share_a_byte) {
  float values[8] = {1, 2, 3, 4};
  const lw_tensor first = lw_vector(LW_F32, values, 4);
  const lw_tensor straddling = lw_vector(LW_F32, values + 3, 4);
  const lw_tensor second = lw_vector(LW_F32, values + 4, 4);
  const lw_tensor narrower = lw_vector(LW_I16, values, 4);
  const lw_tensor square = lw_matrix(LW_F32, values, 2, 2);
  const lw_tensor transposed = lw_strided(LW_F32, values, 2, square.shape, (int64_t[]){1, 2});
  const lw_tensor head = lw_scalar(LW_F32, values);
  CHECK_STATUS(lw_unary(LW_NEG, &first, &straddling, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_unary(LW_NEG, &straddling, &first, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_unary(LW_NEG, &square, &transposed, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_cast(&first, &narrower, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_binary(LW_ADD, &first, &head, &first, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_reduce(LW_SUM, &first, LW_ALL_AXES, &head, NULL), LW_ERROR_OVERLAP);
  CHECK_OK(lw_unary(LW_NEG, &first, &second, NULL));
  CHECK_OK(lw_unary(LW_SQUARE, &second, &first, NULL));
  CHECK(values[0] == 1 && values[3] == 16 && values[7] == -4);
}

TEST(an_empty_tensor_needs_no_data) {
  float total = 1;
  const lw_tensor empty = lw_vector(LW_F32, NULL, 0);
  const lw_tensor out = lw_scalar(LW_F32, &total);
  CHECK_OK(lw_binary(LW_ADD, &empty, &empty, &empty, NULL));
  CHECK_OK(lw_softmax(&empty, 0, &empty, NULL));
  CHECK_OK(lw_log_softmax(&empty, 0, &empty, NULL));
  CHECK_OK(lw_reduce(LW_SUM, &empty, LW_ALL_AXES, &out, NULL));
  CHECK(total == 0);
}

TEST(every_required_pointer_is_checked) {
  float values[2] = {1, 2};
  int32_t index = 7;
  const lw_tensor x = lw_vector(LW_F32, &values[0], 1);
  const lw_tensor y = lw_vector(LW_F32, &values[1], 1);
  const lw_tensor indices = lw_vector(LW_I32, &index, 1);
  const lw_step step = {.op = LW_NEG};
  const int32_t result = LW_STEP(0);
  const lw_program program = {1, &step, 1, &result, 1};
  const size_t size = lw_program_workspace_size(&program);
  void *workspace = scratch(size);
  const lw_status statuses[] = {
      lw_unary(LW_NEG, NULL, &y, NULL),
      lw_unary(LW_NEG, &x, NULL, NULL),
      lw_binary(LW_ADD, NULL, &x, &y, NULL),
      lw_binary(LW_ADD, &x, NULL, &y, NULL),
      lw_binary(LW_ADD, &x, &x, NULL, NULL),
      lw_ternary(LW_FMA, &x, &x, NULL, &y, NULL),
      lw_ternary(LW_FMA, &x, &x, &x, NULL, NULL),
      lw_cast(NULL, &y, NULL),
      lw_cast(&x, NULL, NULL),
      lw_reduce(LW_SUM, NULL, 1, &y, NULL),
      lw_reduce(LW_VARIANCE, &x, 1, NULL, NULL),
      lw_dot(&x, NULL, 1, &y, NULL),
      lw_softmax(NULL, 0, &y, NULL),
      lw_softmax(&x, 0, NULL, NULL),
      lw_log_softmax(NULL, 0, &y, NULL),
      lw_log_softmax(&x, 0, NULL, NULL),
      lw_topk(NULL, 0, &y, &indices, NULL),
      lw_topk(&x, 0, NULL, &indices, NULL),
      lw_topk(&x, 0, &y, NULL, NULL),
      lw_run(NULL, &x, &y, workspace, size),
      lw_run(&program, NULL, &y, workspace, size),
      lw_run(&program, &x, NULL, workspace, size),
      lw_run(&program, &x, &y, NULL, size),
      lw_run(&(lw_program){1, NULL, 1, &result, 1}, &x, &y, workspace, size),
      lw_run(&(lw_program){1, &step, 1, NULL, 1}, &x, &y, workspace, size),
      lw_prepare(&program, &x, &y, workspace, size, NULL),
      lw_execute(NULL),
      lw_set_backend(NULL),
  };
  for (size_t at = 0; at < COUNT_OF(statuses); at++) {
    if (statuses[at] != LW_ERROR_NULL) {
      fail("call %zu of the list gave status %d", at, statuses[at]);
    }
  }
  CHECK(values[1] == 2 && index == 7 && lw_program_workspace_size(NULL) == 0);
  release_memory();
}

TEST(each_status_has_its_own_message) {
  for (lw_status status = LW_OK; status <= LW_ERROR_BACKEND + 1; status++) {
    CHECK(strlen(lw_status_message(status)) > 1);
    for (lw_status earlier = LW_OK; earlier < status; earlier++) {
      CHECK(strcmp(lw_status_message(status), lw_status_message(earlier)) != 0);
    }
  }
  CHECK(lw_status_message((lw_status)-1));
}
