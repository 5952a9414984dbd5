/* Every element-wise op, in every dtype, on every back end. Operands start at random alignments. */
#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/sweep.h"
#include "support/verify.h"
#include "support/view.h"

#include <math.h>
#include <string.h>

static void sweep_plain(const operation *op, lw_dtype dtype) { sweep_lengths(op, dtype, 3, NULL); }

TEST(ops_match_the_reference_at_every_length) { for_each_typed(is_elementwise, sweep_plain); }

static void share_output(api_call *call) {
  lw_tensor *out = &call->outputs[0];
  allocate_operand(out);
  for (lw_tensor *in = call->inputs; in < call->inputs + call->input_count; in++) {
    if (size_of(in->dtype) == size_of(out->dtype) && (call->input_count == 1 || one_in(2))) {
      in->data = out->data;
      fill(in, WILD);
    }
  }
}

static void sweep_in_place(const operation *op, lw_dtype dtype) {
  sweep_lengths(op, dtype, 2, share_output);
}

TEST(ops_work_in_place) { for_each_typed(is_elementwise, sweep_in_place); }

static void make_some_scalar(api_call *call) {
  const int scalars = 1 + choose((1 << call->input_count) - 1);
  for (size_t at = 0; at < call->input_count; at++) {
    if (scalars >> at & 1) {
      call->inputs[at].stride[0] = 0;
      call->inputs[at].rank = scalars >> at == 1 && scalars + 1 == 1 << call->input_count;
    }
  }
}

static void sweep_scalars(const operation *op, lw_dtype dtype) {
  sweep_lengths(op, dtype, 1, make_some_scalar);
}

TEST(any_operand_may_be_a_scalar) { for_each_typed(is_elementwise, sweep_scalars); }

/* Each input runs along its own axis, so broadcasting makes every combination. */
static void cross_special_values(const operation *op, lw_dtype dtype) {
  if (op->input_count == 3 && !within_effort()) {
    return;
  }
  api_call call = new_call(op, dtype, SHAPE(1, 1, 1));
  for (size_t at = 0; at < call.input_count; at++) {
    lw_tensor *in = &call.inputs[at];
    const special_values *specials = specials_of(in->dtype);
    in->shape[at] = (int64_t)specials->count;
    allocate_operand(in);
    scatter(in, specials->bits);
  }
  call.outputs[0] = dense(call.outputs[0].dtype, common_shape(call.inputs, call.input_count));
  verify(&call, WILD);
}

TEST(ops_handle_every_combination_of_special_values) {
  for_each_typed(is_elementwise, cross_special_values);
}

static void sample_domain(const operation *op, lw_dtype dtype) {
  api_call call =
      new_call(op, dtype, SHAPE((int64_t)scaled_by_effort(is_float(dtype) ? 10000 : 2000)));
  verify(&call, WILD);
}

TEST(ops_keep_their_error_bounds_on_a_large_sample) {
  for_each_typed(is_elementwise, sample_domain);
}

static void activate(const operation *op, lw_dtype dtype) {
  const lw_options choices[] = {
      {.activation = LW_ACTIVATION_RELU},
      {.activation = LW_ACTIVATION_RELU6},
      {LW_ACTIVATION_CLAMP, .low = 2, .high = 100},
      {LW_ACTIVATION_CLAMP, .low = -INFINITY, .high = 3},
      {LW_ACTIVATION_CLAMP, .low = 1, .high = INFINITY},
      {LW_ACTIVATION_CLAMP, .low = -1000, .high = 1e30},
      {LW_ACTIVATION_CLAMP, .low = is_float(dtype) ? -0.1 : 0, .high = -0.0},
  };
  for (size_t at = 0; at < COUNT_OF(choices); at++) {
    api_call call = new_call(op, dtype, SHAPE(1 + choose(600)));
    call.options = choices[at];
    verify(&call, WILD);
  }
}

TEST(activations_clamp_the_result) { for_each_typed(takes_activation, activate); }

static void quantise_all(api_call *call) {
  for (size_t at = 0; at <= call->input_count; at++) {
    lw_tensor *tensor = at < call->input_count ? &call->inputs[at] : &call->outputs[0];
    if (tensor->dtype == LW_F32 && !one_in(4)) {
      quantise(tensor);
    }
  }
}

