/* A product that carries its exponent apart, so that only its result can overflow or underflow. */
#ifndef LW_KERNELS_PRODUCT_H
#define LW_KERNELS_PRODUCT_H

#include "backend.h"

/* Stands for fraction * 2^exponent. After the last term, `fraction` is the whole product. */
typedef struct wide_product {
  double fraction;
  int64_t exponent;
} wide_product;

/* Takes float32 or float64. */
routine lw__wide_product;

#endif
