/* Programs on interleaved data, which the engine splits and joins a record at a time. */
#include "support/channels.h"
#include "support/generate.h"
#include "support/runner.h"
#include "support/verify.h"

TEST(any_channels_of_a_record_may_be_inputs_and_any_may_be_outputs) {
  for (size_t left = scaled_by_effort(1000); left; left--) {
    api_call call = random_program_on_channels(ON_HEAP);
    verify(&call, MODERATE);
  }
}

TEST(a_short_axis_of_channels_may_be_reduced_and_broadcast) {
  for (size_t left = scaled_by_effort(600); left; left--) {
    api_call call = random_program_across_channels(ON_HEAP);
    verify(&call, random_flavour());
  }
}
