/* A program that was compiled against an earlier header still runs. The structs here are copies of
 * those that were released, with a uint32_t for each enum. They never change, and the compiler lays
 * them out for whatever target it has. */
#include "support/runner.h"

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

/* 0.1.0 */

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

TEST(the_structs_of_0_1_keep_their_sizes) {
  const size_t pointer = sizeof(void *);
  /* 32-bit x86 aligns an int64_t to 4 bytes, so it has no padding before a tensor's shape. */
  const size_t padding = pointer == 4 && _Alignof(lw_tensor) == 8 ? 4 : 0;
  CHECK(sizeof(lw_tensor) == 144 + pointer + padding && sizeof(lw_options) == 80 + 2 * pointer);
  CHECK(sizeof(lw_step) == 40 && sizeof(lw_program) == 5 * pointer);
}

/* 0.2.0 */

typedef struct released_error {
  uint32_t status;
  int32_t step, input, output;
  char message[240];
} released_error;

typedef struct released_threads {
  void (*run)(void *pool, size_t parts, void (*task)(void *work, size_t part), void *work);
  void *pool;
  size_t parts;
} released_threads;

typedef struct released_step_options {
  uint32_t dtype;
  float ddof;
  uint32_t reserved;
} released_step_options;

typedef struct released_builder {
  released_program program;
  released_tensor *inputs, *outputs;
} released_builder;

typedef struct released_value {
  const released_builder *builder;
  int32_t name;
} released_value;

SAME_STRUCT(error);
SAME_FIELD(error, status);
SAME_FIELD(error, step);
SAME_FIELD(error, input);
SAME_FIELD(error, output);
SAME_FIELD(error, message);

SAME_STRUCT(threads);
SAME_FIELD(threads, run);
SAME_FIELD(threads, pool);
SAME_FIELD(threads, parts);

SAME_STRUCT(step_options);
SAME_FIELD(step_options, dtype);
SAME_FIELD(step_options, ddof);
SAME_FIELD(step_options, reserved);

SAME_STRUCT(builder);
SAME_FIELD(builder, program);
SAME_FIELD(builder, inputs);
SAME_FIELD(builder, outputs);

SAME_STRUCT(value);
SAME_FIELD(value, builder);
SAME_FIELD(value, name);

_Static_assert(__builtin_types_compatible_p(lw_task, void(void *, size_t)),
               "lw_task keeps its type");

/* These lie in bytes that 0.1.0 reserved. */
#define IN_RESERVED(name, field, offset, size)                                                     \
  _Static_assert(offsetof(lw_##name, field) == offsetof(released_##name, reserved) + (offset) &&   \
                     FIELD_SIZE(lw_##name, field) == (size),                                       \
                 "lw_" #name "." #field " keeps its place and size")

IN_RESERVED(options, descending, 0, 1);
IN_RESERVED(options, clamp, 1, 1);
IN_RESERVED(options, antialias, 2, 1);
IN_RESERVED(options, fma, 3, 1);
IN_RESERVED(options, threads, 48 - 2 * sizeof(void *), sizeof(void *));
IN_RESERVED(options, error, 48 - sizeof(void *), sizeof(void *));
IN_RESERVED(step, options, 0, 12);

TEST(the_structs_of_0_2_keep_their_sizes) {
  const size_t pointer = sizeof(void *);
  CHECK(sizeof(lw_error) == 256 && sizeof(lw_step_options) == 12);
  CHECK(sizeof(lw_threads) == 3 * pointer && sizeof(lw_builder) == 7 * pointer);
  CHECK(sizeof(lw_value) == 2 * pointer);
}