TEST(quantised_operands_count_as_float32) {
  FOR_EACH_OPERATION(op) {
    if (accepts(op, LW_F32)) {
      sweep_lengths(op, LW_F32, 3, quantise_all);
    }
  }
}

/* A product of two half-length numbers plus a tiny addend lands beside a tie of the result. */
TEST(fma_rounds_once_beside_a_tie) {
  enum { COUNT = 4096 };
  for (lw_dtype dtype = LW_F32; dtype <= LW_F64; dtype++) {
    const int half = dtype == LW_F32 ? 12 : 27;
    const int least_exponent = dtype == LW_F32 ? -149 : -1074;
    api_call call = new_call(operation_of(LW_FMA), dtype, SHAPE(COUNT));
    supply_data(&call, MODERATE);
    uint64_t(*operands)[COUNT] = scratch(3 * sizeof *operands);
    for (size_t at = 0; at < COUNT; at++) {
      const int scale = at / 64 % 2 ? 0 : least_exponent - choose(half);
      operands[0][at] = nearest(dtype, ldexp((1 << half) + choose(1 << half), scale / 2));
      operands[1][at] = nearest(dtype, ldexp((1 << half) + choose(64), scale / 2));
      operands[2][at] = nearest(dtype, ldexp(at & 2 ? 1 : -1, scale + 2 * half - choose(150)));
    }
    for (size_t at = 0; at < 3; at++) {
      scatter(&call.inputs[at], operands[at]);
    }
    verify(&call, MODERATE);
  }
}

/* They divide as float64 while a whole vector of them fits in its fraction. */
TEST(wide_integers_divide_exactly_at_every_size) {
  enum { RUN = 16, COUNT = 64 * 4 * RUN };
  static const lw_op ops[] = {LW_DIV, LW_FLOOR_DIV, LW_FLOOR_MOD};
  for (size_t turn = 0; turn < 6; turn++) {
    const lw_dtype dtype = turn % 2 ? LW_I64 : LW_U64;
    api_call call = new_call(operation_of(ops[turn / 2]), dtype, SHAPE(COUNT));
    supply_data(&call, MODERATE);
    uint64_t(*operands)[COUNT] = scratch(2 * sizeof *operands);
    for (size_t at = 0; at < COUNT; at++) {
      const int bits = (int)(at / RUN % 64);
      const uint64_t dividend = (UINT64_C(1) << bits) - (uint64_t)choose(3);
      const uint64_t divisor =
          one_in(2) ? (uint64_t)choose(4) : random_bits() >> (63 - choose(bits + 1));
      operands[0][at] = dtype == LW_I64 && one_in(2) ? -dividend : dividend;
      operands[1][at] = dtype == LW_I64 && one_in(2) ? -divisor : divisor;
    }
    scatter(&call.inputs[0], operands[0]);
    scatter(&call.inputs[1], operands[1]);
    verify(&call, MODERATE);
  }
}

/* Some back ends find every third vector's roots by multiplying, so each operand takes a turn in
 * three vectors of either width. Every significand has an odd and an even exponent. */
TEST(every_float32_significand_has_a_correctly_rounded_root) {
  enum { CHUNK = 4096, MARGIN = 96, SIGNIFICANDS = 1 << 23 };
  static _Alignas(64) float x[CHUNK + MARGIN], roots[CHUNK + MARGIN], expected[CHUNK];
  for (int first = 0; first < 2 * SIGNIFICANDS; first += CHUNK) {
    if (!within_effort()) {
      continue;
    }
    const float scale = ldexpf(1, 2 * (choose(100) - 60) + first / SIGNIFICANDS);
    for (int at = 0; at < CHUNK; at++) {
      x[32 + at] = (float)(SIGNIFICANDS + first % SIGNIFICANDS + at) * scale;
      expected[at] = sqrtf(x[32 + at]);
    }
    for (size_t backend = 0; use_backend(backend); backend++) {
      for (int shift = 0; shift <= 32; shift += shift < 16 ? 8 : 16) {
        const lw_tensor in = lw_vector(LW_F32, x + 32 - shift, CHUNK + MARGIN - 32);
        const lw_tensor out = lw_vector(LW_F32, roots, CHUNK + MARGIN - 32);
        CHECK_OK(lw_unary(LW_SQRT, &in, &out, NULL));
        CHECK(memcmp((const char *)(roots + shift), (const char *)expected, sizeof expected) == 0);
      }
    }
  }
}
