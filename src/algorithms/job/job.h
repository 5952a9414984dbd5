/* A job is one call of an algorithm, on checked operands. Its driver claims all the memory that it
 * needs, starts, and only then reads or writes an operand. So the same code tells a caller how much
 * memory to bring. */
#ifndef LW_JOB_H
#define LW_JOB_H

#include "backend.h"
#include "check/view.h"
#include "status.h"

/* Every job has this much room: a C call keeps it on the stack. */
enum { LEAST_ROOM = 24 * 1024 };

struct passage;

typedef struct job {
  const backend *backend;
  const view *operands; /* The inputs, then the outputs. */
  char *memory;         /* Aligned to MAX_VECTOR_BYTES. It holds nothing at first. */
  size_t room;
  uint64_t claimed; /* It may pass `room`, and the job then doesn't start. */
  bool only_measures;
  int64_t answer; /* A count that the job found, or with LW_ERROR_RANGE, the position at fault. */
  void (*move_host)(struct passage *p); /* Reaches the operands that are a host's arrays. */
} job;

/* Memory that is aligned to MAX_VECTOR_BYTES, and may be used once the job has started. The amount
 * must depend on neither the back end nor the operands' addresses and elements. */
void *lw__claim(job *j, uint64_t bytes);

/* The room that isn't claimed yet, for blocks that gain from more but can do with little. */
INLINE size_t spare_room(const job *j) {
  return j->claimed < j->room ? (j->room - (size_t)j->claimed) & -(size_t)MAX_VECTOR_BYTES : 0;
}

INLINE lw_status start_job(const job *j) {
  return j->only_measures || j->claimed > j->room ? LW_ERROR_WORKSPACE : LW_OK;
}

/* For an algorithm's table of kernels, the struct `type`, defines `type##_for(backend)`. A table
 * comes from a function because a WebAssembly module can't name another's data. */
#define DECLARE_KERNELS(type)                                                                      \
  EACH_ISA(DECLARE_GETTER, type)                                                                   \
  INLINE const type *type##_for(const backend *table) {                                            \
    const type *(*const getters[])(void) = {EACH_ISA(LIST_GETTER, type)};                          \
    return getters[sizeof getters == sizeof *getters ? 0 : table->isa]();                          \
  }
#define DECLARE_GETTER(isa, type) const type *lw__##type##_##isa(void);
#define LIST_GETTER(isa, type) lw__##type##_##isa,

#endif
