/* The public constructors of tensors. */
#include "dtype.h"

size_t lw_dtype_size(lw_dtype dtype) { return is_dtype(dtype) ? size_of(dtype) : 0; }

lw_tensor lw_scalar(lw_dtype dtype, const void *value) {
  return (lw_tensor){.data = (void *)value, .dtype = dtype};
}

lw_tensor lw_vector(lw_dtype dtype, const void *data, size_t length) {
  return (lw_tensor){
      .data = (void *)data, .dtype = dtype, .rank = 1, .shape = {(int64_t)length}, .stride = {1}};
}

lw_tensor lw_matrix(lw_dtype dtype, const void *data, size_t rows, size_t columns) {
  return (lw_tensor){.data = (void *)data,
                     .dtype = dtype,
                     .rank = 2,
                     .shape = {(int64_t)rows, (int64_t)columns},
                     .stride = {(int64_t)columns, 1}};
}

lw_tensor lw_strided(lw_dtype dtype, const void *data, int rank, const int64_t *shape,
                     const int64_t *stride) {
  lw_tensor tensor = lw_scalar(dtype, data);
  if (rank > LW_MAX_RANK || (rank != 0 && !shape)) {
    rank = -1;
  }
  tensor.rank = rank;
  uint64_t row_major = 1;
  for (int axis = rank; axis > 0;) {
    axis--;
    tensor.shape[axis] = shape[axis];
    tensor.stride[axis] = stride ? stride[axis] : (int64_t)row_major;
    row_major *= (uint64_t)shape[axis];
  }
  return tensor;
}
