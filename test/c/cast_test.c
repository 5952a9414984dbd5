#include "support/element.h"
#include "support/memory.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

#include <math.h>
#include <string.h>

enum { HALF_COUNT = 1 << 16, HALF_INFINITY = 0x7c00 };

static uint64_t elements[8 * HALF_INFINITY];

static void verify_cast(lw_dtype from, lw_tensor to, size_t count) {
  api_call call = new_call(operation_of(LW_CAST), from, SHAPE((int64_t)count));
  call.outputs[0].dtype = to.dtype;
  call.outputs[0].scale = to.scale;
  call.outputs[0].zero_point = to.zero_point;
  allocate_operand(&call.inputs[0]);
  scatter(&call.inputs[0], elements);
  verify(&call, WILD);
}

/* Appends an element and the one on each side of it. */
static size_t add_neighbourhood(size_t count, lw_dtype dtype, uint64_t bits) {
  for (int step = -1; step <= 1; step++) {
    elements[count++] = wrapped(dtype, (whole)bits + step);
  }
  return count;
}

static size_t add_both_signs(size_t count, lw_dtype dtype, whole value) {
  for (int sign = -1; sign <= 1; sign += 2) {
    const uint64_t bits = is_float(dtype) ? nearest(dtype, sign * (double)as_real(value))
                                          : wrapped(dtype, sign * value);
    count = add_neighbourhood(count, dtype, bits);
  }
  return count;
}

/* Powers of two are the integers' limits. A float with p bits has ties at 2^n + 2^(n-p) * odd, and
 * rounding twice goes wrong just beside them. */
static size_t list_limits_and_ties(lw_dtype dtype) {
  static const int precisions[] = {11, 24, 53};
  const special_values *specials = specials_of(dtype);
  size_t count = specials->count;
  memcpy(elements, specials->bits, count * sizeof *elements);
  for (int exponent = 0; exponent <= 64; exponent++) {
    const whole power = (whole)1 << exponent;
    count = add_both_signs(count, dtype, power);
    count = add_both_signs(count, dtype, power - 1);
    for (size_t at = 0; at < COUNT_OF(precisions); at++) {
      count = add_both_signs(count, dtype, power + (power >> precisions[at]));
      count = add_both_signs(count, dtype, power + 3 * (power >> precisions[at]));
    }
  }
  for (size_t at = 0; at < 1000; at++) {
    elements[count++] = random_element(dtype, WILD);
  }
  return count;
}

TEST(every_pair_of_dtypes_rounds_once_and_saturates) {
  FOR_EACH_DTYPE(from) {
    const size_t count = list_limits_and_ties(from);
    FOR_EACH_DTYPE(to) { verify_cast(from, (lw_tensor){.dtype = to}, count); }
  }
}

TEST(every_float16_widens_exactly) {
  for (uint64_t bits = 0; bits < HALF_COUNT; bits++) {
    elements[bits] = bits;
  }
  verify_cast(LW_F16, (lw_tensor){.dtype = LW_F32}, HALF_COUNT);
  verify_cast(LW_F16, (lw_tensor){.dtype = LW_F64}, HALF_COUNT);
}

TEST(every_float16_survives_a_round_trip) {
  static uint16_t halves[HALF_COUNT];
  static double widened[HALF_COUNT];
  const lw_tensor narrow = lw_vector(LW_F16, halves, HALF_COUNT);
  for (lw_dtype dtype = LW_F32; dtype <= LW_F64; dtype++) {
    const lw_tensor wide = lw_vector(dtype, widened, HALF_COUNT);
    for (size_t backend = 0; use_backend(backend); backend++) {
      for (size_t at = 0; at < HALF_COUNT; at++) {
        halves[at] = (uint16_t)at;
      }
      CHECK_OK(lw_cast(&narrow, &wide, NULL));
      memset(halves, 0, sizeof halves);
      CHECK_OK(lw_cast(&wide, &narrow, NULL));
      for (size_t at = 0; at < HALF_COUNT; at++) {
        if (canonical(LW_F16, halves[at]) != canonical(LW_F16, at)) {
          fail("0x%zx came back from %s as 0x%x on %s", at, dtype_name(dtype), halves[at],
               lw_backend());
        }
      }
    }
  }
}

TEST(narrowing_to_float16_is_right_beside_every_tie) {
  for (lw_dtype from = LW_F32; from <= LW_F64; from++) {
    size_t count = 0;
    for (uint64_t bits = 0; bits < HALF_INFINITY; bits++) {
      const double above = fmin(real_of(LW_F16, bits + 1), 0x1p16);
      const double tie = (real_of(LW_F16, bits) + above) / 2;
      count = add_neighbourhood(count, from, nearest(from, bits % 3 ? tie : -tie));
    }
    verify_cast(from, (lw_tensor){.dtype = LW_F16}, count);
  }
}

TEST(quantising_rounds_ties_to_even_before_adding_the_zero_point) {
  static const lw_tensor targets[] = {
      {.dtype = LW_U8, .scale = 1},
      {.dtype = LW_U8, .scale = 0.1F, .zero_point = 255},
      {.dtype = LW_I8, .scale = 0.25F, .zero_point = 3},
      {.dtype = LW_I8, .scale = 1.0F / 3, .zero_point = -128},
  };
  for (size_t at = 0; at < COUNT_OF(targets); at++) {
    size_t count = list_limits_and_ties(LW_F32);
    for (int level = -300; level < 300; level++) {
      count = add_neighbourhood(count, LW_F32, nearest(LW_F32, (level + 0.5) * targets[at].scale));
    }
    verify_cast(LW_F32, targets[at], count);
  }
}
