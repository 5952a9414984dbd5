#include "algorithms/job/kernels.h"

#if LW_HAS_ISA
#include "algorithms/sort/keys.h"

#define TEMPLATE "algorithms/sort/sized_kernels.h"
#define T i32
#include TEMPLATE
#undef T
#define T i64
#include TEMPLATE
#undef T

enum { KEY_LANES = LANES_OF(i32) };

#if VECTOR_BYTES
#include "algorithms/sort/network.h"
#else
static void sort_leaf(char *to, const char *from, size_t count, char *padded) {
  (void)padded;
  for (size_t at = 0; at < count; at++) {
    set_key(to, at, key_at(from, at, sizeof(i32)), sizeof(i32));
  }
  sort_columns_i32(to, count, sizeof(i32));
}
#endif

static uint64_t differences(const char *keys, size_t bytes, uint64_t model) {
  const char *const last = keys + bytes - sizeof(vu64);
  vu64 found = load_u64(last) ^ model;
  for (; keys < last; keys += sizeof(vu64)) {
    found |= load_u64(keys) ^ model;
  }
  uint64_t bits = 0;
  UNROLLED for (size_t lane = 0; lane < LANES_OF(u64); lane++) { bits |= found[lane]; }
  return bits;
}

DEFINE_KERNELS(sort_kernels, {recode_i32, sort_columns_i32}, {recode_i64, sort_columns_i64},
               sort_leaf, differences, MIN(64 * KEY_LANES, LONGEST_LEAF / 4))
#endif
