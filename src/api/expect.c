#include "api/expect.h"

#include "check/signature.h"

lw_status lw__refuse_tensor(const report *to, size_t operand, fault found) {
  static const char *const words[] = {
      [NULL_TENSOR] = "is null",
      [UNKNOWN_DTYPE] = "has a dtype that is not an lw_dtype",
      [BAD_RANK] =
          "must have a rank from 0 to 8; lw_strided gives -1 for more, or for a null shape",
      [NEGATIVE_LENGTH] = "has a negative length",
      [TOO_MANY_ELEMENTS] = "has more than 2^56 elements",
      [NULL_DATA] = "has null data, but is not empty",
      [MISALIGNED_DATA] = "has data at an address that is not a multiple of {limit}",
      [BAD_SPAN] = "reaches past the ends of memory, with the strides {strides}",
      [BAD_SCALE] = "must have a scale that is positive and finite, or 0 for plain data",
      [SCALE_ON_WIDE_DTYPE] = "has a scale, which only LW_I8 and LW_U8 may have",
      [BAD_ZERO_POINT] = "has a zero point that its dtype can't hold",
      [ZERO_POINT_WITHOUT_SCALE] = "has a zero point, but no scale",
  };
  const lw_tensor *tensor = tensor_of(to, operand);
  return REFUSE(to, status_of(found), operand, words[reason_of(found)],
                .limit = tensor ? (int64_t)lw_dtype_size(tensor->dtype) : 0);
}

lw_status lw__refuse_overlap(const report *to, size_t output, size_t other, bool allows_in_place) {
  const char *words = "overlaps {other}";
  if (other == output) {
    words = "overlaps itself: of its strides {strides}, each must pass the span of those smaller";
  } else if (allows_in_place && other < to->input_count) {
    words =
        "overlaps {other}, but in place needs the same address, element size, shape and strides";
  }
  return REFUSE(to, LW_ERROR_OVERLAP, output, words, .other = other);
}

lw_status lw__expect_known_op(const report *to, lw_op op) {
  EXPECT(to, lw_op_name(op), LW_ERROR_OP, NO_OPERAND, "op is {given}, which is not an lw_op",
         .given = (int)op);
  return LW_OK;
}

static const char *function_of(lw_op op) {
  static const char *const elementwise[] = {"lw_unary", "lw_binary", "lw_ternary"};
  switch (lw_op_kind(op)) {
  case LW_KIND_CAST:
    return "lw_cast";
  case LW_KIND_REDUCTION:
    return op == LW_DOT ? "lw_dot" : "lw_reduce";
  case LW_KIND_SOFTMAX:
    return op == LW_SOFTMAX ? "lw_softmax" : "lw_log_softmax";
  default:
    return elementwise[lw_op_operand_count(op) - 1];
  }
}

lw_status lw__expect_op(const report *to, lw_op op, lw_kind kind, size_t operand_count) {
  if (lw_op_kind(op) == kind && lw_op_operand_count(op) == operand_count) {
    return LW_OK;
  }
  TRY(lw__expect_known_op(to, op));
  return REFUSE(to, LW_ERROR_OP, NO_OPERAND, "the op belongs to {name}", .name = function_of(op));
}

lw_status lw__read_axis(const report *to, size_t operand, int *axis) {
  const int rank = tensor_of(to, operand)->rank;
  EXPECT(to, *axis >= -rank && *axis < rank, LW_ERROR_AXIS, operand, "has no axis {given}",
         .given = *axis);
  *axis += *axis < 0 ? rank : 0;
  return LW_OK;
}

lw_status lw__expect_axes(const report *to, size_t operand, lw_axes axes) {
  const lw_axes missing = axes & ~every_axis(tensor_of(to, operand)->rank);
  EXPECT(to, !missing, LW_ERROR_AXIS, operand, "has no axis {given}, but axes has LW_AXIS({given})",
         .given = __builtin_ctz(missing));
  return LW_OK;
}

static lw_dtype counted_dtype(const report *call, size_t operand) {
  const lw_tensor *tensor = tensor_of(call, operand);
  return tensor->scale != 0 ? LW_F32 : tensor->dtype;
}

