/* The checks that several public functions make, each with its words. An `operand` is a number of
 * the report's, and but for read_tensor's, its tensor has been checked. */
#ifndef LW_EXPECT_H
#define LW_EXPECT_H

#include "api/report.h"
#include "check/request.h"

/* These give the status of a fault of lw__view_of, lw__check_overlap and lw__find_fault. The last
 * reads what the check left in its scratch. */
lw_status lw__refuse_tensor(const report *to, size_t operand, fault found);
lw_status lw__refuse_overlap(const report *to, size_t output, size_t other, bool allows_in_place);
lw_status lw__refuse_request(const report *to, const request *r, pool scratch, fault found);

INLINE lw_status read_tensor(const report *to, size_t operand, const lw_tensor *tensor,
                             view *read) {
  const fault found = lw__view_of(tensor, read);
  if (found) {
    lw__refuse_tensor(to, operand, found);
  }
  return status_of(found);
}

/* The same for a tensor that need have no data. Its view then has no anchor, and an address at
 * which nothing is read. */
INLINE lw_status read_outline(const report *to, size_t operand, const lw_tensor *tensor,
                              view *read) {
  if (!tensor || tensor->data) {
    return read_tensor(to, operand, tensor, read);
  }
  lw_tensor placed = *tensor;
  placed.data = pointer_to((uint64_t)UINTPTR_MAX / 2 + 1);
  const lw_status status = read_tensor(to, operand, &placed, read);
  read->anchor = 0;
  return status;
}

INLINE lw_status accept_request(const report *to, request *r, pool scratch) {
  const fault found = lw__find_fault(r, scratch);
  if (found) {
    lw__refuse_request(to, r, scratch, found);
  }
  return status_of(found);
}

/* That `op` is one at all, or is of this kind and has this many operands. */
lw_status lw__expect_known_op(const report *to, lw_op op);
lw_status lw__expect_op(const report *to, lw_op op, lw_kind kind, size_t operand_count);

/* Checks an axis of the operand, and makes a negative one count from the start. */
lw_status lw__read_axis(const report *to, size_t operand, int *axis);
/* That it has each of these axes. */
lw_status lw__expect_axes(const report *to, size_t operand, lw_axes axes);

/* That the operand counts as one of a set of TYPE_BITs, or as the other operand does. */
lw_status lw__expect_dtypes(const report *to, size_t operand, unsigned dtypes);
lw_status lw__expect_dtype_of(const report *to, size_t operand, size_t other);
/* That it has the other's dtype and quantisation. */
lw_status lw__expect_storage_of(const report *to, size_t operand, size_t other);
/* The same for a function that only moves elements, which may also quantise float32. */
lw_status lw__expect_copy_of(const report *to, size_t output, size_t input);
/* That the output has a dtype that this total of the input may have. */
lw_status lw__expect_total(const report *to, size_t output, lw_op total, size_t input);
/* That it can hold the indices into `length` elements. A count is an index into one more. */
lw_status lw__expect_index_dtype(const report *to, size_t operand, int64_t length);

lw_status lw__expect_rank(const report *to, size_t operand, int rank);
lw_status lw__expect_shape(const report *to, size_t operand, const shape *expected);
/* That it has the other's rank, and its lengths but on these axes. */
lw_status lw__expect_shape_but(const report *to, size_t operand, size_t other, lw_axes axes);
INLINE lw_status expect_shape_of(const report *to, size_t operand, size_t other) {
  return lw__expect_shape_but(to, operand, other, 0);
}

/* The dtypes that a total of such terms may have, as TYPE_BITs. */
unsigned lw__dtypes_of_total(lw_op total, lw_dtype terms);

#endif
