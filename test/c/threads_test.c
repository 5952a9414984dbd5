/* Run alone, this makes the process's first calls, so the threads also race to detect the CPU. */
#include "support/runner.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { THREADS = 4, LENGTH = 1000, ROUNDS = 20 };

static float ramp[LENGTH];
static atomic_int waiting = THREADS;

static void use_each_function(void *workspace, size_t size, const lw_program *program) {
  float doubled[LENGTH];
  float result = 0;
  int32_t index = 0;
  const lw_tensor x = lw_vector(LW_F32, ramp, LENGTH);
  const lw_tensor y = lw_vector(LW_F32, doubled, LENGTH);
  const lw_tensor out = lw_vector(LW_F32, &result, 1);
  const lw_tensor indices = lw_vector(LW_I32, &index, 1);

  CHECK_OK(lw_binary(LW_ADD, &x, &x, &y, NULL));
  CHECK_OK(lw_reduce(LW_SUM, &y, LW_AXIS(0), &out, NULL));
  CHECK(result == LENGTH * (LENGTH - 1));
  CHECK_OK(lw_softmax(&x, 0, &y, NULL));
  CHECK_OK(lw_topk(&y, 0, &out, &indices, NULL));
  CHECK(index == LENGTH - 1);
  CHECK_OK(lw_run(program, &x, &out, workspace, size));
  CHECK(result == 1 - LENGTH);
}

static void *work(void *switches_backends) {
  const lw_step steps[] = {{.op = LW_NEG}, {LW_MIN, {LW_STEP(0)}, .axes = LW_AXIS(0)}};
  const lw_program program = {1, steps, 2, (int32_t[]){LW_STEP(1)}, 1};
  const size_t size = lw_program_workspace_size(&program);
  void *workspace = malloc(size);
  CHECK(workspace);

  /* Relaxed, so that the wait orders nothing and hides no race. */
  atomic_fetch_sub_explicit(&waiting, 1, memory_order_relaxed);
  while (atomic_load_explicit(&waiting, memory_order_relaxed) > 0) {
  }
  for (size_t round = 0; round < ROUNDS; round++) {
    use_each_function(workspace, size, &program);
    const char *name = lw_available_backend(round % 5);
    if (switches_backends && name) {
      CHECK_OK(lw_set_backend(name));
    }
    CHECK(lw_backend());
  }
  free(workspace);
  return NULL;
}

TEST(calls_from_many_threads_do_not_disturb_each_other) {
  for (int at = 0; at < LENGTH; at++) {
    ramp[at] = (float)at;
  }
  pthread_t threads[THREADS];
  for (int at = 0; at < THREADS; at++) {
    CHECK(pthread_create(&threads[at], NULL, work, at % 2 ? threads : NULL) == 0);
  }
  for (int at = 0; at < THREADS; at++) {
    CHECK(pthread_join(threads[at], NULL) == 0);
  }
}