lw_status lw__expect_dtypes(const report *to, size_t operand, unsigned dtypes) {
  EXPECT(to, dtypes & TYPE_BIT(counted_dtype(to, operand)), LW_ERROR_DTYPE, operand,
         "must be {dtypes}", .dtypes = dtypes);
  return LW_OK;
}

lw_status lw__expect_dtype_of(const report *to, size_t operand, size_t other) {
  const lw_dtype dtype = counted_dtype(to, other);
  EXPECT(to, counted_dtype(to, operand) == dtype, LW_ERROR_DTYPE, operand,
         "must be {dtypes}, to go with {other}", .dtypes = TYPE_BIT(dtype), .other = other);
  return LW_OK;
}

lw_status lw__expect_storage_of(const report *to, size_t operand, size_t other) {
  const lw_tensor *tensor = tensor_of(to, operand);
  const lw_tensor *model = tensor_of(to, other);
  EXPECT(to, tensor->dtype == model->dtype, LW_ERROR_DTYPE, operand,
         "must have the dtype of {other}", .other = other);
  EXPECT(to, tensor->scale == model->scale && tensor->zero_point == model->zero_point,
         LW_ERROR_QUANTIZATION, operand, "must have the scale and zero point of {other}",
         .other = other);
  return LW_OK;
}

lw_status lw__expect_copy_of(const report *to, size_t output, size_t input) {
  const bool are_singles =
      tensor_of(to, input)->dtype == LW_F32 && counted_dtype(to, output) == LW_F32;
  return are_singles ? LW_OK : lw__expect_storage_of(to, output, input);
}

lw_status lw__expect_index_dtype(const report *to, size_t operand, int64_t length) {
  TRY(lw__expect_dtypes(to, operand, TYPES_INTEGER));
  EXPECT(to, holds_indices(counted_dtype(to, operand), length), LW_ERROR_INDEX, operand,
         "may have to hold {limit}, so it needs a wider dtype", .limit = length - 1);
  return LW_OK;
}

lw_status lw__expect_rank(const report *to, size_t operand, int rank) {
  EXPECT(to, tensor_of(to, operand)->rank == rank, LW_ERROR_SHAPE, operand,
         "must have rank {limit}", .limit = rank);
  return LW_OK;
}

lw_status lw__expect_shape(const report *to, size_t operand, const shape *expected) {
  const lw_tensor *tensor = tensor_of(to, operand);
  const size_t bytes = (size_t)tensor->rank * sizeof *tensor->shape;
  EXPECT(to, tensor->rank == expected->rank && memcmp(tensor->shape, expected->length, bytes) == 0,
         LW_ERROR_SHAPE, operand, "must have the shape {shape}", .shape = expected);
  return LW_OK;
}

lw_status lw__expect_shape_but(const report *to, size_t operand, size_t other, lw_axes axes) {
  const lw_tensor *tensor = tensor_of(to, operand);
  const lw_tensor *model = tensor_of(to, other);
  bool fits = tensor->rank == model->rank;
  for (int axis = 0; fits && axis < model->rank; axis++) {
    fits = has_axis(axes, axis) || tensor->shape[axis] == model->shape[axis];
  }
  EXPECT(to, fits, LW_ERROR_SHAPE, operand,
         axes ? "must have the shape of {other}, except along {axes}"
              : "must have the shape of {other}",
         .other = other, .axes = axes);
  return LW_OK;
}

static bool may_total(lw_op total, lw_dtype terms, lw_dtype result) {
  const instruction step = {.op = total, .dtype = result};
  return lw__result_dtype(&step, (lw_dtype[]){terms, terms}) == result;
}

lw_status lw__expect_total(const report *to, size_t output, lw_op total, size_t input) {
  const lw_dtype terms = counted_dtype(to, input);
  EXPECT(to, may_total(total, terms, counted_dtype(to, output)), LW_ERROR_DTYPE, output,
         "must be {dtypes}, for terms of {dtype}", .dtypes = lw__dtypes_of_total(total, terms),
         .dtype = terms);
  return LW_OK;
}

unsigned lw__dtypes_of_total(lw_op total, lw_dtype terms) {
  unsigned dtypes = 0;
  for (lw_dtype dtype = LW_F16; dtype < DTYPE_LIMIT; dtype++) {
    dtypes |= may_total(total, terms, dtype) ? TYPE_BIT(dtype) : 0;
  }
  return dtypes;
}
