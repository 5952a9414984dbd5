/* How a reference reads its inputs and states its results. */
#ifndef TEST_EXPECTATION_H
#define TEST_EXPECTATION_H

#include "support/element.h"

/* An input's value, dequantised. `integer` is 0 for a float. */
typedef struct number {
  whole integer;
  double real;
} number;

const number *numbers_of(const lw_tensor *tensor);

/* The bits of the least and the greatest element that would be right. */
typedef struct expectation {
  uint64_t low, high;
  bool is_unknown; /* Any element meets it. */
} expectation;

static inline expectation exactly(uint64_t bits) { return (expectation){bits, bits}; }

/* `value`, rounded once to `out`'s float dtype, or quantised from float32. */
expectation stored(const lw_tensor *out, double value);
/* Whatever `out` holds for a result that was within `error` of `exact` before it was rounded. */
expectation stored_near(const lw_tensor *out, long double exact, long double error);

/* For a reference that needs more range and precision than `dtype` has. On 32-bit Arm, POWER
 * and Apple's AArch64, long double has float64's range, so the golden hashes judge those results.
 */
expectation if_wide_enough(lw_dtype dtype, expectation expected);

bool meets(expectation expected, lw_dtype dtype, uint64_t bits);

/* These describe the type that a dtype computes in: float32 for itself and float16, else float64.
 */
bool computes_in_float32(lw_dtype dtype);
double rounded(lw_dtype dtype, double value);
double epsilon_of(lw_dtype dtype);
long double unit_in_last_place(lw_dtype dtype, long double value);

#endif
