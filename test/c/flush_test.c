/* Audio threads, and programs linked with -ffast-math, have the CPU flush subnormals to zero. */
#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/subject.h"
#include "support/verify.h"
#include "support/view.h"

#include <float.h>
#include <math.h>
#include <string.h>

#ifdef __aarch64__
static const uint64_t FLUSH = 1 << 24;
static const uint64_t MODES[] = {1 << 24};

static uint64_t control(void) {
  uint64_t bits;
  __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}

static void set_control(uint64_t bits) { __asm__ volatile("msr fpcr, %0" ::"r"(bits) : "memory"); }
#else
#include <xmmintrin.h>

/* x86 has one switch for results and another for operands. */
static const uint64_t FLUSH = 0x8040;
static const uint64_t MODES[] = {0x8040, 0x8000, 0x0040};

static uint64_t control(void) { return _mm_getcsr(); }
static void set_control(uint64_t bits) { _mm_setcsr((unsigned)bits); }
#endif

/* Performs the call or else the job, and checks that the library has left the mode alone. */
static lw_status perform_flushing(const api_call *call, const job_case *job, uint64_t mode) {
  const uint64_t usual = control();
  set_control(usual | mode);
  const lw_status status = call ? perform(call) : job->subject->perform(job);
  const uint64_t after = control();
  set_control(usual);
  CHECK((after & FLUSH) == mode);
  return status;
}

static uint64_t random_mode(void) { return MODES[random_below(COUNT_OF(MODES))]; }

TEST(the_library_follows_the_callers_mode) {
  float x = FLT_MIN;
  api_call call = new_call(operation_of(LW_MUL), LW_F32, SHAPE(1));
  call.inputs[0].data = call.outputs[0].data = &x;
  call.inputs[1].data = &(float){0.5F};
  CHECK_OK(perform_flushing(&call, NULL, FLUSH));
  CHECK(x == 0);
}

/* A subnormal on the way is too small to change the last bit of a result that is this large. */
static bool is_tiny(lw_dtype dtype, uint64_t bits) {
  const double size = fabs(real_of(dtype, bits));
  return dtype == LW_F32 ? size < 1e-30 : dtype == LW_F64 && size < 1e-290;
}

static bool is_subnormal(lw_dtype dtype, uint64_t bits) {
  const double size = fabs(real_of(dtype, bits));
  return size > 0 && (dtype == LW_F32 ? size < FLT_MIN : size < DBL_MIN);
}

/* Float16's subnormals stay, since they are computed as normal float32 values. */
static void remove_subnormals(const lw_tensor *tensor) {
  uint64_t *elements = gather(tensor);
  for (size_t at = 0, count = count_of(tensor); at < count; at++) {
    elements[at] = is_subnormal(tensor->dtype, elements[at]) ? 0 : elements[at];
  }
  scatter(tensor, elements);
}

static void check_unchanged(const operation *op, lw_dtype dtype) {
  const int64_t rows = (int64_t)scaled_by_effort(500);
  api_call call = new_call(op, dtype, SHAPE(rows, 9));
  if (is_reduction(op)) {
    set_axes(&call, LW_AXIS(1), false);
  }
  supply_data(&call, WILD);
  for (size_t at = 0; at < call.input_count; at++) {
    remove_subnormals(&call.inputs[at]);
  }
  CHECK_OK(perform(&call));
  const lw_tensor *out = call.outputs;
  const uint64_t *usual = gather(out);
  for (size_t backend = 0; use_backend(backend); backend++) {
    CHECK_OK(perform_flushing(&call, NULL, FLUSH));
    const uint64_t *flushed = gather(out);
    for (size_t at = 0, count = count_of(out); at < count; at++) {
      if (canonical(out->dtype, flushed[at]) != canonical(out->dtype, usual[at]) &&
          !(is_tiny(out->dtype, usual[at]) && is_tiny(out->dtype, flushed[at]))) {
        print_call(&call);
        fail("index %zu is %s, not %s", at, show(out->dtype, flushed[at]).text,
             show(out->dtype, usual[at]).text);
      }
    }
  }
  release_memory();
}

TEST(without_subnormal_operands_only_tiny_results_change) {
  for_each_typed(is_any, check_unchanged);
}

