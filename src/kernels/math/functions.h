/* The maths functions. They use only exactly rounded operations, so every back end gives the same
 * bits. A branch on any() only skips work that would change no lane.
 *
 * The worst errors beside them come from tools/accuracy. */
#ifndef LW_KERNELS_MATH_FUNCTIONS_H
#define LW_KERNELS_MATH_FUNCTIONS_H

#include "kernels/math/angle.h"
#include "kernels/math/constants.h"

#define CONSTANT N(lw__math)
#define FIT N(lw__fits)
#define BY_TYPE(for_f32, for_f64) _Generic((T)0, f32: (for_f32), f64: (for_f64))
#define FRACTION_WIDTH BY_TYPE(23, 52)
#define EXPONENT_BIAS BY_TYPE(127, 1023)
#define RARELY(mask) __builtin_expect(N(any)(mask), 0)
#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))
#define POLYNOMIAL(x, coefficients) N(polynomial)(x, coefficients, LENGTH_OF(coefficients))

#define TEMPLATE "kernels/math/common.h"
#include "primitives/each_float.h"

#define TEMPLATE "kernels/math/exp.h"
#include "primitives/each_float.h"

#define TEMPLATE "kernels/math/log.h"
#include "primitives/each_float.h"

#define TEMPLATE "kernels/math/sin_cos.h"
#include "primitives/each_float.h"

#define TEMPLATE "kernels/math/atan2.h"
#include "primitives/each_float.h"

#define TEMPLATE "kernels/math/erf.h"
#include "primitives/each_float.h"

#define TEMPLATE "kernels/math/activations.h"
#include "primitives/each_float.h"

#include "kernels/math/positive_pow.h"

#define TEMPLATE "kernels/math/pow.h"
#include "primitives/each_float.h"

#undef CONSTANT
#undef FIT
#undef BY_TYPE
#undef FRACTION_WIDTH
#undef EXPONENT_BIAS
#undef RARELY
#undef LENGTH_OF
#undef POLYNOMIAL

#endif
