/* What each call should give, by the plainest means. This shares no code with the library. */
#ifndef TEST_REFERENCE_H
#define TEST_REFERENCE_H

#include "reference/expectation.h"
#include "support/call.h"

/* One expectation for each element of an output, in scratch memory. The order is row-major, with
 * the axis of softmax and topk moved last. */
const expectation *predict(const api_call *call, size_t output);

/* Each of these fails the test if it doesn't know the op. */
whole integer_result(lw_op op, lw_dtype dtype, whole a, whole b, whole c);
double float_result(lw_op op, lw_dtype dtype, double a, double b, double c);
expectation reduction_result(const api_call *call, const number *a, const number *b, size_t count);

/* False if the op is one that has an exact result. */
bool approximate_result(lw_op op, const lw_tensor *out, double a, double b, expectation *result);

void softmax_results(const api_call *call, const number *x, size_t count, expectation *results);
void topk_results(const api_call *call, size_t output, const number *x, size_t count,
                  expectation *results);

/* Whether `a` comes strictly before `b` in argmin, argmax and topk. */
bool ranks_before(number a, number b, bool smallest);

long double reference_sine(double angle);
long double reference_cosine(double angle);

#endif
