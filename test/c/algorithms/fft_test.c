#include "support/element.h"
#include "support/memory.h"
#include "support/runner.h"
#include "support/values.h"
#include "support/verify.h"
#include "support/view.h"

#include <math.h>
#include <string.h>

static const lw_fft_tables *tables_of(lw_fft_kind kind, lw_dtype dtype, size_t length) {
  const size_t size = lw_fft_tables_size(kind, dtype, length);
  const lw_fft_tables *tables;
  CHECK_OK(lw_fft_make_tables(kind, dtype, length, scratch(size), size, &tables));
  return tables;
}

static lw_options options_for(const lw_fft_tables *tables) {
  const size_t size = lw_fft_workspace_size(tables);
  return (lw_options){.workspace = scratch(size), .workspace_size = size};
}

static lw_tensor over(void *data, lw_dtype dtype, lw_tensor shape) {
  lw_tensor tensor = dense(dtype, shape);
  tensor.data = data;
  return tensor;
}

static lw_tensor noise(lw_dtype dtype, lw_tensor shape) {
  const lw_tensor tensor = over(scratch(count_of(&shape) * (size_t)size_of(dtype)), dtype, shape);
  fill(&tensor, MODERATE);
  return tensor;
}

static void check_equal(const double *actual, const double *expected, size_t count) {
  for (size_t at = 0; at < count; at++) {
    CHECK(actual[at] == expected[at]);
  }
}

TEST(a_short_ramp_has_its_known_spectrum_and_comes_back) {
  double ramp[] = {1, 2, 3, 4};
  double spectrum[6];
  const lw_fft_tables *tables = tables_of(LW_FFT_REAL, LW_F64, 4);
  const lw_tensor x = over(ramp, LW_F64, SHAPE(4));
  const lw_tensor z = over(spectrum, LW_F64, SHAPE(3, 2));
  CHECK(lw_fft_workspace_size(tables) == 0);
  CHECK_OK(lw_rfft(tables, &x, &x, &z, NULL));
  check_equal(spectrum, (double[]){30, 0, -8, 12, -10, 0}, 6);
  CHECK_OK(lw_irfft(tables, &z, &x, NULL));
  check_equal(ramp, (double[]){1, 4, 9, 16}, 4);
  release_memory();
}

/* The second point of the input meets each root of unity once. */
TEST(a_delayed_impulse_gives_the_roots_of_unity_at_every_length) {
  for (int64_t length = 2; length <= 300; length++) {
    const lw_fft_tables *tables = tables_of(LW_FFT_COMPLEX, LW_F64, (size_t)length);
    const lw_options options = options_for(tables);
    const lw_tensor z = noise(LW_F64, SHAPE(length, 2));
    double *parts = memset(z.data, 0, count_of(&z) * sizeof *parts);
    parts[2] = 1;
    CHECK_OK(lw_fft(tables, &z, &z, &options));
    for (int64_t k = 0; k < length; k++) {
      const double angle = -2 * acos(-1) * (double)k / (double)length;
      CHECK(hypot(parts[2 * k] - cos(angle), parts[2 * k + 1] - sin(angle)) < 4e-15);
    }
    release_memory();
  }
}

static void check_rows_alone(lw_dtype dtype, int64_t length) {
  enum { ROWS = 3 };
  const lw_fft_tables *tables = tables_of(LW_FFT_REAL, dtype, (size_t)length);
  const lw_options options = options_for(tables);
  const lw_tensor x = noise(dtype, SHAPE(ROWS, length));
  const lw_tensor all = noise(dtype, SHAPE(ROWS, length / 2 + 1, 2));
  const lw_tensor one = noise(dtype, SHAPE(length / 2 + 1, 2));
  const size_t bytes = count_of(&one) * (size_t)size_of(dtype);
  CHECK_OK(lw_rfft(tables, &x, NULL, &all, &options));
  for (size_t backend = 0; use_backend(backend); backend++) {
    const size_t row = backend % ROWS;
    const lw_tensor alone =
        over((char *)x.data + (int64_t)row * length * size_of(dtype), dtype, SHAPE(length));
    CHECK_OK(lw_rfft(tables, &alone, NULL, &one, &options));
    CHECK(memcmp(one.data, (char *)all.data + row * bytes, bytes) == 0);
  }
  release_memory();
}

