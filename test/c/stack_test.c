/* Measures a call's stack by painting the memory below the caller, and seeing how much is changed.
 */
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/subject.h"
#include "support/verify.h"

#include <stdio.h>

/* The bound leaves a quarter of Emscripten's 64 KiB to the caller. */
enum { BOUND_BYTES = 48 << 10, PAINTED_WORDS = 2 * BOUND_BYTES / sizeof(uint64_t) };

static const uint64_t PAINT = 0x5ca1ab1e0ddba115;
static volatile uintptr_t painted_address;

__attribute__((noinline)) static void paint_stack(void) {
  volatile uint64_t words[PAINTED_WORDS];
  for (size_t at = 0; at < PAINTED_WORDS; at++) {
    words[at] = PAINT;
  }
  painted_address = (uintptr_t)words; // NOLINT(clang-analyzer-core.StackAddressEscape)
}

__attribute__((noinline)) static size_t stack_used_by(const api_call *call, job_case *job) {
  paint_stack();
  const lw_status status = call ? perform(call) : job->subject->perform(job);
  const volatile uint64_t *words = (const volatile uint64_t *)painted_address;
  size_t untouched = 0;
  while (untouched < PAINTED_WORDS && words[untouched] == PAINT) {
    untouched++;
  }
  CHECK_OK(status);
  return (PAINTED_WORDS - untouched) * sizeof(uint64_t);
}

TEST(a_call_uses_at_most_48_kib_of_stack) {
  size_t deepest = 0;
  FOR_EACH_OPERATION(op) {
    for (size_t left = scaled_by_effort(is_elementwise(op) ? 20 : 100); left; left--) {
      api_call call = one_in(10) ? random_program() : random_call(op);
      supply_data(&call, WILD);
      for (size_t backend = 0; use_backend(backend); backend++) {
        const size_t used = stack_used_by(&call, NULL);
        if (used > BOUND_BYTES) {
          print_call(&call);
          fail("the call used %zu bytes of stack", used);
        }
        deepest = used > deepest ? used : deepest;
      }
      release_memory();
    }
  }
  CHECK(deepest > 1024); /* Or the paint was not where the calls ran. */
  fprintf(stderr, "deepest stack: %zu bytes\n", deepest);
}

TEST(a_job_uses_at_most_48_kib_of_stack) {
  size_t deepest = 0;
  FOR_EACH_SUBJECT(function) {
    for (size_t left = scaled_by_effort(100); left; left--) {
      job_case job = random_job(function);
      for (size_t backend = 0; use_backend(backend); backend++) {
        const size_t used = stack_used_by(NULL, &job);
        if (used > BOUND_BYTES) {
          fail("%s used %zu bytes of stack on %s", function->name, used, lw_backend());
        }
        deepest = used > deepest ? used : deepest;
      }
      release_memory();
    }
  }
  fprintf(stderr, "deepest stack of a job: %zu bytes\n", deepest);
}
