/* A libFuzzer target. Its bytes steer the generator that the property tests use: the first two seed
 * the values, and the rest choose ops, dtypes, shapes, strides, axes, aliasing, programs,
 * rebindings, parts and faults. */
#include "support/check.h"
#include "support/distort.h"
#include "support/generate.h"
#include "support/random.h"
#include "support/rebind.h"
#include "support/spoil.h"
#include "support/subject.h"
#include "support/threads.h"
#include "support/verify.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
  if (count < 2) {
    return -1;
  }
  seed_random(bytes[0] | bytes[1] << 8);
  steer_choices(bytes + 2, count - 2);

  const bool distorts = one_in(4);
  if (one_in(3)) {
    if (distorts) {
      verify_distorted_job(random_subject());
    } else {
      verify_subject(random_subject());
    }
    return 0;
  }
  bool (*const families[])(const operation *) = {is_elementwise, is_reduction, is_along_axis, NULL};
  bool (*const family)(const operation *) = CHOOSE_FROM(families);
  const spoiler *fault = one_in(4) ? &spoilers[choose((int64_t)spoiler_count)] : NULL;
  const flavour kind = random_flavour();

  api_call call = family ? random_call(random_operation(family)) : random_program();
  if (distorts) {
    verify_distorted_call(call);
    return 0;
  }
  if (fault) {
    verify_spoiled(&call, fault);
    return 0;
  }
  const lw_threads threads = shuffled_parts(1 + (size_t)choose(8));
  if (!family) {
    call = one_in(3) ? random_rebinding(call, kind) : call;
    call.threads = one_in(3) ? &threads : NULL;
  }
  verify(&call, kind);
  return 0;
}
