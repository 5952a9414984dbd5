/* A pool that starts a thread for each part but the first, which the caller runs. It is all in this
 * header because WebAssembly, which builds the rest of the harness, has no pthreads. */
#ifndef TEST_REAL_THREADS_H
#define TEST_REAL_THREADS_H

#include "support/check.h"

#include <pthread.h>

enum { MOST_REAL_THREADS = 16 };

typedef struct worker {
  pthread_t thread;
  lw_task *task;
  void *work;
  size_t part;
} worker;

static inline void *run_worker(void *argument) {
  const worker *self = argument;
  self->task(self->work, self->part);
  return NULL;
}

static inline void run_on_real_threads(void *pool, size_t parts, lw_task *task, void *work) {
  (void)pool;
  CHECK(parts >= 1 && parts <= MOST_REAL_THREADS);
  worker workers[MOST_REAL_THREADS];
  for (size_t part = 1; part < parts; part++) {
    workers[part] = (worker){.task = task, .work = work, .part = part};
    CHECK(pthread_create(&workers[part].thread, NULL, run_worker, &workers[part]) == 0);
  }
  task(work, 0);
  for (size_t part = 1; part < parts; part++) {
    CHECK(pthread_join(workers[part].thread, NULL) == 0);
  }
}

static inline lw_threads real_threads(size_t parts) {
  return (lw_threads){.run = run_on_real_threads, .parts = parts};
}

#endif
