/* A program that was compiled against an earlier header still runs. The structs here are copies of
 * those that were released, with a uint32_t for each enum. They never change, and the compiler lays
 * them out for whatever target it has. */
#include "support/runner.h"

typedef struct released_tensor {
  void *data;
  uint32_t dtype;
  int32_t rank;
  int64_t shape[8], stride[8];
  float scale;
  int32_t zero_point;
} released_tensor;

typedef struct released_options {
  uint32_t activation;
  bool skip_nan, smallest;
  double low, high, ddof;
  void *workspace;
  size_t workspace_size;
  uint64_t reserved[6];
} released_options;

typedef struct released_step {
  uint32_t op;
  int32_t operands[3];
  uint32_t dtype, axes;
  bool skip_nan;
  uint32_t reserved[3];
} released_step;

typedef struct released_program {
  size_t input_count;
  const released_step *steps;
  size_t step_count;
  const int32_t *results;
  size_t result_count;
} released_program;

/* These hold at compile time, so they cover the targets whose tests can't be run too. */
#define SAME_STRUCT(name)                                                                          \
  _Static_assert(sizeof(lw_##name) == sizeof(released_##name) &&                                   \
                     _Alignof(lw_##name) == _Alignof(released_##name),                             \
                 "lw_" #name " keeps its size and alignment")
#define FIELD_SIZE(type, field) sizeof(__typeof__(((type *)0)->field))
#define SAME_FIELD(name, field)                                                                    \
  _Static_assert(offsetof(lw_##name, field) == offsetof(released_##name, field) &&                 \
                     FIELD_SIZE(lw_##name, field) == FIELD_SIZE(released_##name, field),           \
                 "lw_" #name "." #field " keeps its place and size")

SAME_STRUCT(tensor);
SAME_FIELD(tensor, data);
SAME_FIELD(tensor, dtype);
SAME_FIELD(tensor, rank);
SAME_FIELD(tensor, shape);
SAME_FIELD(tensor, stride);
SAME_FIELD(tensor, scale);
SAME_FIELD(tensor, zero_point);

SAME_STRUCT(options);
SAME_FIELD(options, activation);
SAME_FIELD(options, skip_nan);
SAME_FIELD(options, smallest);
SAME_FIELD(options, low);
SAME_FIELD(options, high);
SAME_FIELD(options, ddof);
SAME_FIELD(options, workspace);
SAME_FIELD(options, workspace_size);
SAME_FIELD(options, reserved);

SAME_STRUCT(step);
SAME_FIELD(step, op);
SAME_FIELD(step, operands);
SAME_FIELD(step, dtype);
SAME_FIELD(step, axes);
SAME_FIELD(step, skip_nan);
SAME_FIELD(step, reserved);

SAME_STRUCT(program);
SAME_FIELD(program, input_count);
SAME_FIELD(program, steps);
SAME_FIELD(program, step_count);
SAME_FIELD(program, results);
SAME_FIELD(program, result_count);

TEST(the_released_structs_keep_their_sizes) {
  const size_t pointer = sizeof(void *);
  /* 32-bit x86 aligns an int64_t to 4 bytes, so it has no padding before a tensor's shape. */
  const size_t padding = pointer == 4 && _Alignof(lw_tensor) == 8 ? 4 : 0;
  CHECK(sizeof(lw_tensor) == 144 + pointer + padding && sizeof(lw_options) == 80 + 2 * pointer);
  CHECK(sizeof(lw_step) == 40 && sizeof(lw_program) == 5 * pointer);
}

TEST(later_options_keep_their_places_in_the_reserved_bytes) {
  const size_t pointer = sizeof(void *);
  const size_t reserved = offsetof(lw_options, reserved);
  CHECK(offsetof(lw_options, descending) == reserved);
  CHECK(offsetof(lw_options, clamp) == reserved + 1);
  CHECK(offsetof(lw_options, antialias) == reserved + 2);
  CHECK(offsetof(lw_options, fma) == reserved + 3);
  CHECK(offsetof(lw_options, threads) == reserved + 48 - 2 * pointer);
  CHECK(offsetof(lw_options, error) == reserved + 48 - pointer);

  CHECK(offsetof(lw_step, options.dtype) == 28 && offsetof(lw_step, options.ddof) == 32);
  CHECK(offsetof(lw_step, options.reserved) == 36);
}

TEST(later_structs_keep_their_layouts) {
  const size_t pointer = sizeof(void *);
  CHECK(offsetof(lw_error, step) == 4 && offsetof(lw_error, input) == 8);
  CHECK(offsetof(lw_error, output) == 12 && offsetof(lw_error, message) == 16);
  CHECK(sizeof(lw_error) == 256);
  CHECK(offsetof(lw_threads, pool) == pointer && offsetof(lw_threads, parts) == 2 * pointer);
  CHECK(sizeof(lw_threads) == 3 * pointer);
  CHECK(offsetof(lw_builder, inputs) == 5 * pointer &&
        offsetof(lw_builder, outputs) == 6 * pointer);
  CHECK(offsetof(lw_value, name) == pointer && sizeof(lw_value) == 2 * pointer);
}
