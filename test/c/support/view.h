/* Shapes and strides, worked out without the library. A tensor with no data serves as a shape. */
#ifndef TEST_VIEW_H
#define TEST_VIEW_H

#include "lanewise.h"

#define SHAPE(...)                                                                                 \
  ((lw_tensor){.rank = sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), .shape = {__VA_ARGS__}})

size_t count_of(const lw_tensor *tensor);
bool same_shape(const lw_tensor *a, const lw_tensor *b);

/* A plain row-major tensor of this shape, with no data yet. */
lw_tensor dense(lw_dtype dtype, lw_tensor shape);
/* The shape that all the tensors broadcast to. They must be compatible. */
lw_tensor common_shape(const lw_tensor *tensors, size_t count);
lw_tensor reduced_shape(lw_tensor shape, lw_axes axes, bool keep_dims);
/* How many terms each result of a reduction has. */
size_t slice_length(const lw_tensor *shape, lw_axes axes);

lw_tensor broadcast_to(const lw_tensor *tensor, const lw_tensor *shape);
/* The view in which each slice over `axes` is consecutive in row-major order. */
lw_tensor axes_last(const lw_tensor *tensor, lw_axes axes);

/* The elements in row-major order, in scratch memory. */
uint64_t *gather(const lw_tensor *tensor);
void gather_into(uint64_t *elements, const lw_tensor *tensor);
void scatter(const lw_tensor *tensor, const uint64_t *elements);

#endif
