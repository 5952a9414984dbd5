/* The functions that run as jobs. Each describes itself once, in subjects/, and then has the
 * property, guard-page, refusal, stack, golden-hash and fuzz tests. */
#ifndef TEST_SUBJECT_H
#define TEST_SUBJECT_H

#include "support/values.h"

enum { MOST_JOB_INPUTS = 6, MOST_JOB_OUTPUTS = 2 };

typedef struct job_case {
  const struct subject *subject;
  lw_tensor inputs[MOST_JOB_INPUTS], outputs[MOST_JOB_OUTPUTS];
  size_t input_count, output_count;
  lw_options options;
  int64_t arguments[4]; /* The axis and so on, as the subject likes. */
  const void *extra;    /* Anything else, in scratch memory. */
  bool is_distorted;    /* It is no longer the call that was drawn. */
} job_case;

typedef struct subject {
  const char *name;
  /* Fills in a random valid call, by `choose`. The values must be the same on every target. */
  void (*draw)(job_case *c);
  lw_status (*perform)(const job_case *c);
  size_t (*workspace_size)(const job_case *c); /* Null if it never takes one. */
  /* Holds each output's elements, in row-major order, to a naive reference. The inputs are as they
   * were before the call. */
  void (*check)(const job_case *c, uint64_t *const results[]);
  bool may_need_less; /* The workspace's size is a bound for calls of its kind. */
  struct subject *next;
} subject;

void register_subject(subject *added);

#define SUBJECT(function, ...)                                                                     \
  __attribute__((constructor)) static void register_##function##_subject(void) {                   \
    static subject entry = {.name = #function, __VA_ARGS__};                                       \
    register_subject(&entry);                                                                      \
  }

/* In the order of their names. */
const subject *first_subject(void);
const subject *random_subject(void);

#define FOR_EACH_SUBJECT(function)                                                                 \
  for (const subject *function = first_subject(); function; (function) = (function)->next)

/* For `draw`. These give a row-major tensor random strides and watched memory, and append it. */
lw_tensor *add_input(job_case *c, lw_tensor tensor, flavour kind);
lw_tensor *add_output(job_case *c, lw_tensor tensor);
/* Appends the first input as an output, unless its elements share addresses. */
bool add_output_in_place(job_case *c);

/* With a workspace of just the size that it asks for. It lasts until release_memory. */
job_case random_job(const subject *function);
/* Of its results on the current back end. */
uint64_t hash_random_job(const subject *function);

/* These release the case's memory. */

/* Checks that the results agree with the reference, have the same bits on every back end and on
 * row-major copies, and are all that is written. It supplies the workspace. */
void verify_job(job_case *c);
void verify_subject(const subject *function);
/* As verify_outcome and verify_refused. */
lw_status verify_job_outcome(const job_case *c);
void verify_job_refused(const job_case *c, lw_status expected);

#endif
