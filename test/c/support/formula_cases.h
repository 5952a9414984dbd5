/* Expressions that native back ends compute in one kernel, and their near misses. Each function
 * draws one case and verifies it. */
#ifndef TEST_FORMULA_CASES_H
#define TEST_FORMULA_CASES_H

void verify_complex_product(void);
void verify_quantised_arithmetic(void);
void verify_float16_steps(void);

#endif
