/* Seeded random numbers, the same on every target. C leaves the order of a call's arguments open,
 * so draw at most one number in an expression. */
#ifndef TEST_RANDOM_H
#define TEST_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void seed_random(uint64_t seed);
uint64_t random_bits(void);
uint64_t random_below(uint64_t limit);

/* A decision about a case's structure. It is random, unless a fuzzer's bytes are steering. */
int choose(int64_t limit);
bool one_in(int chances);
void steer_choices(const uint8_t *bytes, size_t count);

#define CHOOSE_FROM(array) ((array)[choose(sizeof(array) / sizeof((array)[0]))])

#endif
