/* What the library says of an op is what calls of that op do. */
#include "support/call.h"
#include "support/element.h"
#include "support/runner.h"
#include "support/view.h"

#include <ctype.h>
#include <string.h>

static lw_kind kind_of(const operation *op) {
  switch (op->form) {
  case FORM_CAST:
    return LW_KIND_CAST;
  case FORM_REDUCE:
    return LW_KIND_REDUCTION;
  case FORM_SOFTMAX:
    return LW_KIND_SOFTMAX;
  default:
    return LW_KIND_ELEMENTWISE;
  }
}

TEST(counting_from_1_lists_every_op_with_its_name_kind_and_operands) {
  size_t count = 0;
  for (lw_op code = LW_ABS; lw_op_name(code); code++, count++) {
    const operation *op = operation_of(code);
    const char *name = lw_op_name(code);
    for (size_t at = 0; at <= strlen(op->name); at++) {
      if (name[at] != tolower(op->name[at])) {
        fail("LW_%s is named %s", op->name, name);
      }
    }
    CHECK(lw_op_kind(code) == kind_of(op) && lw_op_operand_count(code) == op->input_count);
  }
  FOR_EACH_OPERATION(op) { CHECK((size_t)op->code <= count); }
}

TEST(what_is_not_an_op_has_no_name_kind_operands_or_dtype) {
  const int not_ops[] = {0, -1, (int)last_op() + 1, 256 + LW_ADD, INT32_MAX, INT32_MIN};
  for (size_t at = 0; at < COUNT_OF(not_ops); at++) {
    const lw_op code = (lw_op)not_ops[at];
    CHECK(!lw_op_name(code) && lw_op_kind(code) == LW_KIND_UNKNOWN && !lw_op_operand_count(code));
    CHECK(!lw_op_result_dtype(code, &(lw_dtype){LW_F32}, 0, LW_NO_DTYPE));
    CHECK(!lw_op_result_dtype(code, &(lw_dtype){LW_F32}, 1, LW_NO_DTYPE));
  }
}

TEST(bad_operands_have_no_result_dtype) {
  const lw_dtype singles[] = {LW_F32, LW_F32, LW_F32};
  CHECK(lw_op_result_dtype(LW_ADD, singles, 2, LW_NO_DTYPE) == LW_F32);
  CHECK(!lw_op_result_dtype(LW_ADD, singles, 1, LW_NO_DTYPE));
  CHECK(!lw_op_result_dtype(LW_ADD, singles, 3, LW_NO_DTYPE));
  CHECK(!lw_op_result_dtype(LW_ADD, NULL, 2, LW_NO_DTYPE));
  const int not_dtypes[] = {-1, LW_U64 + 1, 32 + LW_F32, 256 + LW_F32};
  FOR_EACH_OPERATION(op) {
    for (size_t at = 0; at < COUNT_OF(not_dtypes); at++) {
      const lw_dtype bad = (lw_dtype)not_dtypes[at];
      CHECK(!lw_op_result_dtype(op->code, singles, op->input_count, bad));
      CHECK(!lw_op_result_dtype(op->code, (lw_dtype[]){bad, bad, bad}, op->input_count, LW_F32));
    }
  }
}

/* Tries every dtype for the output of a call on these operands. */
static void check_against_calls(const operation *op, const lw_dtype operands[3]) {
  static uint64_t data[4];
  api_call call = new_call(op, LW_F32, SHAPE(1));
  for (size_t at = 0; at < 3; at++) {
    call.inputs[at] = lw_vector(operands[at], &data[at], 1);
  }
  call.outputs[0].data = &data[3];
  const lw_dtype usual = lw_op_result_dtype(op->code, operands, op->input_count, LW_NO_DTYPE);
  bool takes_any = false;
  FOR_EACH_DTYPE(wanted) {
    call.outputs[0].dtype = wanted;
    const lw_status status = perform(&call);
    const lw_dtype answer = lw_op_result_dtype(op->code, operands, op->input_count, wanted);
    if (answer != (status == LW_OK ? wanted : LW_NO_DTYPE) || (usual == wanted && !answer)) {
      print_call(&call);
      fail("the call gives status %d, but the query dtype %d, or by default %d", status, answer,
           usual);
    }
    takes_any |= status == LW_OK;
  }
  /* The default is the dtype that a program's later steps see. */
  const lw_dtype expected = gives_index(op) ? LW_I64 : result_dtype(op, call_dtype(&call));
  CHECK(usual == (takes_any && op->code != LW_CAST ? expected : LW_NO_DTYPE));
}

TEST(an_op_gives_a_dtype_just_where_a_call_takes_it) {
  for (lw_op code = LW_ABS; lw_op_name(code); code++) {
    const operation *op = operation_of(code);
    FOR_EACH_DTYPE(a) {
      for (lw_dtype b = LW_F16; b <= (op->input_count > 1 ? LW_U64 : LW_F16); b++) {
        for (lw_dtype c = LW_F16; c <= (op->input_count > 2 ? LW_U64 : LW_F16); c++) {
          check_against_calls(op, (lw_dtype[]){a, b, c});
        }
      }
    }
  }
}
