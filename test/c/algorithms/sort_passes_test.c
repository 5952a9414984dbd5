/* How often the drivers go over their data, and what happens if it changes between two passes. */
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/verify.h"

#include "algorithms/job/passage.h"
#include "algorithms/sort/radix.h"
#include "algorithms/sort/sort.h"

enum { LENGTH = 1 << 17, PATTERN_COUNT = 8 };

/* In the last three, each digit parts only a few keys from the rest. */
static uint64_t bits_at(int pattern, uint64_t at, unsigned width) {
  const uint64_t one_bit = UINT64_C(1) << at % width;
  switch (pattern) {
  case 0:
    return at;
  case 1:
    return ~at;
  case 2:
    return 7;
  case 3:
    return random_below(3) << (width - 2);
  case 4:
    return one_in(10) ? random_bits() : ~random_below(1000); /* As floats, mostly NaN. */
  case 5:
    return one_bit + random_below(2);
  case 6:
    return at < width ? one_bit : random_below(2);
  default:
    return random_bits() >> random_below(64);
  }
}

static char *patterned(int pattern, size_t size) {
  char *elements = scratch(LENGTH * size);
  for (size_t at = 0; at < LENGTH; at++) {
    store_unsigned(elements + at * size, bits_at(pattern, at, 8 * (unsigned)size), size);
  }
  return elements;
}

static const sort_kernels *real_kernels;
static uint64_t visited_bytes;

/* Each radix pass and each leaf of wide keys starts with this. */
static uint64_t count_differences(const char *keys, size_t bytes, uint64_t model) {
  visited_bytes += bytes;
  return real_kernels->differences(keys, bytes, model);
}

static job job_with_room(const view operands[]) {
  enum { ROOM = 24 * LENGTH };
  const uintptr_t memory = round_up((uintptr_t)scratch(ROOM + MAX_VECTOR_BYTES), MAX_VECTOR_BYTES);
  return (job){lw__current_backend(), operands, pointer_to(memory), ROOM};
}

TEST(a_sort_takes_a_pass_for_every_five_bits_at_most) {
  for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
    for (size_t size = 4; size <= 8; size *= 2) {
      for (size_t backend = 0; use_backend(backend); backend++) {
        char *keys = patterned(pattern, size);
        job j = job_with_room(NULL);
        sorter s;
        lw__claim_sorter(&s, &j, size, LENGTH);
        CHECK_OK(start_job(&j));
        real_kernels = s.kernels;
        sort_kernels counting = *s.kernels;
        counting.differences = count_differences;
        s.kernels = &counting;
        visited_bytes = 0;
        lw__sort_keys(&s, keys, LENGTH);
        CHECK(visited_bytes <= (pattern < 3 ? 0 : 8 * size / 5) * LENGTH * size);
        for (size_t at = 1; at < LENGTH; at++) {
          CHECK(key_at(keys, at - 1, size) <= key_at(keys, at, size));
        }
        release_memory();
      }
    }
  }
}

static bool changes_data;

/* Stands for a host, and for another thread that fills the piece with one value before each read.
 */
static void move_watched(passage *p) {
  const size_t bytes = (p->rank ? p->axes[0].length : 1) * size_of(p->grid->operand->dtype);
  if (changes_data) {
    memset(pointer_to(p->address[OPERAND]), choose(3) * 0x7f, bytes);
  }
  visited_bytes += bytes;
  lw__move_resident(p);
}

static view view_of(lw_tensor tensor, uint16_t host) {
  view operand;
  CHECK_OK(lw__view_of(&tensor, &operand));
  operand.host = host;
  return operand;
}

/* Returns the number of passes. */
static uint64_t find_median(lw_dtype dtype, void *elements) {
  const double half = 0.5;
  double result;
  const view operands[] = {view_of(lw_vector(dtype, elements, LENGTH), 1),
                           view_of(lw_scalar(LW_F64, &half), 0),
                           view_of(lw_scalar(LW_F64, &result), 0)};
  job j = job_with_room(operands);
  j.move_host = move_watched;
  visited_bytes = 0;
  CHECK_OK(lw__quantile(&j, LW_AXIS(0), true));
  return visited_bytes / (LENGTH * size_of(dtype));
}

/* A digit has 13 bits. The first pass serves both middle ranks, and one more may count NaNs. */
TEST(a_quantile_takes_a_pass_for_each_digit_at_most) {
  changes_data = false;
  for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
    CHECK(find_median(LW_U8, patterned(pattern, 4)) == 1);
    CHECK(find_median(LW_I16, patterned(pattern, 4)) == 1);
    CHECK(find_median(LW_F32, patterned(pattern, 4)) <= 2 + 2 * 2);
    CHECK(find_median(LW_F64, patterned(pattern, 8)) <= 2 + 2 * 4);
    release_memory();
  }
}

/* The job has just the memory that it claims, and a guard page after that. */
static void run_in_claimed_memory(const view operands[], bool is_quantile, bool gives_indices) {
  job j = {lw__current_backend(), operands, (char *)&j, .move_host = move_watched};
  for (int attempt = 0; attempt < 2; attempt++) {
    const lw_status outcome =
        is_quantile ? lw__quantile(&j, LW_AXIS(0), true) : lw__sort(&j, 0, false, gives_indices);
    CHECK_STATUS(outcome, attempt ? LW_OK : LW_ERROR_WORKSPACE);
    j.room = (size_t)j.claimed;
    j.claimed = 0;
    lw_tensor memory = lw_vector(LW_U8, NULL, j.room);
    place_operands(BEFORE_GUARD);
    allocate_operand(&memory);
    j.memory = memory.data;
  }
}

TEST(data_that_changes_between_passes_keeps_a_job_in_bounds) {
  static const lw_dtype dtypes[] = {LW_U8, LW_I16, LW_F32, LW_F64};
  const double q[] = {0, 0.3, 0.5, 0.7, 1};
  changes_data = true;
  for (size_t left = scaled_by_effort(24); left; left--) {
    const lw_dtype dtype = dtypes[left % COUNT_OF(dtypes)];
    const view x = view_of(lw_vector(dtype, scratch(8 * LENGTH), LENGTH), 1);
    void *out = scratch(8 * LENGTH);
    run_in_claimed_memory((view[]){x, view_of(lw_vector(dtype, out, LENGTH), 0)}, false, false);
    run_in_claimed_memory((view[]){x, view_of(lw_vector(LW_I32, out, LENGTH), 0)}, false, true);
    run_in_claimed_memory((view[]){x, view_of(lw_vector(LW_F64, q, COUNT_OF(q)), 0),
                                   view_of(lw_vector(LW_F64, out, COUNT_OF(q)), 0)},
                          true, false);
    release_memory();
  }
}
