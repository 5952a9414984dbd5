/* A classifier's last layer, on one thread and then on several: a matrix product, and a program
 * that turns its scores into probabilities. Usage: threads [COUNT OF THREADS] */
#include <lanewise.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum { ROWS = 2048, FEATURES = 128, CLASSES = 1024, MOST_THREADS = 64, TRIES = 5 };

/* Threads that take parts as they come free. */
typedef struct pool {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  lw_task *task;
  void *work;
  size_t untaken, unfinished;
  bool is_closed;
} pool;

/* Does a part, or waits for news if there is none. The lock is held before and after. */
static void help(pool *p) {
  if (!p->untaken) {
    pthread_cond_wait(&p->changed, &p->lock);
    return;
  }
  const size_t part = --p->untaken;
  pthread_mutex_unlock(&p->lock);
  p->task(p->work, part);
  pthread_mutex_lock(&p->lock);
  if (--p->unfinished == 0) {
    pthread_cond_broadcast(&p->changed);
  }
}

static void *serve(void *argument) {
  pool *p = argument;
  pthread_mutex_lock(&p->lock);
  while (!p->is_closed) {
    help(p);
  }
  pthread_mutex_unlock(&p->lock);
  return NULL;
}

/* What the library calls. The caller's thread takes parts too. */
static void run_parts(void *argument, size_t parts, lw_task *task, void *work) {
  pool *p = argument;
  pthread_mutex_lock(&p->lock);
  p->task = task;
  p->work = work;
  p->untaken = p->unfinished = parts;
  pthread_cond_broadcast(&p->changed);
  while (p->unfinished) {
    help(p);
  }
  pthread_mutex_unlock(&p->lock);
}

static void close_pool(pool *p, const pthread_t threads[], size_t count) {
  pthread_mutex_lock(&p->lock);
  p->is_closed = true;
  pthread_cond_broadcast(&p->changed);
  pthread_mutex_unlock(&p->lock);
  for (size_t at = 0; at < count; at++) {
    pthread_join(threads[at], NULL);
  }
}

static void require(lw_status status) {
  if (status != LW_OK) {
    fprintf(stderr, "%s\n", lw_status_message(status));
    exit(1);
  }
}

static double now_ms(void) {
  struct timeval now;
  gettimeofday(&now, NULL);
  return (double)now.tv_sec * 1e3 + (double)now.tv_usec / 1e3;
}

static float features[ROWS * FEATURES], weights[FEATURES * CLASSES];

/* Fills `out`, and returns the least time that it took. */
static double classify(float *out, const lw_threads *threads) {
  const lw_tensor x = lw_matrix(LW_F32, features, ROWS, FEATURES);
  const lw_tensor w = lw_matrix(LW_F32, weights, FEATURES, CLASSES);
  const lw_tensor scores = lw_matrix(LW_F32, out, ROWS, CLASSES);

  char storage[LW_BUILDER_SIZE(4)];
  lw_builder *b = lw_build_begin(storage, sizeof storage);
  const lw_value capped = lw_build_unary(b, LW_TANH, lw_build_input(b, scores));
  const lw_step softmax = {.op = LW_SOFTMAX, .axes = LW_AXIS(1)};
  lw_build_output(b, lw_build_step(b, softmax, &capped, 1), scores);
  const size_t plan_size = lw_program_workspace_size(&b->program);
  void *plan_memory = malloc(plan_size);
  lw_plan *plan = NULL;
  require(lw_prepare(&b->program, b->inputs, b->outputs, plan_memory, plan_size, &plan));

  /* The parts work in the options' workspace. The two calls take turns with one. */
  lw_options options = {.threads = threads};
  const size_t for_product = lw_matmul_workspace_size(&x, &w, NULL, &scores, &options);
  const size_t for_plan = lw_execute_workspace_size(plan, &options);
  options.workspace_size = for_product > for_plan ? for_product : for_plan;
  options.workspace = malloc(options.workspace_size);

  double least = 0;
  for (int tried = 0; tried < TRIES; tried++) {
    const double start = now_ms();
    require(lw_matmul(&x, &w, NULL, &scores, &options));
    require(lw_execute_with(plan, &options));
    const double taken = now_ms() - start;
    least = tried == 0 || taken < least ? taken : least;
  }
  free(options.workspace);
  free(plan_memory);
  return least;
}

int main(int argc, char **argv) {
  const size_t count = argc > 1 ? strtoul(argv[1], NULL, 10) : 2;
  if (count < 1 || count > MOST_THREADS) {
    fprintf(stderr, "Give a count of threads from 1 to %d.\n", MOST_THREADS);
    return 1;
  }
  for (int at = 0; at < ROWS * FEATURES; at++) {
    features[at] = (float)(at % 29) / 29;
  }
  for (int at = 0; at < FEATURES * CLASSES; at++) {
    weights[at] = (float)(at % 31 - 15) / 100;
  }

  static float alone[ROWS * CLASSES];
  static float shared[ROWS * CLASSES];
  const double alone_ms = classify(alone, NULL);

  static pool workers = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
  pthread_t helpers[MOST_THREADS];
  size_t started = 0;
  while (started < count - 1 && pthread_create(&helpers[started], NULL, serve, &workers) == 0) {
    started++;
  }
  const double shared_ms = classify(shared, &(lw_threads){run_parts, &workers, count});
  close_pool(&workers, helpers, started);

  const bool agree = !memcmp((const char *)alone, (const char *)shared, sizeof alone);
  printf("%.1f ms on one thread, %.1f ms on %d: %.2f times as fast, with %s bits\n", alone_ms,
         shared_ms, (int)count, alone_ms / shared_ms, agree ? "the same" : "other");
  /* Prints: times as fast, with the same bits */
  return !agree;
}
