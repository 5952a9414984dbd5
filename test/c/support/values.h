/* The values that tests feed in. */
#ifndef TEST_VALUES_H
#define TEST_VALUES_H

#include "lanewise.h"

typedef enum flavour {
  WILD,     /* Special values, random bits and moderate values, mixed. */
  MODERATE, /* Floats within ±8, whose sums show the order of addition. Any integers. */
  SPARSE,   /* Moderate, with a rare special value. */
  GAPPY,    /* Moderate, with many NaNs. */
  TIED,     /* A few small values, zeros of both signs among them. */
  ZEROS,    /* Zeros of both signs, and NaNs. */
  NEAR_ONE, /* Long products of these stay finite. */
  PATCHY,   /* Some slices take a norm, product or variance out of range. See fill_patchy. */
  FLAVOUR_COUNT
} flavour;

typedef struct special_values {
  size_t count;
  uint64_t bits[64];
} special_values;

/* NaNs, infinities, zeros, subnormals, ties and limits. */
const special_values *specials_of(lw_dtype dtype);

uint64_t random_element(lw_dtype dtype, flavour kind);
void fill(const lw_tensor *tensor, flavour kind);
/* Fills a float tensor with ordinary slices over `axes`, among which a few or many are huge, tiny,
 * of every size, or all equal. */
void fill_patchy(const lw_tensor *tensor, lw_axes axes);

#endif