/* Every fourth element is subnormal, and better than the rest, but not as good as a zero. */
static void check_subnormal_winners(lw_dtype dtype, int64_t length, bool smallest) {
  enum { K = 3 };
  api_call call = new_call(operation_in_form(FORM_TOPK), dtype, SHAPE(length));
  set_axis(&call, 0, K);
  call.options.smallest = smallest;
  supply_data(&call, WILD);
  const uint64_t sign = (uint64_t)!smallest << (width_of(dtype) - 1);
  const uint64_t two = UINT64_C(1) << (width_of(dtype) - 2);
  uint64_t *elements = gather(call.inputs);
  for (size_t at = 0; at < (size_t)length; at++) {
    elements[at] = sign | (at % 4 == 3 ? 1000 : two);
  }
  scatter(call.inputs, elements);
  for (size_t backend = 0; use_backend(backend); backend++) {
    CHECK_OK(perform_flushing(&call, NULL, FLUSH));
    const uint64_t *indices = gather(&call.outputs[1]);
    for (size_t place = 0; place < K; place++) {
      CHECK(indices[place] == 4 * place + 3);
    }
  }
  release_memory();
}

TEST(topk_finds_subnormals_whose_extremes_are_flushed) {
  for (int64_t length = 200; length <= 5000; length *= 5) {
    for (int smallest = 0; smallest < 2; smallest++) {
      check_subnormal_winners(LW_F32, length, smallest);
      check_subnormal_winners(LW_F64, length, smallest);
    }
  }
}

static void check_indices(const api_call *call) {
  const lw_tensor *out = &call->outputs[call->output_count - 1];
  const whole length = slice_length(call->inputs, call_axes(call));
  const uint64_t *indices = gather(out);
  for (size_t at = 0, count = count_of(out); at < count; at++) {
    const whole index = whole_of(out->dtype, indices[at]);
    CHECK(index < length && index >= (call->options.skip_nan ? -1 : 0));
  }
}

static void fill_with_tiny_values(const lw_tensor *tensor) {
  const int digits = tensor->dtype == LW_F32 ? FLT_MANT_DIG : DBL_MANT_DIG;
  uint64_t *elements = gather(tensor);
  for (size_t at = 0, count = count_of(tensor); at < count; at++) {
    elements[at] = random_bits() >> (64 - digits);
    elements[at] |= random_below(2) << (width_of(tensor->dtype) - 1);
  }
  scatter(tensor, elements);
}

/* A subnormal scale would count as 0, which is none. */
static void raise_scales(lw_tensor *tensors, size_t count) {
  for (lw_tensor *at = tensors; at < tensors + count; at++) {
    at->scale = at->scale > 0 ? fmaxf(at->scale, FLT_MIN) : 0;
  }
}

static void perhaps_make_tiny(const lw_tensor *tensor) {
  if ((tensor->dtype == LW_F32 || tensor->dtype == LW_F64) && one_in(2)) {
    fill_with_tiny_values(tensor);
  }
}

TEST(any_call_ends_and_stays_within_its_operands) {
  FOR_EACH_OPERATION(op) {
    for (size_t left = scaled_by_effort(is_elementwise(op) ? 10 : 100); left; left--) {
      place_operands(one_in(2) ? BEFORE_GUARD : AFTER_GUARD);
      api_call call = one_in(10) ? random_program() : random_call(op);
      raise_scales(call.inputs, call.input_count);
      raise_scales(call.outputs, call.output_count);
      supply_data(&call, random_flavour());
      perhaps_make_tiny(call.inputs);
      for (size_t backend = 0; use_backend(backend); backend++) {
        CHECK_OK(perform_flushing(&call, NULL, random_mode()));
        if (gives_index(call.op) || call.op->form == FORM_TOPK) {
          check_indices(&call);
        }
      }
      release_memory();
    }
  }
}

TEST(any_job_ends_and_stays_within_its_operands) {
  FOR_EACH_SUBJECT(function) {
    if (strcmp(function->name, "nonzero") == 0) {
      continue; /* Its subject checks the count, and a subnormal may or may not be a mark. */
    }
    for (size_t left = scaled_by_effort(50); left; left--) {
      place_operands(one_in(2) ? BEFORE_GUARD : AFTER_GUARD);
      job_case job = random_job(function);
      raise_scales(job.inputs, job.input_count);
      raise_scales(job.outputs, job.output_count);
      perhaps_make_tiny(job.inputs);
      for (size_t backend = 0; use_backend(backend); backend++) {
        const lw_status status = perform_flushing(NULL, &job, random_mode());
        /* The edges of subnormal bins no longer increase. */
        const bool may_refuse = strcmp(function->name, "histogram") == 0;
        if (status != LW_OK && !(may_refuse && status == LW_ERROR_OPTION)) {
          fail("%s on %s: %s", function->name, lw_backend(), lw_status_message(status));
        }
      }
      release_memory();
    }
  }
}
