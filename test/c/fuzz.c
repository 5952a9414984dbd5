/* A libFuzzer target. Its bytes steer the generators that the property tests use: the first two
 * seed the values, and the rest choose ops, dtypes, shapes, strides, axes, aliasing, programs,
 * rebindings, parts and faults. */
#include "support/channels.h"
#include "support/check.h"
#include "support/distort.h"
#include "support/formula_cases.h"
#include "support/generate.h"
#include "support/random.h"
#include "support/rebind.h"
#include "support/rebuild.h"
#include "support/shared_products.h"
#include "support/spoil.h"
#include "support/subject.h"
#include "support/threads.h"
#include "support/verify.h"

static api_call any_op(void) {
  bool (*const families[])(const operation *) = {is_elementwise, is_reduction, is_along_axis};
  return random_call(random_operation(CHOOSE_FROM(families)));
}

static api_call any_call(void) { return one_in(3) ? random_program() : any_op(); }

static api_call any_program(void) {
  if (one_in(4)) {
    return (one_in(2) ? random_program_on_channels : random_program_across_channels)(ON_HEAP);
  }
  return one_in(8) ? random_program_in_batches() : random_program();
}

static void fuzz_op(void) {
  api_call call = any_op();
  verify(&call, random_flavour());
}

static void fuzz_program(void) {
  const flavour kind = random_flavour();
  const lw_threads threads = shuffled_parts(1 + (size_t)choose(8));
  api_call call = any_program();
  call = one_in(4) ? rebuilt(call, kind) : call;
  call = one_in(3) ? random_rebinding(call, kind) : call;
  call.threads = one_in(3) ? &threads : NULL;
  verify(&call, kind);
}

static void fuzz_formula(void) {
  void (*const kinds[])(void) = {verify_complex_product, verify_complex_product,
                                 verify_quantised_arithmetic, verify_float16_steps};
  CHOOSE_FROM(kinds)();
}

/* A product that is worth sharing takes as long as dozens of other cases. */
static void fuzz_job(void) {
  if (one_in(100)) {
    verify_shared_product();
  } else {
    verify_subject(random_subject());
  }
}

static void fuzz_spoiled_call(void) {
  const spoiler *fault = &spoilers[choose((int64_t)spoiler_count)];
  api_call call = any_call();
  verify_spoiled(&call, fault);
}

static void fuzz_distorted_call(void) {
  if (one_in(8)) {
    verify_distorted_build(random_program());
  } else {
    verify_distorted_call(any_call());
  }
}

static void fuzz_distorted_job(void) { verify_distorted_job(random_subject()); }

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
  /* Each is listed as often as its share of the runs. */
  static void (*const kinds[])(void) = {
      // clang-format off
      fuzz_op, fuzz_op, fuzz_op, fuzz_op,
      fuzz_program, fuzz_program, fuzz_program, fuzz_formula,
      fuzz_job, fuzz_job, fuzz_job, fuzz_job,
      fuzz_spoiled_call, fuzz_distorted_call, fuzz_distorted_call, fuzz_distorted_job,
      // clang-format on
  };
  if (count < 2) {
    return -1;
  }
  seed_random(bytes[0] | bytes[1] << 8);
  steer_choices(bytes + 2, count - 2);
  CHOOSE_FROM(kinds)();
  return 0;
}