TEST(at_every_length_a_row_alone_on_any_back_end_has_the_bits_of_a_batch) {
  for (int64_t length = 1; length <= 300; length++) {
    check_rows_alone(LW_F32, length);
    check_rows_alone(LW_F64, length);
  }
}

TEST(tables_are_the_same_on_every_back_end) {
  enum { TWICE_A_PRIME = 2 * 211 };
  const size_t size = lw_fft_tables_size(LW_FFT_REAL, LW_F32, TWICE_A_PRIME);
  char *memory = scratch(size);
  char *first = scratch(size);
  for (size_t backend = 0; use_backend(backend); backend++) {
    const lw_fft_tables *tables;
    memset(memory, 0, size);
    CHECK_OK(lw_fft_make_tables(LW_FFT_REAL, LW_F32, TWICE_A_PRIME, memory, size, &tables));
    if (backend == 0) {
      memcpy(first, memory, size);
    }
    CHECK(memcmp(first, memory, size) == 0);
  }
  release_memory();
}

static void check_no_tables(lw_fft_kind kind, lw_dtype dtype, size_t length, lw_status expected) {
  char memory[1024];
  const lw_fft_tables *tables = NULL;
  CHECK(lw_fft_tables_size(kind, dtype, length) == 0);
  CHECK_STATUS(lw_fft_make_tables(kind, dtype, length, memory, sizeof memory, &tables), expected);
  CHECK(!tables);
}

TEST(tables_need_a_valid_kind_dtype_and_length_and_enough_memory) {
  check_no_tables((lw_fft_kind)2, LW_F32, 8, LW_ERROR_OPTION);
  check_no_tables(LW_FFT_REAL, LW_F16, 8, LW_ERROR_DTYPE);
  check_no_tables(LW_FFT_REAL, LW_F32, 0, LW_ERROR_SHAPE);
  check_no_tables(LW_FFT_REAL, LW_F32, LW_MAX_FFT_LENGTH + 1, LW_ERROR_SHAPE);
  CHECK(lw_fft_tables_size(LW_FFT_COMPLEX, LW_F64, LW_MAX_FFT_LENGTH) > 16 * LW_MAX_FFT_LENGTH);
  CHECK(lw_fft_tables_size(LW_FFT_COMPLEX, LW_F64, LW_MAX_FFT_LENGTH - 3) > 96 * LW_MAX_FFT_LENGTH);

  const size_t size = lw_fft_tables_size(LW_FFT_REAL, LW_F32, 8);
  void *memory = scratch(size);
  const lw_fft_tables *tables;
  CHECK_STATUS(lw_fft_make_tables(LW_FFT_REAL, LW_F32, 8, memory, size - 1, &tables),
               LW_ERROR_WORKSPACE);
  CHECK_STATUS(lw_fft_make_tables(LW_FFT_REAL, LW_F32, 8, NULL, size, &tables), LW_ERROR_NULL);
  CHECK_STATUS(lw_fft_make_tables(LW_FFT_REAL, LW_F32, 8, memory, size, NULL), LW_ERROR_NULL);
  CHECK(lw_fft_workspace_size(NULL) == 0);
  release_memory();
}

