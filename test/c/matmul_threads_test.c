/* Under ThreadSanitizer these also show that no part reads another's elements. */
#include "support/random.h"
#include "support/real_threads.h"
#include "support/runner.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 5 };

typedef struct product {
  lw_tensor a, b, bias, out;
} product;

static void compute_on_threads(const product *p, size_t parts) {
  const lw_threads threads = real_threads(parts);
  lw_options options = {.activation = LW_ACTIVATION_RELU, .threads = &threads};
  options.workspace_size = lw_matmul_workspace_size(&p->a, &p->b, &p->bias, &p->out, &options);
  options.workspace = malloc(options.workspace_size + 1);
  CHECK_OK(lw_matmul(&p->a, &p->b, &p->bias, &p->out, &options));
  free(options.workspace);
}

static size_t count_of(const lw_tensor *t) {
  return (size_t)(t->shape[0] * t->shape[1] * t->shape[2]);
}

static lw_tensor random_tensor(lw_dtype dtype, int64_t layers, int64_t rows, int64_t columns) {
  lw_tensor tensor = lw_strided(dtype, NULL, 3, (int64_t[]){layers, rows, columns}, NULL);
  const size_t count = count_of(&tensor);
  float *values = malloc(count * sizeof *values);
  tensor.data = malloc(count * lw_dtype_size(dtype));
  CHECK(values && tensor.data);
  for (size_t at = 0; at < count; at++) {
    values[at] = (float)random_below(2000) / 97 - 10;
  }
  const lw_tensor source = lw_strided(LW_F32, values, 3, tensor.shape, NULL);
  CHECK_OK(lw_cast(&source, &tensor, NULL));
  free(values);
  return tensor;
}

static void verify_on_threads(lw_dtype terms, lw_dtype result, const int64_t length[4]) {
  product p;
  p.a = random_tensor(terms, length[0], length[1], length[2]);
  p.b = random_tensor(terms, length[0], length[2], length[3]);
  p.bias = random_tensor(result, 1, 1, length[3]);
  p.out = random_tensor(result, length[0], length[1], length[3]);
  const size_t bytes = count_of(&p.out) * lw_dtype_size(result);
  void *expected = malloc(bytes);
  CHECK(expected);
  compute_on_threads(&p, 1);
  memcpy(expected, p.out.data, bytes);
  for (size_t parts = 2; parts <= MOST_THREADS; parts++) {
    memset(p.out.data, 0xa5, bytes);
    compute_on_threads(&p, parts);
    CHECK(memcmp(p.out.data, expected, bytes) == 0);
  }
  free(expected);
  free(p.a.data);
  free(p.b.data);
  free(p.bias.data);
  free(p.out.data);
}

TEST(parts_of_a_product_on_threads_give_the_bits_of_one_call) {
  /* Layers, rows, depth and columns. */
  static const int64_t SHAPES[][4] = {{1, 130, 190, 130}, {3, 137, 80, 51}, {1, 1, 600, 400},
                                      {1, 400, 600, 1},   {1, 80001, 3, 3}, {8001, 3, 3, 3},
                                      {1, 4, 12000, 4},   {1, 40, 6000, 4}};
  static const lw_dtype DTYPES[][2] = {{LW_F32, LW_F32}, {LW_I8, LW_I32}, {LW_I8, LW_I16}};
  for (size_t shape = 0; shape < COUNT_OF(SHAPES); shape++) {
    for (size_t at = 0; at < COUNT_OF(DTYPES); at++) {
      verify_on_threads(DTYPES[at][0], DTYPES[at][1], SHAPES[shape]);
    }
  }
}
