#include "support/random.h"

static uint64_t state;
static const uint8_t *steering;
static size_t steering_left;

void seed_random(uint64_t seed) { state = seed; }

/* SplitMix64. */
uint64_t random_bits(void) {
  state += 0x9e3779b97f4a7c15;
  uint64_t mixed = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

uint64_t random_below(uint64_t limit) { return ((random_bits() >> 32) * limit) >> 32; }

int choose(int64_t limit) {
  const size_t needed = limit > 256 ? 2 : 1;
  if (steering_left < needed) {
    return (int)random_below((uint64_t)limit);
  }
  const int value = needed == 2 ? steering[0] | steering[1] << 8 : steering[0];
  steering += needed;
  steering_left -= needed;
  return (int)(value % limit);
}

bool one_in(int chances) { return choose(chances) == chances - 1; }

void steer_choices(const uint8_t *bytes, size_t count) {
  steering = bytes;
  steering_left = count;
}