TEST(tables_of_another_kind_dtype_or_length_are_refused) {
  const lw_tensor z = noise(LW_F32, SHAPE(2, 2));
  const lw_tensor x = noise(LW_F32, SHAPE(2));
  CHECK_STATUS(lw_fft(NULL, &z, &z, NULL), LW_ERROR_NULL);
  CHECK_STATUS(lw_fft(tables_of(LW_FFT_REAL, LW_F32, 2), &z, &z, NULL), LW_ERROR_OPTION);
  CHECK_STATUS(lw_irfft(tables_of(LW_FFT_COMPLEX, LW_F32, 2), &z, &x, NULL), LW_ERROR_OPTION);
  CHECK_STATUS(lw_ifft(tables_of(LW_FFT_COMPLEX, LW_F64, 2), &z, &z, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_fft(tables_of(LW_FFT_COMPLEX, LW_F32, 3), &z, &z, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_rfft(tables_of(LW_FFT_REAL, LW_F32, 3), &x, NULL, &z, NULL), LW_ERROR_SHAPE);
  release_memory();
}

TEST(operands_that_do_not_fit_together_are_refused) {
  const lw_fft_tables *tables = tables_of(LW_FFT_REAL, LW_F32, 4);
  const lw_tensor x = noise(LW_F32, SHAPE(2, 4));
  const lw_tensor z = noise(LW_F32, SHAPE(2, 3, 2));
  const lw_tensor wrong_shapes[] = {noise(LW_F32, SHAPE(1, 3, 2)), noise(LW_F32, SHAPE(2, 3, 3)),
                                    noise(LW_F32, SHAPE(1, 4)), noise(LW_F32, SHAPE(2)),
                                    noise(LW_F32, (lw_tensor){0})};
  for (const lw_tensor *wrong = wrong_shapes; wrong < wrong_shapes + 5; wrong++) {
    CHECK_STATUS(lw_rfft(tables, wrong, NULL, &z, NULL), LW_ERROR_SHAPE);
    CHECK_STATUS(lw_rfft(tables, &x, wrong, &z, NULL), LW_ERROR_SHAPE);
    CHECK_STATUS(lw_rfft(tables, &x, NULL, wrong, NULL), LW_ERROR_SHAPE);
  }
  const lw_tensor wide_window = noise(LW_F64, SHAPE(4));
  const lw_tensor halves = noise(LW_F16, z);
  const lw_tensor within_z = over(z.data, LW_F32, x);
  CHECK_STATUS(lw_rfft(tables, &x, &wide_window, &z, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_rfft(tables, &x, NULL, &halves, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_irfft(tables, &halves, &x, NULL), LW_ERROR_DTYPE);
  CHECK_STATUS(lw_irfft(tables, &z, &within_z, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_irfft(tables, &z, NULL, NULL), LW_ERROR_NULL);
  release_memory();
}

#ifndef __wasm__
#include <pthread.h>

enum { THREADS = 4, ROUNDS = 50, PRIME = 1009 };

typedef struct task {
  const lw_fft_tables *tables;
  lw_tensor z, expected, out;
  lw_options options;
} task;

static void *transform_again_and_again(void *given) {
  const task *t = given;
  for (int round = 0; round < ROUNDS; round++) {
    CHECK_OK(lw_fft(t->tables, &t->z, &t->out, &t->options));
    CHECK(memcmp(t->out.data, t->expected.data, count_of(&t->out) * sizeof(float)) == 0);
  }
  return NULL;
}

TEST(threads_may_share_tables) {
  const lw_fft_tables *tables = tables_of(LW_FFT_COMPLEX, LW_F32, PRIME);
  task tasks[THREADS];
  pthread_t threads[THREADS];
  for (task *t = tasks; t < tasks + THREADS; t++) {
    *t = (task){.tables = tables, .z = noise(LW_F32, SHAPE(PRIME, 2))};
    t->expected = noise(LW_F32, t->z);
    t->out = noise(LW_F32, t->z);
    t->options = options_for(tables);
    CHECK_OK(lw_fft(tables, &t->z, &t->expected, &t->options));
  }
  for (int at = 0; at < THREADS; at++) {
    CHECK(pthread_create(&threads[at], NULL, transform_again_and_again, &tasks[at]) == 0);
  }
  for (int at = 0; at < THREADS; at++) {
    CHECK(pthread_join(threads[at], NULL) == 0);
  }
  release_memory();
}
#endif
