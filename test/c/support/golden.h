/* The calls behind golden_hashes.inc. They use only the public API, so test/golden can put the npm
 * package in the C library's place. */
#ifndef TEST_GOLDEN_H
#define TEST_GOLDEN_H

#include <stdint.h>

/* Hashes the results of each op, a program and each subject, on the current back end. */
void each_golden_hash(void (*visit)(const char *name, uint64_t hash));

#endif
