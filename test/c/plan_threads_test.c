/* Plans whose parts run at once. ThreadSanitizer finds any byte that two of them share. */
#include "support/channels.h"
#include "support/generate.h"
#include "support/random.h"
#include "support/real_threads.h"
#include "support/runner.h"
#include "support/verify.h"

TEST(parts_that_run_at_once_give_the_same_bits) {
  for (size_t left = scaled_by_effort(100); left; left--) {
    const lw_threads threads = real_threads(2 + (size_t)choose(4));
    api_call call = one_in(4) ? random_program_on_channels(ON_HEAP) : random_program_in_batches();
    call.threads = &threads;
    verify(&call, one_in(2) ? PATCHY : MODERATE);
  }
}
