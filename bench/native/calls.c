/* Makes one small call many times, for calls.js to count its instructions.
 *
 * Usage: lanewise_calls [INDEX REPEATS]. With no arguments it lists the back end and the calls. */
#include <lanewise.h>
#include <stdio.h>
#include <stdlib.h>

/* Each call has its arguments as constants, as in a user's program. */
#define INLINE static inline __attribute__((always_inline))

enum { MOST_BYTES = 4096 };
static _Alignas(64) char first[MOST_BYTES], second[MOST_BYTES], third[MOST_BYTES],
    result[MOST_BYTES];

INLINE lw_status add(lw_dtype dtype, size_t length) {
  const lw_tensor a = lw_vector(dtype, first, length);
  const lw_tensor b = lw_vector(dtype, second, length);
  const lw_tensor out = lw_vector(dtype, result, length);
  return lw_binary(LW_ADD, &a, &b, &out, NULL);
}

INLINE lw_status cast(lw_dtype from, lw_dtype to) {
  const lw_tensor x = lw_vector(from, first, 16);
  const lw_tensor out = lw_vector(to, result, 16);
  return lw_cast(&x, &out, NULL);
}

static lw_status add_to_rows(const lw_tensor *b) {
  const lw_tensor a = lw_matrix(LW_F32, first, 3, 16);
  const lw_tensor out = lw_matrix(LW_F32, result, 3, 16);
  return lw_binary(LW_ADD, &a, b, &out, NULL);
}

static lw_status add_3(void) { return add(LW_F32, 3); }
static lw_status add_16(void) { return add(LW_F32, 16); }
static lw_status add_100(void) { return add(LW_F32, 100); }
static lw_status add_256(void) { return add(LW_F32, 256); }
static lw_status add_halves(void) { return add(LW_F16, 16); }
static lw_status cast_to_float(void) { return cast(LW_I16, LW_F32); }
static lw_status cast_to_double(void) { return cast(LW_I16, LW_F64); }
static lw_status cast_saturating(void) { return cast(LW_I32, LW_I16); }

static lw_status add_row(void) {
  const lw_tensor row = lw_vector(LW_F32, second, 16);
  return add_to_rows(&row);
}

static lw_status add_column(void) {
  const lw_tensor column = lw_matrix(LW_F32, second, 3, 1);
  return add_to_rows(&column);
}

static lw_status add_scalar(void) {
  const lw_tensor scalar = lw_scalar(LW_F32, second);
  return add_to_rows(&scalar);
}

static lw_status add_transposed(void) {
  const lw_tensor transposed =
      lw_strided(LW_F32, second, 2, (const int64_t[]){3, 16}, (const int64_t[]){1, 3});
  return add_to_rows(&transposed);
}

static lw_status exponential(void) {
  const lw_tensor x = lw_vector(LW_F32, first, 16);
  const lw_tensor out = lw_vector(LW_F32, result, 16);
  return lw_unary(LW_EXP, &x, &out, NULL);
}

static lw_status clamp(void) {
  const lw_tensor x = lw_vector(LW_F32, first, 16);
  const lw_tensor low = lw_scalar(LW_F32, second);
  const lw_tensor high = lw_scalar(LW_F32, third);
  const lw_tensor out = lw_vector(LW_F32, result, 16);
  return lw_ternary(LW_CLAMP, &x, &low, &high, &out, NULL);
}

static lw_status sum(void) {
  const lw_tensor x = lw_vector(LW_F32, first, 16);
  const lw_tensor out = lw_scalar(LW_F32, result);
  return lw_reduce(LW_SUM, &x, LW_ALL_AXES, &out, NULL);
}

/* Two tracks of 128 frames, a gain, and their mix and its peak. */
static const lw_step MIX_STEPS[] = {{.op = LW_MUL_ADD, .operands = {0, 2, 1}},
                                    {.op = LW_ABS, .operands = {LW_STEP(0)}},
                                    {.op = LW_MAX, .operands = {LW_STEP(1)}, .axes = LW_ALL_AXES}};
static const int32_t MIX_RESULTS[] = {LW_STEP(0), LW_STEP(2)};
static const lw_program MIX = {3, MIX_STEPS, 3, MIX_RESULTS, 2};

INLINE lw_status mix(bool keeps_plan) {
  static char workspace[1 << 16];
  static float peak;
  static lw_plan *plan;
  const lw_tensor inputs[] = {lw_vector(LW_F32, first, 128), lw_vector(LW_F32, second, 128),
                              lw_scalar(LW_F32, third)};
  const lw_tensor outputs[] = {lw_vector(LW_F32, result, 128), lw_scalar(LW_F32, &peak)};
  if (!keeps_plan) {
    return lw_run(&MIX, inputs, outputs, workspace, sizeof workspace);
  }
  const lw_status status =
      plan ? lw_bind(plan, inputs, outputs, NULL)
           : lw_prepare(&MIX, inputs, outputs, workspace, sizeof workspace, &plan);
  return status == LW_OK ? lw_execute(plan) : status;
}

static lw_status run_mix(void) { return mix(false); }
static lw_status bind_mix(void) { return mix(true); }

static const struct {
  const char *name;
  lw_status (*make)(void);
} CALLS[] = {
    {"add, 3 float32", add_3},
    {"add, 16 float32", add_16},
    {"add, 100 float32", add_100},
    {"add, 256 float32", add_256},
    {"add, 16 float16", add_halves},
    {"exp, 16 float32", exponential},
    {"clamp to scalars, 16 float32", clamp},
    {"sum, 16 float32", sum},
    {"cast, 16 int16 to float32", cast_to_float},
    {"cast, 16 int16 to float64", cast_to_double},
    {"cast, 16 int32 to int16", cast_saturating},
    {"[3,16] + scalar", add_scalar},
    {"[3,16] + [16]", add_row},
    {"[3,16] + [3,1]", add_column},
    {"[3,16] + transposed [16,3]", add_transposed},
    {"mix and meter 128 frames, by lw_run", run_mix},
    {"the same, by lw_bind and lw_execute", bind_mix},
};
enum { CALL_COUNT = sizeof CALLS / sizeof *CALLS };

int main(int argc, char **argv) {
  if (argc != 3) {
    puts(lw_backend());
    for (size_t index = 0; index < CALL_COUNT; index++) {
      puts(CALLS[index].name);
    }
    return EXIT_SUCCESS;
  }
  const unsigned long index = strtoul(argv[1], NULL, 10);
  if (index >= CALL_COUNT) {
    fprintf(stderr, "There is no call %s\n", argv[1]);
    return EXIT_FAILURE;
  }
  for (unsigned long left = strtoul(argv[2], NULL, 10); left; left--) {
    const lw_status status = CALLS[index].make();
    if (status != LW_OK) {
      fprintf(stderr, "%s: %s\n", CALLS[index].name, lw_status_message(status));
      return EXIT_FAILURE;
    }
  }
  return EXIT_SUCCESS;
}
