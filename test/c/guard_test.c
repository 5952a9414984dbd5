/* Operands lie against unreadable pages, so any access outside them faults. */
#include "support/channels.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/sweep.h"
#include "support/verify.h"

static placement side;
static bool strided;

static void arrange(api_call *call) {
  place_operands(side);
  if (strided) {
    give_short_strides(call);
  }
}

static void sweep_both_sides(const operation *op, lw_dtype dtype) {
  for (side = AFTER_GUARD; side <= BEFORE_GUARD; side++) {
    sweep_lengths(op, dtype, 1, arrange);
  }
}

TEST(no_tail_reaches_past_its_operand) {
  strided = false;
  for_each_typed(is_any, sweep_both_sides);
}

TEST(no_strided_access_reaches_past_its_operand) {
  strided = true;
  for_each_typed(is_any, sweep_both_sides);
}

TEST(no_random_layout_or_program_reaches_past_its_operands) {
  for (size_t left = scaled_by_effort(2000); left; left--) {
    place_operands(one_in(3) ? AFTER_GUARD : BEFORE_GUARD);
    api_call call = one_in(6) ? random_program()
                              : random_call(random_operation(one_in(3) ? is_reduction : is_any));
    verify(&call, random_flavour());
  }
}

TEST(no_program_on_channels_reaches_past_its_operands) {
  for (size_t left = scaled_by_effort(800); left; left--) {
    const placement where = one_in(3) ? AFTER_GUARD : BEFORE_GUARD;
    api_call call =
        one_in(3) ? random_program_across_channels(where) : random_program_on_channels(where);
    verify(&call, MODERATE);
  }
}
