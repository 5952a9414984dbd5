#include "accuracy.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const format float32 = {"float32", LW_F32, 24, -126, FLT_EPSILON, 0x1p128L};
const format float64 = {"float64", LW_F64, 53, -1022, DBL_EPSILON, 0x1p1023L * 2};

static uint64_t random_state;

bool begin(const settings *chosen, const char *name) {
  random_state = chosen->seed;
  return !chosen->only || strcmp(chosen->only, name) == 0;
}

/* SplitMix64. */
uint64_t random_bits(void) {
  uint64_t bits = random_state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/* The extra bits of a long double fill the significand of a result near 0. */
double random_between(double low, double high) {
  return (double)(low + (high - low) * (random_bits() * 0x1p-64L));
}

double element(const format *type, const void *array, size_t index) {
  return type->dtype == LW_F32 ? ((const float *)array)[index] : ((const double *)array)[index];
}

void set_element(const format *type, void *array, size_t index, double value) {
  if (type->dtype == LW_F32) {
    ((float *)array)[index] = (float)value;
  } else {
    ((double *)array)[index] = value;
  }
}

double ulp_error(const format *type, double got, long double exact) {
  if (isnan(got) || isnan(exact)) {
    return isnan(got) && isnan(exact) ? 0 : INFINITY;
  }
  if (fabsl(exact) >= type->overflow) {
    return isinf(got) && (got > 0) == (exact > 0) ? 0 : INFINITY;
  }
  if (got == 0 && !signbit(got) != !signbit(exact)) {
    return INFINITY;
  }
  const long double value = isinf(got) ? copysignl(type->overflow, got) : got;
  const int exponent = exact == 0 ? type->least_exponent : ilogbl(exact);
  const int leading = exponent < type->least_exponent ? type->least_exponent : exponent;
  return (double)scalbnl(fabsl(value - exact), type->precision - 1 - leading);
}

void require(lw_status status) {
  if (status != LW_OK) {
    fprintf(stderr, "%s\n", lw_status_message(status));
    exit(EXIT_FAILURE);
  }
}

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count + 1, size);
  if (!memory) {
    fputs("Out of memory.\n", stderr);
    exit(EXIT_FAILURE);
  }
  return memory;
}
